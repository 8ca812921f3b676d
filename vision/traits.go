package vision

import (
	"encoding/binary"
	"math"
)

// appearance is all that a head knows of a square.
type appearance struct {
	// guess is the classifier's opinion, before anything is learnt of this board.
	guess Fit
	// traits place the square among others that look like it.
	traits []float32
}

// The weights bring the traits to one scale, on which unlike squares are about 1 apart.
const (
	featureWeight = 0.12
	lumaWeight    = 1.5
	tintWeight    = 5
	textureWeight = 4
)

// traitsOf joins the network's features to the plain colour that it was trained to ignore.
func traitsOf(square *cells, features []float32) []float32 {
	var mean rgb
	var squares float32
	for i, cell := range square {
		for c := range cell {
			mean[c] += centrality[i] * cell[c]
		}
		squares += centrality[i] * cell.luma() * cell.luma()
	}
	luma := mean.luma()
	texture := float32(math.Sqrt(float64(max(squares-luma*luma, 0))))
	traits := append(make([]float32, 0, 4+len(features)),
		lumaWeight*luma, tintWeight*(mean[0]-luma), tintWeight*(mean[2]-luma), textureWeight*texture)
	for _, f := range features {
		traits = append(traits, featureWeight*f)
	}
	return traits
}

// Traits is what a head learns from a view: for each square the classifier's
// three scores, then its traits, as little-endian float32. It is no picture, and may be stored.
type Traits []byte

// Traits are those of this view.
func (v *View) Traits() (all Traits) {
	for _, seen := range v.squares {
		for _, x := range append([]float32{float32(seen.guess[0]), float32(seen.guess[1]), float32(seen.guess[2])}, seen.traits...) {
			all = binary.LittleEndian.AppendUint32(all, math.Float32bits(x))
		}
	}
	return all
}

// of reports false if the bytes are not what View.Traits makes.
func (all Traits) of(square int) (seen appearance, ok bool) {
	const largest = 1e3
	row := make([]float32, len(all)/4/64)
	if len(row) <= len(seen.guess) {
		return seen, false
	}
	for i := range row {
		row[i] = math.Float32frombits(binary.LittleEndian.Uint32(all[4*(square*len(row)+i):]))
		if !(row[i] > -largest && row[i] < largest) { // also true of NaN
			return seen, false
		}
	}
	return appearance{Fit{float64(row[0]), float64(row[1]), float64(row[2])}, row[3:]}, true
}
