// Package uno simulates the gantry's Arduino, with each firmware that koi meets. The rest of koi reaches it only as a
// serial port; tests and the picture simulator also see the true carriage and the coil, and can inject faults.
package uno

import (
	"cmp"
	"math"
	"slices"
	"sync"

	"koi/robot"
)

// Model is a firmware, on the build that it is for.
type Model string

// R6 is too old for koi: only its banner is its own. ChessGantry is compiled for 50 mm squares.
const (
	R6          Model = "r6"
	R7          Model = "r7"
	R8          Model = "r8"
	R9          Model = "r9"
	ChessGantry Model = "chess_gantry"
	KoiA        Model = "koi A"
	KoiB        Model = "koi B"
)

// Instant is a speed at which no command takes any time.
const Instant = math.MaxFloat64

// mostHeard bounds the record of a simulator that runs for days.
const mostHeard = 1 << 16

// Options describe a device. The zero value is koi's firmware on build A, in real time.
type Options struct {
	Model Model
	// Speed is how many times faster than real time it boots, moves and pauses.
	// The watchdog keeps to real time, as the host does.
	Speed float64
	// Observe is told, in order, of each change of the coil and of at most every 2 mm of travel.
	// It is called with the device locked, so it must not call the device.
	Observe func(State)
}

// State is the machine as it really is, whatever its firmware believes.
type State struct {
	// At is from where the carriage is parked, or homes: on chess_gantry, that is a1's centre.
	At robot.Point
	// Steps is At for each motor.
	Steps [2]int
	// Duty is the coil's, out of 255: positive attracts, and negative repels.
	Duty int
	// Busy is whether a command is running.
	Busy bool
	// Resets includes each opening of the port.
	Resets int
}

// Uno is safe for concurrent use.
type Uno struct {
	options Options
	build   build
	running sync.WaitGroup

	// mu is held by the firmware except while it waits.
	mu    sync.Mutex
	state State
	// chip is nil until the port is first opened, and while it is unplugged.
	chip                     *chip
	cable                    cable
	heard                    []string
	unplugged, muted, refuse bool
}

// cable is the host's end. Its methods are called with the device locked.
type cable interface {
	deliver(data string)
	sever()
}

// New is a device with its carriage parked.
func New(o Options) *Uno {
	o.Model, o.Speed = cmp.Or(o.Model, KoiA), cmp.Or(o.Speed, 1)
	u := &Uno{options: o, build: buildA}
	if o.Model == ChessGantry || o.Model == KoiB {
		u.build = buildB
	}
	return u
}

// Close unplugs the device and waits for its goroutines.
func (u *Uno) Close() {
	u.Unplug()
	u.running.Wait()
}

// State is the machine now.
func (u *Uno) State() State {
	u.mu.Lock()
	defer u.mu.Unlock()
	return u.state
}

// Heard is the lines that the firmware has taken up, through all resets, without their checksums.
func (u *Uno) Heard() []string {
	u.mu.Lock()
	defer u.mu.Unlock()
	return slices.Clone(u.heard)
}

// Park is the hand that pushes the carriage home. The firmware does not notice.
func (u *Uno) Park() { u.locked(func() { u.stand([2]int{}) }) }

func (u *Uno) locked(do func()) {
	u.mu.Lock()
	defer u.mu.Unlock()
	do()
}

func (u *Uno) stand(steps [2]int) {
	u.state.Steps, u.state.At = steps, u.build.point(steps)
	u.show()
}

func (u *Uno) drive(duty int) {
	if duty != u.state.Duty {
		u.state.Duty = duty
		u.show()
	}
}

func (u *Uno) show() {
	if u.options.Observe != nil {
		u.options.Observe(u.state)
	}
}

func (u *Uno) say(data string) {
	if u.cable != nil && !u.muted {
		u.cable.deliver(data)
	}
}

func (u *Uno) receive(data []byte) {
	if c := u.chip; c != nil && c.sketch != nil {
		for _, b := range data {
			c.sketch.receive(b)
		}
		c.rouse()
	}
}

func (u *Uno) powerOff() {
	if u.chip != nil {
		u.chip.dead = true
		u.chip.rouse()
	}
	u.chip, u.state.Busy = nil, false
	u.drive(0)
}

func (u *Uno) reset() {
	u.powerOff()
	if !u.unplugged {
		u.state.Resets++
		u.chip = &chip{uno: u, wake: make(chan struct{}, 1)}
		u.running.Go(u.chip.run)
	}
}
