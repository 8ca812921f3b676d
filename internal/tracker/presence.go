package tracker

import (
	"time"

	"koi/vision"
)

const (
	// leastChequer is twice the most that a wrong grid scored on real footage, and half of what a dim board under a hand does.
	leastChequer = 8
	// presenceDelay keeps a board that is only just in view from flickering. Its going is believed at once.
	presenceDelay = 300 * time.Millisecond
)

// presence follows whether there is a board under the grid, in every frame and whatever the game expects.
type presence struct {
	there, told bool
	// trustedFrom is presenceDelay after the last frame without one.
	trustedFrom time.Duration
}

func (p *presence) step(glance *vision.Glance, gridded bool, now time.Duration) {
	if !gridded || glance.Chequer() < leastChequer {
		p.trustedFrom = now + presenceDelay
	}
	if there := now >= p.trustedFrom; there != p.there {
		p.there, p.told = there, false
	}
}
