// Package stream captures pictures once and fans them out: to H.264 renditions
// and JPEGs that all their viewers share, and to whoever wants the latest frame.
// It knows nothing of chess; its data channels are plain byte pipes.
package stream

import (
	"errors"
	"image"
	"image/jpeg"
	"io"
	"time"

	"koi/stream/internal/yuv"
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

// JPEG writes the picture at full size, with a quality from 1 to 100. Read back
// as a still, it is the same picture but for JPEG's loss.
func (f Frame) JPEG(w io.Writer, quality int) error {
	if f.Image == nil {
		return errors.New("the frame has no picture")
	}
	return jpeg.Encode(w, yuv.ToFull(f.Image), &jpeg.Options{Quality: quality})
}

// Source yields frames in order and never drops one itself.
type Source interface {
	// Read blocks for the next frame. A recording ends with io.EOF.
	Read() (Frame, error)
	// Close releases the source and makes a blocked Read return.
	Close() error
}
