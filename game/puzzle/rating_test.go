package puzzle

import (
	"math"
	"testing"
)

// The example in Glickman's "Example of the Glicko-2 system", which rounds as it goes.
func TestGlickmansExample(t *testing.T) {
	got := Rating{1500, 200, 0.06}.period(0.5, result{1400, 30, 1}, result{1550, 100, 0}, result{1700, 300, 0})
	if math.Abs(got.Value-1464.06) > 0.01 || math.Abs(got.Deviation-151.52) > 0.01 || math.Abs(got.Volatility-0.05999) > 0.00001 {
		t.Errorf("got %+v, want 1464.06, 151.52 and 0.05999", got)
	}
}

func TestAfter(t *testing.T) {
	r := NewRating()
	won, half, lost := r.After(1500, 1), r.After(1500, 0.5), r.After(1500, 0)
	if won.Value <= 1500 || half.Value != 1500 || math.Abs(won.Value+lost.Value-3000) > 1e-6 || half.Deviation >= r.Deviation {
		t.Errorf("against an equal: %+v, %+v and %+v", won, half, lost)
	}
	if r.After(0, 1) != r {
		t.Error("an unrated puzzle changed the rating")
	}
	if (Rating{}).After(1500, 1) != won {
		t.Error("the zero Rating is not a new one")
	}
	if got := (Rating{1500, 45, 0.001}).After(1500, 1).Deviation; got != 45 {
		t.Errorf("the deviation fell to %v", got)
	}
	for _, value := range []float64{-1e6, 0, 1e6} {
		for _, score := range []float64{0, 0.5, 1} {
			if got := (Rating{value, 500, 0.09}).After(4000, score); math.IsNaN(got.Value+got.Volatility) || got.Deviation > 500 {
				t.Errorf("%v scoring %v became %+v", value, score, got)
			}
		}
	}
}

func TestRatingSettles(t *testing.T) {
	r := NewRating()
	if !r.Provisional() {
		t.Error("a new rating is not provisional")
	}
	for i := range 100 {
		r = r.After(1900, float64(i%2))
	}
	if r.Provisional() || math.Abs(r.Value-1900) > 30 {
		t.Errorf("solving half of the puzzles at 1900 gave %+v", r)
	}
}
