package link_test

import (
	"context"
	"errors"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"koi/internal/sim/uno"
	"koi/robot"
	"koi/robot/link"
)

// bubble runs on a clock of its own, so its times are exact, and it fails if a goroutine is left.
func bubble(t *testing.T, model uno.Model, test func(*testing.T)) {
	t.Run(string(model), func(t *testing.T) { synctest.Test(t, test) })
}

func dial(t *testing.T, o uno.Options) (link.Port, *uno.Uno) {
	device := uno.New(o)
	t.Cleanup(device.Close)
	port, err := device.Dial()
	must(t, err)
	return port, device
}

func connect(t *testing.T, o uno.Options) (*link.Link, *uno.Uno) {
	port, device := dial(t, o)
	l, err := link.Connect(t.Context(), port, proven())
	must(t, err)
	t.Cleanup(l.Close)
	must(t, l.Zero(t.Context(), proven()))
	return l, device
}

func TestEachFirmwareIsSentOnlyWhatItHas(t *testing.T) {
	const tuning = "PING; SPEED 40; POL 0; DWELL 1000 1000; "
	for model, want := range map[uno.Model]string{
		uno.R7:          tuning + "POS",
		uno.R8:          tuning + "GRID 100; POS",
		uno.R9:          tuning + "GRID 100; KICK 110 20; POS",
		uno.ChessGantry: "PING; STATUS; HOME",
		uno.KoiB:        tuning + "GRID 100; KICK 110 20; LIMITS -480 0 0 470; BOARD -415 60 50.00; HOME",
	} {
		bubble(t, model, func(t *testing.T) {
			if _, device := connect(t, uno.Options{Model: model}); strings.Join(device.Heard(), "; ") != want {
				t.Errorf("it heard %q", device.Heard())
			}
		})
	}
}

func TestAnOldBannerAndNoiseBeforeTheRealOne(t *testing.T) {
	bubble(t, uno.R8, func(t *testing.T) {
		port, device := dial(t, uno.Options{Model: uno.R8})
		device.GarbleReplies(strings.Repeat("\xff\n", 300) + "OK MM 1.0 2.0\r\n" + r8 + "\r\n" + strings.Repeat("\x80", 1010))
		l, err := link.Connect(t.Context(), port, proven())
		must(t, err)
		defer l.Close()
		must(t, l.Travel(t.Context(), proven(), robot.Point{X: -10}))
	})
}

func TestFailedHandshakesSendNothing(t *testing.T) {
	for model, want := range map[uno.Model]error{uno.R6: link.ErrFirmware, uno.R9: link.ErrTimeout} {
		bubble(t, model, func(t *testing.T) {
			port, device := dial(t, uno.Options{Model: model})
			device.Silence(model == uno.R9)
			if _, err := link.Connect(t.Context(), port, proven()); !errors.Is(err, want) || len(device.Heard()) > 0 {
				t.Errorf("%v, and it heard %q", err, device.Heard())
			}
			if _, err := device.Dial(); err != nil {
				t.Errorf("the port was left open: %v", err)
			}
		})
	}
}

func TestTheSlowestFeedIsNoTimeOut(t *testing.T) {
	for _, model := range []uno.Model{uno.R8, uno.KoiA} {
		bubble(t, model, func(t *testing.T) {
			l, _ := connect(t, uno.Options{Model: model})
			s := proven()
			s.Tuning.TravelFeed = 1
			must(t, l.Travel(t.Context(), s, robot.Point{X: -100, Y: 100}))
		})
	}
}

func TestACarryEndsAfterTheSettlePause(t *testing.T) {
	for _, model := range []uno.Model{uno.R8, uno.R9, uno.ChessGantry, uno.KoiA} {
		bubble(t, model, func(t *testing.T) {
			var lastHeld time.Time
			var holding bool
			l, _ := connect(t, uno.Options{Model: model, Observe: func(s uno.State) {
				if holding {
					lastHeld = time.Now()
				}
				holding = s.Duty > 0
			}})
			for _, c := range []robot.Carry{along(4, 1, 4, 3), along(4.2, 1, 4, 3)} {
				if err := l.Carry(t.Context(), proven(), c); err != nil || time.Since(lastHeld) < time.Second {
					t.Errorf("it returned %v after the set-down; %v", time.Since(lastHeld), err)
				}
			}
		})
	}
}

// awkward is a port that has no DTR, or loses stop bytes, or takes no more writes.
type awkward struct {
	link.Port
	noDTR, deaf bool
	stalled     <-chan struct{}
	closed      chan struct{}
}

func (a *awkward) SetDTR(raised bool) error {
	if a.noDTR {
		return errors.ErrUnsupported
	}
	return a.Port.SetDTR(raised)
}

func (a *awkward) Write(data []byte) (int, error) {
	select {
	case <-a.stalled:
		<-a.closed
		return 0, io.ErrClosedPipe
	default:
	}
	if a.deaf && data[0] == '!' {
		return len(data), nil
	}
	return a.Port.Write(data)
}

func (a *awkward) Close() error {
	close(a.closed)
	return a.Port.Close()
}

func TestStopHasAFallBack(t *testing.T) {
	for name, c := range map[string]struct {
		model   uno.Model
		port    awkward
		stalls  bool
		coilOff time.Duration
	}{
		"the watchdog for a lost byte":     {uno.KoiA, awkward{deaf: true, noDTR: true}, false, 500 * time.Millisecond},
		"a reset for a lost byte":          {uno.ChessGantry, awkward{deaf: true}, false, 25 * time.Millisecond},
		"a reset for a stalled port":       {uno.R9, awkward{}, true, 25 * time.Millisecond},
		"the coil alone for a lack of DTR": {uno.R9, awkward{noDTR: true}, false, 9 * time.Second},
	} {
		bubble(t, uno.Model(name), func(t *testing.T) {
			port, device := dial(t, uno.Options{Model: c.model})
			stall := make(chan struct{})
			c.port.Port, c.port.stalled, c.port.closed = port, stall, make(chan struct{})
			l, err := link.Connect(t.Context(), &c.port, proven())
			must(t, err)
			defer l.Close()
			must(t, l.Zero(t.Context(), proven()))
			carried := make(chan error, 1)
			go func() {
				err := l.Carry(context.Background(), proven(), along(7, 0.2, 7, 7))
				carried <- err
			}()
			for device.State().Duty == 0 {
				time.Sleep(100 * time.Millisecond)
			}
			if time.Sleep(2 * time.Second); c.stalls {
				close(stall)
			}
			l.Stop()
			time.Sleep(c.coilOff)
			if synctest.Wait(); device.State().Duty != 0 {
				t.Error("the coil is on")
			}
			if err := <-carried; !errors.Is(err, link.ErrStopped) {
				t.Errorf("the carry ends with %v", err)
			}
		})
	}
}

func TestOnlyOneHostHasAPort(t *testing.T) {
	device := uno.New(uno.Options{Model: uno.R9, Speed: uno.Instant})
	defer device.Close()
	path, err := device.PTY()
	must(t, err)
	port, err := link.Open(path)
	must(t, err)
	l, err := link.Connect(t.Context(), port, proven())
	must(t, err)
	defer l.Close()
	if _, err := link.Open(path); err == nil || !strings.Contains(err.Error(), "in use") {
		t.Errorf("a second opening gives %v", err)
	}
	inherited, err := exec.Command("ls", "-l", "/proc/self/fd/").Output()
	if err != nil || strings.Contains(string(inherited), path+"\n") {
		t.Errorf("a child has the port: %s%v", inherited, err)
	}
	must(t, l.Travel(t.Context(), proven(), robot.Point{X: -10}))
	device.Unplug()
	if <-l.Done(); !errors.Is(l.Err(), link.ErrUnplugged) {
		t.Errorf("unplugging gives %v", l.Err())
	}
}

func TestWhatIsNoPort(t *testing.T) {
	dir := t.TempDir()
	must(t, os.WriteFile(filepath.Join(dir, "file"), nil, 0o600))
	for name, want := range map[string]string{"absent": "there is no port", "file": "not a serial port", ".": "not a serial port"} {
		if _, err := link.Open(filepath.Join(dir, name)); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: %v", name, err)
		}
	}
}
