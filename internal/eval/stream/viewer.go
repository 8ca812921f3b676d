package main

import (
	"image"
	"sync"

	"github.com/pion/rtp"
	"github.com/pion/rtp/codecs"
	"github.com/pion/webrtc/v4"
)

// viewer is a client that counts the video it gets.
type viewer struct {
	*client

	mu  sync.Mutex
	got received
}

type received struct {
	// frames counts those that had every packet.
	frames, payloadBytes int
	// size is from the latest keyframe, and resized counts its changes.
	size    image.Point
	resized int
}

// newViewer has yet to join. If onFrame is set, it gets each frame in Annex B form.
func newViewer(e entrance, onFrame func([]byte)) (*viewer, error) {
	c, err := newClient(e)
	if err != nil {
		return nil, err
	}
	v := &viewer{client: c}
	c.conn.OnTrack(func(track *webrtc.TrackRemote, receiver *webrtc.RTPReceiver) {
		go func() { // Sender reports count only once they are read.
			for buffer := make([]byte, 1500); ; {
				if _, _, err := receiver.Read(buffer); err != nil {
					return
				}
			}
		}()
		v.watch(track, onFrame)
	})
	if _, err := c.conn.AddTransceiverFromKind(webrtc.RTPCodecTypeVideo, webrtc.RTPTransceiverInit{Direction: webrtc.RTPTransceiverDirectionRecvonly}); err != nil {
		c.hangUp()
		return nil, err
	}
	return v, nil
}

func (v *viewer) received() received {
	v.mu.Lock()
	defer v.mu.Unlock()
	return v.got
}

func (v *viewer) watch(track *webrtc.TrackRemote, onFrame func([]byte)) {
	var (
		buffer   = make([]byte, 1500)
		packet   rtp.Packet
		unpacker codecs.H264Packet
		frame    []byte
		next     uint16
		whole    bool
	)
	for {
		n, _, err := track.Read(buffer)
		if err != nil {
			return
		}
		if packet.Unmarshal(buffer[:n]) != nil {
			continue
		}
		whole, next = whole && packet.SequenceNumber == next, packet.SequenceNumber+1
		v.count(packet.Payload, packet.Marker && whole)
		if onFrame != nil {
			units, _ := unpacker.Unmarshal(packet.Payload) // what is damaged shows as an unread time code
			if frame = append(frame, units...); packet.Marker {
				onFrame(frame)
				frame = frame[:0]
			}
		}
		whole = whole || packet.Marker
	}
}

func (v *viewer) count(payload []byte, endsWholeFrame bool) {
	v.mu.Lock()
	defer v.mu.Unlock()
	v.got.payloadBytes += len(payload)
	if endsWholeFrame {
		v.got.frames++
	}
	if size, ok := pictureSize(payload); ok && size != v.got.size {
		v.got.size = size
		v.got.resized++
	}
}
