package sim

import (
	"errors"
	"math"
	"slices"
	"testing"
	"time"

	"koi/game"
)

func must(t testing.TB, errs ...error) {
	t.Helper()
	if err := errors.Join(errs...); err != nil {
		t.Fatal(err)
	}
}

func tiny(look Look) Look {
	look.Width, look.Height = 160, 120
	return look
}

func TestCarryTakesOnePieceItsOwnWay(t *testing.T) {
	sq := func(name string) game.Square { return squareOf(t, name) }
	r := New(tiny(DefaultLook()), game.Board{}, 1)
	for _, c := range []struct {
		name, before, from, to string
		way                    Way
		after                  string
		lifted                 bool
	}{
		{"no castling", "8/8/8/8/8/8/8/4K2R", "e1", "g1", Way{}, "8/8/8/8/8/8/8/6KR", true},
		{"no en passant", "8/8/8/3pP3/8/8/8/8", "e5", "d6", Way{}, "8/8/3P4/3p4/8/8/8/8", true},
		{"no promotion", "8/P7/8/8/8/8/8/8", "a7", "a8", Way{Slide: true}, "P7/8/8/8/8/8/8/8", false},
		{"put back", opening, "g1", "g1", Way{}, opening, true},
		{"nudged", opening, "e2", "e2", Way{Slide: true, Off: [2]float64{-0.2, 0.45}}, opening, false},
		{"slid with stops", "8/8/8/8/8/8/8/R7", "a1", "a8", Way{Slide: true, Via: []game.Square{sq("a3"), sq("a5")}, Dwell: time.Second}, "R7/8/8/8/8/8/8/8", false},
		{"slid at a piece", "8/8/8/8/8/8/P7/R7", "a1", "a3", Way{Slide: true}, "8/8/8/8/8/R7/P7/8", true},
		{"held over a piece", opening, "e2", "e2", Way{Via: []game.Square{sq("e7")}, Dwell: time.Second}, opening, true},
	} {
		t.Run(c.name, func(t *testing.T) {
			r.Arrange(boardOf(t, c.before))
			p := r.layout.places[sq(c.from)]
			must(t, r.Carry(sq(c.from), sq(c.to), c.way))
			lifted, held := false, map[game.Square][]vec{}
			for ; isBusy(r); r.Skip(1) {
				lifted = lifted || p.at.z != 0
				for _, s := range c.way.Via {
					if off := p.at.sub(centreOf(s)); hypot(off.x, off.y) < 3 && r.player.carried() == p {
						held[s] = append(held[s], p.at)
					}
				}
			}
			if board, _, _ := r.State(); board.String() != c.after || lifted != c.lifted {
				t.Errorf("State is %s; lifted: %t", board, lifted)
			}
			for _, s := range c.way.Via {
				if places := len(slices.Compact(held[s])); places < framesPerSecond-2 {
					t.Errorf("it trembled over %s for %d frames", s, places)
				}
			}
			want, slackMM := centreOf(sq(c.to)), r.layout.offCentreMM
			if c.way.Off != [2]float64{} {
				want, slackMM = want.add(vec{-10, 22.5, 0}), 0.01
			}
			if ball(p.at, want, slackMM) > 0 {
				t.Errorf("it ended at %v, want %v", p.at, want)
			}
		})
	}
}

func TestOrdersCombine(t *testing.T) {
	sq := func(name string) game.Square { return squareOf(t, name) }
	r := New(tiny(DefaultLook()), boardOf(t, "r7/1P6/8/3p4/4P3/8/8/4K2R"), 1)
	way := Way{Slide: true, Via: []game.Square{sq("f1")}, Dwell: time.Second, Off: [2]float64{0.3, 0}}
	must(t, r.TakeOff(sq("d5")), r.Carry(sq("e4"), sq("d5"), Way{}), r.Hover(sq("d4"), game.Black, time.Second),
		r.MoveBy(sq("e1"), sq("g1"), 0, way), r.MoveBy(sq("b7"), sq("a8"), game.Knight, way))
	r.Skip(60 * framesPerSecond)
	board, busy, _ := r.State()
	if board.String() != "N7/8/8/3P4/8/8/8/5RK1" || busy {
		t.Fatalf("State is %s, busy %t", board, busy)
	}
	for s, wantMM := range map[game.Square]float32{sq("g1"): 15, sq("a8"): 15, sq("f1"): 0} {
		if p := r.layout.places[s]; abs(p.at.x-centreOf(s).x-wantMM) > r.layout.offCentreMM || !slices.Contains(r.player.pieces, p) {
			t.Errorf("the piece of %s stands at %v", s, p.at)
		}
	}
}

func TestHoverLastsAsLongAsAsked(t *testing.T) {
	r, over := New(tiny(DefaultLook()), boardOf(t, opening), 1), squareOf(t, "d4")
	must(t, r.Hover(over, game.White, 2*time.Second))
	var frames int64
	for ; isBusy(r); r.Skip(1) {
		if hand := r.player.hand; hand != nil && hypot(hand.at.x-centreOf(over).x, hand.at.y-centreOf(over).y) < 10 {
			frames++
		}
	}
	if took := timeOf(frames); took < 2*time.Second || took > 2400*time.Millisecond {
		t.Errorf("the hand hovered for %s", took)
	}
}

func TestHurryKeepsAHandOverTheBoard(t *testing.T) {
	for _, hurry := range []bool{true, false} {
		r := New(tiny(DefaultLook()), boardOf(t, opening), 1)
		r.Hurry(hurry)
		for _, move := range []string{"e2e4", "d7d5", "e4d5", "g1f3"} {
			queue(t, r, move)
		}
		entries, inSight, both := 0, false, false
		for ; isBusy(r); r.Skip(1) {
			shows := func(hand *pose) bool { return hand != nil && !r.lens.misses(hand.at, 0) }
			first, second := shows(r.player.hand), shows(r.player.otherHand())
			if (first || second) && !inSight {
				entries++
			}
			inSight, both = first || second, both || first && second
		}
		if both != hurry || (entries == 1) != hurry {
			t.Errorf("hurry %t: the hands came %d times; two at once: %t", hurry, entries, both)
		}
	}
}

func TestRefusedOrdersChangeNothing(t *testing.T) {
	r := New(tiny(DefaultLook()), boardOf(t, opening), 1)
	for name, err := range map[string]error{
		"carry from nothing":  r.Carry(20, 28, Way{}),
		"carry onto a piece":  r.Carry(0, 8, Way{}),
		"carry off the board": r.Carry(8, 64, Way{}),
		"via off the board":   r.Carry(8, 16, Way{Via: []game.Square{-1}}),
		"negative dwell":      r.Carry(8, 16, Way{Dwell: -1}),
		"too far off":         r.MoveBy(8, 48, 0, Way{Off: [2]float64{0, 0.6}}),
		"off by NaN":          r.MoveBy(8, 48, 0, Way{Off: [2]float64{math.NaN()}}),
		"take off nothing":    r.TakeOff(20),
		"hover off the board": r.Hover(64, game.White, 0),
		"hover backwards":     r.Hover(0, game.White, -1),
		"nobody's hand":       r.Hover(0, 0, 0),
		"rest off the board":  r.RestArm(64),
		"shade too deep":      r.Shade(0, 1.5),
	} {
		if err == nil {
			t.Errorf("%s was accepted", name)
		}
	}
	if board, busy, _ := r.State(); board.String() != opening || busy {
		t.Errorf("State is %s, busy %t", board, busy)
	}
}
