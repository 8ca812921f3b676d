package tracker

import (
	"testing"
	"time"
)

func TestTimingIsOfTheLastWindowAndEndsWithTheFrames(t *testing.T) {
	var s stopwatch
	start := time.Unix(100, 0)
	at := func(ms int) time.Time { return start.Add(time.Duration(ms) * time.Millisecond) }
	s.add(at(0), at(10))
	s.add(at(1970), at(2000))
	if got, want := s.timing(at(2500)), (Timing{FPS: 1, Mean: 20 * time.Millisecond, Longest: 30 * time.Millisecond}); got != want {
		t.Errorf("%+v, want %+v", got, want)
	}
	if got := s.timing(at(9000)); got != (Timing{}) {
		t.Errorf("long after the last frame: %+v", got)
	}
}
