package stream

import (
	"bytes"
	"context"
	"errors"
	"io"
	"path/filepath"
	"strings"
	"testing"
	"time"
)

func TestSlowConsumerDelaysNobodyAndKeepsItsPicture(t *testing.T) {
	source := newPuppet()
	capture := CaptureFrom(source)
	closeAtEnd(t, capture)
	source.show(flat(8, 8, 1))
	held, err := capture.Next(testContext(t))
	check(t, err)

	other := tap{slot: capture.slot}
	buffers := map[*buffer]bool{}
	_, err = other.next(testContext(t))
	check(t, err)
	for luma := byte(2); luma <= 100; luma++ {
		source.show(flat(8, 8, luma))
		s, err := other.next(testContext(t))
		if err != nil || s.Image.Y[0] != luma {
			t.Fatalf("the other consumer did not get frame %d: %v", luma, err)
		}
		buffers[s.buffer] = true
	}
	if !bytes.Equal(held.Image.Y, flat(8, 8, 1).Y) {
		t.Error("a held picture was overwritten")
	}
	if len(buffers) > 3 {
		t.Errorf("%d buffers were used", len(buffers))
	}
	if frame := next(t, capture); frame.Index != 99 || frame.Image.Y[0] != 100 {
		t.Errorf("the slow consumer got frame %d, want the newest", frame.Index)
	}

	ctx, cancel := context.WithTimeout(context.Background(), 2*repeatInterval)
	defer cancel()
	if frame, err := capture.Next(ctx); !errors.Is(err, context.DeadlineExceeded) {
		t.Errorf("a silent camera gave frame %d and %v", frame.Index, err)
	}
}

func TestRecordingIsPacedAndItsLastPictureStays(t *testing.T) {
	const clip = "YUV4MPEG2 W2 H2 F10:1\nFRAME\naaaaxxFRAME\nbbbbxxFRAME\nccccxxFRAME\nddddxx"
	for name, tc := range map[string]struct {
		source  func(t *testing.T) string
		problem string
	}{
		"file": {source: func(t *testing.T) string { return writeFile(t, filepath.Join(t.TempDir(), "a.y4m"), []byte(clip)) }},
		"truncated pipe": {problem: "standard input: the video is truncated in frame 4", source: func(t *testing.T) string {
			w := pipeToStdin(t)
			_, err := w.WriteString(clip + "FRAME\nee")
			check(t, errors.Join(err, w.Close()))
			return "-"
		}},
	} {
		t.Run(name, func(t *testing.T) {
			start := time.Now()
			source := tc.source(t)
			capture, err := NewCapture(source)
			check(t, err)
			closeAtEnd(t, capture)
			if status := awaitStatus(t, capture, Ended); status != (Status{Ended, tc.problem, 2, 2, source}) {
				t.Errorf("the status is %+v", status)
			}
			if played := time.Since(start); played < 300*time.Millisecond {
				t.Errorf("300 ms of video played in %v", played)
			}
			last := next(t, capture)
			if again := next(t, capture); again.Time <= last.Time || again.Index != 3 || again.Image.Y[0] != 'd' {
				t.Errorf("frame %d at %v followed the last at %v", again.Index, again.Time, last.Time)
			}
		})
	}
}

func TestALivePipeIsCaughtUpWith(t *testing.T) {
	pipe, err := system.feed(nameStdin)
	check(t, err)
	// Its first frame was read two seconds late, and its clock gains a part in a hundred.
	comes := func(stamp time.Duration) time.Duration { return stamp*99/100 - 2*time.Second }
	for _, stamp := range []time.Duration{time.Minute, time.Hour} {
		if held := pipe.due(stamp) - comes(stamp); held > 0 {
			t.Errorf("the frame at %v is held for %v", stamp, held)
		}
		if due := (feed{paced: true}).due(stamp); due != stamp {
			t.Errorf("a file's frame at %v is due at %v", stamp, due)
		}
	}
}

func TestStillsAreRepeatedWhileTheyShow(t *testing.T) {
	turn := make(chan struct{})
	dir := t.TempDir()
	writeFile(t, filepath.Join(dir, "1.png"), greyPNG(t, 4, 4, 0))
	writeFile(t, filepath.Join(dir, "2.png"), greyPNG(t, 4, 4, 255))
	source, err := Open(dir)
	check(t, err)
	capture := startCapture(system, feed{paced: true, open: opened(gated{source, turn})})
	closeAtEnd(t, capture)
	defer close(turn)

	turn <- struct{}{}
	last := next(t, capture)
	for last.Time <= stillInterval { // The second still is late, and the repeats run past its time.
		if last = next(t, capture); last.Index != 0 || !last.Settled {
			t.Fatalf("got frame %d, settled %v", last.Index, last.Settled)
		}
	}
	turn <- struct{}{}
	for last.Index == 0 {
		frame := next(t, capture)
		if frame.Time <= last.Time {
			t.Fatalf("time went from %v to %v", last.Time, frame.Time)
		}
		last = frame
	}
	wantNear(t, "the second still", last.Image.Y[0], 235, 0)
}

// gated reads a frame for each turn that it is given.
type gated struct {
	Source
	turn chan struct{}
}

func (g gated) Read() (Frame, error) {
	<-g.turn
	return g.Source.Read()
}

func TestIdleStdinBlocksNothing(t *testing.T) {
	pipeToStdin(t)
	capture, err := NewCapture("-")
	check(t, err)
	if status, _ := capture.Status(); status != (Status{State: Starting, Source: "-"}) {
		t.Errorf("the status is %+v", status)
	}
	waiting := make(chan error)
	go func() {
		_, err := capture.Next(context.Background())
		waiting <- err
	}()
	check(t, capture.Close())
	if err := receive(t, waiting); err != io.EOF {
		t.Errorf("Next after Close gave %v", err)
	}
	check(t, capture.Close())
}

func TestBadStdinIsAStatus(t *testing.T) {
	_, err := pipeToStdin(t).WriteString("hello\n")
	check(t, err)
	capture, err := NewCapture("-")
	check(t, err)
	closeAtEnd(t, capture)
	if status := awaitStatus(t, capture, Lost); !strings.Contains(status.Problem, "not YUV4MPEG2") {
		t.Errorf("the status is %+v", status)
	}
}

func TestMissingDeviceIsAStatus(t *testing.T) {
	const missing = "/dev/v4l/by-id/no-such-camera"
	capture, err := NewCapture(missing)
	check(t, err)
	closeAtEnd(t, capture)
	if status := awaitStatus(t, capture, Lost); !strings.Contains(status.Problem, "plug it in") {
		t.Errorf("the status is %+v", status)
	}
	_, err = Open(missing)
	wantProblem(t, err, missing, "not connected")
}
