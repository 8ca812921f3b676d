package bank

import (
	"fmt"
	"maps"
	"math/rand/v2"
	"os"
	"slices"
	"strings"
	"testing"

	"koi/game"
	"koi/internal/testkit"
)

func boardOf(t *testing.T, placement string) *game.Board {
	b, err := game.ParseBoard(placement)
	must(t, err)
	return &b
}

func TestPick(t *testing.T) {
	s := shelved(t, three+row("d", strings.Replace(backRank, "3R2K1", "3R3K", 1), 950, "mate"))
	seen := func(ids string) map[string]bool {
		set := map[string]bool{}
		for _, id := range ids {
			set[string(id)] = true
		}
		return set
	}
	nearD, mirroredD := boardOf(t, "6k1/5ppp/p7/8/8/8/5PPP/3R3K"), boardOf(t, "3r3k/5ppp/8/8/8/P7/5PPP/6K1")
	random := rand.New(rand.NewPCG(1, 2))
	for _, c := range []struct {
		q    Query
		want string
	}{
		{Query{}, "a b c d"},
		{Query{Side: game.Black}, "a b c d"},
		{Query{Around: 1000}, "a d"},
		{Query{Around: 9000}, "c"},
		{Query{Around: 1000, Seen: seen("ad")}, "b"},
		{Query{Around: 1000, MinRating: 1250}, "b c"},
		{Query{MinRating: 950, MaxRating: 1250}, "b d"},
		{Query{Theme: "mate", MostPieces: 10}, "a d"},
		{Query{Side: game.White, Near: nearD}, "d"},
		{Query{Side: game.Black, Near: mirroredD}, "d"},
		{Query{Side: game.White, Near: nearD, Seen: seen("d")}, "a"},
		{Query{Side: game.White, Near: nearD, Around: 2000}, "c"},
		{Query{Side: game.White, Near: nearD, Around: 2000, Seen: seen("abcd")}, "a b c d"},
		{Query{MaxRating: 1000, Seen: seen("ad")}, "a d"},
		{Query{Theme: "fork"}, `there is no puzzle with the theme "fork": choose another theme`},
		{Query{Theme: "mate", MostPieces: 5}, `no puzzle with the theme "mate" has 5 pieces or fewer: allow at least 10`},
		{Query{MinRating: 2500}, "no puzzle has a rating of 2500 or more: widen the range, as they run from 900 to 2100"},
		{Query{MinRating: 2, MaxRating: 1}, "the lowest rating, 2, is above the highest, 1: swap them"},
	} {
		got := map[string]bool{}
		for range 25 {
			p, err := s.pick(c.q, random.IntN)
			if err != nil {
				got[err.Error()] = true
				break
			}
			got[p.ID] = true
			if _, err := p.Position.Play(p.Solution[0]); err != nil || p.Position.Turn() == c.q.Side.Other() {
				t.Errorf("%+v gave %s and %v", c.q, p.Position.FEN(), p.Solution)
			}
		}
		if ids := strings.Join(slices.Sorted(maps.Keys(got)), " "); ids != c.want {
			t.Errorf("%+v gave %s, want %s", c.q, ids, c.want)
		}
	}
}

func TestChangesCountsAHandsActions(t *testing.T) {
	// The rook moves, the pawn comes off and a queen is added.
	from, to := layoutOf(boardOf(t, "k7/p7/8/8/8/8/8/KR6")), layoutOf(boardOf(t, "k7/8/8/8/8/8/8/K1RQ4"))
	if n := from.changes(&to); n != 3 {
		t.Errorf("%d changes, want 3", n)
	}
}

// BenchmarkBank uses a bank of the default size, made of Lichess's rows under new IDs.
func BenchmarkBank(b *testing.B) {
	text, err := os.ReadFile(testkit.Shared(b, "puzzles", "lichess-sample.csv"))
	must(b, err)
	rows, seen := slices.Collect(strings.Lines(string(text)))[1:], map[string]bool{}
	dir := b.TempDir()
	_, err = Import(b.Context(), dir, fromText(many(DefaultCount, func(id string, i int) string {
		_, rest, _ := strings.Cut(rows[i%len(rows)], ",")
		if i%10 == 0 {
			seen[id] = true
		}
		return fmt.Sprint(id, ",", rest)
	})), DefaultCount, quiet)
	must(b, err)
	b.Run("open", func(b *testing.B) {
		for b.Loop() {
			Open(dir, func() {}).Close()
		}
	})
	bank, start := Open(dir, func() {}), game.Start().Board()
	defer bank.Close()
	for name, q := range map[string]Query{
		"around": {Side: game.White, Seen: seen, Around: 1500},
		"near":   {Side: game.White, Seen: seen, Near: &start},
	} {
		b.Run(name, func(b *testing.B) {
			for b.Loop() {
				_, err := bank.Pick(q)
				must(b, err)
			}
		})
	}
}
