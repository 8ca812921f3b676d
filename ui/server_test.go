package ui

import (
	"context"
	"encoding/json"
	"io"
	"net/http"
	"net/http/httptest"
	"strings"
	"sync"
	"testing"

	"koi/game"
	"koi/game/engine"
	"koi/internal/demo"
	"koi/internal/sim"
	"koi/internal/store"
	"koi/internal/table"
	"koi/internal/tracker"
	"koi/stream"
	"koi/ui/internal/wire"
)

const bearer = "Bearer secret"

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// site is a server on the simulated rig, with no tracker running.
type site struct {
	t   *testing.T
	url string
}

func newSite(t *testing.T) site {
	db, err := store.Open(t.TempDir())
	must(t, err)
	s := Server{OwnerToken: "secret", Tracker: &tracker.Live{}, BundleDir: t.TempDir()}
	s.Table, err = table.New(table.Config{Store: db, Tracker: s.Tracker, Engine: &engine.Stockfish{}, Announce: io.Discard})
	must(t, err)
	look := sim.DefaultLook()
	look.Width, look.Height = 160, 120
	s.Hands = &demo.Hands{Rig: sim.New(look, game.Start().Board(), 1), Table: s.Table}
	capture := stream.CaptureFrom(s.Hands.Rig.Camera())
	s.Capture = capture
	s.Hub, err = stream.NewHub(capture, stream.HubConfig{Loopback: true})
	must(t, err)
	ctx, cancel := context.WithCancel(t.Context())
	var running sync.WaitGroup
	running.Go(func() { s.Table.Run(ctx) })
	web := httptest.NewServer(s.Handler(ctx))
	t.Cleanup(func() {
		cancel()
		running.Wait()
		web.Close()
		_, _, _ = s.Hub.Close(), capture.Close(), db.Close()
	})
	return site{t, web.URL}
}

func (s site) request(route, authorization, contentType, body string) (int, http.Header, string) {
	s.t.Helper()
	method, path, _ := strings.Cut(route, " ")
	request, err := http.NewRequest(method, s.url+path, strings.NewReader(body))
	must(s.t, err)
	request.Header.Set("Authorization", authorization)
	request.Header.Set("Content-Type", contentType)
	response, err := http.DefaultClient.Do(request)
	must(s.t, err)
	defer func() { _ = response.Body.Close() }()
	text, err := io.ReadAll(response.Body)
	must(s.t, err)
	return response.StatusCode, response.Header, string(text)
}

func TestOnlyHealthAndTheShellAreOpen(t *testing.T) {
	s := newSite(t)
	for _, route := range []string{"GET /healthz", "GET /", "GET /static/app.js", "GET /static/app.css"} {
		if status, _, body := s.request(route, "", "", ""); status != 200 || strings.Contains(body, "secret") {
			t.Errorf("%s: %d", route, status)
		}
	}
	for _, route := range []string{"GET /api/v1/state", "GET /api/v1/state?token=secret", "POST /whep", "DELETE /whep/x", "GET /static/", "GET /other"} {
		for _, authorization := range []string{"", "Bearer ", "Bearer secre", "Bearer secrets", "Basic secret", "secret"} {
			if status, _, _ := s.request(route, authorization, "", ""); status != 401 {
				t.Errorf("%s with %q: %d", route, authorization, status)
			}
		}
	}
}

func TestState(t *testing.T) {
	status, _, body := newSite(t).request("GET /api/v1/state", bearer, "", "")
	var state wire.Snapshot
	must(t, json.Unmarshal([]byte(body), &state))
	if status != 200 || state.FEN != game.Start().FEN() || len(state.Legal) != 20 || !strings.Contains(body, `"moves":[]`) {
		t.Errorf("%d: %s", status, body)
	}
}

func TestWHEPRefusals(t *testing.T) {
	s := newSite(t)
	for _, c := range []struct {
		route, contentType, body string
		status                   int
	}{
		{"POST /whep", "text/plain", "v=0", 415},
		{"POST /whep", "application/sdp", "hello", 400},
		{"POST /whep", "application/sdp", strings.Repeat("a", maxOffer+1), 413},
		{"DELETE /whep/nobody", "", "", 404},
		{"PATCH /whep/nobody", "application/trickle-ice-sdpfrag", "", 405},
	} {
		if status, _, body := s.request(c.route, bearer, c.contentType, c.body); status != c.status || strings.Count(body, "\n") != 1 {
			t.Errorf("%s %.10q: %d %q, want %d", c.route, c.body, status, body, c.status)
		}
	}
}
