package speech

import (
	"strings"
	"testing"

	"koi/game"
	"koi/game/coach"
	"koi/game/engine"
	"koi/internal/store"
	"koi/internal/table"
	"koi/internal/testkit/gametest"
)

func TestNotationBecomesWords(t *testing.T) {
	for line, want := range map[string]string{
		"Check a4 and e5.":         "Check A4 and E5.",
		"The board shows Nbxd7+.":  `The board shows knight "B" takes D7, check.`,
		"exd8=Q# or R1e2 or O-O-O": `"E" takes D8, promoting to a queen, checkmate or rook 1 to E2 or castles queenside`,
		"It is 1/2-1/2, Bad Boy.":  "It is a draw, Bad Boy.",
	} {
		if got := pronounce(line); got != want {
			t.Errorf("got %q, want %q", got, want)
		}
	}
	p := gametest.Position(t, "1n2k3/P7/8/3pP3/8/8/7R/R3K3 w Q d6")
	for move, want := range map[string]string{
		"e6": "pawn to E6", "Raa2": "rook from A1 to A2", "0-0-0": "castles queenside", "exd6": "pawn takes en passant on D6",
		"axb8=R": "pawn takes knight on B8, promoting to a rook, check",
	} {
		ply, _ := gametest.Play(t, game.New(p), move).Last()
		if got := moveWords(ply); got != want {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}

func TestTheCoachSaysNothingTwice(t *testing.T) {
	start := game.New(gametest.Position(t, "6k1/5ppp/8/8/8/8/r4PPP/1R4K1 w"))
	missed := gametest.Play(t, start, "Rb7")
	played, _ := missed.Last()
	mate, _ := gametest.Play(t, start, "Rb8#").Last()
	for want, c := range map[string]table.Coach{
		"The best move is rook to B8, checkmate.": {Hint: &table.Hint{Ply: mate, Reason: coach.Advise(start.Position(), engine.Line{Moves: []game.Move{mate.Move}})}},
		"That is an inaccuracy. You had checkmate with rook to B8.": {
			Verdict: &table.Verdict{Ply: played, Verdict: coach.Verdict{Grade: coach.Inaccuracy, Reason: "You had checkmate with Rb8#.", Better: []game.Move{mate.Move}}},
		},
		"That allows rook takes your pawn on F2.": {Remark: "That allows Rxf2, which takes your pawn on f2."},
	} {
		if cues := Cues(&table.State{Record: store.Record{Game: missed}, Coach: &c}, AtTheBoard); len(cues) != 1 || cues[0].Text != want {
			t.Errorf("got %v, want %q", cues, want)
		}
	}
}

func TestEachAudienceHearsItsOwn(t *testing.T) {
	opened := gametest.Play(t, game.New(game.Start()), "e4")
	e4, _ := opened.Last()
	remote := store.Terms{Mode: store.Remote, Away: game.Black, Players: [3]store.Player{game.Black: {Name: "Be4"}}}
	for _, c := range []struct {
		state table.State
		// want is for the board, the remote player and a spectator.
		want string
	}{
		{
			table.State{Record: store.Record{Terms: remote, Game: opened, Reply: &game.Move{From: 62, To: 45}}, Played: true, Waiting: table.ForCarry},
			"Pawn to E4. Be4 plays knight to F6. | White: pawn to E4. | White: pawn to E4.",
		},
		{
			table.State{Record: store.Record{Terms: remote, Game: gametest.Play(t, opened, "Nf6")}, Played: true, Offer: &table.Offer{Kind: table.Draw, By: game.White}},
			" | White offers a draw. | Be4: knight to F6.",
		},
		{
			table.State{Record: store.Record{Terms: remote, Game: opened.OutOfTime()}},
			strings.Repeat(" | Be4 is out of time. White wins.", 3)[3:],
		},
		{
			table.State{Record: store.Record{Game: opened}, Flag: &table.Flag{Step: table.Step{Text: "that is not a legal move", Squares: []game.Square{12, 36}}}},
			"That is not a legal move. Check E2 and E5. |  | ",
		},
		{
			table.State{Record: store.Record{Game: opened}, Waiting: table.ForDecision, Coach: &table.Coach{Verdict: &table.Verdict{
				Ply: e4, Verdict: coach.Verdict{Grade: coach.Blunder, Reason: "Mind f2.", Better: []game.Move{{From: 6, To: 21}}},
			}}},
			"That is a blunder. Mind F2. Better was knight to F3. Take it back, or continue? |  | ",
		},
		{
			table.State{Record: store.Record{Game: opened}, Coach: &table.Coach{Verdict: &table.Verdict{Ply: e4, Verdict: coach.Verdict{Grade: coach.Good}}}},
			" |  | ",
		},
	} {
		var heard []string
		for _, audience := range []Audience{AtTheBoard, RemotePlayer, Spectator} {
			var lines []string
			for _, cue := range Cues(&c.state, audience) {
				lines = append(lines, cue.Text)
			}
			heard = append(heard, strings.Join(lines, " "))
		}
		if got := strings.Join(heard, " | "); got != c.want {
			t.Errorf("got  %q\nwant %q", got, c.want)
		}
	}
}
