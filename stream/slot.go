package stream

import (
	"context"
	"image"
	"io"
	"slices"
	"sync"
	"time"

	"koi/stream/internal/yuv"
)

// leastStep keeps two frames apart even on RTP's 90 kHz clock.
const leastStep = 20 * time.Microsecond

// slot holds the latest frame for any number of taps. A picture is copied in
// once and shared, and its buffer is reused when the last holder lets go, so
// the writer never waits for a reader.
type slot struct {
	mu     sync.Mutex
	latest shot
	free   []*buffer
	taps   []*tap
	frames meter
	closed bool
	source string
}

type buffer struct {
	picture *image.YCbCr
	holders int
}

// shot is a frame as it was offered to the taps.
type shot struct {
	Frame
	at     time.Time
	serial uint64
	source string  // as in Status
	buffer *buffer // nil when there is no picture
}

func newSlot() *slot { return &slot{} }

// put copies a frame in.
func (s *slot) put(frame Frame, source string) {
	at := time.Now()
	s.mu.Lock()
	var b *buffer
	if last := len(s.free) - 1; last >= 0 {
		b, s.free = s.free[last], s.free[:last]
	} else {
		b = &buffer{}
	}
	s.mu.Unlock()

	b.picture, b.holders = yuv.FromYCbCr(b.picture, frame.Image, yuv.Studio), 1
	frame.Image = b.picture

	s.mu.Lock()
	defer s.mu.Unlock()
	s.release(s.latest.buffer)
	s.source = source
	s.frames.add(at, 1)
	s.announce(frame, at, b)
}

// repeat offers the latest picture again, as if it had just been taken.
func (s *slot) repeat() {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.latest.buffer == nil {
		return
	}
	frame, now := s.latest.Frame, time.Now()
	frame.Time += now.Sub(s.latest.at)
	s.announce(frame, now, s.latest.buffer)
}

// peek describes the latest shot, whose picture must not be read.
func (s *slot) peek() shot {
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.latest
}

func (s *slot) frameRate(now time.Time) float64 {
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.frames.rate(now)
}

// clear withdraws the picture, so that nobody takes an old one for live.
func (s *slot) clear() {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.release(s.latest.buffer)
	s.latest.buffer = nil
}

func (s *slot) close() {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.closed = true
	s.wake()
}

func (s *slot) announce(frame Frame, at time.Time, b *buffer) {
	if s.latest.serial > 0 { // A repeat may have overtaken a still that was on its way.
		frame.Time = max(frame.Time, s.latest.Time+leastStep)
		at = at.Add(max(0, leastStep-at.Sub(s.latest.at)))
	}
	s.latest = shot{Frame: frame, at: at, serial: s.latest.serial + 1, source: s.source, buffer: b}
	s.wake()
}

func (s *slot) wake() {
	for _, t := range s.taps {
		signal(t.arrived)
	}
}

func (s *slot) release(b *buffer) {
	if b == nil {
		return
	}
	if b.holders--; b.holders == 0 {
		s.free = append(s.free, b)
	}
}

// tap is one consumer's place at a slot.
type tap struct {
	slot    *slot
	held    shot
	arrived chan struct{} // nil until the first poll
}

// next waits for a shot that this tap has not had. It is valid until the next call.
func (t *tap) next(ctx context.Context) (shot, error) {
	for ctx.Err() == nil {
		fresh, closed, arrived := t.poll()
		switch {
		case fresh:
			return t.held, nil
		case closed:
			return shot{}, io.EOF
		}
		select {
		case <-arrived:
		case <-ctx.Done():
		}
	}
	return shot{}, ctx.Err()
}

// poll takes hold of the latest shot if it is fresh. arrived signals when another may be.
func (t *tap) poll() (fresh, closed bool, arrived <-chan struct{}) {
	s := t.slot
	s.mu.Lock()
	defer s.mu.Unlock()
	if t.arrived == nil {
		t.arrived = make(chan struct{}, 1)
		s.taps = append(s.taps, t)
	}
	fresh = !s.closed && s.latest.buffer != nil && s.latest.serial > t.held.serial
	if fresh {
		s.latest.buffer.holders++
		s.release(t.held.buffer)
		t.held = s.latest
	}
	return fresh, s.closed, t.arrived
}

// live reports whether the shot that is held can pass for what the camera sees now.
func (t *tap) live() bool {
	return t.held.buffer != nil && t.slot.peek().buffer != nil && time.Since(t.held.at) < staleAfter
}

func (t *tap) close() {
	t.slot.mu.Lock()
	defer t.slot.mu.Unlock()
	t.slot.release(t.held.buffer)
	t.held.buffer, t.arrived = nil, nil
	t.slot.taps = slices.DeleteFunc(t.slot.taps, func(other *tap) bool { return other == t })
}
