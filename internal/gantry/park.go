package gantry

import (
	"context"
	"errors"

	"koi/robot/link"
)

// ConfirmParked takes a person's word that the carriage is in its corner, or, on a build with
// switches, that it may go there. The Uno is reset unless it has stood still since it last was.
// Without a connection it waits for one more attempt. Homing moves, so a halt must be lifted before it.
func (g *Gantry) ConfirmParked(ctx context.Context) error {
	j, err := g.begin(chore{ctx: ctx})
	if err != nil {
		return err
	}
	defer g.end(j)
	g.update(func() { g.parked = false })
	err = g.zero(j)
	if errors.Is(err, link.ErrNeedsReset) {
		j.link.Close() // Run opens the port again, which is the reset
		err = g.zero(j)
	}
	if err != nil {
		return err
	}
	g.update(func() {
		switch {
		case g.halts != j.halts:
			err = g.halted()
		case g.live() != j.link:
			err = g.notConnected()
		default:
			g.parked = true
		}
	})
	return err
}

func (g *Gantry) zero(j *job) error {
	if err := g.awaitLink(j); err != nil {
		return err
	}
	if !j.link.Firmware().Homes {
		return j.link.Zero(j.ctx, j.setup)
	}
	var err error
	g.update(func() {
		if j.moves = g.cause == ""; !j.moves {
			err = g.halted()
		}
	})
	if err != nil {
		return err
	}
	return g.judge(j, j.link.Zero(j.ctx, j.setup))
}

// awaitLink gives the job the live link, or the outcome of the next attempt at one.
func (g *Gantry) awaitLink(j *job) error {
	g.mu.Lock()
	defer g.mu.Unlock()
	if g.live() == nil {
		g.Retry()
	}
	for failures := g.failures; ; {
		switch j.link = g.live(); {
		case g.halts != j.halts:
			return g.halted()
		case j.ctx.Err() != nil:
			return j.ctx.Err()
		case j.link != nil:
			return nil
		case g.failures != failures:
			return g.notConnected()
		}
		replaced := g.Status().Replaced
		g.mu.Unlock()
		select {
		case <-replaced:
		case <-j.ctx.Done():
		}
		g.mu.Lock()
	}
}
