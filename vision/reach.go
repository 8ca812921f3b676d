package vision

import "slices"

// Lengths and areas are in squares.
const (
	// glideReach either side of its path holds a gliding piece's base and the darkest of its shadow; glideHeight is a king's.
	glideReach, glideHeight = 0.5, 1.4
	// reachArea is more than a piece and its shadow change, off its path.
	reachArea = 1.0
	// panelArea is that of a fingertip or two.
	panelArea = 0.25
	// thickReach, in cells, makes a block wider than a piece that can pass between others; thickShare of it is filled by a hand.
	thickReach, thickShare = 3, 0.8
)

// Reached reports whether a hand has come over the board or the ring since an earlier
// picture. A piece may have glided along a path, which is in squares from the middle of a1.
func (p *Panel) Reached(since *Panel, path [][2]float64) bool {
	foreign := p.foreignTo(since)
	return p.hiddenBy(&foreign, since.scene, func(part []int) bool {
		return areaOf(part, func(cell int) bool { return !p.swept(spotOf(cell), path) }) >= reachArea
	})
}

// foreignTo is the cells that light and shadow have not merely changed.
func (p *Panel) foreignTo(since *Panel) cellSet {
	foreign, _ := p.scene.unlike(since.scene, p.grain)
	for cell, in := range foreign {
		if in { // an edge marks the ground beside it too, which would double a piece's width
			light, tint := departure(p.scene[cell], since.scene[cell])
			foreign[cell] = max(light, -light) > foreignEdge || tint > faint*foreignTint
		}
	}
	foreign = foreign.opened()
	return foreign
}

// hiddenBy reports that a part of what is foreign lies on the panel, is large enough, and hides the pattern that was there.
func (p *Panel) hiddenBy(foreign *cellSet, was *scene, large func(part []int) bool) bool {
	joined := foreign.grown()
	for start := range joined {
		if !joined[start] {
			continue
		}
		part := slices.DeleteFunc(joined.take(start), func(cell int) bool { return !foreign[cell] })
		if areaOf(part, onPanel) >= panelArea && large(part) && p.scene.showsThrough(was, part, foreign) <= mostShown {
			return true
		}
	}
	return false
}

// swept reports that a piece on its path can cover a point.
func (p *Panel) swept(at point, path [][2]float64) bool {
	for i, to := range path {
		if slices.ContainsFunc([]float64{0, glideHeight / 2, glideHeight}, func(height float64) bool {
			return fromSegment(at, p.camera.top(path[max(i-1, 0)], height), p.camera.top(to, height)) < glideReach
		}) {
			return true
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

// thick is the cells round which the set fills most of a block, as far as a scene has it in sight.
func (set *cellSet) thick(in *scene) (thick cellSet) {
	const block = (2*thickReach + 1) * (2*thickReach + 1)
	for _, cell := range set.cells() {
		x, y, filled, seen := cell%sceneSide, cell/sceneSide, 0, 0
		for row := max(y-thickReach, 0); row <= min(y+thickReach, sceneSide-1); row++ {
			for i := row*sceneSide + max(x-thickReach, 0); i <= row*sceneSide+min(x+thickReach, sceneSide-1); i++ {
				if in[i][0] != unseen[0] {
					seen++
				}
				if set[i] {
					filled++
				}
			}
		}
		thick[cell] = float64(filled) >= thickShare*float64(max(seen, block*2/3))
	}
	return thick
}
