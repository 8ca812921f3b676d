package vision

import "math"

// Content is what stands on a square, as far as a camera can tell.
type Content int8

// The three things that vision tells apart.
const (
	Empty Content = iota
	White
	Black
)

// Layout is the content of every square.
type Layout [64]Content

// Fit scores a square for each Content: about 1 for the true one and 0 for the others.
type Fit [3]float64

const (
	// cellsAcross divides a square into cells, coarse enough to forgive a trembling camera.
	cellsAcross = 8
	cellSide    = cropSide / cellsAcross
)

// cells is a square's colour, cell by cell.
type cells [cellsAcross * cellsAcross]rgb

// View is what was seen of the board in one frame. It never changes.
type View struct {
	cells [64]cells
	// guess is the classifier's opinion, before anything is learnt of this board.
	guess [64]Fit
	// traits place each square among others that look like it.
	traits [64][]float32
}

func newView(board *picture, rows [64][]float32) *View {
	v := &View{}
	for square, row := range rows {
		for y := range cropSide {
			for x, pixel := range board.row(square, y) {
				cell := &v.cells[square][y/cellSide*cellsAcross+x/cellSide]
				for c := range cell {
					cell[c] += pixel[c] / (cellSide * cellSide)
				}
			}
		}
		v.guess[square] = softmax(row[:3])
		v.traits[square] = traitsOf(&v.cells[square], row[3:])
	}
	return v
}

func softmax(logits []float32) (fit Fit) {
	top, sum := max(logits[0], logits[1], logits[2]), 0.0
	for i := range fit {
		fit[i] = math.Exp(float64(logits[i] - top))
		sum += fit[i]
	}
	return Fit{fit[0] / sum, fit[1] / sum, fit[2] / sum}
}

// centrality weighs a square's cells: a piece's base covers the middle, while
// the rim is shared with leaning neighbours and their shadows. It sums to 1.
var centrality = func() (weights [len(cells{})]float32) {
	const spread = 0.22 * cellsAcross
	var sum float32
	for i := range weights {
		dx, dy := float64(i%cellsAcross)-3.5, float64(i/cellsAcross)-3.5
		weights[i] = float32(math.Exp(-(dx*dx + dy*dy) / (2 * spread * spread)))
		sum += weights[i]
	}
	for i := range weights {
		weights[i] /= sum
	}
	return weights
}()

// The weights bring the traits to one scale, on which unlike squares are about 1 apart.
var (
	featureWeight = tune("fw", 0.12)
	lumaWeight    = tune("lw", 1.5)
	tintWeight    = tune("tw", 5)
	textureWeight = tune("xw", 4)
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
		float32(lumaWeight)*luma, float32(tintWeight)*(mean[0]-luma), float32(tintWeight)*(mean[2]-luma), float32(textureWeight)*texture)
	for _, f := range features {
		traits = append(traits, float32(featureWeight)*f)
	}
	return traits
}
