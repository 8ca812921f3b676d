package tracker

import (
	"time"

	"koi/stream"
	"koi/vision"
)

const (
	// settleTime is longer than a hand on its way ever seems to stand still.
	settleTime = 140 * time.Millisecond
	// firstSettleTime is one frame: a recording may show its start only briefly, and no move hangs on that look.
	firstSettleTime = time.Millisecond
	// lookAgain paces the readings of a board on which nothing new has settled.
	lookAgain = 500 * time.Millisecond
)

// gate picks the frames that are worth a full look. Stillness is judged square
// by square, since in quick play one hand arrives before the other has left.
type gate struct {
	// still holds each square as it has been since movedAt; read, as it was last looked at.
	still, read vision.Anchor
	movedAt     [64]time.Duration
	hidden      vision.Squares
	nextLook    time.Duration
	// stirred has the squares on which anything has moved since a picture was last confirmed.
	stirred vision.Squares
	// restlessAt is when more than restlessSquares were last hidden.
	restlessAt time.Duration
}

// step returns the squares at or beside recent movement, and whether a look is due.
func (g *gate) step(f stream.Frame, glance *vision.Glance, settle time.Duration) (hidden vision.Squares, due bool) {
	moved := g.still.Moved(glance)
	g.still.Set(glance, moved)
	g.stirred |= moved
	for s := range g.movedAt {
		if moved.Has(s) {
			g.movedAt[s] = f.Time
		}
		if f.Time-g.movedAt[s] < settle && !f.Settled {
			hidden |= 1 << s
		}
	}
	hidden = hidden.Grown()
	if hidden.Count() > restlessSquares {
		g.restlessAt = f.Time
	}
	cleared := g.hidden != 0 && hidden == 0
	g.hidden = hidden
	if hidden == ^vision.Squares(0) || !cleared && f.Time < g.nextLook && g.read.Moved(glance)&^hidden == 0 {
		return hidden, false
	}
	g.read.Set(glance, ^hidden)
	g.nextLook = f.Time + lookAgain
	return hidden, true
}
