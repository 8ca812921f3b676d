package stream

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"math"
	"slices"
	"strings"
	"sync"
	"syscall"

	v4l2 "github.com/blackjack/webcam"
	"github.com/pion/mediadevices/pkg/driver"
	cameradriver "github.com/pion/mediadevices/pkg/driver/camera"
	"github.com/pion/mediadevices/pkg/frame"
	"github.com/pion/mediadevices/pkg/prop"

	"koi/stream/internal/yuv"
)

// webcams finds V4L2 cameras: the machine's, or a test's.
type webcams struct {
	dir      string // where the device nodes are
	drivers  func() []driver.Driver
	controls func(path string) (controls, error)
}

// discovery guards mediadevices' process-wide list, which each search rebuilds.
// A search makes new drivers and only forgets the old, so one that is open runs on.
var discovery sync.Mutex

func systemWebcams() webcams {
	return webcams{
		dir: "/dev",
		drivers: func() []driver.Driver {
			discovery.Lock()
			defer discovery.Unlock()
			cameradriver.SetCloseOnExec(true)
			cameradriver.Initialize()
			return driver.GetManager().Query(driver.FilterDeviceType(driver.Camera))
		},
		controls: func(path string) (controls, error) { return v4l2.OpenWithCloseOnExec(path) },
	}
}

func (w webcams) start(found device) (*webcam, error) {
	d, path := found.driver, found.path
	recorder, ok := d.(driver.VideoRecorder)
	if !ok {
		return nil, errors.New("not a camera")
	}
	if err := d.Open(); err != nil {
		return nil, err
	}
	mode, ok := bestMode(d.Properties())
	if !ok {
		_ = d.Close()
		return nil, errors.New("the device offers no YUYV or MJPEG pictures: try the camera's other device, or libcamera for a Raspberry Pi camera")
	}
	reader, err := recorder.VideoRecord(mode)
	if err != nil {
		return nil, err // The driver has closed itself.
	}
	cam := &webcam{path: path, device: d, reader: reader, levels: yuv.Studio}
	if mode.FrameFormat == frame.FormatMJPEG {
		cam.levels = yuv.Full
	}
	if knobs, err := w.controls(path); err == nil { // A camera without controls still gives pictures.
		cam.lock = newSettingsLock(knobs)
	}
	return cam, nil
}

// What a mode costs, in units of the logarithm of its distance from the ideal area.
const (
	// idealArea is 4:3, which wastes the least on a square board.
	idealArea = cameraWidth * cameraWidth * 3 / 4
	// slowCost ranks VGA at 30 frames a second above 720p at 10.
	slowCost = 2
	// fastCost is for frames that would be decoded and never used.
	fastCost = 0.5
	// mjpegCost only breaks ties: YUYV needs no decoding.
	mjpegCost = 0.05
)

func bestMode(modes []prop.Media) (prop.Media, bool) {
	modes = slices.DeleteFunc(modes, func(m prop.Media) bool {
		return m.FrameFormat != frame.FormatYUYV && m.FrameFormat != frame.FormatMJPEG || yuv.CheckSize(m.Width, m.Height) != nil
	})
	if len(modes) == 0 {
		return prop.Media{}, false
	}
	return slices.MinFunc(modes, func(a, b prop.Media) int {
		// The driver lists formats in no fixed order, and the corners need the same size every time.
		return cmp.Or(cmp.Compare(modeCost(a), modeCost(b)), cmp.Compare(a.Width, b.Width))
	}), true
}

func modeCost(m prop.Media) float64 {
	cost := math.Abs(math.Log(float64(m.Width*m.Height) / idealArea))
	if m.FrameRate > 0 {
		speed := math.Log(float64(m.FrameRate) / cameraRate)
		cost += max(-slowCost*speed, fastCost*speed)
	}
	if m.FrameFormat == frame.FormatMJPEG {
		cost += mjpegCost
	}
	return cost
}

func explainDevice(err error) error {
	switch {
	case errors.Is(err, fs.ErrNotExist), errors.Is(err, syscall.ENODEV):
		return errors.New("the camera is not connected: plug it in")
	case errors.Is(err, fs.ErrPermission):
		return errors.New("no permission to use the camera: add this user to the video group and log in again")
	case strings.Contains(err.Error(), syscall.EBUSY.Error()): // The driver passes some errors on as text.
		return errors.New("the camera is busy: close the other program that uses it")
	}
	return fmt.Errorf("the camera cannot be used: %v", err)
}
