package main

import (
	"math"
	"slices"
	"time"
)

// series is a set of measurements in one unit.
type series []float64

// percentile is by nearest rank, so it is always a value that was measured. It is NaN for none.
func (s series) percentile(p float64) float64 {
	if len(s) == 0 {
		return math.NaN()
	}
	rank := int(math.Ceil(p * float64(len(s)) / 100))
	return slices.Sorted(slices.Values(s))[max(rank, 1)-1]
}

func (s series) median() float64 { return s.percentile(50) }

// drift compares the medians of the second fifth of a run and of its last. The first fifth is for warming up.
func (s series) drift() (early, late float64) {
	fifth := len(s) / 5
	return s[fifth : 2*fifth].median(), s[len(s)-fifth:].median()
}

func milliseconds(d time.Duration) float64 { return float64(d) / float64(time.Millisecond) }
