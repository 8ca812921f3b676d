package vision

import (
	"math"
	"slices"
)

// All in squares. Only the part of a piece within its own square is weighed, so it has really gone half as far again.
const (
	// leastPush is more than a changed shadow or a neighbour's lean shifts what is seen of a piece.
	leastPush = 0.15
	// leastAstray is where a piece's base begins to cross the line.
	leastAstray = 0.18
)

// Astray lists the pieces of a layout that have been pushed well off centre since an earlier view of each.
// Where a piece should seem to stand is judged by the others, since a tilted camera sees them all lean.
func (v *View) Astray(since *View, layout Layout) (astray Squares) {
	var at [64][2]float64
	var xs, ys []float64
	for s, content := range layout {
		if content != Empty {
			at[s] = v.squares[s].cells.centroid(content)
			xs, ys = append(xs, at[s][0]), append(ys, at[s][1])
		}
	}
	if xs == nil {
		return 0
	}
	lean := [2]float64{median(xs), median(ys)}
	apart := func(a, b [2]float64) float64 { return math.Hypot(a[0]-b[0], a[1]-b[1]) }
	for s, content := range layout {
		if content == Empty || apart(at[s], lean) < leastAstray {
			continue
		}
		if was := since.squares[s].cells.centroid(content); apart(at[s], was) > leastPush && apart(at[s], lean) > apart(was, lean)+leastPush/2 {
			astray |= 1 << s
		}
	}
	return astray
}

// centroid is the middle of the piece that a square holds, in squares from its centre. Shadows must not count,
// so a white piece is what is lighter than the square or of another hue, and a black one is only what is darkest.
func (c *cells) centroid(piece Content) (at [2]float64) {
	const grain = 0.1 // a difference, as the log of a ratio
	last := len(c) - 1
	ground := medianColour([]rgb{c[0], c[cellsAcross-1], c[last+1-cellsAcross], c[last]})
	var stands [len(c)]float32
	for i, cell := range c {
		var ratio rgb
		for channel := range ratio {
			ratio[channel] = float32(math.Log(float64((cell[channel] + toe) / (ground[channel] + toe))))
		}
		shade := min(ratio.luma(), 0)
		if stands[i] = -shade; piece == White {
			stands[i] = rgb{ratio[0] - shade, ratio[1] - shade, ratio[2] - shade}.size() + shade/4
		}
	}
	sorted := stands
	slices.Sort(sorted[:])
	plain := max(sorted[len(c)*9/10], 2*grain)
	sum := 1.0 // so that a piece that hardly shows stays in the middle
	for i, stand := range stands {
		weight := float64(unit(3*stand/plain - 1.5))
		at[0] += weight * (float64(i%cellsAcross) - 3.5) / cellsAcross
		at[1] += weight * (float64(i/cellsAcross) - 3.5) / cellsAcross
		sum += weight
	}
	return [2]float64{at[0] / sum, at[1] / sum}
}
