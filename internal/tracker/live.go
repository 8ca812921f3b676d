package tracker

import (
	"cmp"
	"context"
	"errors"
	"slices"
	"sync"
	"time"

	"koi/game"
	"koi/stream"
	"koi/vision"
)

// Listener hears what a Live tracker has to say, on the tracker's goroutine.
type Listener interface {
	Report(context.Context, Reading)
	// Notice gives all the problems whenever they change.
	Notice(context.Context, []Problem)
	// Keep gives all the lessons of a set-up whenever they change.
	Keep(ctx context.Context, setup int64, lessons []Lesson)
}

// Live runs a Tracker beside a camera. The methods that return nothing return
// at once: they take effect, in order, before the next frame is read.
type Live struct {
	mu     sync.Mutex
	orders []func(*Tracker)
	// questions are answered from the next frame.
	questions []*question
	// interrupt ends the wait for a frame, since orders must take effect without a camera too.
	interrupt context.CancelFunc
	// setup belongs to Run.
	setup int64

	stopwatch stopwatch
}

type question func(*Tracker, stream.Frame)

func (l *Live) order(o func(*Tracker)) {
	l.mu.Lock()
	defer l.mu.Unlock()
	if l.orders = append(l.orders, o); l.interrupt != nil {
		l.interrupt()
	}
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

// Correct queues Tracker.Correct.
func (l *Live) Correct(was, is game.Board) { l.order(func(t *Tracker) { t.Correct(was, is) }) }

// Tune queues Tracker.Tune.
func (l *Live) Tune(s game.Sensitivity) { l.order(func(t *Tracker) { t.Tune(s) }) }

// IgnoreRestless queues Tracker.IgnoreRestless.
func (l *Live) IgnoreRestless() { l.order((*Tracker).IgnoreRestless) }

// Recall queues Tracker.Recall. What is learnt from then on belongs to that set-up.
func (l *Live) Recall(setup int64, lessons []Lesson) {
	l.order(func(t *Tracker) {
		l.setup = setup
		t.Recall(lessons)
	})
}

// pictureWait is longer than any working camera takes over a frame.
const pictureWait = 3 * time.Second

// ask answers a question from the next frame.
func ask[T any](ctx context.Context, l *Live, answer func(*Tracker, stream.Frame) T) (none T, err error) {
	result := make(chan T, 1)
	q := new(question(func(t *Tracker, f stream.Frame) { result <- answer(t, f) }))
	l.pose(ctx, q)
	select {
	case r := <-result:
		return r, nil
	case <-time.After(pictureWait):
	case <-ctx.Done():
	}
	l.withdraw(q)
	return none, ErrNoPicture
}

func (l *Live) withdraw(q *question) {
	l.mu.Lock()
	defer l.mu.Unlock()
	l.questions = slices.DeleteFunc(l.questions, func(other *question) bool { return other == q })
}

// Diagnose reads the next frame for a person to look at.
func (l *Live) Diagnose(ctx context.Context) (Diagnosis, error) {
	return ask(ctx, l, (*Tracker).diagnose)
}

// Album is the recent settled pictures.
func (l *Live) Album(ctx context.Context) (Album, error) { return ask(ctx, l, (*Tracker).snapshot) }

// Snap proposes the corners of the board that is nearest to rough ones, or with none, of any in the picture.
func (l *Live) Snap(ctx context.Context, rough *vision.Corners) (*vision.Corners, error) {
	var corners vision.Corners
	failure, err := ask(ctx, l, func(t *Tracker, f stream.Frame) (err error) {
		corners, err = t.snap(f, rough)
		return err
	})
	if err = cmp.Or(err, failure); err != nil {
		return nil, err
	}
	return &corners, nil
}

// Run steps a tracker through the frames that next gives, until that fails or ctx ends.
func (l *Live) Run(ctx context.Context, t *Tracker, next func(context.Context) (stream.Frame, error), to Listener) error {
	t.album = &album{}
	var told []Problem
	for {
		frame, err := l.await(ctx, next)
		if err != nil && (ctx.Err() != nil || !errors.Is(err, context.Canceled)) {
			return err
		}
		for _, o := range take(l, &l.orders) {
			if o(t); t.memory.revised {
				t.memory.revised = false
				to.Keep(ctx, l.setup, t.memory.lessons)
			}
		}
		if err == nil {
			// A frame is refused only when its size has changed under the corners, and new ones are then on their way.
			start := time.Now()
			reading, err := t.Step(frame)
			if l.stopwatch.add(start, time.Now()); err == nil && reading != nil {
				to.Report(ctx, *reading)
			}
			for _, q := range take(l, &l.questions) {
				(*q)(t, frame)
			}
		}
		if problems := t.Problems(); !slices.Equal(problems, told) {
			told = problems
			to.Notice(ctx, problems)
		}
	}
}

// await waits for a frame, or fails with context.Canceled as soon as there is an order.
func (l *Live) await(ctx context.Context, next func(context.Context) (stream.Frame, error)) (stream.Frame, error) {
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	l.mu.Lock()
	if l.interrupt = cancel; l.orders != nil {
		cancel()
	}
	l.mu.Unlock()
	return next(ctx)
}

func take[T any](l *Live, queue *[]T) (all []T) {
	l.mu.Lock()
	defer l.mu.Unlock()
	all, *queue = *queue, nil
	return all
}
