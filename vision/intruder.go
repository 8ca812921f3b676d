package vision

// Areas are in squares.
const (
	// handArea beyond the edge is more than a leaning king or a captured piece takes up.
	handArea = 1.2
	// fingerArea on a square is enough to change how it reads.
	fingerArea = 0.12
)

// Intruder lists the squares that something reaches onto from beyond the board's edge, as a hand does.
// It is whatever looks like none of the earlier views, is no shadow, and is joined to something large outside.
func (v *View) Intruder(earlier ...*View) (reached Squares) {
	now := v.sceneOf()
	var foreign cellSet
	for i, view := range earlier {
		differs := now.unlike(view.sceneOf())
		for cell := range foreign {
			_, onBoard := squareAt(cell)
			// Pieces have moved between the earlier views, so only the latest speaks for the board.
			foreign[cell] = i == 0 && differs[cell] || foreign[cell] && (differs[cell] || onBoard)
		}
	}
	foreign = foreign.opened()
	joined := foreign.grown()
	for start := range joined {
		if !joined[start] {
			continue
		}
		var outside int
		var inside [64]int
		for _, cell := range joined.take(start) {
			switch s, onBoard := squareAt(cell); {
			case now[cell] == unseen:
				outside += cellsAcross // it goes on out of the picture
			case !foreign[cell]:
			case onBoard:
				inside[s]++
			default:
				outside++
			}
		}
		for s, n := range inside {
			if float64(outside) >= handArea*float64(len(cells{})) && float64(n) >= fingerArea*float64(len(cells{})) {
				reached |= 1 << s
			}
		}
	}
	return reached
}
