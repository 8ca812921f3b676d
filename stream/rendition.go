package stream

import (
	"context"
	"log/slog"
	"sync"
	"sync/atomic"
	"time"

	"github.com/pion/rtp/codecs"
)

const (
	// keyframeGap keeps a crowd of joins or a lossy viewer from flooding the others with keyframes.
	keyframeGap = 300 * time.Millisecond
	// minFrameGap halves a 60 fps source, which would otherwise double the bitrate.
	minFrameGap = time.Second / 55
	// payloadSize leaves room for every header within IPv6's smallest packet, 1280 bytes.
	payloadSize = 1180
	// rtpClockRate is fixed for video.
	rtpClockRate = 90_000
)

// encodedFrame is one picture cut into RTP payloads. Viewers share it and never change it.
type encodedFrame struct {
	number    uint64 // consecutive, so that a viewer can tell what it missed
	timestamp uint32
	keyframe  bool
	payloads  [][]byte
}

// rendition encodes a slot's frames once for all its viewers, and only while it has any.
type rendition struct {
	slot         *slot
	wantKeyframe atomic.Bool
	running      sync.WaitGroup

	mu      sync.Mutex
	viewers map[*viewer]struct{}
	stop    context.CancelFunc // nil while nothing is being encoded
}

func newRendition(s *slot) *rendition {
	return &rendition{slot: s, viewers: map[*viewer]struct{}{}}
}

func (r *rendition) add(v *viewer) {
	r.mu.Lock()
	defer r.mu.Unlock()
	r.viewers[v] = struct{}{}
	r.requestKeyframe()
	if r.stop == nil {
		ctx, stop := context.WithCancel(context.Background())
		r.stop = stop
		r.running.Go(func() { r.run(ctx) })
	}
}

func (r *rendition) remove(v *viewer) {
	r.mu.Lock()
	defer r.mu.Unlock()
	delete(r.viewers, v)
	if len(r.viewers) == 0 && r.stop != nil {
		r.stop()
		r.stop = nil
	}
}

// requestKeyframe stands until a keyframe is made.
func (r *rendition) requestKeyframe() { r.wantKeyframe.Store(true) }

func (r *rendition) run(ctx context.Context) {
	frames := tap{slot: r.slot}
	defer frames.close()
	var enc encoder
	defer enc.close()
	var (
		payloader    codecs.H264Payloader
		epoch        = time.Now()
		lastKeyframe time.Time
		lastTime     time.Duration
		number       uint64
		failing      bool
	)
	for {
		s, err := frames.next(ctx)
		if err != nil {
			return
		}
		if number > 0 && !s.Settled && s.Time-lastTime < minFrameGap {
			continue
		}
		force := time.Since(lastKeyframe) >= keyframeGap && r.wantKeyframe.Swap(false)
		data, err := enc.encode(s.Image, force)
		if err != nil {
			if !failing {
				slog.Error("viewers get no video", "cause", err)
			}
			failing = true
			continue
		}
		failing, lastTime = false, s.Time
		number++
		frame := &encodedFrame{
			number:    number,
			timestamp: uint32(s.at.Sub(epoch).Microseconds() * rtpClockRate / 1e6),
			keyframe:  isKeyframe(data),
			payloads:  payloader.Payload(payloadSize, data),
		}
		if frame.keyframe {
			lastKeyframe = time.Now()
		}
		r.deliver(ctx, frame)
	}
}

func (r *rendition) deliver(ctx context.Context, frame *encodedFrame) {
	r.mu.Lock()
	defer r.mu.Unlock()
	if ctx.Err() != nil { // Any viewers there are now belong to a later run.
		return
	}
	for v := range r.viewers {
		v.offer(frame)
	}
}
