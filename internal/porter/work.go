package porter

import (
	"context"
	"errors"
	"slices"
	"time"

	"koi/internal/gantry"
	"koi/internal/tracker"
	"koi/robot"
	"koi/robot/link"
	"koi/robot/plan"
)

// handPause is how long a hand must have been gone before anything moves, since it often comes back to tidy up.
const handPause = 700 * time.Millisecond

// look surveys the panel, or says what is in the way.
func (p *Porter) look(ctx context.Context, g *gantry.Status, now situation) (*tracker.Survey, error) {
	survey, err := p.camera.Survey(ctx, beliefOf(now.ledger.Panel, g.Geometry.Graveyard))
	p.report(func() {
		if p.progress.Obstacle = ""; err != nil {
			p.progress.Obstacle, p.handAt = err.Error(), time.Now()
		}
	})
	now.ledger.discount(&survey)
	return &survey, err
}

// work takes the task's next step.
func (p *Porter) work(ctx context.Context, g *gantry.Status, now situation) time.Duration {
	if wait := handPause - time.Since(now.handAt); wait > 0 {
		return wait
	}
	survey, err := p.look(ctx, g, now)
	if err != nil {
		return atOnce
	}
	l := now.ledger
	if objections := l.reconcile(survey, now.task.Want, now.asked); objections != nil {
		p.commit(now, func() { p.ledger, p.progress.Requests = l, objections })
		return lookAgain
	}
	if now.fresh {
		l.Panel = l.Panel.WithoutStandIns()
	}
	planner := g.Planner()
	planner.StandIn = now.standIn
	route, err := planner.Arrange(l.Panel, now.task.Want, g.At)
	if l.askew != nil && l.Panel.Board()[*l.askew] == now.task.Want[*l.askew] {
		if step, needed := planner.Centre(l.Panel, *l.askew); needed {
			route.Steps = slices.Insert(route.Steps, 0, step)
		} else {
			l.askew = nil
		}
	}
	carries := func(s plan.Step) bool { return s.Carry != nil }
	switch first := slices.IndexFunc(route.Steps, carries); {
	case err != nil:
		p.commit(now, func() { p.finish(now.task, err) })
	case len(route.Steps) == 0:
		l.Panel = route.Panel
		p.commit(now, func() { p.ledger = l; p.finish(now.task, nil) })
	case first == 0:
		p.carry(ctx, now, l, route)
	default:
		if first > 0 {
			route.Steps = route.Steps[:first]
		}
		p.commit(now, func() { p.ledger, p.progress.Requests, p.fresh = l, route.Steps, false })
		return lookAgain
	}
	return atOnce
}

// finish needs p.mu.
func (p *Porter) finish(t *Task, problem error) {
	if p.task != t {
		return
	}
	if p.progress.Finished, p.progress.Requests, p.progress.Left = t, nil, 0; problem != nil {
		p.progress.Problem = problem.Error()
	}
}

// carry does the first step of a route, once the store has the intent.
func (p *Porter) carry(ctx context.Context, now situation, l ledger, route plan.Plan) {
	c := route.Steps[0].Carry
	l.Trip = trip{l.Panel.At(c.From).Piece, c.From, c.To}
	left := len(slices.DeleteFunc(slices.Clone(route.Steps), func(s plan.Step) bool { return s.Carry == nil }))
	if !p.commit(now, func() {
		p.ledger, p.fresh, p.progress.Carry, p.progress.Left, p.progress.Requests = l, false, c, left, nil
	}) {
		return
	}
	err := p.save()
	unsaved := err != nil
	if !unsaved {
		err = p.guarded(ctx, c)
	}
	p.report(func() {
		switch p.progress.Carry = nil; {
		case err == nil:
			p.landing = &landing{trip: l.Trip, before: p.ledger.Panel, confirmations: p.confirmations}
			p.ledger.carried(route.Steps[0])
			p.progress.Carried = p.task == now.task
			if len(route.Steps) == 1 {
				p.ledger.Panel = route.Panel.Seen(c.To, c.To.Spot())
				p.finish(now.task, nil)
			}
		case errors.Is(err, gantry.ErrHalted):
			p.ledger.interrupt()
			return
		case unsaved, errors.Is(err, link.ErrUnfit):
			p.finish(now.task, err)
		}
		p.ledger.Trip = trip{}
	})
}

// guarded carries a piece, and halts the gantry if a hand comes or the camera fails on the way.
func (p *Porter) guarded(ctx context.Context, c *robot.Carry) error {
	defer p.watch(ctx, c.Path, func(why error) { p.gantry.Halt(why.Error()) })()
	return p.gantry.Deliver(ctx, *c)
}

// watch calls alarm if the camera objects to a motion, until stop has returned.
func (p *Porter) watch(ctx context.Context, path []robot.Spot, alarm func(error)) (stop func()) {
	ctx, cancel := context.WithCancel(ctx)
	done := make(chan struct{})
	go func() {
		defer close(done)
		if err := p.camera.Guard(ctx, path); ctx.Err() == nil {
			alarm(err)
		}
	}()
	return func() {
		cancel()
		<-done
	}
}

// readRing looks at the graveyard after hands have been on the board.
func (p *Porter) readRing(ctx context.Context, g *gantry.Status, now situation) time.Duration {
	survey, err := p.look(ctx, g, now)
	if err != nil {
		return lookAgain
	}
	p.commit(now, func() {
		p.ledger.findLost(survey)
		p.ledger.readRing(survey)
	})
	return atOnce
}

// wander sends the empty carriage to wait for the reply. The player's hand only brakes it, since it is their turn.
func (p *Porter) wander(ctx context.Context, g *gantry.Status, now situation) time.Duration {
	if wait := handPause - time.Since(now.handAt); wait > 0 {
		return wait
	}
	if _, err := p.look(ctx, g, now); err != nil {
		return lookAgain
	}
	ctx, brake := context.WithCancel(ctx)
	defer brake()
	if !p.commit(now, func() { p.stopWandering = brake }) {
		return atOnce
	}
	stop := p.watch(ctx, nil, func(error) { brake() })
	_ = p.gantry.Wander(ctx, g.Planner().Wait(now.likely)) // a fault halts the gantry
	if stop(); ctx.Err() == nil {
		p.commit(now, func() { p.likely = nil })
	}
	return lookAgain
}
