package sim

import (
	"errors"
	"io"
	"testing"
	"testing/synctest"
	"time"
)

func TestCameraKeepsToTheClock(t *testing.T) {
	r := New(small(DefaultLook()), boardOf(t, opening), 1)
	synctest.Test(t, func(t *testing.T) {
		camera, start := r.Camera(), time.Now()
		for i := range 5 {
			if i == 3 {
				queue(t, r, "e2e4")
				time.Sleep(2 * time.Second) // a reader that falls behind
			}
			f, err := camera.Read()
			if err != nil || f.Index != i || (f.Time-time.Since(start)).Abs() > time.Millisecond {
				t.Fatalf("frame %d, read at %s: index %d, time %s, error %v", i, time.Since(start), f.Index, f.Time, err)
			}
		}
		if want := 2*time.Second + timeOf(3); (time.Since(start) - want).Abs() > time.Millisecond {
			t.Errorf("five frames took %s, want %s", time.Since(start), want)
		}
		if isBusy(r) {
			t.Error("the hand waited for the slow reader")
		}
	})
}

func TestCloseUnblocksRead(t *testing.T) {
	r := New(small(DefaultLook()), boardOf(t, opening), 1)
	synctest.Test(t, func(t *testing.T) {
		camera, start := r.Camera(), time.Now()
		if _, err := camera.Read(); err != nil {
			t.Fatal(err)
		}
		result := make(chan error)
		go func() {
			_, err := camera.Read()
			result <- err
		}()
		synctest.Wait()
		if err := errors.Join(camera.Close(), camera.Close()); err != nil {
			t.Fatal(err)
		}
		if err := <-result; !errors.Is(err, io.EOF) || time.Since(start) != 0 {
			t.Errorf("Read returned %v after %s", err, time.Since(start))
		}
	})
}

func TestRigTakesOrdersWhileItIsWatched(t *testing.T) {
	r := New(small(DefaultLook()), boardOf(t, opening), 1)
	camera, ended := r.Camera(), make(chan error)
	go func() {
		var err error
		for err == nil {
			_, err = camera.Read()
		}
		ended <- err
	}()
	queue(t, r, "e2e4")
	r.Arrange(boardOf(t, opening))
	queue(t, r, "d2d4")
	for _, busy, changed := r.State(); busy; _, busy, changed = r.State() {
		<-changed
	}
	if err := errors.Join(camera.Close(), <-ended); !errors.Is(err, io.EOF) {
		t.Errorf("the camera ended with %v", err)
	}
}
