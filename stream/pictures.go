package stream

import (
	"context"
	"errors"
)

type seen struct{}

// Picture waits for a JPEG that this seat has not had, at most five a second.
// It is shared, and must not be changed. While the camera runs and nothing
// changes, Picture returns an empty one each second, to say that the last still
// holds; while the camera is lost it waits. It is for one goroutine, and fails
// only with ctx, after Release, or once the Hub or its Capture is closed.
func (s *Seat) Picture(ctx context.Context) ([]byte, error) {
	return nil, errors.ErrUnsupported
}
