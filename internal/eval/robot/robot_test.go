package main

import (
	"math"
	"strings"
	"testing"

	"koi/game"
	"koi/internal/testkit"
	"koi/robot"
	"koi/robot/link"
	"koi/robot/plan"
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func TestRandomGamesAndTheirResetsAreSafeAndRight(t *testing.T) {
	t.Parallel()
	ts, err := trials(200, nil)
	t.Log("\n", ts)
	if err != nil {
		t.Fatal(err)
	}
	if resets := ts["V2: resets"]; resets.plans != 40 || len(resets.requests) > 0 {
		t.Errorf("with every piece on the panel: %s", resets)
	}
	if moves := ts["V2, untidy: moves"]; moves.centrings == 0 || moves.requests[plan.ByHand] == 0 {
		t.Errorf("the untidy games are too easy: %s", moves)
	}
	if resets := ts["V1: resets"]; resets.interrupted > 0 || resets.requests[plan.Put] == 0 {
		t.Errorf("a person's share should come last: %s", resets)
	}
}

func TestPuzzlesAreSetUpSafelyAndRight(t *testing.T) {
	t.Parallel()
	ts, err := trials(0, must(readPuzzles(testkit.Shared(t, "puzzles", "lichess-sample.csv"), 500)))
	t.Log("\n", ts)
	if err != nil {
		t.Fatal(err)
	}
	if puzzles := ts["V2: puzzles"]; puzzles.plans != 100 || len(puzzles.requests) > 0 {
		t.Errorf("with every piece on the panel: %s", puzzles)
	}
	if puzzles := ts["V1: puzzles"]; puzzles.interrupted > 0 || puzzles.requests[plan.Lift] == 0 {
		t.Errorf("a person's share should come last: %s", puzzles)
	}
}

func TestTheVerdictIsAgainstKnightForACastlingRook(t *testing.T) {
	position := must(game.ParseFEN("rnbqkbnr/pppppppp/8/8/8/5NPB/PPPPPP1P/RNBQK2R"))
	castle := must(position.ParseMove("O-O"))
	ready := func() *rig {
		r := must(newRig(plan.Planner{Geometry: robot.V2(), Tuning: robot.Proven()}, stockBanner))
		if err := r.arrange(position.Board()); err != nil {
			t.Fatal(err)
		}
		return r
	}
	planned := ready()
	if err := planned.move(position, castle); err != nil {
		t.Fatal(err)
	}
	for want, lines := range map[string][]link.Step{
		"KNIGHT h1f1: it passes 0.0 mm from the K": {{Line: "MOVE e1g1"}, {Line: "KNIGHT h1f1"}},
		`f1 holds '\x00'`:                          {{Line: "MOVE e1g1"}},
	} {
		r := ready()
		r.send(lines)
		r.panel = planned.panel
		if err := r.verdict(planned.panel.Board()); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}

func TestTheModelGivesPlayerKoisFigureAndKoiBeatsIt(t *testing.T) {
	m := must(readMatch(testkit.Shared(t, "pgn", "kasparov-deep-blue-1997.pgn")))
	base := m.playerKoi()
	if m.plies() != 519 || math.Abs(base-13.0) > 0.1 {
		t.Errorf("%d plies take %.2f s each, want 519 and 13.0", m.plies(), base)
	}
	if mean := must(m.koi(stockBanner, robot.Proven(), nil)); mean >= base {
		t.Errorf("on the same firmware koi takes %.2f s, against %.2f", mean, base)
	}
}

func TestForesightNeverSeesThePlayersMove(t *testing.T) {
	plies := must(readMatch(testkit.Shared(t, "pgn", "kasparov-deep-blue-1997.pgn")))[0][:10]
	asked := 0
	must(match{plies}.koi(ownBanner, robot.Proven(), func(g game.Game) ([]plan.Likely, error) {
		// It is asked on behalf of ply asked+1, to which ply asked is the player's move.
		if len(g.Plies()) != asked || g.Position().FEN() != plies[asked].Before.FEN() {
			t.Errorf("before ply %d it saw %s", asked+1, g.PGN())
		}
		asked++
		return nil, nil
	}))
	if asked != len(plies)-1 {
		t.Errorf("it was asked %d times", asked)
	}
}

func TestThePlansTimeIsTheJudges(t *testing.T) {
	r := must(newRig(plan.Planner{Geometry: robot.V2(), Tuning: robot.Proven()}, ownBanner))
	r.planner.Tuning.TravelFeed = 100
	want := must(game.ParseBoard("r4rk1/1pp1qppp/p1np4/4p1B1/2B1P1b1/P1NP4/1PP1QPPP/R4RK1"))
	p := must(r.planner.Arrange(r.panel, want, r.carriage))
	if err := r.follow(p, want); err != nil || (p.Time-r.gantry.Clock).Abs().Milliseconds() > 0 || p.Carriage != r.carriage {
		t.Errorf("planned %v, judged %v: %v", p.Time, r.gantry.Clock, err)
	}
}

func TestOnStockFirmwareOrdinaryCarriesAreItsOwnCommands(t *testing.T) {
	for _, seating := range seatings {
		p := plan.Planner{Geometry: robot.V2(), Tuning: robot.Proven()}
		p.Geometry.Seating = seating
		r, position := must(newRig(p, stockBanner)), game.Start()
		*r.tally = tally{}
		for _, san := range strings.Fields("e4 d5 exd5 Nf6 Nc3 Nxd5 Nge2 Nxc3") {
			m := must(position.ParseMove(san))
			if err := r.move(position, m); err != nil {
				t.Fatal(err)
			}
			position = must(position.Play(m))
		}
		if r.tally.carries != 11 || r.tally.commands != 11 {
			t.Errorf("seated at %s: %s", seating, r.tally)
		}
	}
}
