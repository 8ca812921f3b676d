package link

import (
	"context"
	"fmt"
	"time"

	"koi/robot"
)

// Carry moves a piece, and returns after the settle pause. If the context ends, it stops the machine.
func (l *Link) Carry(ctx context.Context, s Setup, c robot.Carry) error {
	f := l.Firmware()
	steps, err := f.Carry(s, l.Position(), c)
	if err == nil {
		err = l.tune(s)
	}
	if err != nil {
		return err
	}
	return l.run(ctx, steps, snap(f.Geometry(s.Geometry).At(c.Path[len(c.Path)-1])))
}

// Travel moves the empty carriage. If the context ends, it stops the machine.
func (l *Link) Travel(ctx context.Context, s Setup, to robot.Point) error {
	f := l.Firmware()
	to, err := reach(f.Geometry(s.Geometry), to)
	if err != nil || to == l.Position() {
		return err
	}
	if err := l.tune(s); err != nil {
		return err
	}
	return l.run(ctx, f.travel(s, l.Position(), to), to)
}

// Wander is Travel that may be given up: when the context ends the carriage brakes, and that is no error.
// It needs interruptible firmware.
func (l *Link) Wander(ctx context.Context, s Setup, to robot.Point) error {
	f := l.Firmware()
	if !f.Interruptible {
		return fmt.Errorf("%w: %s cannot be interrupted", ErrUnfit, f.Name)
	}
	to, err := reach(s.Geometry, to)
	if err != nil || ctx.Err() != nil || to == l.Position() {
		return err
	}
	if err := l.tune(s); err != nil {
		return err
	}
	steps := f.travel(s, l.Position(), to)
	queue, run := steps[0], steps[1]
	if _, err := l.ask(queue); err != nil {
		return err
	}
	l.moved, run.brakes = true, true
	reply, err := l.exchange(ctx, run)
	if err != nil {
		return l.cutShort(context.Background(), err)
	}
	if numbers, braked := fits(reply, "OK BRAKED # #"); braked && ctx.Err() != nil {
		to = point(numbers)
	} else if _, err := l.check(run, reply); err != nil {
		return err
	}
	l.place(to)
	return nil
}

// Zero makes the position 0, 0: by homing where there are switches, and otherwise by
// checking that nothing has moved since the reset. If something has, it returns ErrNeedsReset.
func (l *Link) Zero(ctx context.Context, s Setup) error {
	f := l.Firmware()
	if !f.Homes {
		if l.moved {
			return ErrNeedsReset
		}
		_, err := l.ask(Step{Line: "POS", want: "OK POS 0 0"})
		return err
	}
	if err := l.tune(s); err != nil {
		return err
	}
	// Each switch is sought at 40 mm/s, left, and met again slowly.
	const seekFeed, secondApproaches = 40, 4 * time.Second
	g := f.Geometry(s.Geometry)
	home := echoed("HOME").taking(robot.LegTime(g.Min, g.Max, seekFeed) + secondApproaches)
	if f.dialect == chessGantry {
		home.want = "OK"
	}
	return l.run(ctx, []Step{home}, robot.Point{})
}

// Resume lets the firmware move again after Stop.
func (l *Link) Resume() error {
	l.mu.Lock()
	stopped := isClosed(l.stopped)
	if stopped {
		l.stopped = make(chan struct{})
	}
	l.mu.Unlock()
	if !stopped {
		return l.Err()
	}
	if _, err := l.ask(echoed("RESUME")); err != nil {
		return err
	}
	return l.locate()
}

// tune sends the settings unless the device has them.
func (l *Link) tune(s Setup) error {
	if l.setup = s; l.tuned == s {
		return nil
	}
	l.tuned = Setup{}
	for _, step := range l.Firmware().Tune(s) {
		if _, err := l.ask(step); err != nil {
			return err
		}
	}
	l.tuned, l.feed = s, s.Tuning.Feed
	return nil
}
