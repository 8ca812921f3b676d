package tracker

import (
	"context"
	"errors"
	"math"
	"testing"
	"time"

	"koi/game"
	"koi/internal/sim"
	"koi/internal/testkit/gametest"
	"koi/robot"
	"koi/stream"
)

func robotBench(t testing.TB, fen string) *bench {
	look := sim.RobotLook()
	look.Width, look.Height = 440, 400
	return newBench(t, look, fen)
}

func at(name string) robot.Place { return robot.Place(square(name)) }

func (b *bench) next() stream.Frame {
	b.rig.Skip(2)
	f := b.rig.Step()
	f.Time = b.now
	b.show(f, frameTime)
	return f
}

func (b *bench) truth() Belief {
	truth := Belief{Graveyard: true}
	for p, piece := range b.rig.Panel() {
		truth.Places[p] = HoldingOf(piece.Color())
	}
	return truth
}

func (b *bench) survey(believed Belief) (s Survey, err error) {
	for range 6 {
		if s, err = b.tracker.Survey(b.next(), believed); err == nil {
			break
		}
	}
	return s, err
}

// wantTruth surveys under a belief, and must find every piece where it really is.
func (b *bench) wantTruth(believed Belief) {
	b.t.Helper()
	s, err := b.survey(believed)
	if err != nil {
		b.t.Fatal(err)
	}
	for p, holds := range b.truth().Places {
		base, stands := b.rig.Base(robot.Place(p))
		if off := math.Hypot(base.File-s[p].Base.File, base.Rank-s[p].Base.Rank); s[p].Holds != holds || s[p].Located != stands || stands && off > Centred {
			b.t.Errorf("%s is %s at %v, and was read as %+v", robot.Place(p), holds, base, s[p])
		}
	}
}

// glide carries a piece by the magnet, with a frame on the way.
func (b *bench) glide(from robot.Place, to robot.Spot) {
	b.rig.Magnet(from.Spot(), true)
	b.rig.Magnet(robot.Spot{File: (from.Spot().File + to.File) / 2, Rank: (from.Spot().Rank + to.Rank) / 2}, true)
	b.next()
	b.rig.Magnet(to, false)
}

const fewPieces = "r3k2r/1pp2p2/2n5/8/3P4/5N2/1PP2P2/R3K2R b KQkq - 0 1"

func TestASurveyShowsWhatIsThereWhateverIsBelieved(t *testing.T) {
	b := robotBench(t, fewPieces)
	b.tracker.Expect(Expectation{})
	b.rig.ArrangePanel(b.Game.Position().Board(), [robot.Slots]game.Piece{0: 'Q', 9: 'p', 20: 'P', 30: 'b'})
	b.wantTruth(Belief{Graveyard: true})

	believed := b.truth()
	believed.Places[at("c6")], believed.Places[at("e5")], believed.Places[robot.Slot(5)] = Empty, Black, White
	b.glide(at("c6"), robot.Spot{File: 3.47, Rank: 4.9}) // dropped on a gridline
	b.glide(robot.Slot(9), robot.Slot(10).Spot())
	if err := b.rig.Push(at("f3"), [2]float64{0.25, -0.2}); err != nil {
		t.Fatal(err)
	}
	b.wantTruth(believed)

	b.rig.Shift([2]float64{0.2, -0.1}, 0)
	b.wait(surveyWait)
	b.wantTruth(b.truth())
	if s, err := b.survey(Belief{}); err != nil || s[robot.Slot(0)].Holds != Unknown || s[at("a1")].Holds != White {
		t.Errorf("with no graveyard, got %+v and %+v, %v", s[robot.Slot(0)], s[at("a1")], err)
	}
}

func TestAnArmThatAlreadyRestsHoldsTheRobotUp(t *testing.T) {
	b := robotBench(t, fewPieces)
	b.tracker.Expect(Expectation{})
	if err := b.rig.RestArm(square("h5")); err != nil {
		t.Fatal(err)
	}
	b.rig.Skip(30)
	if _, err := b.survey(b.truth()); !errors.Is(err, ErrHand) {
		t.Errorf("the survey gave %v", err)
	}
	if err := NewGuard(nil).Step(b.tracker, b.next()); !errors.Is(err, ErrHand) {
		t.Errorf("the guard gave %v", err)
	}
	b.rig.LiftArm()
	b.rig.Skip(30)
	b.wantTruth(b.truth())
}

func TestTheGuardTellsAHandFromAGlidingPiece(t *testing.T) {
	b := robotBench(t, fewPieces)
	b.tracker.Expect(Expectation{})
	guard := NewGuard([]robot.Spot{at("a8").Spot(), at("a2").Spot()})
	if err := b.rig.Shade(square("c4"), 0.3); err != nil {
		t.Fatal(err)
	}
	for rank := 7.0; rank > 1; rank -= 0.7 {
		b.rig.Magnet(robot.Spot{Rank: rank}, true)
		if err := guard.Step(b.tracker, b.next()); err != nil {
			t.Fatalf("at rank %.1f: %v", rank, err)
		}
	}
	if err := b.rig.Hover(square("a3"), game.White, time.Second); err != nil {
		t.Fatal(err)
	}
	for !b.rig.Reaching() {
		b.rig.Skip(1)
	}
	if err := guard.Step(b.tracker, b.next()); !errors.Is(err, ErrHand) {
		t.Errorf("a hand on the piece's own path gave %v", err)
	}
	blind := b.next()
	clear(blind.Image.Y)
	if err := guard.Step(b.tracker, blind); !errors.Is(err, ErrNoBoard) {
		t.Errorf("a covered lens gave %v", err)
	}
}

func TestARobotsMovesAreReadOnceTheyAreComplete(t *testing.T) {
	b := robotBench(t, fewPieces)
	start, played := b.Game, ""
	reply := func(san string, carries ...[2]robot.Place) {
		t.Helper()
		b.tracker.Expect(Expectation{})
		for _, c := range carries {
			b.glide(c[0], c[1].Spot())
		}
		last, _ := gametest.Play(t, b.Game, san).Last()
		b.tracker.Expect(Expectation{Kind: ThisMove, Game: b.Game, Move: last.Move})
		b.wait(3 * frameTime)
		played += " " + san
		b.want(played[1:], 0)
	}
	reply("Nxd4", [2]robot.Place{at("d4"), robot.Slot(23)}, [2]robot.Place{at("c6"), at("d4")})
	b.watch(frameTime, b.rig.MoveBurying(square("f3"), square("d4"), 0, robot.Slot(7)))
	played += " Nxd4"
	reply("Rxh1+", [2]robot.Place{at("h1"), robot.Slot(8)}, [2]robot.Place{at("h8"), at("h1")})
	reply("Ke2", [2]robot.Place{at("e1"), at("e2")})
	reply("O-O-O", [2]robot.Place{at("e8"), at("c8")}, [2]robot.Place{at("a8"), at("d8")})

	b.tracker.Expect(Expectation{})
	for _, c := range [][2]robot.Place{
		{at("d8"), at("a8")}, {at("c8"), at("e8")}, {at("e2"), at("e1")}, {at("h1"), at("h8")}, {robot.Slot(8), at("h1")},
		{at("d4"), at("f3")}, {robot.Slot(23), at("d4")}, {robot.Slot(7), at("c6")},
	} {
		b.glide(c[0], c[1].Spot())
	}
	b.wait(3 * frameTime)
	b.tracker.Expect(Expectation{Kind: ReachLayout, Game: start})
	f := b.rig.Step()
	f.Time = b.now
	if r, err := b.tracker.Step(f); err != nil || r == nil || r.Verdict != Matches || r.Corners != *r.Aimed {
		t.Errorf("the pieces were put back, and that was read as %+v, %v", r, err)
	}
}

type deaf struct{}

func (deaf) Report(context.Context, Reading)       {}
func (deaf) Behold(context.Context, bool)          {}
func (deaf) Notice(context.Context, []Problem)     {}
func (deaf) Keep(context.Context, int64, []Lesson) {}

func TestALiveSurveyAndGuardSayWhyTheyEnd(t *testing.T) {
	b := robotBench(t, fewPieces)
	var l Live
	l.Expect(Expectation{})
	ctx, stop := context.WithCancel(t.Context())
	ran := make(chan error)
	go func() {
		ran <- l.Run(ctx, b.tracker, func(ctx context.Context) (stream.Frame, error) {
			if ctx.Err() != nil {
				return stream.Frame{}, ctx.Err()
			}
			b.rig.Skip(5)
			return b.rig.Step(), nil
		}, deaf{})
	}()
	if s, err := l.Survey(ctx, b.truth()); err != nil || s[at("d4")].Holds != White {
		t.Errorf("got %+v, %v", s[at("d4")], err)
	}
	brief, cancel := context.WithTimeout(ctx, frameTime)
	defer cancel()
	if err := l.Guard(brief, nil); !errors.Is(err, context.DeadlineExceeded) {
		t.Errorf("with no hand, the guard gave %v", err)
	}
	if err := errors.Join(b.rig.RestArm(square("d4")), l.Guard(ctx, nil)); !errors.Is(err, ErrHand) {
		t.Errorf("with a hand, the guard gave %v", err)
	}
	if _, err := l.Survey(ctx, b.truth()); !errors.Is(err, ErrHand) {
		t.Errorf("with a hand, the survey gave %v", err)
	}
	l.Aim(nil)
	if _, err := l.Survey(ctx, b.truth()); !errors.Is(err, ErrNoBoard) {
		t.Errorf("with no corners, the survey gave %v", err)
	}
	stop()
	<-ran
	if err := l.attend(t.Context(), time.Millisecond, nil); !errors.Is(err, ErrNoPicture) || len(l.questions) > 0 {
		t.Errorf("with no camera, got %v and left %d questions", err, len(l.questions))
	}
}

func BenchmarkRobot(b *testing.B) {
	bench := newBench(b, sim.RobotLook(), "")
	frame, guard, believed := bench.rig.Step(), NewGuard(nil), bench.truth()
	frame.Settled = true
	b.Run("guard", func(b *testing.B) {
		for b.Loop() {
			if err := guard.Step(bench.tracker, frame); err != nil {
				b.Fatal(err)
			}
		}
	})
	b.Run("survey", func(b *testing.B) {
		for b.Loop() {
			if _, err := bench.tracker.Survey(frame, believed); err != nil {
				b.Fatal(err)
			}
		}
	})
}
