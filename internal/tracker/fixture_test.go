package tracker

import (
	"errors"
	"testing"
	"time"

	"koi/game"
	"koi/internal/sim"
	"koi/internal/testkit/gametest"
	"koi/stream"
	"koi/vision"
)

// bench is a follower in front of a simulated rig.
type bench struct {
	*Follower
	t   testing.TB
	rig *sim.Rig
	now time.Duration
}

func smallLook() sim.Look {
	look := sim.DefaultLook()
	look.Width, look.Height = 400, 340
	return look
}

func newBench(t testing.TB, look sim.Look, fen string) *bench {
	start := gametest.Position(t, fen)
	b := &bench{t: t, rig: sim.New(look, start.Board(), 1)}
	var err error
	if b.Follower, err = NewFollower(start, new(vision.Corners(b.rig.Corners())), Options{}); err != nil {
		t.Fatal(err)
	}
	t.Cleanup(b.Close)
	b.wait(time.Second / 2)
	return b
}

// frameTime is three of the rig's frames. The tracker drops as many on a busy machine.
const frameTime = time.Second / 10

func (b *bench) show(f stream.Frame, d time.Duration) {
	for end := b.now + d; b.now < end; b.now += frameTime {
		f.Time = b.now
		if err := b.Step(f); err != nil {
			b.t.Fatal(err)
		}
	}
}

func (b *bench) wait(d time.Duration) { b.show(b.rig.Step(), d) }

func square(name string) game.Square {
	s, _ := game.ParseSquare(name)
	return s
}

// watch shows the hand at the work that it was given, each of its frames for a while.
func (b *bench) watch(each time.Duration, given ...error) {
	b.t.Helper()
	if err := errors.Join(given...); err != nil {
		b.t.Fatal(err)
	}
	for busy := true; busy; _, busy, _ = b.rig.State() {
		b.rig.Skip(2)
		b.show(b.rig.Step(), each)
	}
	b.wait(time.Second / 2)
}

// film shows what goes on for a while, frame by frame.
func (b *bench) film(d time.Duration) {
	for end := b.now + d; b.now < end; {
		b.rig.Skip(2)
		b.show(b.rig.Step(), frameTime)
	}
}

// carry has the hand make a move, legal or not.
func (b *bench) carry(uci string, each time.Duration) {
	b.watch(each, b.rig.Move(square(uci[:2]), square(uci[2:]), 0))
}

// place has the hand carry one piece and nothing else.
func (b *bench) place(uci string, way sim.Way) {
	b.watch(frameTime, b.rig.Carry(square(uci[:2]), square(uci[2:]), way))
}

func (b *bench) arrange(moves string) {
	b.rig.Arrange(gametest.Play(b.t, game.New(game.Start()), moves).Position().Board())
}

func (b *bench) want(moves string, flags int) {
	b.t.Helper()
	if got := gametest.SAN(b.Game); got != moves || len(b.Flags) != flags || len(b.Retracted) > 0 {
		b.t.Fatalf("got %q, %d flags, retracted %v; want %q, %d flags", got, len(b.Flags), b.Retracted, moves, flags)
	}
}
