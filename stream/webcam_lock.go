package stream

import (
	"image"
	"math"
	"sync"

	v4l2 "github.com/blackjack/webcam"
)

// controls are a V4L2 device's settings.
type controls interface {
	GetControl(v4l2.ControlID) (int32, error)
	SetControl(v4l2.ControlID, int32) error
	Close() error
}

// automatic is a setting that a camera can choose for itself. The numbers are V4L2's.
type automatic struct {
	mode, value v4l2.ControlID
	on          []int32 // the modes to try, in order
	off         int32
}

var (
	// Most webcams call automatic exposure "aperture priority" (3) and refuse "auto" (0).
	autoExposure     = automatic{mode: 0x009a0901, value: 0x009a0902, on: []int32{3, 0}, off: 1}
	autoWhiteBalance = automatic{mode: 0x0098090c, value: 0x0098091a, on: []int32{1}}
	autoFocus        = automatic{mode: 0x009a090c, value: 0x009a090a, on: []int32{1}}
	automatics       = []automatic{autoExposure, autoWhiteBalance, autoFocus}
)

const (
	// settleFrames of steady brightness, three seconds, also outlasts a hunt for focus.
	settleFrames = 3 * cameraRate
	// settleDrift, in luma levels, is above sensor noise and below an exposure step.
	settleDrift = 3
	// darkestLockable is a room with the light off, or a lens cap: wait for better.
	darkestLockable = 40
	// verifyFrames gives a new setting time to reach the picture.
	verifyFrames = cameraRate / 3
	// verifyDrift, as a share of the brightness, marks a camera that misreported its exposure.
	verifyDrift = 0.2
)

// settingsLock lets a camera settle and then freezes it, so that a hand over
// the board does not change the colour of every square. Each control is tried
// and its refusal ignored, since few cameras have them all.
type settingsLock struct {
	mu        sync.Mutex
	controls  controls // nil once closed
	reference float64  // the brightness of the current steady run
	steady    int
	locked    int // frames since locking, that one included
}

func newSettingsLock(c controls) *settingsLock {
	l := &settingsLock{controls: c}
	l.release(automatics...) // Settings outlast the program that made them.
	return l
}

// observe takes each frame's brightness.
func (l *settingsLock) observe(level float64) {
	l.mu.Lock()
	defer l.mu.Unlock()
	drift := math.Abs(level - l.reference)
	switch {
	case l.controls == nil || l.locked > verifyFrames:
	case l.locked > 0:
		if l.locked == verifyFrames && drift > verifyDrift*l.reference {
			l.release(autoExposure)
		}
		l.locked++
	case drift > settleDrift || level < darkestLockable:
		l.reference, l.steady = level, 0
	case l.steady < settleFrames:
		l.steady++
	default:
		l.hold()
		l.locked = 1
	}
}

// hold writes each value back, or the camera would return to its last manual one.
func (l *settingsLock) hold() {
	for _, a := range automatics {
		if value, err := l.controls.GetControl(a.value); err == nil && l.controls.SetControl(a.mode, a.off) == nil {
			if l.controls.SetControl(a.value, value) != nil {
				l.release(a)
			}
		}
	}
}

func (l *settingsLock) release(settings ...automatic) {
	for _, a := range settings {
		for _, mode := range a.on {
			if l.controls.SetControl(a.mode, mode) == nil {
				break
			}
		}
	}
}

// close leaves the camera automatic for the next program.
func (l *settingsLock) close() {
	l.mu.Lock()
	defer l.mu.Unlock()
	l.release(automatics...)
	_ = l.controls.Close()
	l.controls = nil
}

// brightnessStep samples a few thousand pixels; being prime, it does not follow a column.
const brightnessStep = 251

func brightness(picture *image.YCbCr) float64 {
	sum, count := 0, 0
	for i := 0; i < len(picture.Y); i += brightnessStep {
		sum += int(picture.Y[i])
		count++
	}
	return float64(sum) / float64(count)
}
