package stream

import (
	"context"
	"errors"
	"sync"
)

var errInUse = errors.New("the camera is busy: this program is already using it")

// claims gives each camera to one user in this process at a time. A camera's
// key is its device node, or its Source if it is a Pi's.
type claims struct {
	mu   sync.Mutex
	held map[string]*claim
}

type claim struct {
	claims   *claims
	key      string
	yield    func() // nil unless the holder is a preview
	released chan struct{}
	camera   Camera // zero until it runs
}

// take waits for any preview of the camera to end, and fails with errInUse if
// anything else has it. A preview gives a yield, by which the others cut it short.
func (c *claims) take(ctx context.Context, key string, yield func()) (*claim, error) {
	mine := &claim{claims: c, key: key, yield: yield, released: make(chan struct{})}
	for ctx.Err() == nil {
		c.mu.Lock()
		holder := c.held[key]
		if holder == nil {
			c.held[key] = mine
		}
		c.mu.Unlock()
		switch {
		case holder == nil:
			return mine, nil
		case holder.yield == nil:
			return nil, errInUse
		case yield == nil:
			holder.yield()
		}
		select {
		case <-holder.released:
		case <-ctx.Done():
		}
	}
	return nil, ctx.Err()
}

// running returns the cameras that are open, by key.
func (c *claims) running() map[string]Camera {
	c.mu.Lock()
	defer c.mu.Unlock()
	cameras := map[string]Camera{}
	for key, held := range c.held {
		if held.camera != (Camera{}) {
			cameras[key] = held.camera
		}
	}
	return cameras
}

// runs records that the device has turned out to be a camera.
func (c *claim) runs(camera Camera) {
	c.claims.mu.Lock()
	defer c.claims.mu.Unlock()
	c.camera = camera
}

func (c *claim) release() {
	c.claims.mu.Lock()
	defer c.claims.mu.Unlock()
	delete(c.claims.held, c.key)
	close(c.released)
}
