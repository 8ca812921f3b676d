package gantry

import (
	"context"
	"time"

	"koi/robot"
)

// Deliver is Carry for a caller with a camera. It returns at the set-down, from which a hand is no danger
// and the move can be checked. The gantry stays Moving through the settle pause.
func (g *Gantry) Deliver(ctx context.Context, c robot.Carry) error {
	j, err := g.begin(chore{ctx: ctx, needs: g.refusal, moves: true})
	if err != nil {
		return err
	}
	setup := j.setup
	setup.Tuning.SettleMS = 0
	if err := g.judge(j, j.link.Carry(j.ctx, setup, c)); err != nil {
		g.end(j)
		return err
	}
	go func() {
		defer g.end(j)
		select {
		case <-time.After(j.link.Firmware().Settle(j.setup.Tuning)):
		case <-j.ctx.Done():
		}
	}()
	return nil
}

// Wander takes the empty carriage towards a point, on firmware that can be interrupted. It brakes
// when ctx ends or any other call takes over, which is no error. The state stays Ready meanwhile.
func (g *Gantry) Wander(ctx context.Context, to robot.Point) error {
	j, err := g.begin(chore{ctx: ctx, yields: true, needs: func() error {
		if !g.firmware.Interruptible {
			return ErrBusy
		}
		return g.refusal()
	}})
	if err != nil {
		return err
	}
	defer g.end(j)
	return g.judge(j, j.link.Wander(j.ctx, j.setup, to))
}
