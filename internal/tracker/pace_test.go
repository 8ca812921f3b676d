package tracker

import (
	"testing"
	"time"
)

func TestPaceIsOfTheLastWindowAndEndsWithTheFrames(t *testing.T) {
	var s stopwatch
	start := time.Unix(100, 0)
	at := func(ms int) time.Time { return start.Add(time.Duration(ms) * time.Millisecond) }
	s.add(at(0), at(10))
	s.add(at(1970), at(2000))
	if got, want := s.pace(at(2500)), (Pace{FPS: 1, Mean: 20 * time.Millisecond, Longest: 30 * time.Millisecond}); got != want {
		t.Errorf("%+v, want %+v", got, want)
	}
	if got := s.pace(at(9000)); got != (Pace{}) {
		t.Errorf("long after the last frame: %+v", got)
	}
}
