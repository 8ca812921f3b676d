package main

import (
	"math"
	"testing"
)

func TestPercentilesAreByNearestRank(t *testing.T) {
	var s series
	for i := range 20 {
		s = append(s, float64(20-i))
	}
	for p, want := range map[float64]float64{0: 1, 50: 10, 51: 11, 95: 19, 100: 20} {
		if got := s.percentile(p); got != want {
			t.Errorf("p%g is %g, want %g", p, got, want)
		}
	}
	if s[0] != 20 {
		t.Error("the series was reordered")
	}
	if !math.IsNaN(series{}.median()) {
		t.Error("nothing has a median")
	}
}

func TestDriftIgnoresWarmingUpAndSpikes(t *testing.T) {
	if early, late := (series{1, 2, 3, 5, 5, 5, 5, 9, 5, 5, 5, 5, 5, 90, 5}).drift(); early != 5 || late != 5 {
		t.Errorf("a flat run goes from %g to %g", early, late)
	}
	if early, late := (series{1, 2, 3, 4, 5}).drift(); early != 2 || late != 5 {
		t.Errorf("a rising run goes from %g to %g", early, late)
	}
}
