package gantry

import (
	"os"
	"path/filepath"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"koi/internal/sim/uno"
	"koi/robot"
)

// usb is a folder that stands in for /dev.
type usb struct {
	t   *testing.T
	dev string
}

func newUSB(t *testing.T) (usb, Config) {
	u := usb{t, t.TempDir()}
	must(t, os.MkdirAll(filepath.Join(u.dev, "serial", "by-id"), 0o700))
	return u, Config{Port: Auto, Dir: t.TempDir(), dev: u.dev}
}

func (u usb) device(model uno.Model) *uno.Uno {
	device := uno.New(uno.Options{Model: model, Speed: uno.Instant})
	u.t.Cleanup(device.Close)
	return device
}

// plug takes the names away before the pty, whose number another test may be given next.
func (u usb) plug(device *uno.Uno, tty, id string) (unplug func()) {
	device.Replug()
	pty, err := device.PTY()
	must(u.t, err)
	node, alias := filepath.Join(u.dev, tty), filepath.Join(u.dev, "serial", "by-id", id)
	must(u.t, os.Symlink(node, alias))
	must(u.t, os.Symlink(pty, node))
	return func() {
		must(u.t, os.Remove(node))
		must(u.t, os.Remove(alias))
		device.Unplug()
	}
}

func (r *rig) awaitProblem(words string) {
	r.t.Helper()
	r.await(words, func(s *Status) bool { return strings.Contains(s.Problem, words) && !s.Connected })
}

func TestAutoRemembersAndFindsItUnderAnotherName(t *testing.T) {
	t.Parallel()
	u, config := newUSB(t)
	ours, printer := u.device(uno.R9), u.device(uno.R9)
	r := start(t, config)
	r.awaitProblem("no USB serial port")
	unplug := u.plug(ours, "ttyACM0", "usb-Arduino")
	r.awaitState(Unparked)
	r.ready()
	unplug()
	u.plug(printer, "ttyACM0", "usb-Printer")
	r.awaitState(Halted)
	r.awaitProblem("where the robot was")

	r = r.restart()
	r.device = ours
	u.plug(ours, "ttyACM1", "usb-Arduino")
	r.await("connected", func(s *Status) bool { return s.Connected })
	must(t, r.Enable(t.Context()))
	r.ready()
	must(t, r.Jog(t.Context(), robot.Point{X: -5}))
	if r.inStep(); printer.State().Resets > 0 || filepath.Base(r.Status().Port) != "usb-Arduino" {
		t.Errorf("it is on %s, and the other device is %+v", r.Status().Port, printer.State())
	}
}

func TestAutoOpensNeitherOfTwo(t *testing.T) {
	t.Parallel()
	u, config := newUSB(t)
	ours, other := u.device(uno.KoiA), u.device(uno.R9)
	unplug := u.plug(ours, "ttyUSB0", "usb-Copy")
	u.plug(other, "ttyACM0", "usb-Other")
	r := start(t, config)
	r.awaitProblem("several ports")
	if r.shutDown(); ours.State().Resets+other.State().Resets > 0 {
		t.Fatal("a port was opened")
	}

	config.Port = filepath.Join(u.dev, "ttyUSB0")
	r = start(t, config)
	r.awaitState(Unparked)
	unplug()
	r.awaitProblem("plug the robot in")
	u.plug(ours, "ttyUSB1", "usb-Copy")
	r.awaitState(Unparked)
}

func TestAStrangerIsOpenedOnce(t *testing.T) {
	for name, c := range map[string]struct {
		port, problem string
		model         uno.Model
		again         bool
	}{
		"old firmware":   {"named", "reflash", uno.R6, false},
		"silent guess":   {Auto, "no banner", uno.R9, false},
		"silent by name": {"named", "no banner", uno.R9, true},
	} {
		t.Run(name, func(t *testing.T) {
			_, config := newUSB(t)
			synctest.Test(t, func(t *testing.T) {
				device := uno.New(uno.Options{Model: c.model})
				t.Cleanup(device.Close)
				device.Silence(c.model == uno.R9)
				config.Port, config.Dial = c.port, device.Dial
				r := start(t, config)
				wantError(t, r.ConfirmParked(t.Context()), ErrNotConnected)
				r.awaitProblem(c.problem)
				told := r.Status()
				time.Sleep(5 * time.Minute)
				opened := device.State().Resets
				if (opened > 1) != c.again || opened > 10 || r.Status() != told {
					t.Fatalf("it was opened %d times, and is %+v", opened, r.Status())
				}
				r.Retry()
				if time.Sleep(2 * lookPause); !c.again && device.State().Resets != 2 {
					t.Errorf("after Retry it has been opened %d times", device.State().Resets)
				}
			})
		})
	}
}
