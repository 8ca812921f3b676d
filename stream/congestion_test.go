package stream

import (
	"math/rand/v2"
	"testing"
	"time"
)

const ms = time.Millisecond

func TestRandomLossAndDistanceAreNotCongestion(t *testing.T) {
	random := rand.New(rand.NewPCG(3, 4))
	for _, packets := range []int{2, 10, 50, 300} {
		c := newCongestion(liveTempo)
		for beat := range 3600 {
			e := evidence{sent: packets, roundTrip: 400*ms + time.Duration(random.IntN(100))*ms}
			for range packets {
				if random.Float64() < 0.05 {
					e.lost++
				}
			}
			if c.judge(e); c.low || c.percent < fullPercent {
				t.Fatalf("with %d packets a beat, beat %d gave %d%%", packets, beat, c.percent)
			}
		}
	}
}

// beatsUntil repeats evidence until the viewer is on the low rendition, or off it.
func beatsUntil(c *congestion, low bool, e evidence) int {
	beats := 0
	for ; c.low != low && beats < 1000; beats++ {
		c.judge(e)
	}
	return beats
}

var (
	clearBeat = evidence{sent: 300, roundTrip: 10 * ms}
	lossyBeat = evidence{sent: 300, lost: 150, roundTrip: 10 * ms}
)

func TestSteppingDown(t *testing.T) {
	for name, tc := range map[string]struct {
		evidence
		beats int
	}{
		"heavy loss":      {lossyBeat, 2},
		"a queue":         {evidence{sent: 300, roundTrip: 200 * ms}, 3},
		"no picture":      {evidence{sent: 300, pictureLost: true}, 5},
		"nothing is said": {evidence{sent: 300}, 1000},
	} {
		c := newCongestion(liveTempo)
		c.judge(clearBeat)
		if got := beatsUntil(&c, true, tc.evidence); got != tc.beats {
			t.Errorf("%s: stepped down after %d beats, want %d", name, got, tc.beats)
		}
	}
}

func TestAHiccupOnlyDentsTheBitrate(t *testing.T) {
	c := newCongestion(liveTempo)
	for _, trip := range []time.Duration{10, 600, 400, 200, 10} {
		c.judge(evidence{sent: 300, roundTrip: trip * ms})
	}
	if c.low || c.percent != 75 {
		t.Errorf("low is %v at %d%%", c.low, c.percent)
	}
}

func TestFailedStepsUpAreTriedEverMoreRarely(t *testing.T) {
	c := newCongestion(liveTempo)
	for _, want := range []int{8, 16, 32, 64, 128, 128} {
		beatsUntil(&c, true, lossyBeat)
		if got := beatsUntil(&c, false, clearBeat); got != want {
			t.Errorf("stepped up after %d beats, want %d", got, want)
		}
	}
	for range trialBeats {
		c.judge(clearBeat)
	}
	beatsUntil(&c, true, lossyBeat)
	if got := beatsUntil(&c, false, clearBeat); got != firstHold {
		t.Errorf("after a step that held, the next took %d beats", got)
	}
}
