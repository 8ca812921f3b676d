package game

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
)

// sight is the evidence that a perfect camera gives of a game's position after
// pieces are carried ("e2e4"), lifted off ("-e2") or hidden ("?e2").
func sight(t *testing.T, g Game, hands string) *[64]Evidence {
	t.Helper()
	square := func(name string) Square {
		s, err := ParseSquare(name)
		if err != nil {
			t.Fatal(err)
		}
		return s
	}
	var evidence [64]Evidence
	b := g.Position().board
	for _, hand := range strings.Fields(hands) {
		switch last := square(hand[len(hand)-2:]); hand[0] {
		case '?':
			evidence[last].Hidden = true
		case '-':
			b[last] = 0
		default:
			from := square(hand[:2])
			b[from], b[last] = 0, b[from]
			evidence[last].Change = 0.9
		}
	}
	for s, piece := range b {
		evidence[s].Fit[piece.Color()] = 1
		if piece != g.Position().board[s] {
			evidence[s].Change = 0.9
		} else if piece == 0 {
			evidence[s].Change = 0
		}
	}
	return &evidence
}

func TestResolveNamesWhatClearlyHappened(t *testing.T) {
	initial := Start().FEN()
	for _, c := range []struct{ name, fen, moves, hands, want string }{
		{"nothing", initial, "", "", "0 [] false"},
		{"a piece adjusted", initial, "", "e2e3 e3e2", "0 [] false"},
		{"a move", initial, "", "e2e4", "0 [e2e4] false"},
		{"a capture", initial, "e4 d5", "e4d5", "0 [e4d5] false"},
		{"castling short", castlingFEN, "", "e1g1 h1f1", "0 [e1g1] false"},
		{"castling long", castlingFEN, "", "e1c1 a1d1", "0 [e1c1] false"},
		{"the rook first", castlingFEN, "", "h1f1", "0 [h1f1] true"},
		{"the king after it", castlingFEN, "Rf1", "e1g1", "1 [e1g1] false"},
		{"en passant", passantFEN, "", "e5d6 -d5", "0 [e5d6] false"},
		{"promotion", promotionFEN, "", "a7b8", "0 [a7b8q] false"},
		{"a move and its reply", initial, "", "e2e4 e7e5", "0 [e2e4 e7e5] false"},
		{"an exchange", initial, "e4 d5", "e4d5 d8d5", "0 [e4d5 d8d5] false"},
		{"a takeback", initial, "e4", "e4e2", "1 [] false"},
		{"two taken back", initial, "e4 e5", "e4e2 e5e7", "2 [] false"},
		{"a move replaced", initial, "e3", "e3e4", "1 [e2e4] false"},
		{"legal play like a takeback", initial, "Nf3 Nf6", "f3g1 f6g8", "0 [f3g1 f6g8] false"},
		{"a hand elsewhere", initial, "", "e2e4 ?a7 ?a6 ?a5", "0 [e2e4] false"},
		{"only a hand", initial, "", "?e2 ?e3 ?e4", "0 [] false"},
	} {
		g := played(t, c.fen, c.moves)
		r := g.Resolve(sight(t, g, c.hands), Normal)
		if got := fmt.Sprint(r.Back, r.Moves, r.Partial); got != c.want || r.Doubt != "" {
			t.Errorf("%s: got %s (%s), want %s", c.name, got, r.Doubt, c.want)
		}
	}
}

func TestResolveFlagsAllElse(t *testing.T) {
	initial := Start().FEN()
	for _, c := range []struct{ fen, moves, hands, squares, reason string }{
		{initial, "", "-e2", "[e2]", "white pawn is missing from e2"},
		{initial, "e4 d5", "-d5", "[d5]", "black pawn is missing"},
		{initial, "e4 d5", "-d5 -e4", "[e4 d5]", "No legal move"},
		{initial, "", "e2e5", "[e2 e5]", "not a legal move"},
		{initial, "", "e7e5", "[e5 e7]", "it is white's turn"},
		{initial, "", "e2e4 d2d4", "[d2 e2 d4 e4]", "No legal move"},
		{initial, "", "e2e4 -a8", "[e2 e4 a8]", "No legal move"},
		{initial, "e4 d5 Bb5+", "a7a6", "[a6 a7]", "black is in check"},
		{castlingFEN, "", "e1g1", "[e1 g1]", "move the rook from h1 to f1"},
		{castlingFEN, "", "h1f1 ?e1 ?g1", "[e1 f1 g1 h1]", "not clear"},
		{passantFEN, "", "e5d6", "[e5 d6]", "take the pawn off d5"},
		{initial, "", "e2e4 ?e4", "[e2]", "missing"},
		{initial, "e4 a6 e5", "d7d5 e5d6 -d5", "[e5 d6 d7]", "not clear"},
		{"4k3/8/8/8/8/8/P7/4K3 w", "", "e1e4 e8d5", "[e1 e4 d5 e8]", "that White has won"},
		{initial, "", "-a1 -b1 -c1 -a2 -b2 -c2 -d2", "[a1 b1 c1 a2 b2 c2 d2]", "Much of the board"},
	} {
		g := played(t, c.fen, c.moves)
		r := g.Resolve(sight(t, g, c.hands), Normal)
		if r.Moves != nil || r.Back != 0 || fmt.Sprint(r.Squares) != c.squares || !strings.Contains(r.Doubt, c.reason) {
			t.Errorf("%s after %q: got %+v, want %s and %q", c.hands, c.moves, r, c.squares, c.reason)
		}
	}
}

func TestResolveWaitsWhenTwoMovesFit(t *testing.T) {
	g := New(Start())
	evidence := sight(t, g, "e2e4")
	e3, e4 := squareAt(4, 2), squareAt(4, 3)
	evidence[e4] = Evidence{Fit: [3]float64{0.4, 0.6, 0}, Change: 0.7}
	evidence[e3] = Evidence{Fit: [3]float64{0.45, 0.55, 0}, Change: 0.6}
	if r := g.Resolve(evidence, Normal); r.Moves != nil || !slices.Contains(r.Squares, e3) || !slices.Contains(r.Squares, e4) ||
		!strings.Contains(r.Doubt, "between e3 and e4. Centre it") {
		t.Errorf("got %+v", r)
	}
}

func TestKingsInTheCentreShowTheResult(t *testing.T) {
	for _, c := range []struct{ fen, hands, want string }{
		{Start().FEN(), "e1e4 e8d5", "1-0"},
		{Start().FEN(), "e1d4 e8e5", "0-1"},
		{Start().FEN(), "e1e4 e8e5", "1/2-1/2"},
		{"4k3/8/8/4p3/3P4/8/8/4K3 w", "e1e4 e8d5", "1-0"},
		{"4k3/8/8/8/4K3/8/P7/8 b", "e8d5", "1-0"},
		{"8/8/3k4/8/8/4K3/P7/8 w", "e3d4 d6e5", "0-1"},
		{Start().FEN(), "e1e4", "*"},
		{Start().FEN(), "e2e4 d7d5 -a8", "*"},
	} {
		g := played(t, c.fen, "")
		if r := g.Resolve(sight(t, g, c.hands), Normal); r.Moves != nil || r.Signal.Score() != c.want {
			t.Errorf("%s in %s: got %+v, want %s", c.hands, c.fen, r, c.want)
		}
	}
	g := played(t, "8/8/3k4/8/8/4K3/P7/8 w", "")
	if r := g.Resolve(sight(t, g, "e3e4"), Normal); !r.Partial {
		t.Errorf("the first king is not held: %+v", r)
	}
}

func TestSensitivitySetsHowFaintAMoveMayBe(t *testing.T) {
	g := New(Start())
	for change, want := range map[float64]string{0.45: "", 0.55: "eager", 0.65: "normal eager", 0.9: "careful normal eager"} {
		evidence := sight(t, g, "e2e4")
		evidence[squareAt(4, 3)] = Evidence{Fit: [3]float64{0.5, 0.5, 0}, Change: change}
		var accepting []string
		for _, s := range []Sensitivity{Careful, Normal, Eager} {
			if g.Resolve(evidence, s).Moves != nil {
				accepting = append(accepting, s.String())
			}
		}
		if got := strings.Join(accepting, " "); got != want {
			t.Errorf("a change of %v is accepted by %q, want %q", change, got, want)
		}
	}
}

func TestATallPieceMayLeanOverTheSquareBehindIt(t *testing.T) {
	g := played(t, "4k3/8/8/8/8/8/8/Q3K3 w", "")
	for lean, want := range map[[2]float64]string{{0, 1}: "[a1a4]", {0, -1}: "[a1a5]", {1, 0}: "[]", {}: "[]"} {
		evidence := sight(t, g, "a1a4")
		evidence[squareAt(0, 4)] = evidence[squareAt(0, 3)]
		for s := range evidence {
			evidence[s].Lean = lean
		}
		if r := g.Resolve(evidence, Normal); fmt.Sprint(r.Moves) != want {
			t.Errorf("leaning %v: got %+v, want %s", lean, r, want)
		}
	}
}

func TestTheLastPieceToMoveMayComeToLeanLate(t *testing.T) {
	g := played(t, "4k3/8/8/8/8/8/8/Q3K3 w", "Qa3")
	evidence := sight(t, g, "e8d7")
	evidence[squareAt(0, 3)] = Evidence{Fit: [3]float64{0, 1, 0}, Change: 1}
	for s := range evidence {
		evidence[s].Lean = [2]float64{0, 1}
	}
	if r := g.Resolve(evidence, Normal); fmt.Sprint(r.Moves) != "[e8d7]" {
		t.Errorf("%+v", r)
	}
}

func TestAMoveOutOfTurnIsNoCaptureOfAPieceThatSeemsUnmoved(t *testing.T) {
	g := played(t, "rnbqkbnr/ppp1pppp/3p4/8/8/8/PPPPPPPP/RNBQKBNR b", "")
	evidence := sight(t, g, "g1h3")
	evidence[squareAt(2, 7)].Change = 0.8
	if r := g.Resolve(evidence, Normal); r.Moves != nil {
		t.Errorf("%+v", r)
	}
}

func TestAnArrivalFromOneOfTwoObscuredSquaresIsNoMove(t *testing.T) {
	g := played(t, "4k3/8/8/8/8/6N1/5KB1/6R1 w", "")
	for change, want := range map[float64]string{0: "[g1f1]", 0.3: "[]"} {
		evidence := sight(t, g, "")
		evidence[squareAt(5, 0)] = Evidence{Fit: [3]float64{0, 1, 0}, Change: 0.9}
		evidence[squareAt(6, 0)].Change, evidence[squareAt(6, 1)].Change = 0.9, change
		if r := g.Resolve(evidence, Normal); fmt.Sprint(r.Moves) != want {
			t.Errorf("with a change of %v on g2: %+v", change, r)
		}
	}
}

func TestAShadowBetweenPiecesIsNoMove(t *testing.T) {
	g := played(t, "r1q1k3/1b6/8/8/8/8/8/4K3 b", "")
	evidence := sight(t, g, "")
	evidence[squareAt(0, 7)].Change, evidence[squareAt(1, 7)] = 0.6, Evidence{Fit: [3]float64{0.45, 0, 0.55}, Change: 0.9}
	if r := g.Resolve(evidence, Normal); r.Moves != nil {
		t.Errorf("%+v", r)
	}
}

func TestPicturesThatNearlyShowedMovesGiveTheirOrder(t *testing.T) {
	g := New(Start())
	var likely []Move
	for _, hands := range []string{"e2e4 -h8", "e2e4 e7e5 -a1", "e2e4 e7e5 g1f3 -a8"} {
		r := g.Resolve(sight(t, g, hands), Normal, likely...)
		if likely = r.Likely; r.Moves != nil || len(likely) != len(strings.Fields(hands))-1 {
			t.Fatalf("%s: %+v", hands, r)
		}
	}
	last := sight(t, g, "e2e4 e7e5 g1f3 b8c6")
	if r := g.Resolve(last, Normal, likely...); fmt.Sprint(r.Moves) != "[e2e4 e7e5 g1f3 b8c6]" {
		t.Errorf("after them: %+v", r)
	}
	if r := g.Resolve(last, Normal); r.Moves != nil || r.Likely != nil {
		t.Errorf("without them: %+v", r)
	}
	if r := g.Resolve(sight(t, g, "e2e4 e7e5 g1f3"), Normal); r.Likely != nil {
		t.Errorf("three moves at once have no order: %+v", r)
	}
}

func TestAMoveThatCouldBeAnotherOutOfSightIsOnlyInferred(t *testing.T) {
	g := played(t, "4k3/8/8/5qp1/5PP1/8/8/4K3 b", "")
	for hands, inferred := range map[string]bool{"f5f4": false, "f5f4 ?a8": false, "f5f4 ?g5": true} {
		if r := g.Resolve(sight(t, g, hands), Normal); fmt.Sprint(r.Moves) != "[f5f4]" || r.Inferred != inferred {
			t.Errorf("%s: %+v", hands, r)
		}
	}
}

// Under noise, a move of a random game is read right or flagged, and half a move is never read.
func TestResolveIsNeverWrongInRandomGames(t *testing.T) {
	random := rand.New(rand.NewPCG(3, 4))
	seen := func(before, now Board) *[64]Evidence {
		var evidence [64]Evidence
		for s := range evidence {
			e := &evidence[s]
			if e.Fit[now[s].Color()] = 1; now[s] != before[s] {
				e.Change = 0.7
			}
			e.Change += 0.3 * random.Float64()
			for c := range e.Fit {
				e.Fit[c] += 0.12 * random.NormFloat64()
			}
		}
		return &evidence
	}
	plies, read := 0, 0
	for range 5 {
		for g := New(Start()); g.Position().count < 60 && !g.Outcome().Over(); plies++ {
			p := g.Position()
			m := p.queening()[random.IntN(len(p.queening()))]
			if r := g.Resolve(seen(p.board, p.after(m)), Normal); r.Back == 0 && slices.Equal(r.Moves, []Move{m}) {
				read++
			} else if r.Doubt == "" {
				t.Fatalf("%s in %s read as %+v", m, p.FEN(), r)
			}
			half := p.board
			half[m.From], half[m.To] = 0, 0
			if r := g.Resolve(seen(p.board, half), Normal); r.Doubt == "" {
				t.Fatalf("half of %s in %s read as %+v", m, p.FEN(), r)
			}
			g, _ = g.Play(m)
		}
	}
	if read < plies*99/100 {
		t.Errorf("read %d of %d plies", read, plies)
	}
}
