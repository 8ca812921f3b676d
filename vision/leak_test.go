//go:build matprofile

package vision

import (
	"testing"

	"gocv.io/x/gocv"
)

func TestNoMatIsLeaked(t *testing.T) {
	before := gocv.MatProfile.Count()
	t.Run("looking", func(t *testing.T) {
		s := newStudio(t)
		s.glance(1)
		s.look(1)
	})
	if after := gocv.MatProfile.Count(); after != before {
		t.Errorf("%d matrices were left open", after-before)
	}
}
