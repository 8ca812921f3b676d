package tracker

import (
	"math"
	"time"

	"koi/stream"
)

const (
	// wakingTime is longer than a camera takes over its exposure. Light that still changes then will go on doing so.
	wakingTime = 2 * time.Second
	// wakingShare is a change of brightness from one frame to the next that a hand coming into view does not make.
	wakingShare = 0.02
)

// waking tells when a camera is still finding its exposure. Its first pictures would give a poor grid and a poor first lesson.
type waking struct {
	started    *time.Duration
	brightness float64
}

func (w *waking) still(f stream.Frame) bool {
	if w.started == nil {
		w.started = &f.Time
	}
	if f.Settled || f.Time-*w.started > wakingTime {
		return false
	}
	const stride = 61 // shares no factor with a picture's width
	before := w.brightness
	w.brightness = 0
	for i := 0; i < len(f.Image.Y); i += stride {
		w.brightness += max(float64(f.Image.Y[i])-15, 1)
	}
	return before > 0 && math.Abs(w.brightness/before-1) > wakingShare
}
