package tracker

import (
	"time"

	"koi/vision"
)

// mosaicAge is how long a look at a square counts once the square is hidden:
// too short for a hand to put a piece back and move another.
const mosaicAge = time.Second

// mosaic pieces the board together from looks in which a hand or a shadow hid some of it.
type mosaic struct {
	view *vision.View
	// until is when each square's look expires.
	until [64]time.Duration
}

// add takes in a look, and returns the squares that have not been seen lately.
func (m *mosaic) add(view *vision.View, hidden vision.Squares, now time.Duration) (unseen vision.Squares) {
	if m.view != nil {
		view = view.Patched(hidden, m.view)
	}
	m.view = view
	for s := range m.until {
		if !hidden.Has(s) {
			m.until[s] = now + mosaicAge
		} else if m.until[s] <= now {
			unseen |= 1 << s
		}
	}
	return unseen
}
