package puzzle

import (
	"fmt"
	"testing"

	"koi/game"
)

func TestMirrored(t *testing.T) {
	for _, c := range []struct{ fen, lead, move, wantFEN, wantMoves string }{
		{"r3k2r/3p4/8/4P3/8/8/8/R3K2R b Kq - 3 20", "d7d5", "e5d6", "r3k2r/8/8/8/3Pp3/8/8/R3K2R b Qk d3 0 21", "d2d4 [e4d3]"},
		{"4k3/8/8/8/8/8/1p6/6K1 w - - 0 9", "g1h1", "b2b1n", "7k/1P6/8/8/8/8/8/4K3 w - - 1 9", "g8h8 [b7b8n]"},
		{"4k3/8/8/8/8/8/8/4K2R b K - 0 9999", "e8d8", "e1g1", "4k2r/8/8/8/8/8/8/3K4 b k - 0 1", "e1d1 [e8g8]"},
	} {
		p := Puzzle{ID: "x"}
		position, err := game.ParseFEN(c.fen)
		if err != nil {
			t.Fatal(err)
		}
		p.Lead, _ = position.ParseMove(c.lead)
		if p.Position, err = position.Play(p.Lead); err != nil {
			t.Fatal(err)
		}
		move, _ := p.Position.ParseMove(c.move)
		p.Solution = []game.Move{move}
		m := p.Mirrored()
		if moves := fmt.Sprint(m.Lead, m.Solution); m.ID != "x" || m.Position.FEN() != c.wantFEN || moves != c.wantMoves {
			t.Errorf("%s became %s, %s", c.fen, m.Position.FEN(), moves)
		}
		if _, err := m.Position.Play(m.Solution[0]); err != nil {
			t.Error(err)
		}
		if p.Solution[0] != move {
			t.Error("the original was changed")
		}
	}
}
