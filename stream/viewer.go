package stream

import (
	"context"
	"math/rand/v2"

	"github.com/pion/rtp"
)

// viewerQueue, a quarter of a second of frames, is as far as a viewer may fall behind.
const viewerQueue = 8

// noPlayoutDelay is a minimum and a maximum of 0: show each frame as it comes.
var noPlayoutDelay = []byte{0, 0, 0}

// viewer sends a rendition's frames to one peer.
type viewer struct {
	write          func(*rtp.Packet) error
	playoutDelayID uint8 // 0 if the peer did not offer the extension
	queue          chan *encodedFrame
}

func newViewer(write func(*rtp.Packet) error, playoutDelayID uint8) *viewer {
	return &viewer{write: write, playoutDelayID: playoutDelayID, queue: make(chan *encodedFrame, viewerQueue)}
}

// offer never blocks: a full queue loses its oldest frame.
func (v *viewer) offer(frame *encodedFrame) {
	if len(v.queue) == cap(v.queue) {
		select {
		case <-v.queue:
		default:
		}
	}
	v.queue <- frame // There is room, as the rendition's lock admits one sender.
}

// watch sends frames until ctx ends. It starts at a keyframe, and after any
// drop waits for another. Packets are numbered as they are sent, so the peer
// sees no gap to ask about.
func (v *viewer) watch(ctx context.Context, r *rendition) {
	r.add(v)
	defer r.remove(v)

	packet := rtp.Packet{Header: rtp.Header{Version: 2, SequenceNumber: uint16(rand.N(1 << 15))}}
	if v.playoutDelayID != 0 {
		_ = packet.SetExtension(v.playoutDelayID, noPlayoutDelay) // With an unusable id, video still plays.
	}
	timeOffset := rand.Uint32()
	var expected uint64
	for {
		var frame *encodedFrame
		select {
		case frame = <-v.queue:
		case <-ctx.Done():
			return
		}
		if frame.number != expected && !frame.keyframe {
			r.requestKeyframe()
			continue
		}
		expected = frame.number + 1
		packet.Timestamp = frame.timestamp + timeOffset
		for i, payload := range frame.payloads {
			packet.SequenceNumber++
			packet.Payload, packet.Marker = payload, i == len(frame.payloads)-1
			_ = v.write(&packet) // A failed write is a lost packet; ICE decides when the peer is gone.
		}
	}
}
