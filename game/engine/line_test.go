package engine

import (
	"fmt"
	"strings"
	"testing"
	"time"

	"koi/game"
	"koi/internal/testkit"
)

func TestOnlyAWholeSetOfExactLinesCounts(t *testing.T) {
	var reports [][]string
	for line := range strings.Lines(`depth 3 multipv 1 score cp 30 pv e2e4 e7e5 e1e8 g1f3
depth 3 multipv 2 score mate -4 pv f2f3
depth 4 multipv 1 score cp 90 lowerbound nodes 9 pv d2d4
depth 3 multipv 2 score cp 20 pv e2e4
depth 5 multipv 1 score cp 35 pv d2d4
depth 4 multipv 2 score cp 20 pv d2d4
depth 6 multipv 1 score cp 35 pv d2d4`) {
		reports = append(reports, strings.Fields(line))
	}
	if got := fmt.Sprint(lastLines(game.Start(), reports, 2)); got != "[{{30 0} [e2e4 e7e5]} {{0 -4} [f2f3]}]" {
		t.Error(got)
	}
}

func TestStockfishScoresTheMovesItIsGiven(t *testing.T) {
	var e Engine
	defer e.Close()
	if e.Installed() != nil {
		testkit.Missing(t, "Stockfish")
	}
	among := []game.Move{{From: 0, To: 8}, {From: 0, To: 56}, {From: 0, To: 63}}
	lines, err := e.Analyse(t.Context(), from(t, "6k1/5ppp/8/8/8/8/8/R3K3 w"), Search{Time: time.Minute, Depth: 6, Lines: 9, Among: among})
	if err != nil || len(lines) != 2 || lines[0].Score.Mate != 1 || lines[1].Moves[0] != among[0] {
		t.Errorf("got %v, %v", lines, err)
	}
}

func FuzzParseInfo(f *testing.F) {
	for _, seed := range []string{"depth 0 score mate 0", "depth 9 multipv 1 score cp -3 pv e2e4 e7e5", "string score cp 1 pv e2e4", "score cp pv"} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, line string) {
		p := game.Start()
		i, ok := parseInfo(p, strings.Fields(line))
		if ok && len(i.Moves) == 0 {
			t.Fatal("a line with no move")
		}
		for _, m := range i.Moves {
			var err error
			if p, err = p.Play(m); err != nil {
				t.Fatal(err)
			}
		}
	})
}
