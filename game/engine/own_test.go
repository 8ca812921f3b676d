package engine

import (
	"context"
	"errors"
	"path/filepath"
	"slices"
	"testing"
	"time"

	"koi/game"
	"koi/game/engine/internal/search"
)

func withoutStockfish(t *testing.T) *Engine {
	t.Setenv("KOI_STOCKFISH", filepath.Join(t.TempDir(), "none"))
	return &Engine{}
}

func TestEveryLevelPlaysAndVaries(t *testing.T) {
	if search.Top != TopLevel {
		t.Fatalf("there are %d levels", search.Top)
	}
	e, g := withoutStockfish(t), game.New(game.Start())
	for level := 1; level <= TopLevel; level++ {
		seen := map[game.Move]bool{}
		for tries := 0; len(seen) < 2; tries++ {
			m, err := e.Play(t.Context(), g, Opponent{Koi, level}, 5*time.Millisecond)
			if err != nil || !slices.Contains(g.Position().Moves(), m) || tries == 200 {
				t.Fatalf("level %d, try %d: %v, %v", level, tries, m, err)
			}
			seen[m] = true
		}
	}
}

func TestAnalysisFallsBackOnKoi(t *testing.T) {
	e, g := withoutStockfish(t), from(t, "6k1/5ppp/8/8/8/8/8/R3K3 w")
	among := []game.Move{{From: 0, To: 8}, {From: 0, To: 56}, {From: 0, To: 63}}
	lines, err := e.Analyse(t.Context(), g, Search{Time: time.Hour, Depth: 4, Lines: 9, Among: among})
	if err != nil || len(lines) != 2 || lines[0].Score.Mate != 1 || lines[1].Moves[0] != among[0] || lines[1].Score.Centipawns < 100 {
		t.Errorf("got %v, %v", lines, err)
	}
	if lines, err = e.Analyse(t.Context(), game.New(game.Start()), Search{Lines: 99}); err != nil || len(lines) != 20 {
		t.Errorf("with no time: %v, %v", lines, err)
	}
	ctx, cancel := context.WithTimeout(t.Context(), 20*time.Millisecond)
	defer cancel()
	if _, err := e.Analyse(ctx, game.New(game.Start()), Search{Time: time.Hour}); !errors.Is(err, context.DeadlineExceeded) {
		t.Error(err)
	}
}
