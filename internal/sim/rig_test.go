package sim

import (
	"bytes"
	"errors"
	"image"
	"math"
	"slices"
	"testing"
	"time"

	"koi/game"
)

const opening = "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR"

func boardOf(t testing.TB, placement string) game.Board {
	t.Helper()
	b, err := game.ParseBoard(placement)
	if err != nil {
		t.Fatal(err)
	}
	return b
}

func squareOf(t testing.TB, name string) game.Square {
	t.Helper()
	s, err := game.ParseSquare(name)
	if err != nil {
		t.Fatal(err)
	}
	return s
}

// small shrinks a look's frame, to keep the tests quick.
func small(look Look) Look {
	look.Width, look.Height = 400, 300
	return look
}

func noiseless(look Look) Look {
	look.NoiseLevels = 0
	return look
}

// queue gives the hand a move in UCI.
func queue(t testing.TB, r *Rig, uci string) {
	t.Helper()
	var promotion game.Kind
	if len(uci) == 5 {
		promotion = game.Kind(uci[4])
	}
	if err := r.Move(squareOf(t, uci[:2]), squareOf(t, uci[2:4]), promotion); err != nil {
		t.Fatal(err)
	}
}

func isBusy(r *Rig) bool {
	_, busy, _ := r.State()
	return busy
}

// settle runs the rig until the hand has gone, drawing every fifth frame.
func settle(r *Rig) {
	for isBusy(r) {
		r.expose(&r.stepped, 5)
	}
}

func snapshot(r *Rig) *image.YCbCr {
	picture := *r.Step().Image
	picture.Y, picture.Cb, picture.Cr = slices.Clone(picture.Y), slices.Clone(picture.Cb), slices.Clone(picture.Cr)
	return &picture
}

func same(a, b *image.YCbCr) bool {
	return bytes.Equal(a.Y, b.Y) && bytes.Equal(a.Cb, b.Cb) && bytes.Equal(a.Cr, b.Cr)
}

// lumaAt reads the picture at a place given in squares from a1's outer corner,
// through the homography that the four corners alone define.
func lumaAt(picture *image.YCbCr, c [4][2]float64, file, rank float64) float64 {
	u, v := file/8, rank/8
	sx, sy := c[0][0]-c[1][0]+c[2][0]-c[3][0], c[0][1]-c[1][1]+c[2][1]-c[3][1]
	ax, ay, bx, by := c[1][0]-c[2][0], c[1][1]-c[2][1], c[3][0]-c[2][0], c[3][1]-c[2][1]
	g, h := (sx*by-bx*sy)/(ax*by-bx*ay), (ax*sy-sx*ay)/(ax*by-bx*ay)
	coordinate := func(i int) int {
		return int(((c[1][i]*(1+g)-c[0][i])*u + (c[3][i]*(1+h)-c[0][i])*v + c[0][i]) / (g*u + h*v + 1))
	}
	return float64(picture.YCbCrAt(coordinate(0), coordinate(1)).Y)
}

func TestCornersLieOnTheDrawnGrid(t *testing.T) {
	for i, look := range []Look{DefaultLook(), small(RandomLook(1)), small(RandomLook(2)), small(RandomLook(3)), small(steep(DefaultLook()))} {
		r := New(look, game.Board{}, 1)
		picture, corners := r.Step().Image, r.Corners()
		// About two pixels inside each corner of a square, it already has its own colour.
		inset := 2 / (pitchMM * float64(r.lens.pixelsPerMM()))
		for s := range game.Square(64) {
			file, rank := float64(s.File()), float64(s.Rank())
			own := lumaAt(picture, corners, file+0.5, rank+0.5)
			other := lumaAt(picture, corners, float64(s.File()^1)+0.5, rank+0.5)
			if dark := (s.File()+s.Rank())%2 == 0; dark != (own < other) {
				t.Errorf("look %d: %s has luma %.0f beside %.0f", i, s, own, other)
			}
			for _, at := range [][2]float64{{inset, inset}, {1 - inset, inset}, {inset, 1 - inset}, {1 - inset, 1 - inset}} {
				if got := lumaAt(picture, corners, file+at[0], rank+at[1]); math.Abs(got-own) > math.Abs(got-other) {
					t.Errorf("look %d: %s has luma %.0f at %.2f, but %.0f at its centre", i, s, got, at, own)
				}
			}
		}
	}
}

func TestRandomLooksKeepTheBoardInThePicture(t *testing.T) {
	for seed := range uint64(500) {
		r := &Rig{lens: newLens(RandomLook(seed))}
		for _, c := range r.Corners() {
			if !image.Pt(int(c[0]), int(c[1])).In(r.lens.frame.Inset(30)) {
				t.Fatalf("seed %d: corner %.0f is at the picture's edge", seed, c)
			}
		}
	}
}

func TestMovesChangeTheLayoutAndTheirOwnSquares(t *testing.T) {
	r := New(noiseless(small(DefaultLook())), game.Board{}, 1)
	for _, c := range []struct{ name, before, move, after string }{
		{"plain", opening, "e2e4", "rnbqkbnr/pppppppp/8/8/4P3/8/PPPP1PPP/RNBQKBNR"},
		{"illegal", "8/8/8/8/8/8/8/n7", "a1h5", "8/8/8/7n/8/8/8/8"},
		{"capture", "8/8/8/3p4/4P3/8/8/8", "e4d5", "8/8/8/3P4/8/8/8/8"},
		{"short castling", "8/8/8/8/8/8/8/R3K2R", "e1g1", "8/8/8/8/8/8/8/R4RK1"},
		{"long castling", "r3k2r/8/8/8/8/8/8/8", "e8c8", "2kr3r/8/8/8/8/8/8/8"},
		{"castling with no rook", "8/8/8/8/8/8/8/4K2r", "e1g1", "8/8/8/8/8/8/8/6Kr"},
		{"castling over a piece", "8/8/8/8/8/8/8/4KB1R", "e1g1", "8/8/8/8/8/8/8/5BKR"},
		{"white en passant", "8/8/8/3pP3/8/8/8/8", "e5d6", "8/8/3P4/8/8/8/8/8"},
		{"black en passant", "8/8/8/8/pP6/8/8/8", "a4b3", "8/8/8/8/8/1p6/8/8"},
		{"diagonal on another rank", "8/8/8/8/3pP3/8/8/8", "e4d5", "8/8/8/3P4/3p4/8/8/8"},
		{"promotion", "8/1P6/8/8/8/8/8/8", "b7b8", "1Q6/8/8/8/8/8/8/8"},
		{"capturing underpromotion", "8/8/8/8/8/8/6p1/7R", "g2h1n", "8/8/8/8/8/8/8/7n"},
	} {
		t.Run(c.name, func(t *testing.T) {
			before, want := boardOf(t, c.before), boardOf(t, c.after)
			r.Arrange(before)
			first := snapshot(r)
			queue(t, r, c.move)
			if got, busy, _ := r.State(); got != want || !busy {
				t.Fatalf("State is %s, busy %t; want %s, busy", got, busy, want)
			}
			settle(r)
			last := snapshot(r)
			for s := range game.Square(64) {
				var change float64
				for i := range 25 {
					file, rank := float64(s.File())+0.26+0.12*float64(i%5), float64(s.Rank())+0.26+0.12*float64(i/5)
					change += math.Abs(lumaAt(first, r.Corners(), file, rank)-lumaAt(last, r.Corners(), file, rank)) / 25
				}
				if before[s] != want[s] && change < 10 || change > 0 && !nearAChange(before, want, s) {
					t.Errorf("%s went from %s to %s, and changed by %.1f levels", s, before[s], want[s], change)
				}
			}

			r.scene.repair(r.lens.frame)
			if !same(last, snapshot(r)) {
				t.Error("the move left traces that a full redraw removes")
			}
		})
	}
}

// nearAChange allows for leaning pieces and shadows, those of pieces beside the board included.
func nearAChange(before, after game.Board, s game.Square) bool {
	for other := range game.Square(64) {
		if before[other] != after[other] && centreOf(other).sub(centreOf(s)).length() < 2.5*pitchMM {
			return true
		}
	}
	return s.File() == 0 || s.File() == 7
}

func TestTheHandComesFromTheMoversSide(t *testing.T) {
	r := New(noiseless(small(DefaultLook())), boardOf(t, opening), 1)
	for move, wantNear := range map[string]bool{"e2e4": true, "d7d5": false} {
		before := snapshot(r)
		queue(t, r, move)
		frames, near, far := 0, false, false
		for ; isBusy(r); frames++ {
			luma, width := r.Step().Image.Y, before.YStride
			far = far || !bytes.Equal(luma[:width], before.Y[:width])
			near = near || !bytes.Equal(luma[len(luma)-width:], before.Y[len(luma)-width:])
		}
		if near != wantNear || far == wantNear {
			t.Errorf("%s: the arm crossed the near edge: %t, the far edge: %t", move, near, far)
		}
		if took := timeOf(int64(frames)); took < 1200*time.Millisecond || took > 1600*time.Millisecond {
			t.Errorf("%s took %s of simulated time", move, took)
		}
	}
}

func TestTheHandStartsAndEndsOutOfThePicture(t *testing.T) {
	for seed := range uint64(12) {
		look := RandomLook(seed)
		look.Width, look.Height = 160, 120
		if seed%2 == 0 {
			look = steep(look) // the sleeve passes behind this camera
		}
		l := newLens(look)
		s := newScene(look, l, seed)
		empty := slices.Clone(s.draw(stage{}).Y)
		for _, side := range []game.Color{game.White, game.Black} {
			for _, corner := range boardCorners {
				hand := (&choreographer{lens: l, player: side}).exitFrom(corner)
				if !bytes.Equal(s.draw(stage{arms: poses{&hand}}).Y, empty) {
					t.Errorf("seed %d: %s's hand still shows after leaving %v", seed, side, corner)
				}
			}
		}
	}
}

func TestCapturedPiecesStandApartAndOffTheSquares(t *testing.T) {
	var pawns game.Board
	for s := range pawns {
		pawns[s] = 'p'
	}
	pawns[0] = 'Q'
	r := New(small(DefaultLook()), pawns, 1)
	for s := range game.Square(63) { // more captures than there are places beside the board
		if err := r.Move(s, s+1, 0); err != nil {
			t.Fatal(err)
		}
		r.player.advance(time.Minute)
	}
	onSquares := 0
	for i, p := range r.player.pieces {
		if max(abs(p.at.x), abs(p.at.y)) < halfBoardMM+pitchMM {
			onSquares++
		}
		for _, other := range r.player.pieces[:i] {
			if p.at.sub(other.at).length() < patterns[p.Kind()].baseRadiusMM+patterns[other.Kind()].baseRadiusMM {
				t.Errorf("a %s at %v touches a %s at %v", p, p.at, other, other.at)
			}
		}
	}
	if onSquares != 1 {
		t.Errorf("%d pieces are on or near the squares, want the queen alone", onSquares)
	}
}

func TestRefusedMovesChangeNothing(t *testing.T) {
	r := New(small(DefaultLook()), boardOf(t, opening), 1)
	for _, c := range []struct {
		from, to  game.Square
		promotion game.Kind
	}{{20, 28, 0}, {12, 12, 0}, {-1, 12, 0}, {12, 64, 0}, {12, 60, 'x'}} {
		if err := r.Move(c.from, c.to, c.promotion); err == nil {
			t.Errorf("%v was accepted", c)
		}
	}
	if board, busy, _ := r.State(); board.String() != opening || busy {
		t.Fatalf("State is %s, busy %t", board, busy)
	}

	for i := range MaxQueued {
		queue(t, r, []string{"g1f3", "f3g1"}[i%2])
	}
	if err := r.Move(12, 28, 0); !errors.Is(err, ErrQueueFull) {
		t.Errorf("a move beyond MaxQueued gave %v", err)
	}
	if board, _, _ := r.State(); board.String() != opening {
		t.Errorf("State is %s", board)
	}
}

func TestArrangeCancelsTheHandAndKeepsRightPieces(t *testing.T) {
	start := boardOf(t, opening)
	r := New(noiseless(small(DefaultLook())), start, 1)
	before := snapshot(r)
	queue(t, r, "a2a7")
	r.expose(&r.stepped, 10)
	if same(before, snapshot(r)) {
		t.Fatal("no hand came")
	}
	r.Arrange(start)
	if board, busy, _ := r.State(); board != start || busy {
		t.Errorf("State is %s, busy %t", board, busy)
	}
	if !same(before, snapshot(r)) {
		t.Error("pieces that were already right have moved")
	}

	queue(t, r, "a2a7")
	r.expose(&r.stepped, 25) // the captured pawn is in the air
	r.Arrange(start)
	if airborne := slices.ContainsFunc(r.player.pieces, func(p *piece) bool { return p.at.z != 0 }); airborne || len(r.player.pieces) != 32 {
		t.Errorf("%d pieces are left; one in the air: %t", len(r.player.pieces), airborne)
	}
}

func TestStateSignalsEachChange(t *testing.T) {
	r := New(small(DefaultLook()), boardOf(t, opening), 1)
	for _, c := range []struct {
		name string
		act  func()
		want bool
	}{
		{"an idle frame", func() { r.Step() }, false},
		{"arranging the same position", func() { r.Arrange(boardOf(t, opening)) }, false},
		{"a move", func() { queue(t, r, "e2e4") }, true},
		{"a frame of the move", func() { r.Step() }, false},
		{"the hand leaving", func() { settle(r) }, true},
		{"arranging another position", func() { r.Arrange(boardOf(t, opening)) }, true},
	} {
		_, _, changed := r.State()
		c.act()
		got := false
		select {
		case <-changed:
			got = true
		default:
		}
		if got != c.want {
			t.Errorf("%s signalled: %t", c.name, got)
		}
	}
}

func TestASeedFixesEveryFrame(t *testing.T) {
	rigOf := func(seed uint64) *Rig {
		r := New(small(RandomLook(7)), boardOf(t, opening), seed)
		queue(t, r, "b1c3")
		return r
	}
	a, b := rigOf(1), rigOf(1)
	if same(rigOf(1).Step().Image, rigOf(2).Step().Image) {
		t.Error("two seeds gave one picture")
	}
	for isBusy(a) {
		if f := a.expose(&a.stepped, 3); !same(f.Image, b.expose(&b.stepped, 3).Image) {
			t.Fatalf("frame %d differs", f.Index)
		}
	}
}

func TestFramesMeetTheContract(t *testing.T) {
	look := DefaultLook()
	look.Width, look.Height, look.Brightness, look.NoiseLevels = 203, 151, 3, 20
	r := New(look, boardOf(t, opening), 1)
	queue(t, r, "e2e4")
	for i := range 31 {
		f := r.Step()
		if f.Index != i || f.Time != time.Duration(i)*time.Second/30 || f.Settled {
			t.Fatalf("frame %d: index %d, time %s, settled %t", i, f.Index, f.Time, f.Settled)
		}
		m := f.Image
		if m.Rect != image.Rect(0, 0, 202, 150) || m.SubsampleRatio != image.YCbCrSubsampleRatio420 || m.YStride != 202 || m.CStride != 101 {
			t.Fatalf("frame %d: %v, %v, strides %d and %d", i, m.Rect, m.SubsampleRatio, m.YStride, m.CStride)
		}
		chroma := slices.Concat(m.Cb, m.Cr)
		if slices.Min(m.Y) < 16 || slices.Max(m.Y) > 235 || slices.Min(chroma) < 16 || slices.Max(chroma) > 240 {
			t.Fatalf("frame %d leaves studio range", i)
		}
	}
}

func BenchmarkNew(b *testing.B) {
	for b.Loop() {
		New(DefaultLook(), boardOf(b, opening), 1)
	}
}

func BenchmarkArrange(b *testing.B) {
	r := New(DefaultLook(), game.Board{}, 1)
	boards := []game.Board{boardOf(b, opening), {}}
	for i := 0; b.Loop(); i++ {
		r.Arrange(boards[i%2])
	}
}

func BenchmarkStillFrame(b *testing.B) {
	r := New(DefaultLook(), boardOf(b, opening), 1)
	for b.Loop() {
		r.Step()
	}
}

func BenchmarkMovingFrame(b *testing.B) {
	r := New(DefaultLook(), boardOf(b, opening), 1)
	for moves := 0; b.Loop(); r.Step() {
		if !isBusy(r) {
			queue(b, r, []string{"d1d5", "d5d1"}[moves%2])
			moves++
		}
	}
}

// BenchmarkPly is a move and a third of a second's rest, at the size that accuracy is measured at.
func BenchmarkPly(b *testing.B) {
	var rigs []*Rig
	for seed := range uint64(4) {
		look := RandomLook(seed)
		look.Width, look.Height = 480, 400
		rigs = append(rigs, New(look, boardOf(b, opening), seed))
	}
	moves := []string{"e2e4", "d7d5", "e4d5", "g8f6", "f1b5"}
	for i := 0; b.Loop(); i++ {
		r, ply := rigs[i/len(moves)%len(rigs)], i%len(moves)
		if ply == 0 {
			r.Arrange(boardOf(b, opening))
		}
		for queue(b, r, moves[ply]); isBusy(r); {
			r.Step()
		}
		for range framesPerSecond / 3 {
			r.Step()
		}
	}
}
