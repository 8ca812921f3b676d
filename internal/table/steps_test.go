package table

import (
	"testing"

	"koi/game"
	"koi/internal/testkit/gametest"
	"koi/internal/tracker"
)

func TestMoveStepsSpellOutTheExtraStep(t *testing.T) {
	p := gametest.Position(t, "1n2k3/P7/8/3pP3/8/8/8/R3K3 w Q d6")
	for move, want := range map[string]string{
		"Ra2":    "Move the white rook from a1 to a2.",
		"0-0-0":  "Move the white king from e1 to c1. Castling: Move the white rook from a1 to d1.",
		"exd6":   "Move the white pawn from e5 to d6. En passant: Take the black pawn off d5.",
		"axb8=R": "Take the black knight off b8. Move the white pawn from a7 to b8. Promotion: Swap the pawn on b8 for a white rook.",
	} {
		m, err := p.ParseMove(move)
		if got := spoken(moveSteps(p, m)); err != nil || got != want {
			t.Errorf("%s: got %q, %v", move, got, err)
		}
	}
}

func TestLayoutSteps(t *testing.T) {
	before := gametest.Play(t, game.New(game.Start()), "e4 d5")
	want, after := before.Position().Board(), gametest.Play(t, before, "exd5 Qxd5").Position().Board()
	seeing := func(moves string) *tracker.Reading {
		r := &tracker.Reading{}
		for s, piece := range gametest.Play(t, game.New(game.Start()), moves).Position().Board() {
			r.Seen[s] = piece.Color()
		}
		return r
	}
	for _, c := range []struct {
		confirmed *game.Board
		seen      *tracker.Reading
		want      string
	}{
		{&after, nil, "Move the black queen from d5 to d8. Put a white pawn on e4. Put a black pawn on d5."},
		{nil, nil, ""},
		{nil, seeing("e3 d5"), "Move the white pawn from e3 to e4."},
		{nil, seeing("e4 d5 a3 h6"), "Take the white piece off a3. Take the black piece off h6. Put a white pawn on a2. Put a black pawn on h7."},
	} {
		if got := spoken(layoutSteps(believed(want, c.confirmed, c.seen), want)); got != c.want {
			t.Errorf("got  %q\nwant %q", got, c.want)
		}
	}
}
