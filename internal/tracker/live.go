package tracker

import (
	"context"
	"sync"

	"koi/game"
	"koi/stream"
	"koi/vision"
)

// Live runs a Tracker beside a camera. Its methods return at once: they take
// effect, in order, before the next frame is read.
type Live struct {
	mu     sync.Mutex
	orders []func(*Tracker)
}

func (l *Live) order(o func(*Tracker)) {
	l.mu.Lock()
	defer l.mu.Unlock()
	l.orders = append(l.orders, o)
}

// Aim queues Tracker.Aim.
func (l *Live) Aim(corners *vision.Corners) { l.order(func(t *Tracker) { t.Aim(corners) }) }

// Expect queues Tracker.Expect.
func (l *Live) Expect(e Expectation) { l.order(func(t *Tracker) { t.Expect(e) }) }

// Accept queues Tracker.Accept.
func (l *Live) Accept(id uint64, b game.Board) { l.order(func(t *Tracker) { t.Accept(id, b) }) }

// Overrule queues Tracker.Overrule.
func (l *Live) Overrule(b game.Board) { l.order(func(t *Tracker) { t.Overrule(b) }) }

// Forget queues Tracker.Forget.
func (l *Live) Forget(b game.Board) { l.order(func(t *Tracker) { t.Forget(b) }) }

// Run steps a tracker through the frames that next gives, until that fails or ctx ends.
func (l *Live) Run(ctx context.Context, next func(context.Context) (stream.Frame, error), report func(context.Context, Reading)) error {
	t, err := New()
	if err != nil {
		return err
	}
	defer t.Close()
	for {
		frame, err := next(ctx)
		if err != nil {
			return err
		}
		l.mu.Lock()
		orders := l.orders
		l.orders = nil
		l.mu.Unlock()
		for _, o := range orders {
			o(t)
		}
		// A frame is refused only when its size has changed under the corners, and new ones are then on their way.
		if reading, err := t.Step(frame); err == nil && reading != nil {
			report(ctx, *reading)
		}
	}
}
