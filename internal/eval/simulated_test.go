package eval

import (
	"fmt"
	"testing"

	"koi/internal/tracker"
)

func TestClumsyPlayOnRandomRigs(t *testing.T) {
	for seed := range uint64(2) {
		t.Run(fmt.Sprint(seed), func(t *testing.T) {
			t.Parallel()
			tally, err := Simulate(seed+1, 12, tracker.Options{})
			if err != nil || tally.Right != 12 {
				t.Errorf("%+v, %v", tally, err)
			}
		})
	}
}
