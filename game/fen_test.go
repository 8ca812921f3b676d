package game

import (
	"math/rand/v2"
	"strings"
	"testing"
)

func position(t testing.TB, fen string) *Position {
	t.Helper()
	p, err := ParseFEN(fen)
	if err != nil {
		t.Fatal(err)
	}
	return p
}

func TestParseFENAcceptsWhatPeoplePaste(t *testing.T) {
	const placement = "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR"
	for fen, want := range map[string]string{
		placement:               Start().FEN(),
		placement + " w KQkq -": Start().FEN(),
		"\ufeff " + placement + "\tW  qkQK –\u00a00 0\r\n": Start().FEN(),
		`"` + Start().FEN() + `"`:                          Start().FEN(),
		"r3k1r1/8/8/8/8/8/8/1R2K2R b":                      "r3k1r1/8/8/8/8/8/8/1R2K2R b Kq - 0 1",
		"r3k2r/8/8/8/8/8/8/R2K3R w":                        "r3k2r/8/8/8/8/8/8/R2K3R w kq - 0 1",
		"r3k2r/8/8/8/8/8/8/R3K2R w - - 7 30":               "r3k2r/8/8/8/8/8/8/R3K2R w - - 7 30",
	} {
		if got := position(t, fen).FEN(); got != want {
			t.Errorf("%q reads as %s, want %s", fen, got, want)
		}
	}
}

func TestParseFENRefusesWithTheReason(t *testing.T) {
	for fen, reason := range map[string]string{
		"":                                       "empty",
		"hello":                                  "8 ranks",
		strings.Repeat("8", 600):                 "longer than",
		"2k5/8/3K4/1p6/p7/P7/1B6/8 b KQkq - 0 1": "lets white castle",
		"4k3/8/8/8/8/8/8/4K1R1 w K - 0 1":        "lets white castle",
		"P3k3/8/8/8/8/8/8/4K3 w":                 "pawn on a8",
		"8/8/8/8/8/8/8/4K3 w KQkq":               "lets white castle",
		"8/8/8/8/8/8/8/4K3 w":                    "black has no king",
		"4k3/8/8/8/8/8/8/K3K3 w":                 "white has 2 kings",
		"4k3/4R3/8/8/8/8/8/4K3 w":                "black is in check, but white is to move",
		"8/8/8/8/8/8/4k3/4K3 w":                  "in check",
		"4k3/2N3N1/8/8/8/8/4R3/4K3 b":            "from 3 pieces",
		"4k3/8/8/8/8/P7/PPPPPPPP/4K3 w":          "9 pawns",
		"4k3/8/8/8/8/8/PPPPPPPP/QQ2K3 w":         "more pieces",
		"4k3/8/8/8/8/8/8/4K3 w - e6":             "en passant",
		"4k3/8/8/4p3/8/8/1r6/r3K3 w - e6":        "en passant",
		"4k3/8/8/8/8/8/8/4K3 w - a1":             "en passant",
		"4k3/8/8/8/8/8/8/4K4 w":                  "rank 1 has 9 squares",
		"4k3/8/8/8/8/8/8/4X3 w":                  "'X' on rank 1",
		"4k3/8/8/8/8/8/8/4K3 x":                  "side to move",
		"4k3/8/8/8/8/8/8/4K3 w KxQ":              "castling rights",
		"4k3/8/8/8/8/8/8/4K3 w - - -1 1":         "move counter",
		"4k3/8/8/8/8/8/8/4K3 w - - 0 1 x":        "7 fields",
	} {
		if _, err := ParseFEN(fen); err == nil || !strings.Contains(err.Error(), reason) {
			t.Errorf("%.50q: got %v, want %q", fen, err, reason)
		}
	}
}

// Every position of a random game survives FEN, and every move survives SAN and UCI.
func TestRandomGamesRoundTrip(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for range 12 {
		for p := Start(); p.count < 100 && len(p.legal()) > 0; {
			again := position(t, p.FEN())
			if again.FEN() != p.FEN() || len(again.legal()) != len(p.legal()) {
				t.Fatalf("%s came back as %s", p.FEN(), again.FEN())
			}
			m := p.legal()[random.IntN(len(p.legal()))]
			for _, text := range []string{m.String(), p.SAN(m)} {
				if got, err := p.ParseMove(text); got != m {
					t.Fatalf("%s in %s: got %v, %v", text, p.FEN(), got, err)
				}
			}
			p = p.play(m)
		}
	}
}

func FuzzParseFEN(f *testing.F) {
	f.Add(Start().FEN())
	f.Add("r3k2r/8/8/3pP3/8/8/8/R3K2R w KQkq d6 0 9")
	f.Add("8/8/8/8/8/8/8/4K3 b kq")
	f.Fuzz(func(t *testing.T, fen string) {
		p, err := ParseFEN(fen)
		if err != nil {
			return
		}
		if again := position(t, p.FEN()); again.FEN() != p.FEN() {
			t.Errorf("%s came back as %s", p.FEN(), again.FEN())
		}
		for _, m := range p.legal() {
			if err := p.play(m).possible(); err != nil {
				t.Errorf("%s from %s: %v", m, p.FEN(), err)
			}
		}
	})
}
