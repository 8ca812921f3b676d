package stream

import (
	"context"
	"sync"
	"sync/atomic"
	"time"
)

const (
	// joinGap is the least time between keyframes for viewers who have no picture yet.
	joinGap = 100 * time.Millisecond
	// repairGap is the same for viewers who lost theirs, so that they cannot flood the others with keyframes.
	repairGap = 500 * time.Millisecond
	// rtpClockRate is fixed for video.
	rtpClockRate = 90_000
)

// rate is how much of the source a rendition keeps.
type rate struct {
	suffix    string
	divisor   int // of each side
	frameRate int // that the bitrate is reckoned for
	frameGap  time.Duration
}

var (
	// normalRate halves a 60 fps source, which would otherwise double the bitrate.
	normalRate = rate{divisor: 1, frameRate: 30, frameGap: time.Second / 55}
	// lowRate takes every third frame of 30, even one that comes a little early.
	lowRate = rate{suffix: "-low", divisor: 2, frameRate: 10, frameGap: 90 * time.Millisecond}
)

// ladder is the renditions of one picture, between which its viewers move.
type ladder struct{ normal, low *rendition }

// studio is what a hub's renditions share.
type studio struct {
	slot          *slot
	epoch         time.Time               // of every timestamp, so that a viewer's run on from one rendition to the next
	stencil       atomic.Pointer[stencil] // nil while guests may see nothing
	full, cropped ladder
	running       sync.WaitGroup
}

func newStudio(frames *slot) *studio {
	s := &studio{slot: frames, epoch: time.Now()}
	s.full = ladder{s.newRendition(false, normalRate), s.newRendition(false, lowRate)}
	s.cropped = ladder{s.newRendition(true, normalRate), s.newRendition(true, lowRate)}
	return s
}

func (s *studio) renditions() [4]*rendition {
	return [...]*rendition{s.full.normal, s.full.low, s.cropped.normal, s.cropped.low}
}

func (s *studio) timestamp(at time.Time) uint32 {
	return uint32(at.Sub(s.epoch).Microseconds() * (rtpClockRate / 1000) / 1000)
}

// rendition encodes one picture at one rate, once for all its viewers, and only while it has any.
type rendition struct {
	audience
	studio  *studio
	cropped bool
	rate    rate
	history history
	gauge   gauge

	// A request for a keyframe stands until one is made, and is signalled on asked.
	joining, repairing atomic.Bool
	asked              chan struct{}
	// turn is held while a frame is on its way to exempt viewers.
	turn sync.Mutex

	encoding sync.Mutex         // held throughout a run, so that the next waits for it
	stop     context.CancelFunc // under the audience's lock; nil while nobody watches
}

func (s *studio) newRendition(cropped bool, rate rate) *rendition {
	r := &rendition{studio: s, cropped: cropped, rate: rate, asked: make(chan struct{}, 1)}
	r.served = make(chan struct{}, reserve)
	return r
}

func pictureName(cropped bool) string {
	if cropped {
		return "cropped"
	}
	return "full"
}

func (r *rendition) name() string { return pictureName(r.cropped) + r.rate.suffix }

func (r *rendition) add(v *viewer) {
	r.mu.Lock()
	defer r.mu.Unlock()
	r.viewers = append(r.viewers, v)
	r.joining.Store(true)
	signal(r.asked)
	if r.stop == nil {
		ctx, stop := context.WithCancel(context.Background())
		r.stop = stop
		r.studio.running.Go(func() { r.run(ctx) })
	}
}

func (r *rendition) remove(v *viewer) {
	r.mu.Lock()
	defer r.mu.Unlock()
	r.drop(v)
	if len(r.viewers) == 0 && r.stop != nil {
		r.stop()
		r.stop = nil
	}
}

func (r *rendition) requestRepair() {
	r.repairing.Store(true)
	signal(r.asked)
}

// keyframeDue says whether a keyframe is wanted, and how long it must still wait.
func (r *rendition) keyframeDue(last time.Time) (wait time.Duration, wanted bool) {
	switch {
	case r.joining.Load():
		return joinGap - time.Since(last), true
	case r.repairing.Load():
		return repairGap - time.Since(last), true
	}
	return 0, false
}

func (r *rendition) run(ctx context.Context) {
	r.encoding.Lock()
	defer r.encoding.Unlock()
	p := newPipeline(r)
	defer p.close()
	for ctx.Err() == nil {
		arrived, open := p.step()
		if !open {
			return
		}
		select {
		case <-arrived:
		case <-r.asked:
		case <-p.keyframeTimer.C:
		case <-ctx.Done():
		}
	}
}

// serveCrowd first lets every rendition finish what it is doing for exempt viewers.
func (r *rendition) serveCrowd() {
	for _, other := range r.studio.renditions() {
		other.turn.Lock()
		other.turn.Unlock() //nolint:staticcheck // Only the wait is wanted.
	}
	r.wake(false)
}
