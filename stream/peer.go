package stream

import (
	"context"
	"errors"
	"fmt"
	"io"
	"sync"
	"sync/atomic"
	"time"

	"github.com/pion/interceptor"
	"github.com/pion/interceptor/pkg/nack"
	"github.com/pion/interceptor/pkg/report"
	"github.com/pion/rtcp"
	"github.com/pion/webrtc/v4"
)

const (
	playoutDelayURI = "http://www.webrtc.org/experiments/rtp-hdrext/playout-delay"
	// resendHistory, in packets, holds the largest keyframe or a second of video.
	resendHistory = 512
	// maxChannels open at once bounds what one peer can make the server queue.
	maxChannels = 16
)

// peer is one WebRTC connection.
type peer struct {
	visitor   Visitor
	order     uint64          // of admission
	ctx       context.Context // ends when the peer is to be dropped
	stop      context.CancelFunc
	connected chan struct{}
	gone      chan struct{} // closed by the hub, once it has forgotten the peer
	channels  atomic.Int32
	workers   sync.WaitGroup

	conn   *webrtc.PeerConnection
	track  *webrtc.TrackLocalStaticRTP // nil, like sender, for a peer that gets no video
	sender *webrtc.RTPSender
}

func newPeer(v Visitor) *peer {
	ctx, stop := context.WithCancel(context.Background())
	return &peer{visitor: v, ctx: ctx, stop: stop, connected: make(chan struct{}), gone: make(chan struct{})}
}

func (p *peer) isConnected() bool {
	select {
	case <-p.connected:
		return true
	default:
		return false
	}
}

// newConnection knows only the offer's own codecs, so that the answer and the
// packets cannot disagree with it on a payload type.
func newConnection(settings webrtc.SettingEngine, o offer) (*webrtc.PeerConnection, error) {
	media, interceptors := &webrtc.MediaEngine{}, &interceptor.Registry{}
	if o.audio != nil {
		if err := media.RegisterCodec(*o.audio, webrtc.RTPCodecTypeAudio); err != nil {
			return nil, err
		}
	}
	if o.video != nil {
		video := *o.video
		video.RTCPFeedback = []webrtc.RTCPFeedback{{Type: "nack"}, {Type: "nack", Parameter: "pli"}, {Type: "ccm", Parameter: "fir"}}
		if err := media.RegisterCodec(video, webrtc.RTPCodecTypeVideo); err != nil {
			return nil, err
		}
	}
	if o.watches {
		resender, resendErr := nack.NewResponderInterceptor(nack.ResponderSize(resendHistory))
		reporter, reportErr := report.NewSenderInterceptor()
		extensionErr := media.RegisterHeaderExtension(webrtc.RTPHeaderExtensionCapability{URI: playoutDelayURI}, webrtc.RTPCodecTypeVideo)
		if err := errors.Join(resendErr, reportErr, extensionErr); err != nil {
			return nil, err
		}
		interceptors.Add(resender)
		interceptors.Add(reporter)
	}
	api := webrtc.NewAPI(webrtc.WithSettingEngine(settings), webrtc.WithMediaEngine(media), webrtc.WithInterceptorRegistry(interceptors))
	return api.NewPeerConnection(webrtc.Configuration{})
}

func (p *peer) answer(ctx context.Context, settings webrtc.SettingEngine, offerSDP string, o offer, onChannel func(*Channel)) (string, error) {
	if err := ctx.Err(); err != nil {
		return "", err
	}
	var err error
	if p.conn, err = newConnection(settings, o); err != nil {
		return "", fmt.Errorf("set up a WebRTC connection: %w", err)
	}
	markConnected := sync.OnceFunc(func() { close(p.connected) })
	p.conn.OnConnectionStateChange(func(state webrtc.PeerConnectionState) {
		switch state {
		case webrtc.PeerConnectionStateConnected:
			markConnected()
		case webrtc.PeerConnectionStateFailed, webrtc.PeerConnectionStateClosed:
			p.stop()
		}
	})
	p.conn.OnDataChannel(func(dc *webrtc.DataChannel) { p.accept(dc, onChannel) })

	gathered := webrtc.GatheringCompletePromise(p.conn)
	if err := p.negotiate(offerSDP, o); err != nil {
		return "", fmt.Errorf("%w: %v", ErrBadOffer, err)
	}
	select {
	case <-gathered:
		return p.conn.LocalDescription().SDP, nil
	case <-ctx.Done():
		return "", ctx.Err()
	case <-p.ctx.Done():
		return "", errHubClosed
	}
}

func (p *peer) negotiate(offerSDP string, o offer) error {
	err := p.conn.SetRemoteDescription(webrtc.SessionDescription{Type: webrtc.SDPTypeOffer, SDP: offerSDP})
	if err != nil {
		return err
	}
	if o.watches {
		if p.track, err = webrtc.NewTrackLocalStaticRTP(o.video.RTPCodecCapability, "board", "koi"); err != nil {
			return err
		}
		if p.sender, err = p.conn.AddTrack(p.track); err != nil {
			return err
		}
	}
	for _, transceiver := range p.conn.GetTransceivers() {
		if transceiver.Sender() == nil {
			if err := transceiver.Stop(); err != nil { // Its section is answered as inactive.
				return err
			}
		}
	}
	answer, err := p.conn.CreateAnswer(nil)
	if err != nil {
		return err
	}
	return p.conn.SetLocalDescription(answer)
}

// accept runs before the channel's first message is read, so none is lost.
func (p *peer) accept(dc *webrtc.DataChannel, onChannel func(*Channel)) {
	if onChannel == nil || p.channels.Load() >= maxChannels {
		_ = dc.Close()
		return
	}
	p.channels.Add(1)
	channel := newChannel(p.ctx, dc)
	context.AfterFunc(channel.ctx, func() { p.channels.Add(-1) })
	dc.OnOpen(func() { go onChannel(channel) })
}

// serve returns when the peer is to be dropped.
func (p *peer) serve(r *rendition, patience time.Duration) {
	select {
	case <-p.connected:
	case <-time.After(patience):
		return
	case <-p.ctx.Done():
		return
	}
	if p.sender != nil {
		// Only now: a keyframe sent before the connection is up would be lost.
		p.workers.Go(func() { newViewer(p.track.WriteRTP, p.playoutDelayID()).watch(p.ctx, r) })
		p.workers.Go(func() { p.readFeedback(r) })
	}
	<-p.ctx.Done()
}

func (p *peer) playoutDelayID() uint8 {
	for _, extension := range p.sender.GetParameters().HeaderExtensions {
		if extension.URI == playoutDelayURI {
			return uint8(extension.ID)
		}
	}
	return 0
}

// readFeedback passes on requests for a keyframe. The reading itself answers NACKs.
func (p *peer) readFeedback(r *rendition) {
	for p.ctx.Err() == nil {
		packets, _, err := p.sender.ReadRTCP()
		if errors.Is(err, io.EOF) || errors.Is(err, io.ErrClosedPipe) {
			return
		}
		for _, packet := range packets { // None, after a report that did not parse.
			switch packet.(type) {
			case *rtcp.PictureLossIndication, *rtcp.FullIntraRequest:
				r.requestKeyframe()
			}
		}
	}
}

// close shuts the connection first, since that is what frees a stalled worker.
func (p *peer) close() {
	p.stop()
	if p.conn != nil {
		_ = p.conn.Close()
	}
	p.workers.Wait()
}
