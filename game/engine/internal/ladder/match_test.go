package main

import (
	"io"
	"math"
	"strings"
	"testing"
)

func TestTheCheapLevelsAreInOrder(t *testing.T) {
	weaker := player(anyMove)
	for n := 1; n <= 4; n++ {
		r, err := match(t.Context(), level(n), weaker, 8, 1)
		if low, _ := r.interval(); err != nil || low <= 0.5 {
			t.Errorf("level %d against the one below: %+v, %v", n, r, err)
		}
		weaker = level(n)
	}
}

func TestInterval(t *testing.T) {
	for r, want := range map[result][2]float64{{40, 20, 40}: {0.404, 0.596}, {10, 0, 0}: {0.722, 1}, {0, 0, 10}: {0, 0.278}} {
		if low, high := r.interval(); math.Abs(low-want[0]) > 0.001 || math.Abs(high-want[1]) > 0.001 {
			t.Errorf("%+v: %.3f to %.3f", r, low, high)
		}
	}
}

func TestABadMatchIsRefused(t *testing.T) {
	for _, spec := range []string{"", "2:1", "9:1:2", "2:1:3", "2:1:0", "2:1:2:2"} {
		if err := run(t.Context(), io.Discard, []string{spec}); err == nil || !strings.Contains(err.Error(), "as in 4:3:100") {
			t.Errorf("%q: %v", spec, err)
		}
	}
}
