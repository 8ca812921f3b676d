package engine

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"
	"time"

	"koi/game"
	"koi/internal/testkit"
)

// overheard runs the real Stockfish, and gives all that has been said to it.
func overheard(t *testing.T) (e *Engine, said func() string) {
	t.Helper()
	stockfish, err := find()
	if err != nil {
		testkit.Missing(t, "Stockfish")
	}
	path := filepath.Join(t.TempDir(), "engine")
	script := `#!/bin/sh
while read -r line; do echo "$line" >>"$0.log"; echo "$line"; done | '` + stockfish + "'\n"
	if err := os.WriteFile(path, []byte(script), 0o755); err != nil {
		t.Fatal(err)
	}
	t.Setenv("KOI_STOCKFISH", path)
	e = &Engine{}
	t.Cleanup(e.Close)
	return e, func() string {
		text, _ := os.ReadFile(path + ".log") // there is none until something is said
		return string(text)
	}
}

func TestACancelledRealSearchIsStoppedWithoutARestart(t *testing.T) {
	e, said := overheard(t)
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	ended := make(chan error, 1)
	go func() {
		_, err := e.Analyse(ctx, game.New(game.Start()), Search{Time: time.Hour})
		ended <- err
	}()
	for !strings.Contains(said(), "\ngo ") && len(ended) == 0 {
		time.Sleep(time.Millisecond)
	}
	g := from(t, "6k1/5ppp/8/8/8/8/8/R3K3 w")
	waiting, giveUp := context.WithTimeout(t.Context(), 10*time.Millisecond)
	defer giveUp()
	if _, err := e.Analyse(waiting, g, Search{}); !errors.Is(err, context.DeadlineExceeded) {
		t.Errorf("behind another search: %v", err)
	}
	cancel()
	if err := <-ended; !errors.Is(err, context.Canceled) {
		t.Fatal(err)
	}
	// An answer left behind would be of no use here, and so bring a restart.
	lines, err := e.Analyse(t.Context(), g, Search{Time: time.Minute, Depth: 4})
	if err != nil || lines[0].Score.Mate != 1 || strings.Count(said(), "uci\n") != 1 || !strings.Contains(said(), "\nstop\n") {
		t.Errorf("got %v, %v after\n%s", lines, err, said())
	}
}

func TestTheSkillIsSentAndAnalysisIsAtFullSkill(t *testing.T) {
	e, said := overheard(t)
	g := game.New(game.Start())
	for _, skill := range []int{0, 7} {
		before := len(said())
		if _, err := e.Play(t.Context(), g, Opponent{Stockfish, skill}, time.Millisecond); err != nil ||
			!strings.Contains(said()[before:], fmt.Sprintf("setoption name Skill Level value %d\n", skill)) {
			t.Errorf("%v after\n%s", err, said())
		}
		before = len(said())
		_, err := e.Analyse(t.Context(), g, Search{Time: time.Minute, Depth: 2})
		if sent := regexp.MustCompile(`Skill Level value \d+`).FindString(said()[before:]); err != nil || sent != "Skill Level value 20" {
			t.Errorf("%v after\n%s", err, said())
		}
	}
	// That it understood shows in its passing over its own best line, which at skill 0 it does most of the time.
	for skill, want := range map[int]bool{0: true, fullSkill: false} {
		heldBack := false
		for range 40 {
			best, heard, err := e.opponent.attempt(t.Context(), g, skill, Search{Time: time.Minute, Depth: 1})
			if err != nil {
				t.Fatal(err)
			}
			heldBack = heldBack || best != heard.lines()[0].Moves[0].String()
		}
		if heldBack != want {
			t.Errorf("at skill %d, held back: %t", skill, heldBack)
		}
	}
}

func TestNoMoveFromStockfishIsTheEndOfTheGame(t *testing.T) {
	e, said := overheard(t)
	for fen, score := range map[string]string{"R5k1/5ppp/8/8/8/8/8/4K3 b": "mate 0", "7k/5Q2/8/8/8/8/8/4K3 b": "cp 0"} {
		g := from(t, fen)
		if best, heard, err := e.analyst.attempt(t.Context(), g, fullSkill, Search{}); err != nil || best != "(none)" || heard.lines() != nil {
			t.Errorf("score %s: %q, %v", score, best, err)
		}
		_, playing := e.Play(t.Context(), g, strongest, time.Millisecond)
		_, analysing := e.Analyse(t.Context(), g, Search{})
		if !errors.Is(playing, ErrNoMove) || !errors.Is(analysing, ErrNoMove) || strings.Count(said(), "uci\n") != 1 {
			t.Errorf("score %s: %v, %v after\n%s", score, playing, analysing, said())
		}
	}
}

func TestAMillisecondStillScoresEveryMove(t *testing.T) {
	e, said := overheard(t)
	for _, fen := range []string{
		"r3k2r/p1ppqpb1/bn2pnp1/3PN3/1p2P3/2N2Q1p/PPPBBPPP/R3K2R w KQkq -",
		"R6R/3Q4/1Q4Q1/4Q3/2Q4Q/Q4Q2/pp1Q4/kBNN1KB1 w - -",
		"rnbqkbnr/8/qqqqqqqq/8/8/QQQQQQQQ/8/RNBQKBNR w - -",
		"7k/R7/1R6/8/8/8/8/K7 b", // one legal move
	} {
		g := from(t, fen)
		for _, count := range []int{1, len(g.Position().Moves())} {
			lines, err := e.Analyse(t.Context(), g, Search{Time: time.Millisecond, Lines: count})
			if err != nil || len(lines) != count || !slices.IsSortedFunc(lines, func(a, b Line) int { return b.Score.worth() - a.Score.worth() }) {
				t.Errorf("%s: %d of %d lines, %v", fen, len(lines), count, err)
			}
		}
	}
	if starts := strings.Count(said(), "uci\n"); starts != 1 {
		t.Errorf("it was started %d times", starts)
	}
}
