package stream

import (
	"context"
	"errors"
	"time"
)

// camera opens a live source, and on later calls the same one again: a board
// that is unplugged must not be replaced by a laptop's view of its owner.
type camera struct {
	machine *machine
	name    string // what is looked for
	source  string // what was last found, as Cameras lists it; until then, the name
	// yield is set for a preview, and is called when the camera is wanted for good.
	yield func()
}

func newCamera(name string, m *machine) *camera {
	if number, ok := piNumber(name); ok {
		name = piSource(number)
	}
	return &camera{machine: m, name: name, source: name}
}

var errNoCamera = errors.New("no camera found: plug in a webcam, or for a Raspberry Pi camera check its cable and install rpicam-apps")

func (c *camera) open(ctx context.Context) (Source, error) {
	if number, named := piNumber(c.name); named || c.name == nameAuto {
		pi, err := c.machine.pi.find(ctx, number)
		switch {
		case err == nil && (pi.listed || named):
			c.name, c.source = pi.Source, pi.Source
			return c.openPi(ctx, pi)
		case err == nil:
			pi.release()
		case named:
			return nil, about(c.name, err)
		}
	}
	found, err := c.machine.webcams.matching(c.name)
	if err != nil {
		return nil, err
	}
	return c.openWebcam(ctx, found)
}

func (c *camera) openPi(ctx context.Context, pi piCamera) (Source, error) {
	held, err := c.machine.claims.take(ctx, pi.Source, c.yield)
	if err != nil {
		pi.release()
		return nil, about(pi.Source, err)
	}
	release := func() {
		held.release()
		pi.release()
	}
	held.runs(pi.Camera)
	cam, err := pi.open(ctx, c.yield == nil)
	if err != nil {
		release()
		return nil, about(pi.Source, err)
	}
	cam.release = release
	return cam, nil
}

// openWebcam starts the first of the devices that will.
func (c *camera) openWebcam(ctx context.Context, devices []device) (Source, error) {
	var firstErr error
	for _, d := range devices {
		held, err := c.machine.claims.take(ctx, d.path, c.yield)
		if err == nil {
			var cam *webcam
			if cam, err = c.machine.webcams.start(d); err == nil {
				held.runs(d.Camera)
				cam.release, c.source = held.release, d.Source
				if d.Source != d.path { // A bare node's number may be another at the next plugging.
					c.name = d.Source
				}
				return cam, nil
			}
			held.release()
			err = explainDevice(err)
		}
		if firstErr == nil {
			firstErr = about(d.path, err)
		}
	}
	return nil, firstErr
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
