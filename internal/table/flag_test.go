package table

import (
	"fmt"
	"strings"
	"testing"

	"koi/game"
	"koi/internal/testkit/gametest"
	"koi/internal/tracker"
)

// unexplained is the reading of a board after pieces were carried ("e2e5") or lifted off ("-e2"), whatever the rules say.
func unexplained(p *game.Position, hands string) tracker.Reading {
	r := tracker.Reading{Verdict: tracker.Unexplained, Reason: "No."}
	for s, piece := range p.Board() {
		r.Seen[s] = piece.Color()
	}
	for _, hand := range strings.Fields(hands) {
		to, _ := game.ParseSquare(hand[len(hand)-2:])
		if r.Seen[to] = game.NoColor; hand[0] != '-' {
			from, _ := game.ParseSquare(hand[:2])
			r.Seen[from], r.Seen[to] = game.NoColor, r.Seen[from]
		}
	}
	return r
}

func TestPlayGoesOnFromTheRealPosition(t *testing.T) {
	sit(t, "", game.NoColor, func(s sitting) {
		s.sees(0, "e4 e5")
		p, hands := s.now().Game.Position(), ""
		for _, hand := range []string{"g1g3", "b8c6", "g3g7", "f8g7", "f1c4", "d7d6", "e1g1 h1f1"} {
			s.report(unexplained(p, hands+" -a2")) // a piece in the air
			hands += " " + hand
			s.report(unexplained(p, hands))
		}
		flag := s.now().Flag
		s.same(flag.FEN, "r1bqk1nr/ppp2pbp/2np4/4p3/2B1P3/8/PPPP1PPP/RNBQ1RK1 b kq - 0 1")
		s.same(fmt.Sprint(flag.Missing, flag.Unexpected), "[e1 h1 d7 b8 f8] [c4 c6 d6]")

		s.logged()
		s.ok(s.table.Edit(s.t.Context(), s.now().PositionID, gametest.Position(t, flag.FEN)))
		s.matches()
		s.sees(0, "Nf6")
		s.same(s.logged(), "correct; save; say edit "+flag.FEN+"; accept; save; accept; say 1... Nf6")
		if pgn := s.now().Game.PGN(); !strings.Contains(pgn, "1. e4 e5 *") || !strings.Contains(pgn, `[FEN "`+flag.FEN+"\"]\n\n1... Nf6 *") {
			t.Error(pgn)
		}
	})
}

func TestTheGuessKeepsPiecesInCharacter(t *testing.T) {
	sit(t, "", game.NoColor, func(s sitting) {
		s.report(unexplained(game.Start(), "g8f6 b7b6 -e7 e2e4 g1f3 f1c4"))
		s.same(s.now().Flag.FEN, "rnbqkb1r/p1pp1ppp/1p3n2/8/2B1P3/5N2/PPPP1PPP/RNBQK2R w KQkq - 0 1")
	})
}

func TestAReplyOnTheWrongSquareIsOutlined(t *testing.T) {
	sit(t, "", game.Black, func(s sitting) {
		s.sees(0, "e4")
		s.answers <- "e5"
		r := unexplained(s.now().Game.Position(), "e7e6")
		r.Verdict, r.Moves = tracker.Moved, []game.Move{{From: 52, To: 44}}
		s.report(r)
		s.same(fmt.Sprint(s.now().Flag.Outline), "{[e5] [e6]}")
	})
}

func TestKingsInTheCentreEndTheGameWithNoKingMove(t *testing.T) {
	sit(t, "8/8/3k4/8/8/4K3/P7/8 w", game.NoColor, func(s sitting) {
		s.sees(0, "a4 Kc6 Ke4")
		r := unexplained(s.now().Game.Position(), "c6d5")
		r.Signal, r.SignalBegun = game.Outcome{Ending: game.Resignation, Winner: game.White}, true
		s.report(r)
		s.want("a4 Kc6 Ke4", tracker.AnyMove)
		s.logged()
		s.ok(s.table.End(s.t.Context(), s.now().PositionID, s.now().Flag.Signal.Winner))
		s.same(s.logged(), "forget; save; say undo 2. Ke4; say 1-0 (resignation)")
		s.want("a4 Kc6", tracker.Suspended)
		s.refused(s.table.End(s.t.Context(), s.now().PositionID, game.Black), "already over")
		s.ok(s.undo())
		s.want("a4 Kc6", tracker.ReachLayout)
	})
}
