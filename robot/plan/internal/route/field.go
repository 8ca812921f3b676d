// Package route finds the quickest way for a carried piece among the others. Lengths are in
// squares, as |files| + |ranks|, since that is what a CoreXY's time depends on.
package route

import (
	"math"
	"math/bits"

	"koi/robot"
)

const (
	// Clearance is the least distance between a carried piece and another: a gridline's from the centres beside it.
	Clearance = 0.5
	// rounding lets exactly the clearance, or exactly the end of travel, pass.
	rounding = 1e-9
	// side is the board's with the ring.
	side = 10
)

// Box is a rectangle of the panel.
type Box struct{ Min, Max robot.Spot }

// Holds reports whether a spot is inside the box or on its edge.
func (b Box) Holds(s robot.Spot) bool {
	return s.File >= b.Min.File-rounding && s.File <= b.Max.File+rounding && s.Rank >= b.Min.Rank-rounding && s.Rank <= b.Max.Rank+rounding
}

// Field is the pieces that stand in the way, and the room that there is.
type Field struct {
	// Room bounds where a route may turn.
	Room Box
	// LegCost is what one more leg is worth in length.
	LegCost float64

	rows   [side]uint16
	pieces [side][side]robot.Spot
}

// Add stands a piece at a spot, which is at most half a square along either axis from its place's centre.
func (f *Field) Add(centre, at robot.Spot) {
	column, row := int(centre.File)+1, int(centre.Rank)+1
	f.rows[row] |= 1 << column
	f.pieces[row][column] = at
}

// Clear reports whether a straight leg keeps its distance from every piece.
func (f *Field) Clear(a, b robot.Spot) bool {
	firstRow, lastRow := cells(a.Rank, b.Rank)
	firstColumn, lastColumn := cells(a.File, b.File)
	columns := uint16(1)<<(lastColumn+1) - uint16(1)<<firstColumn
	for row := firstRow; row <= lastRow; row++ {
		for near := f.rows[row] & columns; near != 0; near &= near - 1 {
			if Grazes(a, b, f.pieces[row][bits.TrailingZeros16(near)]) {
				return false
			}
		}
	}
	return true
}

// cells are the rows or columns whose pieces could come too near a stretch of one axis.
func cells(a, b float64) (first, last int) {
	if a > b {
		a, b = b, a
	}
	return max(int(math.Floor(a))+1, 0), min(int(math.Ceil(b))+1, side-1)
}

// Grazes reports whether the leg from a to b comes too near a piece.
func Grazes(a, b, piece robot.Spot) bool {
	dx, dy, px, py := b.File-a.File, b.Rank-a.Rank, piece.File-a.File, piece.Rank-a.Rank
	if along, whole := px*dx+py*dy, dx*dx+dy*dy; along >= whole {
		px, py = px-dx, py-dy
	} else if along > 0 {
		px, py = px-dx*along/whole, py-dy*along/whole
	}
	return px*px+py*py < Clearance*Clearance-rounding
}

// Length is that of a straight leg, and the least that any route between its ends can have.
func Length(a, b robot.Spot) float64 { return math.Abs(a.File-b.File) + math.Abs(a.Rank-b.Rank) }
