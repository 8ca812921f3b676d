package stream

import (
	"errors"
	"fmt"
	"image"
	"io"
	"sync"
	"syscall"

	mediavideo "github.com/pion/mediadevices/pkg/io/video"

	"koi/stream/internal/yuv"
)

// maxBadFrames, two seconds of them in a row, is a broken link and not a glitch.
const maxBadFrames = 2 * cameraRate

// webcam is a running V4L2 camera.
type webcam struct {
	path    string
	device  io.Closer
	reader  mediavideo.Reader
	levels  yuv.Range
	lock    *settingsLock // nil if the camera has no controls
	clock   arrivalClock
	picture *image.YCbCr
	count   int
	release func() // gives up the claim
	closing sync.Once
}

func (w *webcam) Read() (Frame, error) {
	var lastErr error
	for range maxBadFrames {
		decoded, release, err := w.reader.Read()
		if err != nil && deviceFailed(err) {
			return Frame{}, about(w.path, fmt.Errorf("the camera stopped (%v): check its cable", err))
		}
		if err == nil {
			err = yuv.CheckSize(decoded.Bounds().Dx(), decoded.Bounds().Dy())
		}
		if err != nil {
			lastErr = err
			continue
		}
		w.picture = yuv.FromImage(w.picture, decoded, w.levels)
		release()
		if w.lock != nil {
			w.lock.observe(brightness(w.picture))
		}
		w.count++
		return Frame{Image: w.picture, Index: w.count - 1, Time: w.clock.now()}, nil
	}
	return Frame{}, about(w.path, fmt.Errorf("the camera sends only damaged pictures (%v): try another cable or USB port", lastErr))
}

// deviceFailed tells the device's errors from the decoder's, which the driver
// returns alike. It does not export its timeout.
func deviceFailed(err error) bool {
	var errno syscall.Errno
	return errors.As(err, &errno) || errors.Is(err, io.EOF) || err.Error() == "read timeout"
}

// Close acts once: a second close by the driver would hit whatever file has its descriptor by then.
func (w *webcam) Close() (err error) {
	w.closing.Do(func() {
		if w.lock != nil {
			w.lock.close()
		}
		err = w.device.Close()
		w.release()
	})
	return err
}
