package stream

import (
	"context"
	"errors"
	"slices"
	"testing"

	"github.com/pion/rtcp"
	"github.com/pion/webrtc/v4"

	"koi/stream/internal/yuv"
)

func TestPublishSendsTheCroppedPictureAndHearsFeedback(t *testing.T) {
	hub, server := roomHub(t), newClient(t, wants{video: browserCodecs})
	id, err := hub.publish(testContext(t), "relay", server.settings, webrtc.Configuration{}, func(_ context.Context, offer string) (string, error) {
		check(t, server.conn.SetRemoteDescription(webrtc.SessionDescription{Type: webrtc.SDPTypeOffer, SDP: offer}))
		answer, err := server.conn.CreateAnswer(nil)
		check(t, err)
		gathered := webrtc.GatheringCompletePromise(server.conn)
		check(t, server.conn.SetLocalDescription(answer))
		receive(t, gathered)
		return server.conn.LocalDescription().SDP, nil
	})
	check(t, err)
	ssrc := server.frame().packets[0].SSRC
	check(t, server.conn.WriteRTCP([]rtcp.Packet{&rtcp.PictureLossIndication{MediaSSRC: ssrc}}))
	picture, _ := server.nextStream(nil)
	wantNear(t, "the picture with no outline", slices.Max(picture.Y), yuv.Grey, 2)
	check(t, server.conn.Close())
	receive(t, hub.Gone(id))
}

func TestAFailedPublishLeavesNothing(t *testing.T) {
	hub, settings := newTestHub(t, liveCapture()), newClient(t, wants{}).settings
	for _, refusal := range []error{errors.New("403"), nil} {
		_, err := hub.publish(testContext(t), "relay", settings, webrtc.Configuration{},
			func(context.Context, string) (string, error) { return "not SDP", refusal })
		if err == nil || refusal != nil && !errors.Is(err, refusal) || hub.peerCount() != 0 {
			t.Errorf("got %v, with %d peers", err, hub.peerCount())
		}
	}
}
