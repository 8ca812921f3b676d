package stream

import (
	"context"
	"crypto/rand"
	"errors"
	"fmt"

	"github.com/pion/webrtc/v4"
)

// publishedCodec is the encoder's Constrained Baseline, on the first dynamic payload type.
var publishedCodec = webrtc.RTPCodecParameters{PayloadType: 96, RTPCodecCapability: webrtc.RTPCodecCapability{
	MimeType: webrtc.MimeTypeH264, ClockRate: rtpClockRate,
	SDPFmtpLine: "level-asymmetry-allowed=1;packetization-mode=1;profile-level-id=42e01f",
}}

// publish offers the cropped rendition to a server, as an exempt peer with the
// same feedback handling as any viewer. exchange trades the offer, which has
// every candidate, for the answer. publish returns once the connection is up,
// with an id for Gone and Leave; ctx bounds only that wait.
func (h *Hub) publish(ctx context.Context, label string, settings webrtc.SettingEngine, config webrtc.Configuration,
	exchange func(ctx context.Context, offerSDP string) (answerSDP string, err error),
) (id string, err error) {
	id, p := rand.Text(), newPeer(Visitor{Label: label, Cropped: true, Exempt: true})
	if err := h.admit(id, p); err != nil {
		p.stop()
		return "", err
	}
	if err := p.offer(ctx, settings, config, exchange); err != nil {
		h.retire(id, p)
		return "", err
	}
	go h.serve(id, p)
	select {
	case <-p.connected:
		return id, nil
	case <-p.gone:
		return "", errors.New("the server answered, but no connection came up: check that its WebRTC port can be reached")
	case <-ctx.Done():
		h.Leave(id)
		return "", ctx.Err()
	}
}

func (p *peer) offer(ctx context.Context, settings webrtc.SettingEngine, config webrtc.Configuration,
	exchange func(context.Context, string) (string, error),
) error {
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	defer context.AfterFunc(p.ctx, cancel)() // Closing the hub must not wait for the server.
	if err := p.open(settings, config, offer{video: &publishedCodec, watches: true}); err != nil {
		return err
	}
	gathered := webrtc.GatheringCompletePromise(p.conn)
	if err := p.propose(); err != nil {
		return fmt.Errorf("make a WebRTC offer: %w", err)
	}
	if err := p.await(ctx, gathered); err != nil {
		return err
	}
	answerSDP, err := exchange(ctx, p.conn.LocalDescription().SDP)
	if err != nil {
		return err
	}
	if err := p.conn.SetRemoteDescription(webrtc.SessionDescription{Type: webrtc.SDPTypeAnswer, SDP: answerSDP}); err != nil {
		return fmt.Errorf("the server's answer is unusable: %w", err)
	}
	if p.track.wire.Load() == nil {
		return errors.New("the server's answer does not take H.264 video")
	}
	return nil
}

func (p *peer) propose() error {
	transceiver, err := p.conn.AddTransceiverFromTrack(&p.track, webrtc.RTPTransceiverInit{Direction: webrtc.RTPTransceiverDirectionSendonly})
	if err != nil {
		return err
	}
	p.sender = transceiver.Sender()
	description, err := p.conn.CreateOffer(nil)
	if err != nil {
		return err
	}
	return p.conn.SetLocalDescription(description)
}
