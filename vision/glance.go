package vision

import "math"

const (
	// glanceSide gives four cells across a square, so that a fingertip fills one.
	glanceSide = 32
	// glanceOversampling averages 16 samples a cell, which quiets sensor noise.
	glanceOversampling = 4

	// movedShare is the change of a cell, as a share of the board's mean level, that counts as movement.
	movedShare = 0.09
	// noiseFactor lifts that limit above the noise of a dim picture, measured as the median change.
	noiseFactor = 7
	// movedCells lets a lone flickering cell pass.
	movedCells = 2
)

// Glance is a thumbnail of the board's brightness.
type Glance [glanceSide * glanceSide]byte

// Moved reports whether anything on the board has moved since an earlier
// glance. A change of overall brightness is not movement.
func (g *Glance) Moved(since *Glance) bool {
	now, then := g.level(), since.level()
	var counts [256]int
	for i := range g {
		change := math.Abs(float64(g[i]) - studioBlack - (float64(since[i])-studioBlack)*now/then)
		counts[min(int(change+0.5), 255)]++
	}
	median := 0
	for below := counts[0]; below < len(g)/2; below += counts[median] {
		median++
	}
	// The cap keeps a change of the whole picture from passing as noise.
	limit := max(movedShare*now, min(noiseFactor*float64(median), 3*movedShare*now), 3)
	moved := 0
	for _, n := range counts[int(limit)+1:] {
		moved += n
	}
	return moved >= movedCells
}

const studioBlack = 16

func (g *Glance) level() float64 {
	sum := 0
	for _, v := range g {
		sum += int(v)
	}
	return max(float64(sum)/float64(len(g))-studioBlack, 1)
}
