package vision

const (
	// glanceCells across a square make a cell about the size of a fingertip.
	glanceCells = 4
	glanceSide  = 8 * glanceCells
	// glanceOversampling averages 16 samples a cell, which quiets sensor noise.
	glanceOversampling = 4

	// movedShare is the change of a cell, as a share of the board's mean level, that counts as movement.
	movedShare = 0.1
	// noiseFactor lifts that limit above the noise of a dim picture, measured as the median change.
	noiseFactor = 7
	// leastChange, in levels, is above what a video codec does to a still picture.
	leastChange = 3
	// glanceBlack is just under studio black, so that a ratio of levels is always defined.
	glanceBlack = 14
)

// Glance is a thumbnail of the board's brightness.
type Glance [glanceSide * glanceSide]byte

func (g *Glance) level(cell int) float32 { return max(float32(g[cell])-glanceBlack, 1) }

func glanceSquare(cell int) int { return cell/glanceSide/glanceCells*8 + cell%glanceSide/glanceCells }

// Anchor remembers how each square looked at some moment of its own.
// Comparing with that, not with the last frame, catches slow movement too.
// In the zero value every square has moved.
type Anchor struct {
	levels [len(Glance{})]float32
	set    bool
}

// Moved lists the squares that look different now. A change of overall
// brightness is not movement: the anchor follows it.
func (a *Anchor) Moved(g *Glance) (moved Squares) {
	if !a.set {
		return ^Squares(0)
	}
	var scratch, changes [len(g)]float32
	for cell, level := range a.levels {
		scratch[cell] = g.level(cell) / level
	}
	gain, mean := median(scratch[:]), float32(0)
	for cell := range a.levels {
		a.levels[cell] *= gain
		changes[cell] = max(g.level(cell)-a.levels[cell], a.levels[cell]-g.level(cell))
		mean += g.level(cell) / float32(len(g))
	}
	scratch = changes
	// The cap keeps a change of the whole picture from passing as noise.
	limit := max(movedShare*mean, min(noiseFactor*median(scratch[:]), 3*movedShare*mean), leastChange)
	var once Squares
	for cell, change := range changes {
		// One cell alone must change twice as much, since an edge that trembles can change one.
		if square := Squares(1) << glanceSquare(cell); change > limit {
			if once&square != 0 || change > 2*limit {
				moved |= square
			}
			once |= square
		}
	}
	return moved
}

// Set anchors squares to how they look now.
func (a *Anchor) Set(g *Glance, squares Squares) {
	for cell := range a.levels {
		if !a.set || squares.Has(glanceSquare(cell)) {
			a.levels[cell] = g.level(cell)
		}
	}
	a.set = true
}
