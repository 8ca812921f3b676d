package tracker

import (
	"context"
	"time"

	"koi/stream"
)

// attend shows step every frame, on the tracker's goroutine, until it is done, ctx ends, or no frame has come for patience.
func (l *Live) attend(ctx context.Context, patience time.Duration, step func(*Tracker, stream.Frame) (done bool, err error)) error {
	ctx, cancel := context.WithCancel(ctx)
	result, pulse := make(chan error, 1), make(chan struct{}, 1)
	q := new(question)
	*q = func(t *Tracker, f stream.Frame) {
		done, err := step(t, f)
		if done {
			result <- err
			return
		}
		select {
		case pulse <- struct{}{}:
		default:
		}
		l.pose(ctx, q)
	}
	l.pose(ctx, q)
	defer func() {
		cancel()
		l.withdraw(q)
	}()
	for {
		select {
		case err := <-result:
			return err
		case <-pulse:
		case <-time.After(patience):
			return ErrNoPicture
		case <-ctx.Done():
			return ctx.Err()
		}
	}
}

// pose puts a question to the next frame, unless its asker has gone.
func (l *Live) pose(ctx context.Context, q *question) {
	l.mu.Lock()
	defer l.mu.Unlock()
	if ctx.Err() == nil {
		l.questions = append(l.questions, q)
	}
}
