package stream

import (
	"context"
	"fmt"
	"image"
	"io"
	"net/http"
	"net/http/httptest"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/pion/webrtc/v4"

	"koi/internal/testkit/mediamtx"
)

// onlyKoiPublishes is the access list of docs/relay.md.
const onlyKoiPublishes = `authInternalUsers:
  - user: koi
    pass: hunter2
    permissions:
      - {action: publish, path: board}
  - user: any
    permissions:
      - {action: read, path: board}
`

func runRelay(t *testing.T, hub *Hub, cfg RelayConfig) (relay *Relay, stop func()) {
	t.Helper()
	relay, err := NewRelay(cfg)
	check(t, err)
	relay.silence /= 2
	ctx, cancel := context.WithCancel(t.Context())
	var running sync.WaitGroup
	running.Go(func() { relay.Run(ctx, hub) })
	stop = func() {
		cancel()
		running.Wait()
	}
	t.Cleanup(stop)
	return relay, stop
}

func awaitProblem(t *testing.T, relay *Relay, phrase string) {
	t.Helper()
	eventually(t, "the status says "+phrase, func() bool {
		status := relay.Status()
		if strings.Contains(fmt.Sprint(status), "hunter2") {
			t.Fatalf("the status has the secret: %+v", status)
		}
		return !status.Connected && strings.Contains(status.Problem, phrase)
	})
}

// spectate watches by WHEP, with no credentials, and returns the first picture that can be decoded.
func spectate(t *testing.T, relay *Relay) *image.YCbCr {
	t.Helper()
	eventually(t, "the relay is connected", func() bool { return relay.Status().Connected })
	c := farClient(t, webrtc.NetworkTypeUDP4, webrtc.Configuration{})
	endpoint, _ := parseWebURL(relay.Status().WatchURL)
	whep, offer := newWHIPClient(endpoint, ""), c.offer()
	eventually(t, "the relay has the stream", func() bool {
		session, err := whep.begin(testContext(t), offer)
		c.answer = session.answer
		return err == nil
	})
	check(t, c.conn.SetRemoteDescription(webrtc.SessionDescription{Type: webrtc.SDPTypeAnswer, SDP: c.answer}))
	for !receive(t, c.packets).Marker { // It may begin within a frame.
	}
	return decode(t, c.nextKeyframe())[0].Image
}

func (c *client) nextKeyframe() accessUnit {
	c.t.Helper()
	for ctx := testContext(c.t); ctx.Err() == nil; {
		if unit := c.frame(); isKeyframe(unit.data) {
			return unit
		}
	}
	c.t.Fatal("no keyframe came")
	return accessUnit{}
}

func TestRelayThroughMediaMTX(t *testing.T) {
	server := mediamtx.Start(t, mediamtx.Options{YAML: onlyKoiPublishes})
	const board, face = 120, 230
	source, picture := newPuppet(), flat(320, 240, face)
	for y := 60; y < 180; y++ {
		for x := 100; x < 220; x++ {
			picture.Y[picture.YOffset(x, y)] = board
		}
	}
	source.film(func() *image.YCbCr { return picture })
	capture := CaptureFrom(source)
	hub := newTestHub(t, capture)
	hub.Crop(Outline{Points: []image.Point{{100, 60}, {220, 60}, {220, 180}, {100, 180}}, Size: picture.Rect.Size(), Source: awaitStatus(t, capture, Live).Source})
	wantBoardAlone := func(seen *image.YCbCr) {
		t.Helper()
		if size := seen.Rect.Size(); size != hub.Window().Size() || size.X >= 320 {
			t.Fatalf("the picture is %v", size)
		}
		wantNear(t, "the board", seen.YCbCrAt(seen.Rect.Dx()/2, seen.Rect.Dy()/2).Y, board, 12)
		for _, luma := range seen.Y {
			if luma > (board+face)/2 {
				t.Fatalf("a pixel is %d, like those around the board", luma)
			}
		}
	}

	whip := server.URL + "/board/whip"
	stranger, stop := runRelay(t, hub, RelayConfig{URL: whip})
	awaitProblem(t, stranger, "401")
	stop()

	relay, stop := runRelay(t, hub, RelayConfig{URL: strings.Replace(whip, "//", "//koi:hunter2@", 1)})
	wantBoardAlone(spectate(t, relay))
	server.Kill()
	awaitProblem(t, relay, "cannot be reached")
	check(t, server.Restart())
	wantBoardAlone(spectate(t, relay))
	stop()
	if relay.Status().Connected || hub.peerCount() != 0 {
		t.Errorf("after the end: %+v, %d peers", relay.Status(), hub.peerCount())
	}

	byToken, _ := runRelay(t, hub, RelayConfig{URL: whip, Token: "koi:hunter2"})
	eventually(t, "a token is accepted", func() bool { return byToken.Status().Connected })
}

// This server is behind a redirect, and never asks for a keyframe.
func TestRelayFollowsRedirectsSendsKeyframesAndEndsItsSession(t *testing.T) {
	far, requests := farClient(t, webrtc.NetworkTypeUDP4, webrtc.Configuration{}), make(chan string, 16)
	routes := http.NewServeMux()
	routes.Handle("POST /whip", http.RedirectHandler("/edge/whip", http.StatusTemporaryRedirect))
	routes.HandleFunc("POST /edge/whip", func(w http.ResponseWriter, r *http.Request) {
		offer, _ := io.ReadAll(r.Body)
		gathered := webrtc.GatheringCompletePromise(far.conn)
		err := far.conn.SetRemoteDescription(webrtc.SessionDescription{Type: webrtc.SDPTypeOffer, SDP: string(offer)})
		answer, _ := far.conn.CreateAnswer(nil)
		if err != nil || far.conn.SetLocalDescription(answer) != nil {
			t.Errorf("the offer is unusable: %v", err)
			return
		}
		<-gathered
		w.Header().Set("Location", "sessions/1")
		w.WriteHeader(http.StatusCreated)
		_, _ = io.WriteString(w, far.conn.LocalDescription().SDP)
	})
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		requests <- r.Method + " " + r.URL.Path + " " + r.Header.Get("Authorization")
		routes.ServeHTTP(w, r)
	}))
	t.Cleanup(server.Close)

	_, stop := runRelay(t, newTestHub(t, liveCapture()), RelayConfig{URL: server.URL + "/whip", Token: "hunter2"})
	far.nextKeyframe()
	far.nextKeyframe()
	stop()
	for _, want := range []string{"OPTIONS /whip", "POST /whip", "POST /edge/whip", "DELETE /edge/sessions/1"} {
		if got := receive(t, requests); got != want+" Bearer hunter2" {
			t.Errorf("got %s, want %s", got, want)
		}
	}
}

func TestRelayRefusalsHoldNoSecret(t *testing.T) {
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		switch r.URL.Path {
		case "/circle":
			http.Redirect(w, r, r.RequestURI, http.StatusPermanentRedirect)
		case "/moved":
			http.Redirect(w, r, "/elsewhere", http.StatusFound)
		case "/busy":
			w.Header().Set("Retry-After", "40")
			http.Error(w, r.RequestURI, http.StatusServiceUnavailable)
		case "/nonsense":
			http.Error(w, r.RequestURI, http.StatusCreated)
		}
	}))
	t.Cleanup(server.Close)
	for path, phrase := range map[string]string{"/circle": "in a circle", "/moved": "moved to", "/busy": "503", "/nonsense": "not SDP", "/page": "WHIP endpoint"} {
		endpoint, _ := parseWebURL(server.URL + path + "?key=hunter2")
		_, err := newWHIPClient(endpoint, "").begin(testContext(t), "v=0")
		if wantProblem(t, err, phrase); strings.Contains(err.Error(), "hunter2") {
			t.Error(err)
		}
		if refusal, ok := err.(*whipRefusal); path == "/busy" && (!ok || refusal.retryAfter != 40*time.Second) {
			t.Errorf("Retry-After was lost: %#v", err)
		}
	}
}

func TestRelayConfig(t *testing.T) {
	for cfg, want := range map[RelayConfig]string{
		{URL: "https://koi:hunter2@relay.test/whip/board/whip?key=hunter2"}:        "https://relay.test/whip/board/whep",
		{URL: "http://relay.test/in/hunter2", WatchURL: "http://relay.test/o?b=1"}: "http://relay.test/o?b=1",
		{URL: "https://relay.test/whip/hunter2"}:                                   "has to be given",
		{URL: "rtmp://koi:hunter2@relay.test/whip"}:                                "must be like",
		{URL: "https://koi:hunter2%@relay.test/whip"}:                              "percent-encoded",
		{URL: "https://koi:1/hunter2@relay.test/whip"}:                             "percent-encoded",
		{URL: "https://koi:hunter2@relay.test/whip", Token: "t"}:                   "not both",
		{URL: "https://relay.test/whip", Token: "hunter2\n"}:                       "printable",
		{URL: "https://relay.test/whip", WatchURL: "https://a:hunter2@relay.test"}: "no user or password",
	} {
		relay, err := NewRelay(cfg)
		got := fmt.Sprint(err)
		if err == nil {
			got = relay.Status().WatchURL
		}
		if !strings.Contains(got, want) || strings.Contains(got, "hunter2") {
			t.Errorf("%+v: %s", cfg, got)
		}
	}
}

const sampleLinks = `<stun:a.test>; rel="ice-server", <https://a.test/x>; rel=other, <turn:no-password.test>; rel=ice-server,` +
	`<turn:b.test?transport=tcp>;REL=ice-server; username="a;\"b"; credential="c,<d>"; credential-type="password"`

func TestRelayReadsICEServers(t *testing.T) {
	if got := fmt.Sprint(parseICELinks([]string{sampleLinks})); got != `[{[stun:a.test]  } {[turn:b.test?transport=tcp] a;"b c,<d>}]` {
		t.Error(got)
	}
}

func FuzzRelayLinks(f *testing.F) {
	f.Add(sampleLinks)
	f.Fuzz(func(t *testing.T, header string) {
		for _, server := range parseICELinks([]string{header}) {
			check(t, ICEConfig{URLs: server.URLs, Username: server.Username, Password: server.Credential}.Check())
		}
	})
}
