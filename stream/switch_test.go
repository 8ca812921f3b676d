package stream

import (
	"errors"
	"image"
	"path/filepath"
	"runtime"
	"strings"
	"sync"
	"testing"
)

func wantStatus(t *testing.T, c *Capture, want Status) {
	t.Helper()
	if got, _ := c.Status(); got != want {
		t.Errorf("the status is %+v, want %+v", got, want)
	}
}

// wantNoSwitch checks that a Switch to each name leaves the capture as it is.
func wantNoSwitch(t *testing.T, c *Capture, names ...string) {
	t.Helper()
	_, before := c.Status()
	for _, name := range names {
		check(t, c.Switch(name))
		if _, after := c.Status(); after != before {
			t.Fatalf("a switch to %s restarted the source", name)
		}
	}
}

func TestSwitchBetweenWebcams(t *testing.T) {
	laptop, board := webcamAt("laptop;video0", "Laptop", "usb-1", tinyYUYV), webcamAt("board;video2", "Board", "usb-2", tinyYUYV)
	m := newFakeMachine(t, nil, laptop, board)
	capture := m.capture("auto")
	laptop.raw <- yuyv(50)
	before := next(t, capture)
	wantStatus(t, capture, Status{State: Live, Width: 4, Height: 2, Source: m.byID("laptop")})
	wantNoSwitch(t, capture, "auto", m.byID("laptop"), m.byPath(laptop.port))

	laptop.raw <- yuyv(51)
	eventually(t, "a frame is waiting for Next", func() bool { return capture.slot.peek().Index == 1 })
	check(t, capture.Switch(m.byID("board")))
	wantStatus(t, capture, Status{State: Starting, Source: m.byID("board")})
	if laptop.streaming.Load() || capture.slot.peek().buffer != nil {
		t.Error("the old camera, or its picture, is still held")
	}
	board.raw <- yuyv(200)
	if after := next(t, capture); after.Image.Y[0] != 200 || after.Index != 2 || after.Time <= before.Time {
		t.Errorf("got luma %d in frame %d at %v", after.Image.Y[0], after.Index, after.Time)
	}
}

func TestSwitchBetweenPiCameras(t *testing.T) {
	m := newFakeMachine(t, nil)
	installStandIn(t, "rpicam-vid", pairListing)
	capture := m.capture("auto")
	next(t, capture)
	wantStatus(t, capture, Status{State: Live, Width: 200, Height: 160, Source: "libcamera:0"})
	wantNoSwitch(t, capture, "libcamera", "libcamera:0")

	check(t, capture.Switch("libcamera:1"))
	next(t, capture)
	wantStatus(t, capture, Status{State: Live, Width: 640, Height: 480, Source: "libcamera:1"})

	check(t, capture.Switch("libcamera:2"))
	if status := awaitStatus(t, capture, Lost); !strings.Contains(status.Problem, "camera 2 is not connected") || status.Width != 0 {
		t.Errorf("the status is %+v", status)
	}
}

func TestSwitchToAMissingCameraIsRetried(t *testing.T) {
	m := newFakeMachine(t, nil)
	capture := m.capture(writeFile(t, filepath.Join(t.TempDir(), "a.png"), greyPNG(t, 4, 4, 0)))
	next(t, capture)
	check(t, capture.Switch(m.byID("late")))
	if status := awaitStatus(t, capture, Lost); status.Source != m.byID("late") {
		t.Errorf("the status is %+v", status)
	}
	device := newFakeDevice("late;video0", tinyYUYV)
	device.raw <- yuyv(200)
	m.plug(device)
	wantNear(t, "the late camera", next(t, capture).Image.Y[0], 200, 0)
}

func TestSwitchToABadFileChangesNothing(t *testing.T) {
	dir := t.TempDir()
	photo := writeFile(t, filepath.Join(dir, "a.png"), greyPNG(t, 4, 4, 0))
	capture, err := NewCapture(photo)
	check(t, err)
	closeAtEnd(t, capture)
	next(t, capture)
	status := awaitStatus(t, capture, Ended)
	for _, name := range []string{"", "libcamera:-1", filepath.Join(dir, "gone.mp4"), writeFile(t, filepath.Join(dir, "b.png"), []byte("noise"))} {
		wantProblem(t, capture.Switch(name), name)
	}
	wantNoSwitch(t, capture, photo, dir+"/./a.png")
	wantStatus(t, capture, status)
	next(t, capture)
}

func TestViewerFollowsASwitchToAnotherSize(t *testing.T) {
	capture := liveCapture()
	viewer := watch(t, newTestHub(t, capture))
	last := viewer.frame()
	check(t, capture.Switch(writeFile(t, filepath.Join(t.TempDir(), "a.png"), greyPNG(t, 96, 64, 255))))
	for {
		unit := viewer.frame()
		if int32(unit.packets[0].Timestamp-last.packets[0].Timestamp) <= 0 {
			t.Fatal("the viewer's clock went back")
		}
		if last = unit; isKeyframe(unit.data) && decode(t, unit)[0].Image.Rect.Size() == image.Pt(96, 64) {
			break
		}
	}
	frames := decode(t, last, viewer.frame())
	wantNear(t, "the new picture", frames[1].Image.Y[0], 235, 2)
}

func TestSwitchAndPreviewRaceWithClose(t *testing.T) {
	devices := []*fakeDevice{newFakeDevice("a;video0", tinyYUYV), newFakeDevice("b;video2", tinyYUYV)}
	m := newFakeMachine(t, nil, devices...)
	capture := m.capture("auto")
	var users sync.WaitGroup
	for _, name := range []string{m.byID("a"), m.byID("b")} {
		for _, use := range []func() error{
			func() error { return capture.Switch(name) },
			func() error {
				_, err := capture.Preview(testContext(t), name)
				return err
			},
		} {
			users.Go(func() {
				for !errors.Is(use(), errClosed) {
					runtime.Gosched()
				}
			})
		}
	}
	eventually(t, "both have been started often", func() bool { return min(devices[0].starts.Load(), devices[1].starts.Load()) >= 10 })
	check(t, capture.Close())
	users.Wait()
	for _, d := range devices {
		if d.streaming.Load() || d.refusals.Load() > 0 {
			t.Errorf("%s was left running, or was found busy %d times", d.info.Label, d.refusals.Load())
		}
	}
}
