package coach

import (
	"math"
	"testing"

	"koi/game/engine"
)

func cp(n int) engine.Score   { return engine.Score{Centipawns: n} }
func mate(n int) engine.Score { return engine.Score{Mate: n} }

func TestWinChance(t *testing.T) {
	for score, want := range map[engine.Score]float64{cp(0): 50, cp(100): 59.10, cp(-300): 24.89, cp(1000): 97.54, mate(7): 100, mate(-1): 0} {
		if got := WinChance(score); math.Abs(got-want) > 0.01 {
			t.Errorf("%+v: got %v, want %v", score, got, want)
		}
	}
}

func TestCompare(t *testing.T) {
	for _, c := range []struct {
		best, played engine.Score
		want         Grade
	}{
		{cp(20), cp(20), Best}, {cp(20), cp(35), Best}, {cp(20), cp(19), Good},
		{cp(0), cp(-54), Good}, {cp(0), cp(-55), Inaccuracy},
		{cp(0), cp(-110), Inaccuracy}, {cp(0), cp(-111), Mistake},
		{cp(0), cp(-168), Mistake}, {cp(0), cp(-169), Blunder},
		{cp(1500), cp(900), Good},
		{mate(2), mate(2), Best}, {mate(2), mate(9), Good}, {cp(500), mate(9), Best},
		{mate(-5), mate(-5), Best}, {mate(-5), mate(-1), Good}, {mate(-5), cp(-900), Best},
		{mate(2), cp(700), Blunder}, {mate(2), cp(701), Mistake}, {mate(2), cp(999), Mistake}, {mate(2), cp(1000), Inaccuracy},
		{cp(-700), mate(-3), Blunder}, {cp(-701), mate(-3), Mistake}, {cp(-999), mate(-3), Mistake}, {cp(-1000), mate(-3), Inaccuracy},
		{cp(2000), mate(-3), Blunder}, {mate(2), cp(-2000), Blunder}, {mate(1), mate(-1), Blunder},
	} {
		if got := Compare(c.best, c.played); got != c.want {
			t.Errorf("%+v, then %+v: got %s, want %s", c.best, c.played, got, c.want)
		}
	}
}
