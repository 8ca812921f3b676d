package vision

import (
	"image"
	"math"
)

const (
	// leastChequer is less contrast, as the log of a ratio, than the squares of any playable board have.
	leastChequer = 0.06
	// stirLevel, of a light square's brightness, is a change of a cell that is movement, if stirCells show it.
	stirLevel, stirCells = 0.1 * lightLevel, 4
)

// Panel is a cheap picture of the board, the ring of one square round it, and a square beyond that. It never changes.
type Panel struct {
	scene  *scene
	grain  float32
	camera viewpoint
}

// Panel takes that picture. It fails with ErrNoBoard if no chequering lies under the corners.
func (e *Eye) Panel(frame *image.YCbCr, corners Corners) (*Panel, error) {
	if err := admit(frame, corners); err != nil {
		return nil, err
	}
	around, err := e.rectifier.surround(frame, corners)
	if err != nil {
		return nil, err
	}
	gain := around.lightGain()
	amplify(around[:], gain)
	if _, usual := around.crossings(); math.Abs(usual) < leastChequer {
		return nil, ErrNoBoard
	}
	return &Panel{around, max(gain[0], gain[1], gain[2]) / 219, corners.viewpoint(frame.Rect.Size())}, nil
}

// Moved reports whether anything on the board or the ring, away from some squares, looks different now.
func (p *Panel) Moved(since *Panel, ignored Squares) bool {
	ignored = ignored.Grown()
	changes := make([]float32, 0, len(p.scene))
	for cell, colour := range p.scene {
		if s, _ := squareAt(cell); onPanel(cell) && colour != unseen && !ignored.Has(s) {
			change := colour.luma() - since.scene[cell].luma()
			changes = append(changes, max(change, -change))
		}
	}
	if len(changes) == 0 {
		return false
	}
	limit, stirred := max(stirLevel, min(noiseFactor*median(changes), 3*stirLevel), leastChange*p.grain), 0
	for _, change := range changes {
		if change > limit {
			stirred++
		}
	}
	return stirred >= stirCells
}

// onPanel reports that a cell lies on the board or the ring.
func onPanel(cell int) bool {
	x, y := cell%sceneSide, cell/sceneSide
	return min(x, y, sceneSide-1-x, sceneSide-1-y) >= (margin-1)*cellsAcross
}

// spotOf is the middle of a cell, in squares from that of a1.
func spotOf(cell int) point {
	return point{(float64(cell%sceneSide)+0.5)/cellsAcross - margin - 0.5, (float64(cell/sceneSide)+0.5)/cellsAcross - margin - 0.5}
}

// lightGain is picture.lightGain, from the cells of the board.
func (now *scene) lightGain() (gain rgb) {
	var counts [3][256]int
	total := 0
	for cell, colour := range now {
		if colour != unseen && !offBoard(cell) {
			total++
			for c, v := range colour {
				counts[c][int(v*255)]++
			}
		}
	}
	return gainOf(&counts, total)
}

// crossings gives the contrast at each of the 7 x 7 inner crossings, as View.contrast does, and the usual one.
func (now *scene) crossings() (all [7 * 7]float64, usual float64) {
	for i := range all {
		corner := ((i/7+1+margin)*sceneSide + i%7 + 1 + margin) * cellsAcross
		level := func(dx, dy int) float64 {
			c := now[corner+dy*sceneSide+dx:]
			return math.Log(float64(max(c[0].luma()+c[1].luma()+c[sceneSide].luma()+c[sceneSide+1].luma(), 0))/4 + 0.05)
		}
		all[i] = (level(0, 0) + level(-2, -2) - level(-2, 0) - level(0, -2)) / 2 * float64(2*((i/7+i%7)%2)-1)
	}
	sorted := all
	return all, median(sorted[:])
}
