package tracker

import (
	"os"
	"runtime"
	"runtime/debug"
	"strconv"
	"strings"
	"testing"
	"time"

	"koi/game"
	"koi/internal/sim"
	"koi/internal/testkit/gametest"
	"koi/stream"
	"koi/vision"
)

const framePeriod = time.Second / 30

func reportFrames(b *testing.B) {
	b.ReportMetric(float64(b.Elapsed())/float64(b.N)/float64(framePeriod), "frames/op")
}

// veteran is a bench at the Pi camera's size, whose head is as large as a game makes it.
func veteran(b *testing.B) *bench {
	look := sim.DefaultLook()
	look.Width, look.Height = 1280, 960
	bench, moves := newBench(b, look, ""), ""
	for _, san := range strings.Fields("e4 e5 Nf3 Nc6 Bb5 a6 Ba4 Nf6 O-O Be7 Re1 b5 Bb3 d6 c3 O-O h3 Nb8 d4 Nbd7 c4 c6 cxb5 axb5 Nc3 Bb7 Bg5 b4 Nb1 h6") {
		moves += " " + san
		bench.playOut(moves)
	}
	bench.want(moves[1:], 0)
	return bench
}

func BenchmarkStep(b *testing.B) {
	bench := veteran(b)
	frame := kept(bench.rig.Step(), stream.Frame{})
	// An idle frame's share of the two looks a second is counted in.
	b.Run("idle", func(b *testing.B) {
		noisy := [...]stream.Frame{frame, kept(bench.rig.Step(), stream.Frame{}), kept(bench.rig.Step(), stream.Frame{})}
		for i := 0; b.Loop(); i++ {
			f := noisy[i%len(noisy)]
			f.Time, bench.now = bench.now, bench.now+framePeriod
			_, _ = bench.tracker.Step(f)
		}
		reportFrames(b)
	})
	bench.rig.Arrange(gametest.Play(b, bench.Game, "Bh4").Position().Board())
	b.Run("reading", func(b *testing.B) {
		frame, c := bench.rig.Step(), *bench.tracker.grid.corners
		frame.Settled = true
		for b.Loop() {
			b.StopTimer()
			_, _ = bench.tracker.eye.Look(frame.Image, vision.Corners{c[1], c[2], c[3], c[0]}) // so that all 64 squares must be classified anew
			bench.tracker.Expect(bench.tracker.expected)
			b.StartTimer()
			if r, _ := bench.tracker.Step(frame); r == nil || r.Verdict != Moved {
				b.Fatalf("read %+v", r)
			}
		}
		reportFrames(b)
	})
	b.Run("learning", func(b *testing.B) {
		for b.Loop() {
			bench.tracker.memory.refit(bench.tracker.memory.lessons)
		}
		reportFrames(b)
	})
}

func residentMB(b *testing.B) float64 {
	runtime.GC()
	debug.FreeOSMemory()
	text, err := os.ReadFile("/proc/self/statm")
	if err != nil {
		b.Fatal(err)
	}
	pages, _ := strconv.ParseFloat(strings.Fields(string(text))[1], 64)
	return pages * float64(os.Getpagesize()) / 1e6
}

// BenchmarkHour steps an hour of frames at 30 a second, with a move every three seconds and the album kept as when live.
func BenchmarkHour(b *testing.B) {
	const hour, warm = 108_000, 18_000
	look := sim.DefaultLook()
	look.Width, look.Height = 640, 480
	bench := newBench(b, look, "")
	bench.tracker.album = &album{}
	var film []stream.Frame
	for _, uci := range []string{"g1f3", "g8f6", "f3g1", "f6g8"} {
		if err := bench.rig.Move(square(uci[:2]), square(uci[2:]), 0); err != nil {
			b.Fatal(err)
		}
		for range 90 {
			film = append(film, kept(bench.rig.Step(), stream.Frame{}))
		}
	}
	for b.Loop() {
		var early float64
		for i := range hour {
			f := film[i%len(film)]
			f.Time, bench.now = bench.now, bench.now+framePeriod
			if err := bench.Step(f); err != nil {
				b.Fatal(err)
			}
			if i == warm {
				early = residentMB(b)
			}
		}
		late := residentMB(b)
		b.ReportMetric(late-early, "MB-grown")
		b.ReportMetric(late/early, "hour/10min")
		b.ReportMetric(float64(len(bench.Game.Segments()[0].Plies)), "plies")
		runtime.KeepAlive(film)
	}
	if bench.Game.Position().Board() != game.Start().Board() || len(bench.Flags) > 0 {
		b.Errorf("the game was lost, with %d flags", len(bench.Flags))
	}
}
