package gantry

import (
	"cmp"
	"context"
)

// Halt stops the motors and drops the coil. It never blocks, and holds until Enable, across restarts too.
// The first cause is the one that is kept.
func (g *Gantry) Halt(cause string) {
	g.mu.Lock()
	defer g.mu.Unlock()
	g.halt(cause)
}

// HaltAndUnpark is Halt when the firmware's own position is not to be believed, as after lost steps.
func (g *Gantry) HaltAndUnpark(cause string) {
	g.mu.Lock()
	defer g.mu.Unlock()
	g.parked = false
	g.halt(cause)
}

func (g *Gantry) halt(cause string) {
	if g.link != nil {
		g.link.Stop()
	}
	if g.job != nil {
		g.job.cancel()
	}
	g.halts++
	g.cause = cmp.Or(g.cause, cause, "someone stopped it")
	g.parked = g.parked && g.live() != nil
	nudge(g.changed)
	g.publish()
}

// Enable lifts a halt, on the word of a person at the board. It moves nothing, and needs no connection.
func (g *Gantry) Enable(ctx context.Context) error {
	if g.Status().State != Halted {
		return nil
	}
	j, err := g.begin(chore{ctx: ctx})
	if err != nil {
		return err
	}
	defer g.end(j)
	if j.link != nil {
		// A link that fails here is replaced by a new one, which waits to be parked.
		if err := j.link.Resume(); err != nil && j.link.Err() == nil {
			return g.judge(j, err)
		}
	}
	g.disk.Lock()
	defer g.disk.Unlock()
	if err := rewrite(g.config.Dir, func(f *file) { f.Halted = "" }); err != nil {
		return err
	}
	g.saved.cause = ""
	g.update(func() {
		if g.halts != j.halts {
			err = g.halted()
			return
		}
		g.cause, g.parked = "", g.parked && g.live() != nil
	})
	nudge(g.changed)
	return err
}
