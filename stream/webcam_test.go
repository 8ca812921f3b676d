package stream

import (
	"bytes"
	"context"
	"encoding/binary"
	"errors"
	"image"
	"image/jpeg"
	"io"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"syscall"
	"testing"

	v4l2 "github.com/blackjack/webcam"
	"github.com/pion/mediadevices/pkg/driver"
	"github.com/pion/mediadevices/pkg/frame"
	mediavideo "github.com/pion/mediadevices/pkg/io/video"
	"github.com/pion/mediadevices/pkg/prop"
)

func mode(format frame.Format, width, height int, rate float32) prop.Media {
	return prop.Media{Video: prop.Video{FrameFormat: format, Width: width, Height: height, FrameRate: rate}}
}

// fakeDevice stands where the kernel would: its bytes go through mediadevices' own decoders.
type fakeDevice struct {
	info    driver.Info
	port    string // its name in by-path, if it has one
	modes   []prop.Media
	openErr error
	raw     chan []byte // closed when the device is unplugged

	streaming        atomic.Bool
	starts, refusals atomic.Int32
}

// newFakeDevice takes its name in by-id and its node, or its node twice.
func newFakeDevice(label string, modes ...prop.Media) *fakeDevice {
	return &fakeDevice{info: driver.Info{Label: label, Name: "Webcam;usb-1"}, modes: modes, raw: make(chan []byte, 2*maxBadFrames)}
}

// fakeDriver is one handle on a device. As in V4L2, many may be open but only one may stream.
type fakeDriver struct {
	driver.Driver
	*fakeDevice
	recording bool
	stopped   chan struct{}
}

func (d *fakeDriver) Info() driver.Info        { return d.info }
func (d *fakeDriver) Properties() []prop.Media { return slices.Clone(d.modes) }

func (d *fakeDriver) Open() error {
	d.stopped = make(chan struct{})
	return d.openErr
}

func (d *fakeDriver) Close() error {
	close(d.stopped) // A second close panics, as it should.
	if d.recording {
		d.streaming.Store(false)
	}
	return nil
}

func (d *fakeDriver) VideoRecord(m prop.Media) (mediavideo.Reader, error) {
	if d.recording = d.streaming.CompareAndSwap(false, true); !d.recording {
		d.refusals.Add(1)
		return nil, syscall.EBUSY
	}
	d.starts.Add(1)
	decoder, err := frame.NewDecoder(m.FrameFormat)
	return mediavideo.ReaderFunc(func() (image.Image, func(), error) {
		select {
		case raw, plugged := <-d.raw:
			if !plugged {
				return nil, nil, syscall.ENODEV
			}
			return decoder.Decode(raw, m.Width, m.Height)
		case <-d.stopped:
			return nil, nil, io.EOF
		}
	}), err
}

// fakeControls refuses any control that it does not hold.
type fakeControls map[v4l2.ControlID]int32

func (c fakeControls) GetControl(id v4l2.ControlID) (int32, error) {
	if value, ok := c[id]; ok {
		return value, nil
	}
	return 0, syscall.EINVAL
}

func (c fakeControls) SetControl(id v4l2.ControlID, value int32) error {
	if _, ok := c[id]; !ok {
		return syscall.EINVAL
	}
	if id == autoExposure.mode && value == autoExposure.off {
		c[autoExposure.value] = 1 // The last manual value comes back.
	}
	c[id] = value
	return nil
}

func (c fakeControls) Close() error { return nil }

// fakeMachine is a set of devices that can change, with no libcamera.
type fakeMachine struct {
	*machine
	t       *testing.T
	dir     string
	mu      sync.Mutex
	devices []*fakeDevice
}

func newFakeMachine(t *testing.T, knobs fakeControls, devices ...*fakeDevice) *fakeMachine {
	t.Setenv("PATH", t.TempDir())
	m := &fakeMachine{t: t, dir: t.TempDir()}
	m.machine = newMachine(webcams{
		dir:      m.dir,
		controls: func(string) (controls, error) { return knobs, nil },
		drivers: func() (drivers []driver.Driver) {
			m.mu.Lock()
			defer m.mu.Unlock()
			for _, d := range m.devices {
				drivers = append(drivers, &fakeDriver{fakeDevice: d})
			}
			return drivers
		},
	})
	m.plug(devices...)
	return m
}

// plug makes these the only devices, with the nodes and links that udev would give them.
func (m *fakeMachine) plug(devices ...*fakeDevice) {
	m.mu.Lock()
	defer m.mu.Unlock()
	m.devices = devices
	check(m.t, os.RemoveAll(m.path("v4l")))
	check(m.t, errors.Join(os.MkdirAll(m.byID(""), 0o755), os.MkdirAll(m.byPath(""), 0o755)))
	for _, d := range devices {
		id, node, _ := strings.Cut(d.info.Label, ";")
		writeFile(m.t, m.path(node), nil)
		if id != node {
			check(m.t, os.Symlink("../../"+node, m.byID(id)))
		}
		if d.port != "" {
			check(m.t, os.Symlink("../../"+node, m.byPath(d.port)))
		}
	}
}

func (m *fakeMachine) path(name string) string   { return filepath.Join(m.dir, name) }
func (m *fakeMachine) byID(name string) string   { return m.path("v4l/by-id/" + name) }
func (m *fakeMachine) byPath(name string) string { return m.path("v4l/by-path/" + name) }

func (m *fakeMachine) openCamera(name string) (Source, error) {
	return newCamera(name, m.machine).open(context.Background())
}

func (m *fakeMachine) capture(name string) *Capture {
	f, err := m.feed(name)
	check(m.t, err)
	capture := startCapture(m.machine, f)
	closeAtEnd(m.t, capture)
	return capture
}

var tinyYUYV = mode(frame.FormatYUYV, 4, 2, 30)

func yuyv(luma byte) []byte { return bytes.Repeat([]byte{luma, 90, luma, 200}, 4) }

func TestWebcamYUYVSkipsAShortFrame(t *testing.T) {
	device := newFakeDevice("cam;video0", tinyYUYV)
	source, err := newFakeMachine(t, nil, device).openCamera("auto")
	check(t, err)
	device.raw <- yuyv(50)[:6]
	device.raw <- yuyv(235)
	close(device.raw)
	frames, err := drain(t, source)
	wantProblem(t, err, "video0", "check its cable")
	if p := frames[0].Image; len(frames) != 1 || p.Y[7] != 235 || p.Cb[1] != 90 || p.Cr[1] != 200 {
		t.Errorf("got %d frames, the first %v", len(frames), p)
	}
	check(t, source.Close())
}

func TestWebcamMJPEG(t *testing.T) {
	var encoded bytes.Buffer
	check(t, jpeg.Encode(&encoded, flat(32, 16, 255), nil))
	whole := encoded.Bytes()
	tables := bytes.Index(whole, []byte{0xff, 0xc4})
	bare := slices.Concat(whole[:tables], whole[tables+2+int(binary.BigEndian.Uint16(whole[tables+2:])):])
	if _, err := jpeg.Decode(bytes.NewReader(bare)); err == nil {
		t.Fatal("the frame still has its Huffman tables")
	}

	device := newFakeDevice("cam;video0", mode(frame.FormatMJPEG, 32, 16, 30))
	source, err := newFakeMachine(t, nil, device).openCamera("auto")
	check(t, err)
	for _, raw := range slices.Concat([][]byte{whole, whole[:200], []byte("noise"), bare}, slices.Repeat([][]byte{whole[:30]}, maxBadFrames)) {
		device.raw <- raw
	}
	frames, err := drain(t, source)
	wantProblem(t, err, "only damaged pictures")
	if len(frames) != 2 {
		t.Fatalf("got %d frames, want the two good ones", len(frames))
	}
	wantNear(t, "white", frames[0].Image.Y[0], 235, 1)
	wantNear(t, "white without Huffman tables", frames[1].Image.Y[0], 235, 1)
}

func TestBestMode(t *testing.T) {
	const raw, mjpeg = frame.FormatYUYV, frame.FormatMJPEG
	for name, modes := range map[string][]prop.Media{ // The first of each is the one to choose.
		"USB 2":     {mode(mjpeg, 1280, 720, 30), mode(raw, 1280, 720, 10), mode(mjpeg, 1920, 1080, 30), mode(raw, 640, 480, 30)},
		"4:3":       {mode(mjpeg, 1280, 960, 30), mode(mjpeg, 1280, 720, 30), mode(mjpeg, 1280, 960, 60), mode(mjpeg, 1280, 960, 15)},
		"USB 3":     {mode(raw, 1280, 720, 30), mode(mjpeg, 1280, 720, 30)},
		"YUYV only": {mode(raw, 640, 480, 30), mode(raw, 1280, 720, 10), mode(frame.FormatZ16, 1280, 960, 30)},
	} {
		want := modes[0]
		slices.Reverse(modes)
		if got, _ := bestMode(modes); got != want {
			t.Errorf("%s: got %+v, want %+v", name, got.Video, want.Video)
		}
	}
}

func TestWhichCameraIsOpened(t *testing.T) {
	plumbing := newFakeDevice("video0;video0", tinyYUYV)
	plumbing.info.Name = "rp1-cfe;platform:1f00110000.csi"
	machine := newFakeMachine(t, nil,
		newFakeDevice("second;video10", tinyYUYV), newFakeDevice("first;video2", tinyYUYV), newFakeDevice("metadata;video1"), plumbing)
	wantWebcam := func(name, id string) {
		t.Helper()
		cam := newCamera(name, machine.machine)
		source, err := cam.open(testContext(t))
		check(t, err)
		check(t, source.Close())
		if cam.source != machine.byID(id) {
			t.Errorf("%s opened %s, want %s", name, cam.source, id)
		}
	}
	wantWebcam("auto", "first")
	wantWebcam(machine.byID("second"), "second")
	wantWebcam(machine.path("video10"), "second")
	installStandIn(t, "rpicam-vid", noListing)
	wantWebcam("auto", "first")

	installStandIn(t, "rpicam-vid", narrowListing)
	source, err := machine.openCamera("auto")
	check(t, err)
	closeAtEnd(t, source)
	if size := readOne(t, source).Image.Rect.Size(); size != image.Pt(200, 160) {
		t.Errorf("auto gave %v, want the Pi camera", size)
	}
}

func TestWebcamProblems(t *testing.T) {
	machine := newFakeMachine(t, nil)
	_, err := machine.openCamera("auto")
	wantProblem(t, err, "no camera found")
	_, err = machine.openCamera(os.DevNull)
	wantProblem(t, err, "not a camera")
	for phrase, openErr := range map[string]error{
		"video group": syscall.EACCES,
		"busy":        errors.New("map buffers: " + syscall.EBUSY.Error()),
		"no YUYV":     nil,
	} {
		device := newFakeDevice("cam;video0")
		device.openErr = openErr
		machine.plug(device)
		_, err := machine.openCamera("auto")
		wantProblem(t, err, "video0", phrase)
	}
}

func TestWebcamReturnsUnderAnotherNumber(t *testing.T) {
	board, laptop := newFakeDevice("board;video0", tinyYUYV), newFakeDevice("laptop;video2", tinyYUYV)
	laptop.raw <- yuyv(1)
	machine := newFakeMachine(t, nil)
	capture := machine.capture("auto")
	awaitStatus(t, capture, Lost)

	machine.plug(board, laptop)
	board.raw <- yuyv(100)
	before := next(t, capture)

	machine.plug(laptop)
	close(board.raw)
	eventually(t, "the board's camera is missed", func() bool {
		status, _ := capture.Status()
		return status.State == Lost && strings.HasPrefix(status.Problem, machine.byID("board")+": ")
	})

	board = newFakeDevice("board;video4", tinyYUYV)
	board.raw <- yuyv(101)
	machine.plug(laptop, board)
	if after := next(t, capture); after.Image.Y[0] != 101 || after.Time <= before.Time {
		t.Errorf("got luma %d at %v, after %v", after.Image.Y[0], after.Time, before.Time)
	}
}

func TestSettingsLockOnceSettled(t *testing.T) {
	// No focus control, and left in manual by an earlier run.
	locked := fakeControls{autoExposure.mode: 1, autoExposure.value: 156, autoWhiteBalance.mode: 0, autoWhiteBalance.value: 4200}
	free := maps.Clone(locked)
	free[autoExposure.mode], free[autoWhiteBalance.mode] = 3, 1
	whiteLocked := maps.Clone(locked)
	whiteLocked[autoExposure.mode] = 3

	for name, tc := range map[string]struct {
		lumaOnceLocked byte
		want           fakeControls
	}{"honest camera": {120, locked}, "camera that misreports its exposure": {60, whiteLocked}} {
		t.Run(name, func(t *testing.T) {
			knobs, device := maps.Clone(locked), newFakeDevice("cam;video0", tinyYUYV)
			source, err := newFakeMachine(t, knobs, device).openCamera("auto")
			check(t, err)
			film := func(when string, frames int, luma func(i int) byte, want fakeControls) {
				t.Helper()
				for i := range frames {
					device.raw <- yuyv(luma(i))
					readOne(t, source)
				}
				if !maps.Equal(knobs, want) {
					t.Fatalf("%s the controls are %v, want %v", when, knobs, want)
				}
			}
			film("in the dark", 2*settleFrames, func(int) byte { return 20 }, free)
			film("while the light changes", 2*settleFrames, func(i int) byte { return byte(240 - i) }, free)
			film("once steady", settleFrames+2, func(i int) byte { return byte(120 + i%2) }, locked)
			film("just after", verifyFrames, func(int) byte { return tc.lumaOnceLocked }, tc.want)
			film("under a hand", settleFrames, func(int) byte { return 200 }, tc.want)
			check(t, source.Close())
			film("after Close", 0, nil, free)
		})
	}
}
