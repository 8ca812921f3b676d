package stream

import (
	"bytes"
	"context"
	"errors"
	"image"
	"image/color"
	"image/jpeg"
	"maps"
	"os"
	"path/filepath"
	"testing"
)

type previewed struct {
	data []byte
	err  error
}

func startPreview(ctx context.Context, c *Capture, name string) <-chan previewed {
	result := make(chan previewed, 1)
	go func() {
		data, err := c.Preview(ctx, name)
		result <- previewed{data, err}
	}()
	return result
}

// wantPreview checks a preview's size, and the luma of its first pixel in full range.
func wantPreview(t *testing.T, result <-chan previewed, size image.Point, luma int) {
	t.Helper()
	got := receive(t, result)
	check(t, got.err)
	picture, err := jpeg.Decode(bytes.NewReader(got.data))
	check(t, err)
	if picture.Bounds().Size() != size {
		t.Errorf("the preview is %v, want %v", picture.Bounds().Size(), size)
	}
	wantNear(t, "the preview's luma", color.GrayModel.Convert(picture.At(0, 0)).(color.Gray).Y, luma, 3)
}

// midGrey, in studio range, is 128 in full range.
const midGrey = 126

// warmUp has a webcam give the dark frames of its start, and then a good one.
func warmUp(d *fakeDevice) {
	for range previewSkip {
		d.raw <- yuyv(midGrey / 2)
	}
	d.raw <- yuyv(midGrey)
}

func TestPreviewOfTheSourceInUse(t *testing.T) {
	for size, want := range map[image.Point]image.Point{
		{1280, 960}: {480, 360}, {640, 360}: {480, 270}, {160, 120}: {160, 120}, {4000, 2}: {480, 1},
	} {
		source := newPuppet()
		capture := CaptureFrom(source)
		closeAtEnd(t, capture)
		result := startPreview(testContext(t), capture, "")
		source.show(flat(size.X, size.Y, 235))
		wantPreview(t, result, want, 255)
		next(t, capture) // The preview did not take Next's frame.
	}
}

func TestPreviewOfAnotherWebcam(t *testing.T) {
	knobs := fakeControls{autoExposure.mode: 3, autoExposure.value: 156}
	free, device := maps.Clone(knobs), newFakeDevice("other;video0", tinyYUYV)
	m := newFakeMachine(t, knobs, device)
	capture := m.capture(m.byID("missing"))
	results := []<-chan previewed{startPreview(testContext(t), capture, m.byID("other")), startPreview(testContext(t), capture, m.byID("other"))}
	warmUp(device)
	warmUp(device)
	for _, result := range results {
		wantPreview(t, result, image.Pt(4, 2), 128)
	}
	if device.streaming.Load() || device.refusals.Load() > 0 || !maps.Equal(knobs, free) {
		t.Errorf("the camera was left running, opened twice at once, or left with %v", knobs)
	}
}

func TestPreviewOfAnotherPiCamera(t *testing.T) {
	m := newFakeMachine(t, nil)
	dir := installStandIn(t, "rpicam-vid", pairListing)
	capture := m.capture("libcamera")
	next(t, capture)
	_, before := capture.Status()
	wantPreview(t, startPreview(testContext(t), capture, "libcamera:1"), image.Pt(480, 360), 255)
	if _, after := capture.Status(); after != before {
		t.Error("the camera in use was disturbed")
	}
	if n := standInCalls(t, dir, "--camera 1"); n != 1 {
		t.Errorf("the other camera ran %d times, want once and unmetered", n)
	}
}

func TestPreviewGivesWayToASwitch(t *testing.T) {
	device := newFakeDevice("board;video0", tinyYUYV)
	m := newFakeMachine(t, nil, device)
	capture := m.capture(m.byID("missing"))
	result := startPreview(testContext(t), capture, m.byID("board"))
	eventually(t, "the preview has the camera", device.streaming.Load)
	check(t, capture.Switch(m.byID("board")))
	eventually(t, "the capture has it", func() bool { return device.starts.Load() == 2 })
	wantStatus(t, capture, Status{State: Starting, Source: m.byID("board")})
	device.raw <- yuyv(midGrey)
	wantPreview(t, result, image.Pt(4, 2), 128)
	if device.refusals.Load() > 0 {
		t.Error("the camera was found busy")
	}
}

func TestPreviewOfASilentCameraEnds(t *testing.T) {
	device := newFakeDevice("silent;video0", tinyYUYV)
	m := newFakeMachine(t, nil, device)
	capture := m.capture(m.byID("missing"))
	ctx, cancel := context.WithCancel(testContext(t))
	result := startPreview(ctx, capture, m.byID("silent"))
	eventually(t, "the preview has the camera", device.streaming.Load)
	cancel()
	if err := receive(t, result).err; !errors.Is(err, context.Canceled) {
		t.Errorf("a cancelled preview gave %v", err)
	}

	result = startPreview(testContext(t), capture, m.byID("silent"))
	eventually(t, "the next preview has it", func() bool { return device.starts.Load() == 2 })
	check(t, capture.Close())
	if device.streaming.Load() {
		t.Error("Close left the camera running")
	}
	wantProblem(t, receive(t, result).err, "closed")
}

func TestPreviewRefusals(t *testing.T) {
	device := newFakeDevice("cam;video0", tinyYUYV)
	m := newFakeMachine(t, nil, device, newFakeDevice("metadata;video1"))
	capture := m.capture(m.byID("missing"))
	photo := writeFile(t, filepath.Join(t.TempDir(), "private.png"), greyPNG(t, 4, 4, 0))
	for _, name := range []string{photo, "", "-", "auto", "libcamera:0", "a\nb", m.byID("metadata"), m.byID("../by-id") + "/./cam"} {
		_, err := capture.Preview(testContext(t), name)
		wantProblem(t, err, "not a connected camera")
	}
	if device.starts.Load() > 0 {
		t.Error("a camera was started")
	}
	_, err := capture.Preview(testContext(t), m.byID("missing"))
	wantProblem(t, err, "plug it in")
}

func TestFrameComesBackFromItsJPEG(t *testing.T) {
	// Each block of 16 pixels is one colour, so that only the levels can differ.
	picture := flat(16*220, 16, 0)
	for i := range picture.Y {
		picture.Y[i] = byte(16 + i%picture.YStride/16)
	}
	for i := range picture.Cb {
		block := i % picture.CStride / 8
		picture.Cb[i], picture.Cr[i] = byte(16+block), byte(240-block)
	}
	file, err := os.Create(filepath.Join(t.TempDir(), "frame.jpg"))
	check(t, err)
	check(t, errors.Join(Frame{Image: picture}.JPEG(file, 100), file.Close()))
	frames, err := readAll(t, file.Name())
	check(t, err)
	if got := frames[0].Image; !bytes.Equal(got.Y, picture.Y) || !bytes.Equal(got.Cb, picture.Cb) || !bytes.Equal(got.Cr, picture.Cr) {
		t.Error("the picture changed")
	}
	wantProblem(t, Frame{}.JPEG(&bytes.Buffer{}, 90), "no picture")
}
