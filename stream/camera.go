package stream

import (
	"context"
	"errors"
	"time"
)

// camera opens a live source, and on later calls the same one again: a board
// that is unplugged must not be replaced by a laptop's view of its owner.
type camera struct {
	name     string
	webcams  webcams
	stableID string // the webcam's name under /dev/v4l, once it has been found
}

func newCamera(name string, w webcams) *camera { return &camera{name: name, webcams: w} }

var errNoCamera = errors.New("no camera found: plug in a webcam, or for a Raspberry Pi camera check its cable and install rpicam-apps")

func (c *camera) open(ctx context.Context) (Source, error) {
	if c.name == nameLibcamera || c.name == nameAuto && c.stableID == "" {
		pi, err := findPiCamera(ctx)
		switch {
		case err == nil && (pi.listed || c.name == nameLibcamera):
			c.name = nameLibcamera
			return pi.open(ctx)
		case c.name == nameLibcamera:
			return nil, about(nameLibcamera, err)
		}
	}
	cam, err := c.webcams.open(c.name, c.stableID)
	if err != nil {
		return nil, err
	}
	c.stableID = cam.stableID
	return cam, nil
}

// arrivalClock times a camera's frames by when they come.
type arrivalClock struct{ first time.Time }

func (c *arrivalClock) now() time.Duration {
	if c.first.IsZero() {
		c.first = time.Now()
		return 0
	}
	return time.Since(c.first)
}
