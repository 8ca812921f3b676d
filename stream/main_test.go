package stream

import (
	"bytes"
	"context"
	"errors"
	"image"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"sync"
	"testing"
	"time"

	"go.uber.org/goleak"
)

// patience only turns a hang into a failure; nothing here is expected to come near it.
const patience = 30 * time.Second

// TestMain also lets this binary play other programs, chosen by the name it is run under.
func TestMain(m *testing.M) {
	switch filepath.Base(os.Args[0]) {
	case "rpicam-vid", "libcamera-vid":
		os.Exit(standInCamera(os.Args[1:]))
	}
	goleak.VerifyTestMain(m)
}

func testContext(t testing.TB) context.Context {
	ctx, cancel := context.WithTimeout(context.Background(), patience)
	t.Cleanup(cancel)
	return ctx
}

func check(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func closeAtEnd(t testing.TB, c io.Closer) {
	t.Cleanup(func() {
		if err := c.Close(); err != nil {
			t.Errorf("close: %v", err)
		}
	})
}

func eventually(t testing.TB, what string, holds func() bool) {
	t.Helper()
	for deadline := time.Now().Add(patience); !holds(); time.Sleep(2 * time.Millisecond) {
		if time.Now().After(deadline) {
			t.Fatalf("gave up waiting until %s", what)
		}
	}
}

func receive[T any](t testing.TB, from <-chan T) T {
	t.Helper()
	select {
	case v := <-from:
		return v
	case <-time.After(patience):
		t.Fatal("gave up waiting on a channel")
		panic("unreachable")
	}
}

// wantProblem checks for one line that has each of the phrases and is not a clean end.
func wantProblem(t testing.TB, err error, phrases ...string) {
	t.Helper()
	if err == nil || errors.Is(err, io.EOF) || strings.ContainsAny(err.Error(), "\r\n") {
		t.Fatalf("got %q, want a one-line error with %q", err, phrases)
	}
	for _, phrase := range phrases {
		if !strings.Contains(err.Error(), phrase) {
			t.Errorf("got %q, want it to say %q", err, phrase)
		}
	}
}

func wantNear(t testing.TB, what string, got byte, want, tolerance int) {
	t.Helper()
	if int(got) < want-tolerance || int(got) > want+tolerance {
		t.Errorf("%s is %d, want %d within %d", what, got, want, tolerance)
	}
}

func writeFile(t testing.TB, path string, data []byte) string {
	t.Helper()
	check(t, os.WriteFile(path, data, 0o644))
	return path
}

func readFile(t testing.TB, path string) []byte {
	t.Helper()
	data, err := os.ReadFile(path)
	check(t, err)
	return data
}

// ffmpeg runs with the given space-separated options and writes to path.
func ffmpeg(t testing.TB, options, path string) string {
	t.Helper()
	args := append(strings.Fields("-v error -y "+options), path)
	if out, err := exec.Command("ffmpeg", args...).CombinedOutput(); err != nil {
		t.Fatalf("ffmpeg %v: %v\n%s", args, err, out)
	}
	return path
}

func flat(width, height int, luma byte) *image.YCbCr {
	picture := image.NewYCbCr(image.Rect(0, 0, width, height), image.YCbCrSubsampleRatio420)
	copy(picture.Y, bytes.Repeat([]byte{luma}, len(picture.Y)))
	copy(picture.Cb, bytes.Repeat([]byte{128}, len(picture.Cb)))
	copy(picture.Cr, picture.Cb)
	return picture
}

// keep checks a frame against what Frame promises, and returns a copy that stays valid.
func keep(t testing.TB, frame Frame) Frame {
	t.Helper()
	p := frame.Image
	w, h := p.Rect.Dx(), p.Rect.Dy()
	if p.SubsampleRatio != image.YCbCrSubsampleRatio420 || p.Rect.Min != (image.Point{}) || w%2 != 0 || h%2 != 0 ||
		p.YStride != w || p.CStride != w/2 || len(p.Y) != w*h || len(p.Cb) != w*h/4 || len(p.Cr) != w*h/4 {
		t.Fatalf("frame %d is %v %v with strides %d and %d", frame.Index, p.Rect, p.SubsampleRatio, p.YStride, p.CStride)
	}
	clone := *p
	clone.Y, clone.Cb, clone.Cr = bytes.Clone(p.Y), bytes.Clone(p.Cb), bytes.Clone(p.Cr)
	frame.Image = &clone
	return frame
}

func readOne(t testing.TB, source Source) Frame {
	t.Helper()
	frame, err := source.Read()
	check(t, err)
	return keep(t, frame)
}

// drain reads a source to its end, and returns nil for a clean one.
func drain(t testing.TB, source Source) ([]Frame, error) {
	t.Helper()
	defer func() { check(t, source.Close()) }()
	var frames []Frame
	for {
		frame, err := source.Read()
		if err == io.EOF {
			return frames, nil
		}
		if err != nil {
			return frames, err
		}
		if frame.Index != len(frames) {
			t.Fatalf("frame %d has index %d", len(frames), frame.Index)
		}
		frames = append(frames, keep(t, frame))
	}
}

func readAll(t testing.TB, name string) ([]Frame, error) {
	t.Helper()
	source, err := Open(name)
	check(t, err)
	return drain(t, source)
}

// puppet is a source that yields exactly the pictures a test shows it.
type puppet struct {
	pictures chan *image.YCbCr
	fail     chan error
	closed   chan struct{}
	closing  sync.Once
	count    int
}

func newPuppet() *puppet {
	return &puppet{pictures: make(chan *image.YCbCr), fail: make(chan error, 1), closed: make(chan struct{})}
}

func (p *puppet) Read() (Frame, error) {
	select {
	case picture := <-p.pictures:
		p.count++
		return Frame{Image: picture, Index: p.count - 1, Time: time.Duration(p.count-1) * time.Second / 30}, nil
	case err := <-p.fail:
		return Frame{}, err
	case <-p.closed:
		return Frame{}, os.ErrClosed
	}
}

func (p *puppet) Close() error {
	p.closing.Do(func() { close(p.closed) })
	return nil
}

// show returns once the picture has been read, or false if the source is closed.
func (p *puppet) show(picture *image.YCbCr) bool {
	select {
	case p.pictures <- picture:
		return true
	case <-p.closed:
		return false
	}
}

// film keeps showing pictures until the source is closed.
func (p *puppet) film(picture func() *image.YCbCr) {
	go func() {
		for p.show(picture()) {
			time.Sleep(10 * time.Millisecond)
		}
	}()
}

func awaitStatus(t testing.TB, c *Capture, state State) Status {
	t.Helper()
	for {
		status, changed := c.Status()
		if status.State == state {
			return status
		}
		select {
		case <-changed:
		case <-time.After(patience):
			t.Fatalf("the status is still %+v, want %s", status, state)
		}
	}
}

func next(t testing.TB, c *Capture) Frame {
	t.Helper()
	frame, err := c.Next(testContext(t))
	check(t, err)
	return keep(t, frame)
}
