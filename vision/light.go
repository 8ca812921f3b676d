package vision

import (
	"slices"
	"time"
)

const (
	// darkLevel, in levels above black, is where the light squares leave a black piece on a dark one lost in the noise.
	darkLevel = 40
	// blownLevel is within noise of studio white, and glaringLevel lighter than any dark square is in good light.
	blownLevel, glaringLevel = 231, 208
	// mostBlown of the 32 light squares may be so before white pieces begin to vanish on them.
	mostBlown = 16
	// blownCells of a square's 16 is more than a white piece covers.
	blownCells = 11
)

// Dark reports that there is too little light to read the board well.
func (g *Glance) Dark() bool {
	sorted := *g
	slices.Sort(sorted[:])
	return sorted[len(g)*(100*lightShare)/100] < glanceBlack+darkLevel
}

// Glare lists the squares that are whited out: dark ones with their neighbours, or the light ones of an overexposed picture.
func (g *Glance) Glare() Squares {
	var glaringCells, whiteCells [64]int
	var levels [2]int
	for cell, level := range g {
		s := glanceSquare(cell)
		if levels[shade(s)] += int(level); level >= glaringLevel {
			glaringCells[s]++
		}
		if level >= blownLevel {
			whiteCells[s]++
		}
	}
	dark := 0
	if levels[1] < levels[0] { // boards are often set up with a light a1
		dark = 1
	}
	var glaring, glaringDark, white Squares
	for s := range glaringCells {
		if glaringCells[s] >= blownCells {
			if glaring |= 1 << s; shade(s) == dark {
				glaringDark |= 1 << s
			}
		}
		if whiteCells[s] >= blownCells {
			white |= 1 << s
		}
	}
	if white.Count() > mostBlown {
		return white | glaringDark
	}
	return glaring & glaringDark.Grown()
}

const (
	// pulseRegions across the board are fine enough for a rolling shutter's bands.
	pulseRegions = 4
	// swingShare is a change of a region's brightness that noise does not make.
	swingShare = 0.04
	// A region flickers when it swings leastSwings times with no gap of longestSwing.
	leastSwings  = 6
	longestSwing = 700 * time.Millisecond
	// leastFlickering regions are more than a waving hand covers.
	leastFlickering = 10
)

// Pulse follows the brightness of the board from frame to frame.
type Pulse struct {
	regions [pulseRegions * pulseRegions]struct {
		// extreme is the farthest that the brightness has gone since it turned, at turned.
		extreme float32
		rising  bool
		turned  time.Duration
		swings  int
	}
}

// Flickers takes the next glance, and reports whether most of the board keeps brightening and dimming.
func (p *Pulse) Flickers(g *Glance, now time.Duration) bool {
	const side = glanceSide / pulseRegions
	var levels [len(p.regions)]float32
	for cell := range g {
		levels[cell/glanceSide/side*pulseRegions+cell%glanceSide/side] += g.level(cell) / (side * side)
	}
	flickering := 0
	for i, level := range levels {
		r := &p.regions[i]
		if now-r.turned > longestSwing {
			r.swings = 0
		}
		switch back := max(level-r.extreme, r.extreme-level); {
		case level > r.extreme == r.rising:
			r.extreme = level
		case back > max(swingShare*r.extreme, 1):
			r.extreme, r.rising, r.turned, r.swings = level, !r.rising, now, r.swings+1
		}
		if r.swings >= leastSwings {
			flickering++
		}
	}
	return flickering >= leastFlickering
}
