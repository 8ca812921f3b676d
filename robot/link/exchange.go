package link

import (
	"context"
	"errors"
	"fmt"
	"time"

	"koi/robot"
)

const (
	// replyWait is on top of half as much again as a step should take. It covers r8's ramps and a busy host.
	replyWait = 3 * time.Second
	// stopWait is how long a command may go unanswered after a stop, before the Uno is reset as well.
	stopWait = 2 * time.Second
)

// send writes a line, and returns what closes at a stop. After one, only a question may go.
func (l *Link) send(line string) (stopped <-chan struct{}, err error) {
	l.mu.Lock()
	defer l.mu.Unlock()
	if l.err == nil && isClosed(l.stopped) && !Asks(line) {
		return nil, ErrStopped
	}
	l.awaiting = true
	l.put(l.firmware.frame(line))
	return l.stopped, l.err
}

// exchange returns a step's reply, whatever it is. When the context ends, it stops the machine or brakes.
func (l *Link) exchange(ctx context.Context, s Step) (string, error) {
	if ctx.Err() != nil && !s.brakes {
		l.Stop()
	}
	stopped, err := l.send(s.Line)
	if err != nil {
		return "", err
	}
	wait := s.takes*3/2 + replyWait
	limit := time.NewTimer(wait)
	defer limit.Stop()
	for cancelled, stopping := ctx.Done(), stopped; ; {
		select {
		case reply := <-l.in:
			if isClosed(stopped) && (reply == "ERR stopped" || reply == "ERR watchdog") {
				return "", ErrStopped
			}
			return reply, nil
		case <-cancelled:
			cancelled = nil
			l.interrupt(s)
		case <-stopping:
			stopping, wait = nil, stopWait
			limit.Reset(wait)
		case <-limit.C:
			return "", l.fail(fmt.Errorf("%w %q within %v: check its cable and power, then park the carriage", ErrTimeout, s.Line, wait.Round(time.Second)))
		case <-l.done:
			return "", l.Err()
		}
	}
}

func (l *Link) interrupt(s Step) {
	if !s.brakes {
		l.Stop()
		return
	}
	l.mu.Lock()
	defer l.mu.Unlock()
	l.put(brakeByte)
}

// ask is an exchange that nothing interrupts, whose reply must fit.
func (l *Link) ask(s Step) ([]float64, error) {
	reply, err := l.exchange(context.Background(), s)
	if err != nil {
		return nil, err
	}
	return l.check(s, reply)
}

func (l *Link) check(s Step, reply string) ([]float64, error) {
	open, ok := fits(reply, s.want)
	if !ok {
		return nil, l.fail(misfit(s.Line, reply))
	}
	return open, nil
}

// run takes the steps in turn, and then the carriage stands at end.
func (l *Link) run(ctx context.Context, steps []Step, end robot.Point) error {
	l.moved = true
	for _, s := range steps {
		if err := l.take(ctx, s); err != nil {
			return l.cutShort(ctx, err)
		}
	}
	l.place(end)
	return l.cutShort(ctx, nil)
}

func (l *Link) take(ctx context.Context, s Step) error {
	reply, err := l.exchange(ctx, s)
	if err == nil {
		_, err = l.check(s, reply)
	}
	if err != nil || s.Pause == 0 {
		return err
	}
	return l.pause(ctx, s.Pause)
}

func (l *Link) pause(ctx context.Context, d time.Duration) error {
	l.mu.Lock()
	stopped := l.stopped
	l.mu.Unlock()
	select {
	case <-time.After(d):
		return nil
	case <-l.done:
		return l.Err()
	case <-ctx.Done():
		l.Stop()
	case <-stopped:
	}
	return ErrStopped
}

// cutShort learns where a stop has left the carriage, and names the context if that was the reason.
func (l *Link) cutShort(ctx context.Context, err error) error {
	if err == nil && ctx.Err() != nil { // the last reply may have crossed the stop, which the caller must know of
		l.Stop()
		err = ErrStopped
	}
	if !errors.Is(err, ErrStopped) {
		return err
	}
	if l.Err() == nil {
		_ = l.locate() // a second stop may cut this short too, and Resume asks again
	}
	if fault := l.Err(); fault != nil && !errors.Is(fault, ErrStopped) {
		return fault
	}
	if ctx.Err() != nil {
		return ctx.Err()
	}
	return err
}

func (l *Link) locate() error {
	f := l.Firmware()
	numbers, err := l.ask(f.where())
	if err != nil {
		return err
	}
	at := point(numbers)
	if pitch := l.setup.Geometry.Pitch; f.dialect == chessGantry {
		at = robot.Point{X: at.X * pitch, Y: at.Y * pitch}
	}
	l.place(at)
	return nil
}

func (l *Link) place(at robot.Point) {
	l.mu.Lock()
	defer l.mu.Unlock()
	l.at = at
}
