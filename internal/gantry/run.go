package gantry

import (
	"context"
	"errors"
	"fmt"
	"time"

	"koi/robot"
	"koi/robot/link"
)

const (
	// reopenPause keeps DTR low for long enough that the next opening resets the Uno.
	reopenPause = 100 * time.Millisecond
	// lookPause is how often a missing port is looked for, which disturbs nothing.
	lookPause = time.Second
	// silentPause passes before koi resets again a device that was named or remembered, and did not answer.
	silentPause = 30 * time.Second
)

// Run keeps the robot connected until the context ends. Then it halts a motion that is
// under way, or else parks the carriage if it is not halted and knows where it is.
func (g *Gantry) Run(ctx context.Context) {
	defer g.Close()
	f := finder{dev: g.config.dev}
	for ctx.Err() == nil {
		pause := reopenPause
		if l, err := g.connect(ctx, &f); err == nil {
			g.attend(ctx, l)
		} else if ctx.Err() == nil {
			g.report(err)
			pause = lookPause
		}
		select {
		case <-time.After(pause):
		case <-ctx.Done():
		}
	}
	g.dismiss()
}

// report tells no one of the same problem again, except a job that waits for this attempt.
func (g *Gantry) report(problem error) {
	g.mu.Lock()
	defer g.mu.Unlock()
	g.failures++
	if problem.Error() != g.problem || g.job != nil {
		g.problem = problem.Error()
		g.publish()
	}
}

// Retry opens once more a device that koi has given up on, as after it was reflashed.
func (g *Gantry) Retry() { nudge(g.retry) }

func (g *Gantry) connect(ctx context.Context, f *finder) (*link.Link, error) {
	if nudged(g.retry) {
		f.forgive()
	}
	g.mu.Lock()
	remembered, setup := g.remembered, g.settings.setup()
	g.mu.Unlock()
	path, dial := g.config.Port, g.config.Dial
	if dial == nil {
		var err error
		if path, err = f.find(path, remembered); err != nil {
			return nil, err
		}
		dial = func() (link.Port, error) { return link.Open(path) }
	}
	if err := f.shunned(path); err != nil {
		return nil, err
	}
	port, err := dial()
	if err != nil {
		return nil, err
	}
	l, err := link.Connect(ctx, port, setup)
	nudged(g.retry) // this attempt has answered it
	if err != nil {
		err = fmt.Errorf("%s: %w", path, err)
		f.shun(path, err, g.config.Port == Auto && path != remembered)
		return nil, err
	}
	g.update(func() {
		g.link, g.port, g.firmware, g.problem, g.parked = l, path, l.Firmware(), "", false
		if g.config.Dial == nil && f.lasting(path) {
			g.remembered = path
			nudge(g.changed)
		}
	})
	return l, nil
}

// attend returns when the link is closed.
func (g *Gantry) attend(ctx context.Context, l *link.Link) {
	select {
	case <-l.Done():
	case <-ctx.Done():
		g.dismiss()
		g.park(l)
	}
	g.update(func() {
		if err := l.Err(); g.parked && err != nil && !errors.Is(err, link.ErrStopped) {
			g.halt(err.Error())
		}
		g.parked = false
	})
	l.Close()
	g.update(func() { g.link = nil })
}

// dismiss ends the job in hand and lets no other begin.
func (g *Gantry) dismiss() {
	g.mu.Lock()
	g.closed = true
	j := g.job
	if j != nil && j.moves {
		g.halt("koi was shut down while the robot moved: check the pieces")
	}
	g.mu.Unlock()
	if j != nil {
		j.cancel()
		<-j.done
	}
}

// park is bounded by the link's own time-out, and Halt stops it as it would any motion.
func (g *Gantry) park(l *link.Link) {
	var j *job
	g.update(func() {
		if g.refusal() == nil {
			j = &job{chore: chore{moves: true}, done: make(chan struct{}), setup: g.settings.setup(), halts: g.halts}
			j.ctx, j.cancel = context.WithCancel(context.Background())
			g.job = j
		}
	})
	if j != nil {
		_ = g.judge(j, l.Travel(j.ctx, j.setup, robot.Point{}))
		g.end(j)
	}
}
