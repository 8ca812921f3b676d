package stream

import (
	"slices"
	"sync"
	"time"
)

// headStart is the longest that a crowd waits for the exempt viewers' packets to go out.
const headStart = 2 * time.Millisecond

// audience is the viewers of one rendition.
type audience struct {
	// served hears from each exempt viewer that has sent a frame.
	served chan struct{}

	mu      sync.Mutex
	viewers []*viewer
}

// census counts the viewers, and gives the percentage of the full bitrate that
// the best placed can take. A worse one has to step down, and lowers nobody's picture.
func (a *audience) census() (exempt, crowd, percent int) {
	a.mu.Lock()
	defer a.mu.Unlock()
	percent = leastPercent
	for _, v := range a.viewers {
		if v.exempt {
			exempt++
		}
		percent = max(percent, int(v.percent.Load()))
	}
	return exempt, len(a.viewers) - exempt, percent
}

// wake rouses the exempt viewers or the others, and counts those that were not already behind.
func (a *audience) wake(exempt bool) (roused int) {
	a.mu.Lock()
	defer a.mu.Unlock()
	for _, v := range a.viewers {
		if v.exempt == exempt && signal(v.wake) {
			roused++
		}
	}
	return roused
}

// serveExempt rouses the exempt viewers, and waits up to headStart for them to finish.
func (a *audience) serveExempt(timer *time.Timer) {
	for len(a.served) > 0 {
		<-a.served
	}
	timer.Reset(headStart)
	defer timer.Stop()
	for range a.wake(true) {
		select {
		case <-a.served:
		case <-timer.C:
			return
		}
	}
}

// drop needs mu.
func (a *audience) drop(v *viewer) {
	a.viewers = slices.DeleteFunc(a.viewers, func(other *viewer) bool { return other == v })
}

// signal never blocks, and reports whether the channel had room.
func signal(c chan<- struct{}) bool {
	select {
	case c <- struct{}{}:
		return true
	default:
		return false
	}
}
