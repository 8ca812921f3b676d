package gantry

import (
	"context"
	"errors"

	"koi/robot/link"
)

// chore describes a job that is to begin.
type chore struct {
	// ctx is nil for a job that never waits on the device.
	ctx context.Context
	// needs says why the job cannot be done now. It is called with g.mu held.
	needs func() error
	// moves shows as Moving. A job that yields gives way to any other.
	moves, yields bool
}

// job is the one call that has the link at a time.
type job struct {
	chore
	cancel context.CancelFunc
	done   chan struct{}
	// before is the job that yielded to this one.
	before *job
	link   *link.Link
	setup  link.Setup
	halts  int
	walk   *Progress
}

// begin starts a job, or refuses: calls are never queued, since the board may have changed by their turn.
func (g *Gantry) begin(c chore) (*job, error) {
	j, err := g.claim(c)
	if err == nil {
		j.awaitTurn()
	}
	return j, err
}

func (g *Gantry) claim(c chore) (*job, error) {
	g.mu.Lock()
	defer g.mu.Unlock()
	if c.ctx == nil {
		c.ctx = context.Background()
	}
	if g.closed {
		return nil, ErrClosed
	}
	if err := c.ctx.Err(); err != nil {
		return nil, err
	}
	if c.needs != nil {
		if err := c.needs(); err != nil {
			return nil, err
		}
	}
	// A halt has cancelled the job before, which is then as good as over.
	if g.job != nil && !g.job.yields && g.job.halts == g.halts {
		return nil, ErrBusy
	}
	j := &job{chore: c, done: make(chan struct{}), before: g.job, link: g.live(), setup: g.settings.setup(), halts: g.halts}
	j.ctx, j.cancel = context.WithCancel(c.ctx)
	if j.before != nil {
		j.before.cancel()
	}
	g.job = j
	g.publish()
	return j, nil
}

func (j *job) awaitTurn() {
	if j.before != nil {
		<-j.before.done
		j.before = nil
	}
}

func (g *Gantry) end(j *job) {
	j.cancel()
	g.update(func() {
		if g.job == j {
			g.job = nil
		}
	})
	close(j.done)
}

// judge halts for whatever has gone wrong in a job, unless the link refused it unsent.
func (g *Gantry) judge(j *job, err error) error {
	if err == nil || errors.Is(err, link.ErrUnfit) {
		return err
	}
	g.mu.Lock()
	defer g.mu.Unlock()
	cancelled := errors.Is(err, context.Canceled) || errors.Is(err, context.DeadlineExceeded)
	switch halted := g.halts != j.halts; {
	case halted && (cancelled || errors.Is(err, link.ErrStopped)):
		return g.halted()
	case cancelled:
		g.halt("a move was cut short: check the pieces")
	case !halted:
		g.halt(err.Error())
	}
	return haltedBy{err}
}

// haltedBy is both ErrHalted and the fault that led to it.
type haltedBy struct{ fault error }

func (h haltedBy) Error() string   { return ErrHalted.Error() + ": " + h.fault.Error() }
func (h haltedBy) Unwrap() []error { return []error{ErrHalted, h.fault} }

// move runs a job that only a ready gantry may do.
func (g *Gantry) move(ctx context.Context, do func(*job) error) error {
	j, err := g.begin(chore{ctx: ctx, needs: g.refusal, moves: true})
	if err != nil {
		return err
	}
	defer g.end(j)
	return g.judge(j, do(j))
}
