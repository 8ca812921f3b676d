package stream

import (
	"bytes"
	"context"
	"errors"
	"image"
	"image/jpeg"
	"sync"
	"time"

	"koi/stream/internal/yuv"
)

const (
	// pictureGap is five pictures a second: enough to follow a hand, for a few percent of a core.
	pictureGap = 200 * time.Millisecond
	// pictureBeat is how often a seat hears that the picture still holds.
	pictureBeat = time.Second
	// maxPicturePixels and pictureQuality make a picture a few tens of kilobytes.
	maxPicturePixels, pictureQuality = 960 * 540, 70
)

var errSeatReleased = errors.New("the seat has been released")

// album makes one audience's JPEGs. It has no goroutine: the first seat to ask does the work for all.
type album struct {
	cropped bool

	mu       sync.Mutex
	lookedAt time.Time
	page     page
	framer   framer
	change   yuv.Change
	full     *image.YCbCr
	buffer   bytes.Buffer
}

// page is an album's latest picture.
type page struct {
	jpeg   []byte
	serial uint64
	live   bool // the camera shows this now
}

// Picture waits for a JPEG that this seat has not had, at most five a second.
// It is shared, and must not be changed. While the camera runs and nothing
// changes, Picture returns an empty one each second, to say that the last still
// holds; while the camera is lost it waits. It is for one goroutine, and fails
// only with ctx, after Release, or once the Hub or its Capture is closed.
func (s *Seat) Picture(ctx context.Context) ([]byte, error) {
	album := &s.hub.fullAlbum
	if s.visitor.Cropped {
		album = &s.hub.croppedAlbum
	}
	ctx, cancel := context.WithCancelCause(ctx)
	defer cancel(nil)
	defer context.AfterFunc(s.life, func() { cancel(errSeatReleased) })()
	for ctx.Err() == nil {
		if s.life.Err() != nil {
			return nil, errSeatReleased
		}
		latest, next, err := album.look(s.hub.studio)
		switch {
		case err != nil:
			return nil, err
		case !latest.live:
			s.seen = 0 // The viewer may have put the last picture away.
		case latest.serial != s.seen:
			s.seen, s.toldAt = latest.serial, time.Now()
			return latest.jpeg, nil
		case time.Since(s.toldAt) >= pictureBeat:
			s.toldAt = time.Now()
			return nil, nil
		}
		sleep(ctx, time.Until(next))
	}
	return nil, context.Cause(ctx)
}

// look returns the latest page, and when there may be another.
func (a *album) look(s *studio) (latest page, next time.Time, err error) {
	a.mu.Lock()
	defer a.mu.Unlock()
	if now := time.Now(); now.Sub(a.lookedAt) >= pictureGap {
		if err := a.refresh(s); err != nil {
			return page{}, now, err
		}
		a.lookedAt = now
	}
	return a.page, a.lookedAt.Add(pictureGap), nil
}

func (a *album) refresh(s *studio) error {
	frames := tap{slot: s.slot}
	defer frames.close()
	if _, closed, _ := frames.poll(); closed {
		return errClosed
	}
	if a.page.live = frames.live(); !a.page.live {
		return nil
	}
	picture := a.framer.frame(frames.held, a.cropped, s.stencil.Load())
	if !a.change.Look(picture) {
		return nil
	}
	a.full = yuv.IntoFull(a.full, a.framer.shrink(picture, shrinkFactor(picture.Rect.Size(), maxPicturePixels)))
	a.buffer.Reset()
	if err := jpeg.Encode(&a.buffer, a.full, &jpeg.Options{Quality: pictureQuality}); err != nil {
		return err
	}
	a.change.Keep()
	a.page.jpeg, a.page.serial = bytes.Clone(a.buffer.Bytes()), a.page.serial+1
	return nil
}
