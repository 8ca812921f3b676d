package vision

import (
	"math"
	"slices"
)

// Areas are in squares.
const (
	// handArea beyond the edge is more than a leaning king or a captured piece takes up; sureArea, than both together.
	handArea, sureArea = 0.8, 3.0
	// speckledArea is as much for a hand that shows only in patches, on wood of its own colour.
	speckledArea = 1.7
	// armArea in all is more than the pieces of a move and their shadows take up.
	armArea = 4.5
	// fingerArea on a square is enough to change how it reads.
	fingerArea = 0.12
	// pieceWidth is the most of the picture's edge that a leaning piece and its outline touch.
	pieceWidth = 1.5
	// faintReach, in cells, bridges the fingers of a hand that hardly shows.
	faintReach = 3
)

// A hand with its shadow leaves at most mostShown of the pattern beneath, and nearly always less than surelyHidden. Light and noise leave all of it.
const mostShown, surelyHidden = 0.8, 0.55

// Intrusion is the squares that something reaches onto from beyond the board's edge.
type Intrusion struct {
	// Sure are those of Squares that it reaches with all the bulk of a hand.
	Squares, Sure Squares
	// Altered are all the squares that have changed by more than a shadow, joined to the outside or not.
	Altered Squares
}

// Intrusion finds whatever looks like none of the earlier views, is no shadow, and is joined to something large outside.
func (v *View) Intrusion(earlier ...*View) (in Intrusion) {
	now, was := v.sceneOf(), earlier[0].sceneOf()
	foreign, faint := now.unlike(was, v.grain)
	foreign = foreign.opened()
	for _, view := range earlier[1:] {
		if !slices.ContainsFunc(foreign.cells(), offBoard) {
			break
		}
		// Pieces have moved between the earlier views, so only the first speaks for the board.
		_, unlike := now.unlike(view.sceneOf(), v.grain)
		for cell := range foreign {
			if offBoard(cell) && !unlike[cell] {
				foreign[cell], faint[cell] = false, false
			}
		}
	}
	foreign, faint = foreign.opened(), faint.opened()
	in.Altered = foreign.covering(foreign.cells(), 2*fingerArea)
	joined := foreign.grown()
	for range faintReach {
		for cell, next := range joined.grown() {
			joined[cell] = joined[cell] || next && faint[cell] && offBoard(cell)
		}
	}
	core := foreign.shrunk()
	solid := core.grown()
	for start := range joined {
		if !joined[start] {
			continue
		}
		part := joined.take(start)
		outside, whole := now.areas(part, &foreign, &solid)
		if outside < handArea {
			continue
		}
		shown := now.showsThrough(was, slices.DeleteFunc(slices.Clone(part), func(cell int) bool { return !offBoard(cell) }), &foreign)
		if whole >= armArea { // too large to be only the pieces that moved, so the board's own pattern can tell
			shown = min(shown, now.showsThrough(was, part, &foreign))
		}
		if shown > mostShown {
			continue
		}
		reached := foreign.covering(part, fingerArea)
		if in.Squares |= reached; outside >= sureArea && whole >= sureArea+1 && shown <= surelyHidden {
			in.Sure |= reached
		}
	}
	return in
}

// areas says how much of a part is solid: off the board, with a guess at what goes on out of the picture, and in sight altogether.
// The first is 0 if the part ends within sight: a hand goes on into an arm, and a leaning piece does not.
func (now *scene) areas(part []int, foreign, solid *cellSet) (outside, whole float64) {
	var cut, speckled float64
	for _, cell := range part {
		if foreign[cell] && offBoard(cell) {
			speckled += cellArea
		}
		if solid[cell] {
			if whole += cellArea; offBoard(cell) {
				outside += cellArea
			}
		}
		for next := range around(cell) {
			if now[cell] == unseen && solid[next] {
				cut += 1.0 / cellsAcross
				break
			}
		}
	}
	outside += margin * max(cut-pieceWidth, 0)
	goesOn := slices.ContainsFunc(part, outermost)
	switch {
	case cut > 0 && whole >= armArea:
		return max(outside, sureArea), whole
	case speckled >= speckledArea && (goesOn || slices.ContainsFunc(part, func(cell int) bool { return now[cell] == unseen })):
		return max(outside, handArea), whole
	case goesOn || cut > pieceWidth:
		return outside, whole
	}
	return 0, whole
}

func outermost(cell int) bool {
	x, y := cell%sceneSide, cell/sceneSide
	return min(x, y, sceneSide-1-x, sceneSide-1-y) < faintReach
}

// showsThrough is how much of the earlier pattern is still there, in those cells of a part that are foreign.
func (now *scene) showsThrough(was *scene, part []int, foreign *cellSet) float64 {
	contrast := func(of *scene, a, b int) float64 {
		return math.Log(float64((of[a].luma() + toe/3) / (of[b].luma() + toe/3)))
	}
	kept, earlier, present := 0.0, 0.2, 0.2 // a plain table has no pattern to keep
	for _, c := range part {
		if !foreign[c] {
			continue
		}
		for next := range around(c) {
			if foreign[next] {
				a, b := contrast(was, c, next), contrast(now, c, next)
				kept, earlier, present = kept+a*b, earlier+a*a, present+b*b
			}
		}
	}
	return kept / max(earlier, math.Sqrt(earlier*present))
}
