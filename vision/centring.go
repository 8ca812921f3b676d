package vision

import (
	"math"
	"slices"
)

// All in squares. Only the part of a piece within its own square is weighed, so it has really gone half as far again.
const (
	// leastPush is more than a changed shadow or a neighbour's lean shifts what is seen of a piece.
	leastPush = 0.13
	// leastAstray is where a piece's base begins to cross the line.
	leastAstray = 0.16
)

// leastUncovered of a pushed piece leaves where it was, and comes where it was not. A neighbour that leans in or away does only one.
const leastUncovered = 0.3

// leastLeft of a pushed piece still shows on its square. With less, it has been taken away.
const leastLeft = 0.4

// plainlyPushed is the Change that such a push makes.
const plainlyPushed = 0.8

// Astray lists the pieces of a layout that have been pushed well off centre since an earlier view of each.
// Where a piece should seem to stand is judged by the others, since a tilted camera sees them all lean.
func (v *View) Astray(since *View, layout Layout) (astray Squares) {
	var shapes [64]shape
	var at [64][2]float64
	var xs, ys []float64
	for s, content := range layout {
		if content != Empty {
			shapes[s] = v.squares[s].cells.shapeOf(content)
			at[s] = shapes[s].centroid()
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
		before := since.squares[s].cells.shapeOf(content)
		was := before.centroid()
		if shapes[s].size() > leastLeft*before.size() && apart(at[s], was) > leastPush && apart(at[s], lean) > apart(was, lean)+leastPush/2 &&
			min(before.shareOutside(&shapes[s]), shapes[s].shareOutside(&before)) > leastUncovered {
			astray |= 1 << s
		}
	}
	if astray != 0 {
		// A white piece on a white square has so faint a shape that light alone can shift it.
		for s, change := range v.Change(since, 0) {
			if change < plainlyPushed {
				astray &^= 1 << s
			}
		}
	}
	return astray
}

// shape is how much of each cell a piece fills.
type shape [len(cells{})]float64

// shapeOf is that of the piece that a square holds. Shadows must not count,
// so a white piece is what is lighter than the square or of another hue, and a black one is only what is darkest.
func (c *cells) shapeOf(piece Content) (filled shape) {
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
	for i, stand := range stands {
		filled[i] = float64(unit(3*stand/plain - 1.5))
	}
	return filled
}

// trace is added to the size of a shape, so that a piece that hardly shows is taken to stand still in the middle.
const trace = 2.0

func (s *shape) size() (sum float64) {
	for _, weight := range s {
		sum += weight
	}
	return sum
}

func (s *shape) shareOutside(other *shape) (outside float64) {
	for i, weight := range s {
		outside += max(weight-other[i], 0)
	}
	return outside / (s.size() + trace)
}

// centroid is in squares from the square's centre.
func (s *shape) centroid() (at [2]float64) {
	size := s.size() + trace
	for i, weight := range s {
		at[0] += weight * (float64(i%cellsAcross) - 3.5) / cellsAcross / size
		at[1] += weight * (float64(i/cellsAcross) - 3.5) / cellsAcross / size
	}
	return at
}
