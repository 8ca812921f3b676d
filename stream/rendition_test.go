package stream

import (
	"context"
	"image"
	"sync"
	"testing"
	"time"

	"github.com/pion/rtp"
)

// studio feeds a rendition one frame at a time.
type studio struct {
	t *testing.T
	*rendition
	clock   time.Duration
	picture *image.YCbCr
	monitor *viewer // never watches: the test reads its queue
}

func newStudio(t *testing.T) *studio {
	s := &studio{t: t, rendition: newRendition(newSlot()), picture: flat(64, 48, 100), monitor: newViewer(nil, 0)}
	s.add(s.monitor)
	t.Cleanup(func() {
		s.remove(s.monitor)
		s.running.Wait()
	})
	return s
}

func (s *studio) shoot() *encodedFrame {
	s.clock += time.Second / 30
	s.slot.put(Frame{Image: s.picture, Time: s.clock}, "")
	return receive(s.t, s.monitor.queue)
}

func TestKeyframesAreRateLimited(t *testing.T) {
	s := newStudio(t)
	start := time.Now()
	for keyframes := 0; keyframes < 3; time.Sleep(10 * time.Millisecond) {
		s.requestKeyframe()
		if s.shoot().keyframe {
			keyframes++
		}
	}
	if took := time.Since(start); took < 2*keyframeGap {
		t.Errorf("three keyframes came within %v", took)
	}
}

func TestStalledViewerDelaysNobodyAndResumesAtAKeyframe(t *testing.T) {
	s := newStudio(t)
	ctx, cancel := context.WithCancel(context.Background())
	var watching sync.WaitGroup
	defer watching.Wait()
	defer cancel()
	stuck, resume, sent := make(chan struct{}), make(chan struct{}), make(chan rtp.Packet, 1<<12)
	stall := sync.OnceFunc(func() {
		close(stuck)
		select {
		case <-resume:
		case <-ctx.Done():
		}
	})
	slow := newViewer(func(p *rtp.Packet) error {
		stall()
		sent <- *p
		return nil
	}, 0)
	watching.Go(func() { slow.watch(ctx, s.rendition) })
	eventually(t, "it is watching", func() bool { return s.viewerCount() == 2 })

	first := s.shoot()
	receive(t, stuck)
	for range 5 * viewerQueue {
		if s.shoot().keyframe {
			t.Fatal("a stalled viewer cost the others a keyframe")
		}
	}
	close(resume)
	var last rtp.Packet
	for range first.payloads {
		last = receive(t, sent)
	}
	eventually(t, "it asks for a keyframe", s.wantKeyframe.Load)
	time.Sleep(keyframeGap)
	key := s.shoot()
	if p := receive(t, sent); !key.keyframe || &p.Payload[0] != &key.payloads[0][0] || p.SequenceNumber != last.SequenceNumber+1 {
		t.Errorf("it resumed with packet %d after %d, and not at the keyframe", p.SequenceNumber, last.SequenceNumber)
	}
}

func TestFastSourceIsThinned(t *testing.T) {
	s := newStudio(t)
	s.shoot()
	s.slot.put(Frame{Image: s.picture, Time: s.clock + time.Second/60}, "")
	time.Sleep(20 * time.Millisecond)
	if frame := s.shoot(); frame.number != 2 || len(s.monitor.queue) != 0 || frame.timestamp < rtpClockRate/50 {
		t.Errorf("the frame in between was encoded too: got number %d at %d", frame.number, frame.timestamp)
	}
}
