package tracker

import (
	"slices"

	"koi/game"
	"koi/vision"
)

const (
	// disturbedChange is the change from which a square is no longer taken to be as it was.
	disturbedChange = 0.4
	// benefitOfDoubt is how much better another content must fit before a
	// square is called wrong, when nothing says that it should be.
	benefitOfDoubt = 0.6
)

// check reads whether a view shows a layout.
func (m *memory) check(r *Reading, view *vision.View, want game.Board) {
	var change [64]float64
	known := m.reference.view != nil
	if known {
		change = view.Change(m.reference.view)
	}
	for s, fit := range m.head.Audit(view, layoutOf(want)) {
		wanted, was := want[s].Color(), m.reference.board[s].Color()
		best := game.Color(slices.Index(fit[:], slices.Max(fit[:])))
		r.Disturbed[s] = !known || change[s] > disturbedChange
		r.Seen[s] = best
		switch {
		case known && was != wanted:
			// It had to change, or koi had it wrong: either way it must read right.
		case !r.Disturbed[s], fit[best]-fit[wanted] < benefitOfDoubt:
			r.Seen[s] = wanted
		}
		if r.Seen[s] != wanted {
			r.Verdict, r.Reason = Differs, "The board does not show the game's position."
			r.Squares = append(r.Squares, game.Square(s))
		}
	}
}
