package tracker

import (
	"sync"
	"time"
)

// timingWindow holds a few frames of the slowest camera.
const timingWindow = 2 * time.Second

// Timing is how many frames were lately read, and how long each took.
type Timing struct {
	FPS           float64
	Mean, Longest time.Duration
}

// stopwatch sums steps over one window at a time.
type stopwatch struct {
	mu             sync.Mutex
	began          time.Time
	steps          int
	total, longest time.Duration
	last           Timing
}

func (s *stopwatch) add(start, end time.Time) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.began.IsZero() {
		s.began = start
	}
	took := end.Sub(start)
	s.steps, s.total, s.longest = s.steps+1, s.total+took, max(s.longest, took)
	if span := end.Sub(s.began); span >= timingWindow {
		s.last = Timing{FPS: float64(s.steps) / span.Seconds(), Mean: s.total / time.Duration(s.steps), Longest: s.longest}
		s.began, s.steps, s.total, s.longest = end, 0, 0, 0
	}
}

// timing is that of the last whole window, or zero once frames have stopped.
func (s *stopwatch) timing(now time.Time) Timing {
	s.mu.Lock()
	defer s.mu.Unlock()
	if now.Sub(s.began) > 2*timingWindow {
		return Timing{}
	}
	return s.last
}

// Timing says how the tracker is keeping up.
func (l *Live) Timing() Timing { return l.stopwatch.timing(time.Now()) }
