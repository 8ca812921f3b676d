package tracker

import (
	"slices"
	"time"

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

// mosaicAge is how old a look at a square may be and still count towards a layout.
const mosaicAge = time.Second

// mosaic pieces the board together from looks in which a hand or a shadow hid some of it.
type mosaic struct {
	view *vision.View
	// until is when each square's look expires.
	until [64]time.Duration
}

// add returns the whole board, or nil if some square has not been seen lately.
func (m *mosaic) add(view *vision.View, hidden vision.Squares, now time.Duration) *vision.View {
	if m.view != nil {
		view = view.Patched(hidden, m.view)
	}
	m.view = view
	for s := range m.until {
		if !hidden.Has(s) {
			m.until[s] = now + mosaicAge
		} else if m.until[s] <= now {
			view = nil
		}
	}
	return view
}

// readLayout reads whether the board shows the expected position.
func (t *Tracker) readLayout(s *sight, view *vision.View, hidden vision.Squares) {
	if view == nil || t.overruled != nil && hidden != 0 {
		return
	}
	if t.overruled == nil {
		t.memory.check(&s.Reading, view, t.expected.Game.Position().Board())
	}
	if s.Verdict == Matches || hidden.Count() <= restlessSquares {
		s.view = view
	}
}

// check reads whether a view shows a layout.
func (m *memory) check(r *Reading, view *vision.View, want game.Board) {
	var change [64]float64
	known := m.reference.view != nil
	if known {
		change = view.Change(m.reference.view, 0)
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
