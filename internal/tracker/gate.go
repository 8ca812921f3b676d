package tracker

import (
	"time"

	"koi/stream"
	"koi/vision"
)

const (
	// settleTime is longer than a moving hand ever seems to stand still.
	settleTime = 150 * time.Millisecond
	// lookAgain paces the readings of a board that stays still.
	lookAgain = 500 * time.Millisecond
)

// gate picks the frames that are worth a full look.
type gate struct {
	// anchor is the glance at the start of the present stillness; comparing
	// with it, not with the last frame, catches slow movement too.
	anchor   *vision.Glance
	since    time.Duration
	nextLook time.Duration
}

// step returns how long the board has been still, and whether a look is due.
func (g *gate) step(f stream.Frame, glance vision.Glance) (still time.Duration, due bool) {
	if g.anchor == nil || glance.Moved(g.anchor) {
		anchor := glance
		g.anchor, g.since, g.nextLook = &anchor, f.Time, 0
	}
	still = f.Time - g.since
	if f.Settled {
		still = time.Hour
	}
	if still < settleTime || f.Time < g.nextLook {
		return still, false
	}
	g.nextLook = f.Time + lookAgain
	return still, true
}
