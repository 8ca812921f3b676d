// Package stream captures pictures once and fans them out: to one H.264
// encoder shared by every WebRTC viewer, and to whoever wants the latest frame.
// It knows nothing of chess; its data channels are plain byte pipes.
package stream

import (
	"image"
	"time"
)

// Frame is one picture from a Source.
type Frame struct {
	// Image is 4:2:0 in BT.601 studio range, with even sides, its origin at
	// (0, 0) and no row padding. It is only valid until the next frame is asked for.
	Image *image.YCbCr
	// Index counts the source's frames from 0.
	Index int
	// Time is the frame's own timestamp, from the source's first frame.
	Time time.Duration
	// Settled marks a still: a picture taken with the board at rest.
	Settled bool
}

// Source yields frames in order and never drops one itself.
type Source interface {
	// Read blocks for the next frame. A recording ends with io.EOF.
	Read() (Frame, error)
	// Close releases the source and makes a blocked Read return.
	Close() error
}
