package vision

import "math"

const (
	// lostContrast is the share of its contrast below which a crossing of the grid counts as covered.
	lostContrast = 0.4
	// coverCrossings is more crossings than one piece hides, however it leans.
	coverCrossings = 3
)

// crossing is a point where grid lines meet, from (0, 0) beyond a1 to (8, 8) beyond h8.
type crossing struct{ x, y int }

func (c crossing) outer() bool { return min(c.x, c.y) <= 1 || max(c.x, c.y) >= 7 }

// squares yields those that meet at the crossing: four, or two on the board's edge.
func (c crossing) squares(yield func(int) bool) {
	for rank := max(c.y-1, 0); rank <= min(c.y, 7); rank++ {
		for file := max(c.x-1, 0); file <= min(c.x, 7); file++ {
			if !yield(rank*8 + file) {
				return
			}
		}
	}
}

// Covered lists the squares under an arm or anything else that has reached in
// over the edge since an earlier view. Pieces leave the grid's crossings in
// sight and a shadow leaves their contrast, but an arm takes both away.
func (v *View) Covered(since *View) (covered Squares) {
	var all []crossing
	var before []float64
	for i := range 9 * 9 {
		if c := (crossing{i % 9, i / 9}); c.x%8 != 0 || c.y%8 != 0 {
			all, before = append(all, c), append(before, since.contrast(c))
		}
	}
	usual := median(append([]float64(nil), before...))
	lost := map[crossing]bool{}
	for i, c := range all {
		// One that a piece hid already has no contrast to lose.
		lost[c] = before[i]/usual > 0.5 && v.contrast(c)/before[i] < lostContrast
	}
	for _, c := range all {
		if !c.outer() {
			continue
		}
		if patch := takePatch(lost, c); len(patch) >= coverCrossings {
			for _, c := range patch {
				for s := range c.squares {
					covered |= 1 << s
				}
			}
		}
	}
	return covered
}

// takePatch removes from the set, and returns, the crossings that are joined to c.
func takePatch(set map[crossing]bool, c crossing) []crossing {
	if !set[c] {
		return nil
	}
	set[c] = false
	patch := []crossing{c}
	for i := range 9 {
		patch = append(patch, takePatch(set, crossing{c.x + i%3 - 1, c.y + i/3 - 1})...)
	}
	return patch
}

// contrast is the log of how much lighter the light squares are than the dark ones, right at a crossing.
func (v *View) contrast(c crossing) float64 {
	var sum, n float64
	for s := range c.squares {
		// The four cells in that corner of the square.
		cells := v.squares[s].cells[(c.y-s/8)*(cellsAcross-2)*cellsAcross+(c.x-s%8)*(cellsAcross-2):]
		level := math.Log(float64(cells[0].luma()+cells[1].luma()+cells[cellsAcross].luma()+cells[cellsAcross+1].luma())/4 + 0.05)
		sum, n = sum+level*float64(2*shade(s)-1), n+1
	}
	return 2 * sum / n
}
