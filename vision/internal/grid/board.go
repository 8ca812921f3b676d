package grid

import (
	"math"
	"slices"
)

// board is a grid laid on a picture, with what the picture says of it.
type board struct {
	projection
	// parity is 1 if the square from (0, 0) to (1, 1) is light, and -1 if it is dark.
	parity float64
	// contrast is the typical step in level from a dark square to a light one.
	contrast float64
	// scatter is how far, in squares, those edges typically lie from the grid.
	scatter float64
}

// covers reports whether another grid has its centre on this board.
func (b board) covers(other projection) bool {
	toBoard := b.inverse()
	centre := toBoard.apply(other.apply(point{}))
	return max(math.Abs(centre.x), math.Abs(centre.y)) < 4
}

// edge is the side that two squares share.
type edge struct {
	// axis is the one that crosses it: 0 for x and 1 for y.
	axis int
	// line is its place on that axis, and it runs from row to row+1 on the other.
	line, row int
}

var axes = [2]point{{1, 0}, {0, 1}}

// The board's outline is in allEdges only: what lies beyond it may be of any shade.
var innerEdges, allEdges = edgesWithin(3), edgesWithin(4)

func edgesWithin(lines int) (edges []edge) {
	for axis := range axes {
		for line := -lines; line <= lines; line++ {
			for row := -4; row < 4; row++ {
				edges = append(edges, edge{axis, line, row})
			}
		}
	}
	return edges
}

// at is the point a share of the way along the edge.
func (e edge) at(share float64) point {
	if e.axis == 0 {
		return point{float64(e.line), float64(e.row) + share}
	}
	return point{float64(e.row) + share, float64(e.line)}
}

// rise is 1 if the edge's axis leads into a square of the same shade as that at the origin, or else -1.
func (e edge) rise() float64 { return float64(1 - 2*((e.line+e.row)&1)) }

// edgeStraddle is how far to each side of an edge, in squares, its shades are
// read: past the blur, and short of a piece's base.
const edgeStraddle = 0.11

// step is the change in level across an edge, signed as the parity of the board that would have it.
func (b *board) step(p Plane, e edge, share, straddle float64) float64 {
	at, aside := e.at(share), axes[e.axis].times(straddle)
	return e.rise() * (p.at(b.apply(at.plus(aside))) - p.at(b.apply(at.minus(aside))))
}

// gauge sets the parity and contrast, reading far enough from the edges for a rough grid.
func (b *board) gauge(p Plane) {
	steps := make([]float64, 0, 2*len(innerEdges))
	for _, e := range innerEdges {
		steps = append(steps, b.step(p, e, 0.25, 2*edgeStraddle), b.step(p, e, 0.75, 2*edgeStraddle))
	}
	slices.Sort(steps)
	// The quartiles still fall on squares when half of the board is hidden.
	low, high := steps[len(steps)/4], steps[len(steps)*3/4]
	b.parity, b.contrast = math.Copysign(1, high+low), max(high, -low)
}

// fitsAsWell reports whether another grid's lines are typically nearer to this
// one's than the board's own edges are. No board is quite true, so the best fit
// wanders by that much with what pieces and arms hide.
func (b board) fitsAsWell(other projection) bool {
	toBoard, sum := b.inverse().after(other), 0.0
	for _, e := range allEdges {
		miss := toBoard.apply(e.at(0.5)).minus(e.at(0.5)).dot(axes[e.axis])
		sum += miss * miss
	}
	return math.Sqrt(sum/float64(len(allEdges))) < b.scatter
}
