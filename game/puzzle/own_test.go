package puzzle

import (
	"slices"
	"strings"
	"testing"

	"koi/game/internal/tactic"
)

func TestOwn(t *testing.T) {
	all, seen, themes := Own(), map[string]bool{}, map[string]int{}
	if len(all) < 500 {
		t.Errorf("there are %d puzzles, and 500 are promised", len(all))
	}
	for _, p := range all {
		board := p.Position.Board()
		if seen[p.ID] || seen[board.String()] || !strings.HasPrefix(p.ID, "koi-") || p.Rating != 0 {
			t.Errorf("%s is a repeat, or could pass for one of Lichess's", p.ID)
		}
		seen[p.ID], seen[board.String()] = true, true
		if board[p.Lead.To].Color() != p.Position.Turn().Other() || board[p.Lead.From] != 0 {
			t.Errorf("%s: the lead has not been played", p.ID)
		}
		if len(p.Solution)%2 != 1 || !slices.Equal(tactic.From(p.Position).Then(p.Solution...).Moves, p.Solution) {
			t.Errorf("%s: the solution is illegal, or ends on the opponent's move", p.ID)
		}
		for _, theme := range p.Themes {
			themes[theme]++
		}
	}
	t.Log(len(all), themes)
	for _, theme := range strings.Fields("mateIn1 mateIn2 mateIn3 fork pin skewer discoveredAttack hangingPiece opening middlegame endgame") {
		if themes[theme] < 5 {
			t.Errorf("only %d have the theme %s", themes[theme], theme)
		}
	}
}

func FuzzParseOwn(f *testing.F) {
	f.Add("koi-1,6k1/5ppp/8/8/8/8/5PPP/R5K1 b - - 0 1,g8h8 a1a8,mate\n")
	f.Add("koi-2,6k1/5ppp/8/8/8/8/5PPP/R5K1 b - - 0 1,g8h8,\n")
	f.Fuzz(func(t *testing.T, line string) {
		if p, err := parseOwn(line); err == nil && !slices.Contains(p.Position.Moves(), p.Solution[0]) {
			t.Errorf("%q was read with an illegal move", line)
		}
	})
}
