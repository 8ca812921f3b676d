package link

import (
	"context"
	"fmt"
	"time"
)

// handshakeWait is several times the two seconds that the slowest bootloader of an Uno takes.
const handshakeWait = 8 * time.Second

var ping = Step{Line: "PING", want: "OK PONG"}

// Connect waits for the banner on a port that has just been opened, and sends the tuning.
// It takes the port over, and closes it if it fails. Nothing is sent to a device that has not given a known banner.
func Connect(ctx context.Context, port Port, s Setup) (*Link, error) {
	l := start(port)
	f, err := l.handshake(ctx, s)
	if err != nil {
		l.Close()
		return nil, err
	}
	l.tuned, l.setup, l.feed = s, s, s.Tuning.Feed
	l.mu.Lock()
	defer l.mu.Unlock()
	for drop(l.in) {
	}
	l.firmware, l.live = f, true
	if f.Watchdog {
		l.put(heartbeatByte)
		go l.beat()
	}
	return l, nil
}

// handshake starts again at each banner: the first may be an old one, which the
// USB chip kept while the port was closed, and then the bootloader swallows the PING.
func (l *Link) handshake(ctx context.Context, s Setup) (Firmware, error) {
	var (
		f     Firmware
		steps []Step
	)
	failure := fmt.Errorf("%w: no banner came; check that this is its port, and that it has been flashed", ErrTimeout)
	for limit := time.After(handshakeWait); ; {
		var line string
		select {
		case line = <-l.in:
		case <-limit:
			return f, failure
		case <-l.done:
			return f, l.Err()
		case <-ctx.Done():
			return f, ctx.Err()
		}
		if banner, is := bannerIn(line); is {
			var err error
			if f, err = Identify(banner); err != nil && stockBanner.MatchString(banner) {
				return f, err
			} else if err != nil { // perhaps one that noise has spoilt
				steps, failure = nil, err
				continue
			}
			steps = append([]Step{ping}, f.Tune(s)...)
		} else if len(steps) == 0 {
			continue
		} else if _, ok := fits(line, steps[0].want); ok {
			if steps = steps[1:]; len(steps) == 0 {
				return f, nil
			}
		} else if steps[0] == ping || line == ping.want {
			continue
		} else {
			return f, misfit(steps[0].Line, line)
		}
		failure = fmt.Errorf("%w: it gave a banner, but no reply to %q; check the cable", ErrTimeout, steps[0].Line)
		l.mu.Lock()
		l.put(f.frame(steps[0].Line))
		l.mu.Unlock()
	}
}
