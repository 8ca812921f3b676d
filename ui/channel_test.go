package ui

import (
	"encoding/json"
	"net"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/pion/ice/v4"
	"github.com/pion/webrtc/v4"

	"koi/ui/internal/wire"
)

// page is a client of the data channel.
type page struct {
	t        testing.TB
	location string
	peer     *webrtc.PeerConnection
	channel  *webrtc.DataChannel
	messages chan []byte
	snapshot wire.Snapshot
}

func (s site) connect() *page { return s.connectAs(bearer) }

func (s site) connectAs(authorization string) *page {
	var settings webrtc.SettingEngine
	settings.SetIncludeLoopbackCandidate(true)
	settings.SetIPFilter(net.IP.IsLoopback)
	settings.SetICEMulticastDNSMode(ice.MulticastDNSModeDisabled)
	peer, err := webrtc.NewAPI(webrtc.WithSettingEngine(settings)).NewPeerConnection(webrtc.Configuration{})
	must(s.t, err)
	s.t.Cleanup(func() { _ = peer.Close() })
	p := &page{t: s.t, peer: peer, messages: make(chan []byte, 1000)}
	p.channel, err = peer.CreateDataChannel(wire.Channel, nil)
	must(s.t, err)
	p.channel.OnMessage(func(m webrtc.DataChannelMessage) { p.messages <- m.Data })
	offer, err := peer.CreateOffer(nil)
	must(s.t, err)
	gathered := webrtc.GatheringCompletePromise(peer)
	must(s.t, peer.SetLocalDescription(offer))
	<-gathered
	status, header, answer := s.request("POST /whep", authorization, "application/sdp", peer.LocalDescription().SDP)
	if status != 201 || header.Get("Content-Type") != "application/sdp" {
		s.t.Fatalf("%d: %s", status, answer)
	}
	p.location = header.Get("Location")
	must(s.t, peer.SetRemoteDescription(webrtc.SessionDescription{Type: webrtc.SDPTypeAnswer, SDP: answer}))
	p.receive()
	return p
}

// receive takes one message, and returns it if it is a reply.
func (p *page) receive() *wire.Reply {
	p.t.Helper()
	select {
	case message := <-p.messages:
		var reply wire.Reply
		if must(p.t, json.Unmarshal(message, &reply)); reply.Type == "reply" {
			return &reply
		}
		p.snapshot = wire.Snapshot{}
		must(p.t, json.Unmarshal(message, &p.snapshot))
	case <-time.After(time.Minute):
		p.t.Fatal("no message came")
	}
	return nil
}

// send returns the command's error. HERE in it stands for the present position.
func (p *page) send(command string) string {
	p.t.Helper()
	must(p.t, p.channel.SendText(strings.ReplaceAll(command, "HERE", `"position":"`+p.snapshot.Position+`"`)))
	for {
		if reply := p.receive(); reply != nil {
			return reply.Error
		}
	}
}

func TestACommandReachesEveryPage(t *testing.T) {
	s := newSite(t)
	a, b := s.connect(), s.connect()
	if err := a.send(`{"type":"move","move":"nf3",HERE}`); err != "" || !slices.Equal(a.snapshot.Moves, []string{"g1f3"}) {
		t.Fatalf("%q, and then %+v", err, a.snapshot)
	}
	for len(b.snapshot.Moves) == 0 {
		b.receive()
	}
	if ply := b.snapshot.Segments[0].Plies[0]; ply != (wire.Ply{Number: 1, Color: "white", SAN: "Nf3", UCI: "g1f3"}) {
		t.Errorf("the other page has %+v", ply)
	}
	if err := b.send(`{"type":"demo_setup"}`); err != "" || !strings.HasPrefix(b.snapshot.FEN, b.snapshot.Demo.Board+" ") {
		t.Errorf("%q, and then %+v", err, b.snapshot.Demo)
	}
	if status, _, _ := s.request("DELETE "+a.location, bearer, "", ""); status != 200 {
		t.Errorf("leaving: %d", status)
	}
}

func TestBadCommandsAreRefusedAndChangeNothing(t *testing.T) {
	p := newSite(t).connect()
	position := p.snapshot.Position
	for command, reason := range map[string]string{
		`hello`:                                           "not a command",
		`{"type":7}`:                                      "not a command",
		`{"type":"dance"}`:                                "no command",
		`{"type":"move","move":"e4"}`:                     "just changed",
		`{"type":"move","move":"e5",HERE}`:                "not a legal move",
		`{"type":"undo",HERE}`:                            "nothing to undo",
		`{"type":"edit","fen":"8/8",HERE}`:                "bad FEN",
		`{"type":"new_game","side":"both"}`:               "white or black",
		`{"type":"new_game","initial_ms":18446744073770}`: "10 seconds to 3 hours",
		`{"type":"offer","offer":"tea",HERE}`:             "a draw or a takeback",
		`{"type":"resign",HERE}`:                          "which side",
		`{"type":"scores","square":"e5",HERE}`:            "no move from e5",
		`{"type":"puzzle","filter":{"most_pieces":1}}`:    "3 to 32",
		`{"type":"settings","settings":{"coach_ms":5}}`:   "0.1 to 10",
		`{"type":"new_profile","name":"PLAYER"}`:          "already",
		`{"type":"new_game","fen":"k"}`:                   "bad FEN",
		`{"type":"promote","piece":"k",HERE}`:             "q, r, b or n",
		`{"type":"end","score":"2-0",HERE}`:               "1-0, 0-1 or",
		`{"type":"dismiss","problem":"rain"}`:             "no problem",
		`{"type":"camera","source":"/etc/passwd"}`:        "no camera",
		`{"type":"sensitivity","sensitivity":"bold"}`:     "careful, normal or eager",
		`{"type":"new_setup"}`:                            "1 to 40",
		`{"type":"use_setup","name":"attic"}`:             "no set-up named",
		`{"type":"delete_setup","name":"My board"}`:       "in use",
		`{"type":"calibrate"}`:                            "needs corners",
		`{"type":"demo_move","move":"e2"}`:                "two squares",
		`{"type":"demo_move","move":"z9e4"}`:              "not a square",
		strings.Repeat(" ", maxCommand) + `{ }`:           "too long",
	} {
		if err := p.send(command); !strings.Contains(err, reason) {
			t.Errorf("%.40q: got %q, want %q", command, err, reason)
		}
	}
	if p.snapshot.Position != position {
		t.Error("the game changed")
	}
}
