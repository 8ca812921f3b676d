// Package avr runs the compiled firmware under simavr, with its serial port on a pty, and reports what its pins do.
//
// Opening the port resets the chip, as it does an Uno, but the banner follows at once: do not flush the input after
// opening. go.bug.st/serial needs InitialStatusBits to be nil there, and its SetDTR fails; Reset stands in for it.
package avr

import (
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"sync"
	"testing"

	"koi/internal/testkit"
)

// Build is a profile of the firmware, and the wiring that goes with it.
type Build string

// The two builds of the rig.
const (
	A Build = "A"
	B Build = "B"
)

// Speed is how many times faster than real time the chip runs a command. An idle chip keeps to real time.
//
// At any speed but RealTime, a host's heartbeats are repeated to the chip at the proper rate until they are 2 s old,
// so the host need not know the speed. Test the watchdog at RealTime, or with Inject.
type Speed float64

// Fastest skips all of the chip's sleep.
const (
	Fastest  Speed = 0
	RealTime Speed = 1
)

// Options describe a rig. The zero value is build A, parked, at the fastest speed.
type Options struct {
	Build Build
	Speed Speed
	// X and Y are where the carriage starts, in mm. Build B's switches are closed from X = 0 up and from Y = 0 down.
	X, Y float64
	// Trace keeps every step and every change of the coil, for Uno.Trace.
	Trace bool
}

// Command compiles what is needed, and returns the simulator's command line.
func Command(o Options) ([]string, error) {
	if o.Build == "" {
		o.Build = A
	}
	elf, err := Compile(o.Build)
	if err != nil {
		return nil, err
	}
	sim, err := compileSimulator()
	hex := strings.TrimSuffix(elf, ".elf") + ".hex"
	return []string{sim, hex, string(o.Build), fmt.Sprint(o.Speed), fmt.Sprint(o.X), fmt.Sprint(o.Y)}, err
}

// Uno is a running simulation. Its methods are safe for concurrent use.
type Uno struct {
	// Port is the path for the host to open.
	Port string

	t         testing.TB
	mu        sync.Mutex
	commands  io.WriteCloser
	answers   *json.Decoder
	tracePath string
	traceRead int
	unplug    func()
}

// Start runs the firmware until the test ends. Without the tools the test is skipped, or fails in CI.
func Start(t testing.TB, o Options) *Uno {
	t.Helper()
	args, err := Command(o)
	if errors.Is(err, ErrTools) {
		testkit.Missing(t, err.Error())
	}
	u := &Uno{t: t}
	u.must(err)
	if o.Trace {
		u.tracePath = filepath.Join(t.TempDir(), "trace")
		args = append(args, u.tracePath)
	}
	cmd := exec.Command(args[0], args[1:]...)
	cmd.Stderr = os.Stderr
	u.commands, err = cmd.StdinPipe()
	u.must(err)
	answers, err := cmd.StdoutPipe()
	u.must(err)
	u.must(cmd.Start())
	u.unplug = sync.OnceFunc(func() {
		_ = cmd.Process.Kill()
		_ = cmd.Wait()
	})
	t.Cleanup(u.unplug)

	u.answers = json.NewDecoder(answers)
	var greeting struct{ Port string }
	u.must(u.answers.Decode(&greeting))
	u.Port = greeting.Port
	return u
}

// State is what the pins have shown so far.
func (u *Uno) State() State { return u.ask("state") }

// Reset restarts the chip, as a pulse on DTR would. The carriage stays where it is, and the counts go on.
func (u *Uno) Reset() { u.ask("reset") }

// SetSpeed changes the pace from now on.
func (u *Uno) SetSpeed(speed Speed) { u.ask(fmt.Sprint("speed ", speed)) }

// Hang traps the chip in a loop with interrupts off, from which only its hardware watchdog frees it.
func (u *Uno) Hang() { u.ask("hang") }

// Unplug ends the simulation, and the port with it. No other method may follow.
func (u *Uno) Unplug() { u.unplug() }

// Inject plays a script into the chip's receiver, beside whatever the host sends, and returns the state at its end.
func (u *Uno) Inject(script ...Input) State {
	var command strings.Builder
	command.WriteString("send")
	for _, input := range script {
		command.WriteString(" " + string(input))
	}
	return u.ask(command.String())
}

func (u *Uno) ask(command string) State {
	u.mu.Lock()
	defer u.mu.Unlock()
	var state State
	_, err := io.WriteString(u.commands, command+"\n")
	if err = errors.Join(err, u.answers.Decode(&state)); err != nil {
		// Not Fatal, since this may be any goroutine.
		u.t.Errorf("the simulator did not answer %.20q: %v", command, err)
	}
	return state
}

func (u *Uno) must(err error) {
	u.t.Helper()
	if err != nil {
		u.t.Fatal(err)
	}
}
