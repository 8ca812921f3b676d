package game

import (
	"slices"
	"strings"
	"testing"
)

const (
	castlingFEN  = "r3k2r/8/8/8/8/8/8/R3K2R w KQkq - 0 1"
	promotionFEN = "1n2k3/P7/8/8/8/8/8/4K3 w"
	passantFEN   = "4k3/8/8/3pP3/8/8/8/4K3 w - d6"
	bishopOrPawn = "4k3/8/8/8/8/2p5/1P1B4/4K3 w"
)

func TestParseMove(t *testing.T) {
	for _, c := range []struct {
		fen, uci, san string
		typed         []string
	}{
		{Start().FEN(), "e2e4", "e4", []string{"e4", "E4", "E2E4", " e2-e4 ", "e2 e4", "1. e4", "1.e4!?", "Pe4"}},
		{Start().FEN(), "g1f3", "Nf3", []string{"Nf3", "nf3", "NF3", "Ngf3", "Ng1-f3", "♘f3"}},
		{Start().FEN(), "b2b4", "b4", []string{"b4", "B4", "B2B4", "B2b4"}},
		{Start().FEN(), "b1c3", "Nc3", []string{"b1c3", "B1c3"}},
		{castlingFEN, "e1g1", "O-O", []string{"0-0", "O-O", "o-o", "00", "0–0", "e1g1", "e1h1", "Kg1"}},
		{castlingFEN, "e1c1", "O-O-O", []string{"0-0-0", "ooo", "e1a1"}},
		{"6k1/8/8/8/8/8/K7/4R3 w", "e1h1", "Rh1", []string{"e1h1"}},
		{promotionFEN, "a7a8q", "a8=Q", []string{"a8", "a8Q", "a8=q", "a7a8", "a7a8q"}},
		{promotionFEN, "a7b8n", "axb8=N", []string{"axb8=N", "ab8n", "a7b8N"}},
		{passantFEN, "e5d6", "exd6", []string{"exd6", "exd6 e.p.", "ed6"}},
		{bishopOrPawn, "b2c3", "bxc3", []string{"bxc3", "b2c3"}},
		{bishopOrPawn, "d2c3", "Bxc3", []string{"Bxc3", "Bc3"}},
		{bishopOrPawn, "d2f4", "Bf4", []string{"bf4"}},
		{"4k3/8/8/R7/8/8/8/R3K3 w", "a1a3", "R1a3", []string{"R1a3"}},
		{"4k3/8/8/8/8/Q7/8/Q1Q1K3 w", "a1b2", "Qa1b2", []string{"Qa1b2"}},
		{"6k1/5ppp/8/8/8/8/8/R3K3 w", "a1a8", "Ra8#", []string{"ra8", "Ra8+", "Ra8#"}},
	} {
		p := position(t, c.fen)
		for _, typed := range c.typed {
			if m, err := p.ParseMove(typed); err != nil || m.String() != c.uci || p.SAN(m) != c.san {
				t.Errorf("%q in %s: got %v (%s), %v; want %s (%s)", typed, c.fen, m, p.SAN(m), err, c.uci, c.san)
			}
		}
	}
}

func TestParseMoveRefusesWithTheReason(t *testing.T) {
	for _, c := range [][3]string{
		{Start().FEN(), " ", "type a move"},
		{Start().FEN(), "hello", "not a move"},
		{Start().FEN(), "e5", "not a legal move for white"},
		{Start().FEN(), "0-0", "not a legal move"},
		{Start().FEN(), "e4q", "not a legal move"},
		{Start().FEN(), strings.Repeat("e4", 1000), "too long"},
		{"4k3/8/8/8/8/2p5/1P6/4K3 w", "Bxc3", "not a legal move"},
		{"4k3/8/8/R7/8/8/8/R3K3 w", "Ra3", "could be R1a3 or R5a3"},
		{"4k3/4r3/8/8/8/8/P7/4K3 w", "a3", "white is in check"},
	} {
		if m, err := position(t, c[0]).ParseMove(c[1]); err == nil || !strings.Contains(err.Error(), c[2]) {
			t.Errorf("%.20q: got %v, %v; want %q", c[1], m, err, c[2])
		}
	}
}

func FuzzParseMove(f *testing.F) {
	for _, seed := range []string{"e4", "0-0", "1... Bxa6+", "d5e6", "♘b5"} {
		f.Add(seed)
	}
	p := position(f, "r3k2r/pPppqpb1/bn2pnp1/3PN3/1p2P3/2N2Q1p/P1PBBPPP/R3K2R w")
	f.Fuzz(func(t *testing.T, typed string) {
		m, err := p.ParseMove(typed)
		if err == nil && !slices.Contains(p.legal(), m) || err != nil && strings.Contains(err.Error(), "\n") {
			t.Errorf("%q: got %v, %v", typed, m, err)
		}
	})
}
