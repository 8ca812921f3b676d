package vision

import (
	"image"
	"math"
)

const (
	// mostLean, in squares, holds the back rank's heads under any usual tilt. Beyond it sits the player.
	mostLean = 1.5
	// nearHorizon is the least depth, as a share of the board's middle's, at which a point is still projected.
	nearHorizon = 0.1
)

// Outskirts is the outline in the picture of the board, a margin of so many squares, and the room that its pieces lean into.
func (c Corners) Outskirts(margin float64) []image.Point {
	h, lean := c.homography(), c.Lean()
	var low, high [2]float64
	for axis, by := range lean {
		by = max(-mostLean, min(by, mostLean))
		low[axis], high[axis] = (min(by, 0)-margin)/8, 1+(max(by, 0)+margin)/8
	}
	_, _, middle := h.apply(0.5, 0.5)
	var outline []image.Point
	for i, at := range [][2]float64{low, {high[0], low[1]}, high, {low[0], high[1]}} {
		x, y, depth := h.apply(at[0], at[1])
		if depth/middle < nearHorizon {
			x, y = c[i][0], c[i][1]
		}
		outline = append(outline, image.Pt(int(math.Round(x)), int(math.Round(y))))
	}
	return outline
}
