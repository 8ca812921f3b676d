package table

import (
	"cmp"
	"context"
	"time"
)

const (
	// thinkTime is far beyond what a person can beat, and short enough to feel prompt.
	thinkTime = 600 * time.Millisecond
	// promotionPause holds the engine's answer while a person may still pick another piece than the queen.
	promotionPause = 6 * time.Second
)

// opponent is the state of the table's dealings with the engine.
type opponent struct {
	// cancel is set while a search runs.
	cancel context.CancelFunc
	// missing is why there is no engine; failed, why it gave no move in this position.
	missing, failed error
}

func (o *opponent) problem() error { return cmp.Or(o.missing, o.failed) }

// drop abandons what the engine did for a position that has changed.
func (o *opponent) drop() {
	if o.cancel != nil {
		o.cancel()
	}
	o.cancel, o.failed = nil, nil
}

// consult starts a search when one is due.
func (t *Table) consult(ctx context.Context) {
	if !t.matched || !t.enginesTurn() || t.record.Reply != nil || t.opponent.cancel != nil {
		return
	}
	ctx, t.opponent.cancel = context.WithCancel(ctx)
	g, pause := t.record.Game, time.Duration(0)
	if t.mayPromote {
		pause = promotionPause
	}
	go func() {
		select {
		case <-time.After(pause):
		case <-ctx.Done():
			return
		}
		reply, err := t.Engine.BestMove(ctx, g, thinkTime)
		_ = t.post(ctx, func() { // an answer that cannot be delivered is no longer wanted
			if ctx.Err() != nil {
				return
			}
			t.opponent.drop()
			if t.opponent.failed = err; err == nil {
				t.record.Reply = &reply
				t.save()
			}
		})
	}()
}
