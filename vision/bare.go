package vision

// Covered reports whether something as large as a hand lies on the board, or on the ring if
// there is one. It needs no earlier picture, so it does not matter how long that has lain there.
func (p *Panel) Covered(ring bool) bool {
	return p.Reached(&Panel{scene: p.scene.bare(ring)}, nil)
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
