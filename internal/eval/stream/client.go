package main

import (
	"context"
	"net"
	"net/http"

	"github.com/pion/ice/v4"
	"github.com/pion/interceptor"
	"github.com/pion/webrtc/v4"
)

// entrance is where a WHEP client knocks.
type entrance struct{ whep, token string }

// client is a WHEP client on loopback. Like a browser, it sends receiver reports and asks again for lost packets.
type client struct {
	entrance
	conn     *webrtc.PeerConnection
	location string
}

var h264 = webrtc.RTPCodecParameters{PayloadType: 102, RTPCodecCapability: webrtc.RTPCodecCapability{
	MimeType: webrtc.MimeTypeH264, ClockRate: 90_000,
	SDPFmtpLine: "level-asymmetry-allowed=1;packetization-mode=1;profile-level-id=42e01f",
}}

func newClient(e entrance) (*client, error) {
	var settings webrtc.SettingEngine
	settings.SetICEMulticastDNSMode(ice.MulticastDNSModeDisabled)
	settings.SetIncludeLoopbackCandidate(true)
	settings.SetIPFilter(net.IP.IsLoopback)
	settings.SetNetworkTypes([]webrtc.NetworkType{webrtc.NetworkTypeUDP4})
	media, interceptors := &webrtc.MediaEngine{}, &interceptor.Registry{}
	if err := media.RegisterCodec(h264, webrtc.RTPCodecTypeVideo); err != nil {
		return nil, err
	}
	if err := webrtc.ConfigureNack(media, interceptors); err != nil {
		return nil, err
	}
	if err := webrtc.ConfigureRTCPReports(interceptors); err != nil {
		return nil, err
	}
	api := webrtc.NewAPI(webrtc.WithSettingEngine(settings), webrtc.WithMediaEngine(media), webrtc.WithInterceptorRegistry(interceptors))
	conn, err := api.NewPeerConnection(webrtc.Configuration{})
	return &client{entrance: e, conn: conn}, err
}

// offer is the first half of the handshake.
func (c *client) offer(ctx context.Context) (answer string, err error) {
	offer, err := c.conn.CreateOffer(nil)
	if err != nil {
		return "", err
	}
	gathered := webrtc.GatheringCompletePromise(c.conn)
	if err := c.conn.SetLocalDescription(offer); err != nil {
		return "", err
	}
	<-gathered
	body, location, err := request(ctx, http.MethodPost, c.whep, c.token, c.conn.LocalDescription().SDP)
	c.location = location
	return string(body), err
}

func (c *client) join(ctx context.Context) error {
	answer, err := c.offer(ctx)
	if err != nil {
		return err
	}
	return c.conn.SetRemoteDescription(webrtc.SessionDescription{Type: webrtc.SDPTypeAnswer, SDP: answer})
}

// leave ends the session as a page does.
func (c *client) leave() {
	if c.location != "" {
		_, _, _ = request(context.Background(), http.MethodDelete, c.location, c.token, "") // it may be over already
	}
	c.hangUp()
}

// hangUp closes the connection without a word over HTTP.
func (c *client) hangUp() { _ = c.conn.Close() }
