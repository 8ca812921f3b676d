package eval

import (
	"fmt"
	"testing"
)

func TestClumsyPlayOnRandomRigs(t *testing.T) {
	for seed := range uint64(2) {
		t.Run(fmt.Sprint(seed), func(t *testing.T) {
			t.Parallel()
			tally, err := Simulate(seed+1, 12)
			if err != nil || tally.Right != 12 {
				t.Errorf("%+v, %v", tally, err)
			}
		})
	}
}
