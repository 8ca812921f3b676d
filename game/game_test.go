package game

import (
	"strings"
	"testing"
)

func played(t testing.TB, fen, moves string) Game {
	t.Helper()
	g := New(position(t, fen))
	for _, typed := range strings.Fields(moves) {
		m, err := g.Position().ParseMove(typed)
		if err != nil {
			t.Fatal(err)
		}
		if g, err = g.Play(m); err != nil {
			t.Fatal(err)
		}
	}
	return g
}

func TestOutcome(t *testing.T) {
	initial := Start().FEN()
	for _, c := range []struct {
		fen, moves string
		want       Outcome
	}{
		{initial, "e4", Outcome{}},
		{initial, "f3 e5 g4 Qh4", Outcome{Checkmate, Black}},
		{"7k/8/8/6Q1/8/8/8/K7 w", "Qg6", Outcome{Ending: Stalemate}},
		{initial, "Nf3 Nf6 Ng1 Ng8 Nf3 Nf6 Ng1", Outcome{}},
		{initial, "Nf3 Nf6 Ng1 Ng8 Nf3 Nf6 Ng1 Ng8", Outcome{Ending: Repetition}},
		// A double push that nothing can capture is no difference; one that can be is.
		{initial, "e4 Nf6 Nf3 Ng8 Ng1 Nf6 Nf3 Ng8 Ng1", Outcome{Ending: Repetition}},
		{passantFEN, "Kd1 Kd8 Ke1 Ke8 Kd1 Kd8 Ke1 Ke8", Outcome{}},
		// So are lost castling rights.
		{castlingFEN, "Kd1 Kd8 Ke1 Ke8 Kd1 Kd8 Ke1 Ke8", Outcome{}},
		{"4k3/8/8/8/8/8/8/R3K3 w - - 98 80", "Ra2", Outcome{}},
		{"4k3/8/8/8/8/8/8/R3K3 w - - 99 80", "Ra2", Outcome{Ending: FiftyMoves}},
		{"4k3/8/4K3/8/8/8/8/R7 w - - 99 80", "Ra8", Outcome{Checkmate, White}},
		{"4k3/8/8/8/8/8/4r3/4K3 w", "Kxe2", Outcome{Ending: InsufficientMaterial}},
		{"4k3/8/8/8/8/8/8/4KN2 w", "", Outcome{Ending: InsufficientMaterial}},
		{"2b1k3/8/8/8/8/8/8/4KB2 w", "", Outcome{Ending: InsufficientMaterial}},
		{"4kb2/8/8/8/8/8/8/4KB2 w", "", Outcome{}},
		{"4kn2/8/8/8/8/8/8/4KN2 w", "", Outcome{}},
	} {
		if got := played(t, c.fen, c.moves).Outcome(); got != c.want {
			t.Errorf("%s then %s: got %+v, want %+v", c.fen, c.moves, got, c.want)
		}
	}
}

func TestUndoRestoresEveryRight(t *testing.T) {
	const fen = "r3k2r/8/8/3pP3/8/8/8/R3K2R w KQkq d6 0 20"
	for _, move := range []string{"0-0", "Rxa8", "exd6", "Kd1"} {
		g, ok := played(t, fen, move).Undo()
		if !ok || g.Position().FEN() != fen {
			t.Errorf("after undoing %s: %s", move, g.Position().FEN())
		}
		if _, ok := g.Undo(); ok {
			t.Error("undid past the start")
		}
	}
}

func TestAnEditIsASegmentAndCanBeUndone(t *testing.T) {
	before := played(t, Start().FEN(), "e4 e5")
	edited := before.Edit(position(t, "4k3/8/8/8/8/8/4P3/4K3 b"))
	if _, ok := edited.Last(); ok {
		t.Error("an edit has a last move")
	}
	if segments := edited.Segments(); len(segments) != 2 || len(segments[0].Plies) != 2 || len(segments[1].Plies) != 0 {
		t.Errorf("segments: %+v", segments)
	}
	if undone, _ := edited.Undo(); undone != before {
		t.Error("undo did not remove the edit")
	}
}

func TestPGN(t *testing.T) {
	mate := played(t, Start().FEN(), "f3 e5 g4 Qh4").PGN()
	if !strings.HasSuffix(mate, "[Result \"0-1\"]\n\n1. f3 e5 2. g4 Qh4# 0-1\n") {
		t.Errorf("got %s", mate)
	}
	const fen = "4k3/8/8/8/8/8/4P3/4K3 b - - 0 9"
	long := played(t, fen, "Kd8 e3 "+strings.Repeat("Kc8 Kd1 Kd8 Ke1 ", 9)).PGN()
	if !strings.Contains(long, "[SetUp \"1\"]\n[FEN \""+fen+"\"]\n\n9... Kd8 10. e3 Kc8") {
		t.Errorf("got %s", long)
	}
	for line := range strings.Lines(long) {
		if len(line) > pgnWidth+1 {
			t.Errorf("long line: %s", line)
		}
	}
}
