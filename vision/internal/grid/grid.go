// Package grid finds the eight by eight squares of a chess board in a grey
// picture. It knows nothing of pieces, or of which corner is a1.
//
// Points where four squares meet are joined into a lattice, which is fitted to
// the edges between the squares and then slid to where the chequering ends.
// Loops over pixels opt out of the race detector, which would slow them tenfold:
// they only read the caller's picture and write their own.
package grid

import (
	"cmp"
	"math"
	"slices"
)

const (
	// usualSide is the longest side at which a picture is searched as a rule.
	usualSide = 1000
	// finestSide is the same when that shows nothing, for a small board in a large photo.
	finestSide = 2100
	// coarsestSide is the least that holds eight squares wider than a junction's ring.
	coarsestSide = 80
)

// Search returns every whole board in the picture, the most prominent first.
func Search(picture Plane) []Quad {
	var levels []Plane
	for level := picture; min(level.Width, level.Height) >= coarsestSide; level = level.halved() {
		levels = append(levels, level)
	}
	var found []board
	for halvings, level := range slices.Backward(levels) {
		side := max(level.Width, level.Height)
		if side > finestSide || side > usualSide && len(found) > 0 {
			break
		}
		k := float64(int(1) << halvings)
		found = addBoards(found, picture, level, projection{k, 0, 0, 0, k, 0, 0, 0, 1})
	}
	slices.SortStableFunc(found, func(a, b board) int { return cmp.Compare(b.prominence(), a.prominence()) })
	quads := make([]Quad, len(found))
	for i, b := range found {
		quads[i] = b.quad()
	}
	return quads
}

// addBoards adds the new boards that show in view, which toPicture places in the picture.
func addBoards(found []board, picture, view Plane, toPicture projection) []board {
	for _, lattice := range lattices(view) {
		start := toPicture.after(lattice)
		if slices.ContainsFunc(found, func(b board) bool { return b.covers(start) }) {
			continue
		}
		if b, ok := settle(picture, start); ok {
			found = append(found, b)
		}
	}
	return found
}

const (
	// stayedWithin is the drift, in squares, up to which a board is taken to
	// be on its old rows although something hides where it ends.
	stayedWithin = 0.3
	// heldCover is enough for a board that has stayed where it was, with half of it under an arm.
	heldCover = 0.3
	// sureGain is what it takes to move a well fitting grid by whole rows: more than grain beside a hidden row can give.
	sureGain = 0.5
	// snapReach is how far, in squares, a grid may be from rough corners and still be the one meant.
	snapReach = 1.5
	// The surroundings of rough corners are searched in a view of this many
	// squares, each of a size that keeps a junction's ring clear of the pieces.
	nearbySquares, nearbySquareSide = 12, 20
)

// Snap returns the board at or near rough, with its corners in the same order.
// Where rough cannot be bettered, it comes back exactly.
func Snap(picture Plane, rough Quad) (Quad, bool) {
	start := rough.projection()
	if b, ok := align(picture, start); ok {
		if extent := b.extent(picture); b.quad().Distance(rough) < stayedWithin && extent.cover >= heldCover {
			switch {
			case extent.gain < clearLead && b.fitsAsWell(start):
				return rough, true
			case extent.gain < clearLead:
				return b.quad(), true
			case extent.gain < sureGain:
				return Quad{}, false
			}
		}
		if b, ok := settle(picture, b.projection); ok && b.quad().Distance(rough) < snapReach {
			return b.quad(), true
		}
	}
	const k, half = 1.0 / nearbySquareSide, nearbySquares / 2
	toPicture := start.after(projection{k, 0, -half, 0, -k, half, 0, 0, 1})
	view := picture.warped(toPicture, nearbySquares*nearbySquareSide)
	for _, b := range addBoards(nil, picture, view, toPicture) {
		if quad := b.quad().TurnedLike(rough); quad.Distance(rough) < snapReach {
			return quad, true
		}
	}
	return Quad{}, false
}

const (
	// slides bounds the rounds of sliding and fitting; a lattice off at one side needs two or three.
	slides = 5
	// foundCover lies midway between the 0.8 that a full set leaves and the 0.2 that a false grid can reach.
	foundCover = 0.5
)

// settle makes a whole board of a lattice that fits some of its squares.
func settle(picture Plane, start projection) (board, bool) {
	for range slides {
		b, ok := align(picture, start)
		if !ok {
			break
		}
		extent := b.extent(picture)
		// A fit that began far out has seen only a part of the board well, so it goes round again.
		if extent.shift == (point{}) && b.quad().Distance(start.quad()) < stayedWithin {
			return b, extent.clear && extent.cover >= foundCover
		}
		start = b.shifted(extent.shift)
	}
	return board{}, false
}

// prominence prefers a board to a smaller one behind it, and to its own reflection.
func (b board) prominence() float64 { return b.quad().side() * math.Sqrt(b.contrast) }
