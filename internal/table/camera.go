package table

import (
	"context"
	"errors"
	"fmt"
	"image"
	"math"

	"koi/internal/store"
	"koi/stream"
	"koi/vision"
)

// CameraChanged tells the table the camera's state.
func (t *Table) CameraChanged(ctx context.Context, status stream.Status) error {
	return t.do(ctx, func() error {
		t.camera = status
		t.aim()
		return nil
	})
}

// Calibrate sets and stores the board's corners in the camera's picture.
func (t *Table) Calibrate(ctx context.Context, corners vision.Corners) error {
	return t.do(ctx, func() error {
		size := image.Pt(t.camera.Width, t.camera.Height)
		if size.X == 0 {
			return errors.New("the camera has given no picture to set corners on")
		}
		if err := corners.Check(size); err != nil {
			return err
		}
		calibration := store.Calibration{Corners: corners, Size: size}
		if err := t.Store.SaveCalibration(calibration); err != nil {
			return fmt.Errorf("the corners could not be saved: %w", err)
		}
		t.calibration = &calibration
		t.aim()
		return nil
	})
}

// aim points the tracker at the board. Under new corners, the board must be confirmed again.
func (t *Table) aim() {
	if t.camera.Width == 0 {
		return
	}
	corners := fitted(t.calibration, image.Pt(t.camera.Width, t.camera.Height))
	if corners == t.corners || corners != nil && t.corners != nil && *corners == *t.corners {
		return
	}
	t.aimed, t.corners, t.matched, t.seen = corners, corners, false, nil
	t.Tracker.Aim(corners)
}

// follow keeps the grid that the tracker found under a nudged board.
func (t *Table) follow(corners vision.Corners) {
	if t.corners == nil || *t.corners == corners {
		return
	}
	t.corners, t.calibration = &corners, &store.Calibration{Corners: corners, Size: image.Pt(t.camera.Width, t.camera.Height)}
	_ = t.Store.SaveCalibration(*t.calibration) // at worst the corners are set again after a restart; the game's own write reports a bad disk
}

// sameShape allows for sides that were rounded to even numbers.
const sameShape = 0.01

// fitted scales a calibration to a picture. One of another shape shows another
// field of view, so the corners are not used, though they stay stored.
func fitted(c *store.Calibration, size image.Point) *vision.Corners {
	if c == nil || math.Abs(float64(c.Size.X*size.Y)/float64(c.Size.Y*size.X)-1) > sameShape {
		return nil
	}
	corners := vision.Corners(c.Corners).Scaled(c.Size, size)
	if corners.Check(size) != nil {
		return nil
	}
	return &corners
}
