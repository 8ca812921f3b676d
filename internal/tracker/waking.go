package tracker

import (
	"math"
	"time"

	"koi/stream"
)

const (
	// wakingTime is longer than a camera takes over its exposure. Light that still changes then will go on doing so.
	wakingTime = 2 * time.Second
	// wakingRate, in shares of the brightness a second, is faster than a hand coming into view changes it.
	wakingRate = 0.5
)

// waking tells when a camera is still finding its exposure. Its first pictures would give a poor grid and a poor first lesson.
type waking struct {
	started *time.Duration
	// brightness is that of the frame at last.
	brightness float64
	last       time.Duration
}

func (w *waking) still(f stream.Frame) bool {
	if w.started == nil {
		w.started = &f.Time
	}
	if f.Settled || f.Time-*w.started > wakingTime {
		return false
	}
	const stride = 61 // shares no factor with a picture's width
	before, elapsed := w.brightness, f.Time-w.last
	w.brightness, w.last = 0, f.Time
	for i := 0; i < len(f.Image.Y); i += stride {
		w.brightness += max(float64(f.Image.Y[i])-15, 1)
	}
	return before > 0 && math.Abs(w.brightness/before-1) > wakingRate*elapsed.Seconds()
}
