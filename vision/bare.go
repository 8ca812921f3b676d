package vision

import "slices"

// Squares of one shade, and slots, differ by less than these among themselves, in light and shadow. They are logs of ratios.
const bareLight, bareShade = 0.17, -0.55

// Covered reports whether something as large as a hand lies on the board, or on the ring if
// there is one. It needs no earlier picture, so it does not matter how long that has lain there.
func (p *Panel) Covered(ring bool) bool {
	foreign, bare := p.scene.lostCrossings(), p.scene.bare(ring)
	for cell, colour := range p.scene {
		if bare[cell] != unseen && !foreign[cell] {
			light, tint := departure(colour, bare[cell])
			noise := noiseLevels * p.grain / (colour.luma() + toe) / 2
			foreign[cell] = light > bareLight || light < bareShade || tint > max(foreignTint+shadeTint*max(light, -light), noise)
		}
	}
	thick := foreign.thick(bare)
	for range thickReach {
		thick = thick.grown()
	}
	for start := range thick {
		if !thick[start] {
			continue
		}
		// An arm comes from outside, and what it covers is too wide for pieces to fill.
		part := thick.take(start)
		if areaOf(part, func(cell int) bool { return foreign[cell] }) >= bareArea && slices.ContainsFunc(part, nearEdge) &&
			p.scene.showsThrough(bare, part, &foreign) <= surelyHidden {
			return true
		}
	}
	return false
}

// bareArea, in squares, is that of three fingers.
const bareArea = 1.2

// nearEdge reports that a cell is outside the board's inner 4 x 4 squares.
func nearEdge(cell int) bool {
	x, y := cell%sceneSide, cell/sceneSide
	return min(x, y, sceneSide-1-x, sceneSide-1-y) < (margin+2)*cellsAcross
}

// lostCrossings is the cells round the crossings that have no contrast, whatever colour hides them.
func (now *scene) lostCrossings() (lost cellSet) {
	const side = 2 * thickReach
	all, usual := now.crossings()
	for i, contrast := range all {
		if contrast/usual < lostContrast {
			for n := range side * side {
				lost[crossingCell(i)+(n/side-thickReach)*sceneSide+n%side-thickReach] = true
			}
		}
	}
	return lost
}

// bare is the scene as it would be with nothing on it: each square like most of its shade, and each slot like most slots.
func (now *scene) bare(ring bool) *scene {
	const slot, none = 2, -1
	kindOf := func(cell int) int {
		file, rank := cell%sceneSide/cellsAcross-margin, cell/sceneSide/cellsAcross-margin
		switch across, up := file >= 0 && file < 8, rank >= 0 && rank < 8; {
		case now[cell] == unseen:
		case across && up:
			return (file + rank) % 2
		case ring && (across || up) && onPanel(cell):
			return slot + cell/sceneSide%cellsAcross*cellsAcross + cell%cellsAcross
		}
		return none
	}
	var seen [slot + len(cells{})][]rgb
	for cell, colour := range now {
		if kind := kindOf(cell); kind != none {
			seen[kind] = append(seen[kind], colour)
		}
	}
	var usual [len(seen)]rgb
	for kind, colours := range seen {
		if colours != nil {
			usual[kind] = medianColour(colours)
		}
	}
	var bare scene
	for cell := range bare {
		if bare[cell] = unseen; kindOf(cell) != none {
			bare[cell] = usual[kindOf(cell)]
		}
	}
	return &bare
}
