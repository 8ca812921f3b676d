package eval

import (
	"fmt"
	"math/rand/v2"
	"testing"

	"koi/internal/testkit"
	"koi/internal/tracker"
	"koi/stream"
)

func load(t *testing.T, name string) Footage {
	t.Helper()
	f, err := loadGame(testkit.Shared(t, "footage", name, "truth.json"))
	if err != nil {
		t.Fatal(err)
	}
	return f
}

func TestDerivedCasesOfOneGame(t *testing.T) {
	t.Parallel()
	tallies, err := load(t, "cchess-1").Derive(tracker.Options{})
	if err != nil {
		t.Fatal(err)
	}
	for i, tally := range tallies {
		if tally.Plies == 0 || tally.Right != tally.Plies {
			t.Errorf("%s: %+v", Cases[i].Name, tally)
		}
	}
}

// dropping loses frames at random, as a busy machine does.
type dropping struct {
	stream.Source
	dice *rand.Rand
}

func (d dropping) Read() (stream.Frame, error) {
	for {
		if frame, err := d.Source.Read(); err != nil || frame.Index == 0 || d.dice.IntN(3) > 0 {
			return frame, err
		}
	}
}

func TestQuickPlaySurvivesDroppedFrames(t *testing.T) {
	f := load(t, "pcwawc-1")
	for seed := range uint64(2) {
		t.Run(fmt.Sprint(seed), func(t *testing.T) {
			t.Parallel()
			source, err := stream.Open(f.source)
			if err != nil {
				t.Fatal(err)
			}
			defer func() { _ = source.Close() }()
			transcript, err := tracker.Follow(dropping{source, rand.New(rand.NewPCG(seed, 0))}, f.games[0].Position(), &f.corners, tracker.Options{})
			if right, wrong := f.judge(transcript.Game); err != nil || right != 7 || wrong+len(transcript.Retracted) > 0 {
				t.Errorf("%d right, %d wrong, retracted %v: %v", right, wrong, transcript.Retracted, err)
			}
		})
	}
}
