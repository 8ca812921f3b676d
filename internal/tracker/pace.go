package tracker

import (
	"sync"
	"time"
)

// paceWindow holds a few frames of the slowest camera.
const paceWindow = 2 * time.Second

// Pace is how many frames were lately read, and how long each took.
type Pace struct {
	FPS           float64
	Mean, Longest time.Duration
}

// stopwatch sums steps over one window at a time.
type stopwatch struct {
	mu             sync.Mutex
	began          time.Time
	steps          int
	total, longest time.Duration
	last           Pace
}

func (s *stopwatch) add(start, end time.Time) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.began.IsZero() {
		s.began = start
	}
	took := end.Sub(start)
	s.steps, s.total, s.longest = s.steps+1, s.total+took, max(s.longest, took)
	if span := end.Sub(s.began); span >= paceWindow {
		s.last = Pace{FPS: float64(s.steps) / span.Seconds(), Mean: s.total / time.Duration(s.steps), Longest: s.longest}
		s.began, s.steps, s.total, s.longest = end, 0, 0, 0
	}
}

// pace is that of the last whole window, or zero once frames have stopped.
func (s *stopwatch) pace(now time.Time) Pace {
	s.mu.Lock()
	defer s.mu.Unlock()
	if now.Sub(s.began) > 2*paceWindow {
		return Pace{}
	}
	return s.last
}

// Pace says how the tracker is keeping up.
func (l *Live) Pace() Pace { return l.stopwatch.pace(time.Now()) }
