package ui

import (
	"encoding/json"
	"strings"
	"testing"

	"koi/internal/access"
	"koi/ui/internal/wire"
)

func (s site) stateAs(authorization string) (state wire.Snapshot, text string) {
	s.t.Helper()
	_, _, text = s.request("GET /api/v1/state", authorization, "", "")
	must(s.t, json.Unmarshal([]byte(text), &state))
	return state, text
}

func (p *page) do(commands ...string) {
	p.t.Helper()
	for _, command := range commands {
		if err := p.send(command); err != "" {
			p.t.Fatalf("%s: %s", command, err)
		}
	}
}

func TestGuestsGetNoAdviceAndNothingOfTheHousehold(t *testing.T) {
	s := newSite(t)
	p := s.connect()
	p.do(`{"type":"settings","settings":{"coach_ms":100}}`, `{"type":"new_game","mode":"guided","fen":"6k1/5ppp/8/8/8/8/8/R3K3 w"}`, `{"type":"confirm",HERE}`)
	for p.snapshot.Coach.Hint == nil {
		p.receive()
	}
	if c := p.snapshot.Coach; c.Hint.Move.SAN != "Ra8#" || c.Eval.Text != "M1" || p.snapshot.Arrows[0].Kind != "best" {
		t.Fatalf("the owner has %+v", c)
	}
	for _, role := range []access.Role{access.Remote, access.Spectator, access.Feed} {
		state, text := s.stateAs(s.invite(role))
		if state.Coach != nil || state.Home != nil || state.Setup != nil || state.Demo != nil || strings.Contains(strings.ToLower(text), "a8") {
			t.Errorf("the %s has %s", role, text)
		}
	}
}

func TestAPuzzlesAnswerStaysOnTheServerUntilItIsAskedFor(t *testing.T) {
	s := newSite(t)
	p := s.connect()
	p.do(`{"type":"puzzle","filter":{"side":"black"}}`, `{"type":"confirm",HERE}`)
	got := p.snapshot.Puzzle
	if got.Phase != "solving" || len(got.Solution)+len(got.Themes)+len(got.Hint)+len(p.snapshot.Arrows) > 0 || p.snapshot.Coach != nil || p.snapshot.Turn != "black" {
		t.Fatalf("got %+v", p.snapshot)
	}
	p.do(`{"type":"solution",HERE}`)
	if got = p.snapshot.Puzzle; got.Result != "failed" || got.Change != 0 || got.Solution[0].UCI != p.snapshot.Expect.Move.UCI {
		t.Errorf("got %+v", got)
	}
}

func TestARemoteGameIsKeptWithItsNames(t *testing.T) {
	s := newSite(t)
	host, guest := s.connect(), s.connectAs(s.invite(access.Remote))
	host.do(`{"type":"new_game","mode":"remote","initial_ms":60000}`, `{"type":"move","move":"e4",HERE}`, `{"type":"confirm",HERE}`)
	guest.do(`{"type":"introduce","name":"\"]\n<b>Ann"}`, `{"type":"move","move":"e7e5",HERE}`)
	if got := guest.snapshot; got.Seat != "black" || len(got.Moves) != 1 || got.Waiting != "carry" || len(got.Legal) > 0 {
		t.Fatalf("got %+v", got)
	}
	guest.do(`{"type":"resign",HERE}`)
	host.do(`{"type":"new_game"}`)

	var history wire.History
	_, _, body := s.request("GET /api/v1/history?profile=player", bearer, "", "")
	must(t, json.Unmarshal([]byte(body), &history))
	if len(history.Games) != 1 || history.Games[0].Score != "1-0" || history.Games[0].ID != 2 {
		t.Fatal(body)
	}
	if _, _, pgn := s.request("GET /api/v1/games/2/pgn", bearer, "", ""); !strings.Contains(pgn, "[White \"Player\"]\n[Black \"\\\"] <b>Ann\"]\n[Result \"1-0\"]") {
		t.Error(pgn)
	}
	if status, _, _ := s.request("GET /api/v1/games/x/pgn", bearer, "", ""); status != 404 {
		t.Errorf("no such game: %d", status)
	}
}
