package sim

import (
	"io"
	"sync"
	"time"

	"koi/stream"
)

// Camera is Step paced by the wall clock at 30 frames a second. A reader that
// falls behind gets fewer frames, with the timestamps to match, so the hand keeps
// its speed. After Close, Read returns io.EOF. Reading moves the rig's time on,
// so use one camera at a time.
func (r *Rig) Camera() stream.Source { return &camera{rig: r, closed: make(chan struct{})} }

type camera struct {
	rig    *Rig
	closed chan struct{}
	once   sync.Once

	reading sync.Mutex
	start   time.Time
	film    film
}

func (c *camera) Read() (stream.Frame, error) {
	c.reading.Lock()
	defer c.reading.Unlock()
	if c.start.IsZero() {
		c.start = time.Now()
	}
	select {
	case <-c.closed:
	case <-time.After(time.Until(c.start.Add(timeOf(c.film.ticks)))):
	}
	select {
	case <-c.closed:
		return stream.Frame{}, io.EOF
	default:
	}
	var missed int64
	if c.film.frames > 0 {
		missed = max(int64(time.Since(c.start)/timeOf(1))-c.film.ticks, 0)
	}
	return c.rig.expose(&c.film, 1+missed), nil
}

func (c *camera) Close() error {
	c.once.Do(func() { close(c.closed) })
	return nil
}
