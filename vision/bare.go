package vision

const (
	// Slots differ by less than these among themselves, in light and shadow. They are logs of ratios.
	bareLight, bareShade = 0.3, -0.55
	// Areas are in squares. coreArea is more of what is thick than pieces make that stand together,
	// and wristArea less than an arm takes of the ring that it crosses.
	coreArea, wristArea = 0.2, 0.8
)

// Covered reports whether a hand lies on the board, or on the ring if there is one, however long it has lain there.
// An earlier picture with no hand in it, if there is one, shows up more. Any pieces may have been moved since.
func (p *Panel) Covered(ring bool, since *Panel) bool {
	if p.scene.crossingsHidden() {
		return true
	}
	if ring {
		bare := p.scene.bareRing()
		if p.armIn(p.foreignToBare(bare), bare, 0) {
			return true
		}
	}
	return since != nil && p.armIn(p.foreignTo(since), since.scene, coreArea)
}

// armIn looks for something that comes from outside the board, and of which more than an area is too thick for pieces.
func (p *Panel) armIn(foreign cellSet, was *scene, core float64) bool {
	thick := foreign.thick(was)
	return p.hiddenBy(&foreign, was, func(part []int) bool {
		return areaOf(part, offBoard) >= wristArea && areaOf(part, func(cell int) bool { return thick[cell] }) > core &&
			areaOf(part, was.endsAt) >= wristArea/cellsAcross
	})
}

// endsAt reports that a cell is at the limit of what is watched, beyond which an arm goes on.
func (now *scene) endsAt(cell int) bool {
	for next := range around(cell) {
		if now[next] == unseen {
			return true
		}
	}
	return outermost(cell)
}

// crossingsHidden reports a patch of the grid's crossings that have no contrast, whatever colour hides them.
func (now *scene) crossingsHidden() bool {
	all, usual := now.crossings()
	lost := map[crossing]bool{}
	for i, contrast := range all {
		lost[crossing{i%7 + 1, i/7 + 1}] = contrast/usual < lostContrast
	}
	for c := range lost {
		if c.outer() && len(takePatch(lost, c)) >= coverCrossings {
			return true
		}
	}
	return false
}

func (p *Panel) foreignToBare(bare *scene) (foreign cellSet) {
	for cell, colour := range p.scene {
		if bare[cell] != unseen {
			light, tint := departure(colour, bare[cell])
			noise := noiseLevels * p.grain / (colour.luma() + toe) / 2
			foreign[cell] = light > bareLight || light < bareShade || tint > max(foreignTint+shadeTint*max(light, -light), noise)
		}
	}
	return foreign
}

// bareRing is the ring as it would be with nothing on it, each slot like most slots. All else is unseen.
func (now *scene) bareRing() *scene {
	var seen [len(cells{})][]rgb
	inSlot := func(cell int) (within int, in bool) {
		x, y := cell%sceneSide, cell/sceneSide
		across, up := x/cellsAcross-margin, y/cellsAcross-margin
		return y%cellsAcross*cellsAcross + x%cellsAcross, now[cell] != unseen && onPanel(cell) && (across >= 0 && across < 8) != (up >= 0 && up < 8)
	}
	for cell, colour := range now {
		if within, in := inSlot(cell); in {
			seen[within] = append(seen[within], colour)
		}
	}
	var usual cells
	for within, colours := range seen {
		if colours != nil {
			usual[within] = medianColour(colours)
		}
	}
	var bare scene
	for cell := range bare {
		if within, in := inSlot(cell); in {
			bare[cell] = usual[within]
		} else {
			bare[cell] = unseen
		}
	}
	return &bare
}
