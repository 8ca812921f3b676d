package vision

import "slices"

// Lengths and areas are in squares.
const (
	// glideReach either side of its path holds a gliding piece's base and the darkest of its shadow; glideHeight is a king's.
	glideReach, glideHeight = 0.5, 1.4
	// reachArea is more than a piece and its shadow change, off its path.
	reachArea = 1.0
	// thickReach, in cells, makes a block wider than a piece that can pass between others; thickShare of it is filled by a hand.
	thickReach, thickShare = 3, 0.8
)

// Reached reports whether a hand has come over the board or the ring since an earlier
// picture. A piece may have glided along a path, which is in squares from the middle of a1.
func (p *Panel) Reached(since *Panel, path [][2]float64) bool {
	foreign, _ := p.scene.unlike(since.scene, p.grain)
	foreign = foreign.opened()
	joined := foreign.grown()
	for start := range joined {
		if !joined[start] {
			continue
		}
		part := slices.DeleteFunc(joined.take(start), func(cell int) bool { return !foreign[cell] })
		if float64(len(part))*cellArea < reachArea {
			continue
		}
		stray := slices.DeleteFunc(slices.Clone(part), func(cell int) bool { return p.swept(spotOf(cell), path) })
		if float64(len(stray))*cellArea >= reachArea && areaOf(part, onPanel) >= fingerArea &&
			slices.ContainsFunc(part, foreign.thickAt) && p.scene.showsThrough(since.scene, part, &foreign) <= mostShown {
			return true
		}
	}
	return false
}

// swept reports that a piece on its path can cover a point.
func (p *Panel) swept(at point, path [][2]float64) bool {
	for i, to := range path {
		for _, height := range [...]float64{0, glideHeight / 2, glideHeight} {
			if fromSegment(at, p.camera.top(path[max(i-1, 0)], height), p.camera.top(to, height)) < glideReach {
				return true
			}
		}
	}
	return false
}

func areaOf(cells []int, counts func(int) bool) (area float64) {
	for _, cell := range cells {
		if counts(cell) {
			area += cellArea
		}
	}
	return area
}

// thickAt reports that the set fills most of the block round a cell.
func (set *cellSet) thickAt(cell int) bool {
	const side = 2*thickReach + 1
	x, y, filled := cell%sceneSide, cell/sceneSide, 0
	for row := max(y-thickReach, 0); row <= min(y+thickReach, sceneSide-1); row++ {
		for column := max(x-thickReach, 0); column <= min(x+thickReach, sceneSide-1); column++ {
			if set[row*sceneSide+column] {
				filled++
			}
		}
	}
	return float64(filled) >= thickShare*side*side
}
