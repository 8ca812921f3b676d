package gantry

import (
	"errors"

	"koi/robot"
	"koi/robot/link"
	"koi/robot/plan"
)

// State is what the gantry is waiting for. Halted hides all the others.
type State string

// The states, in the order in which a gantry comes to life.
const (
	Connecting State = "connecting"
	Unparked   State = "unparked"
	Ready      State = "ready"
	Moving     State = "moving"
	Halted     State = "halted"
)

// A call that returns one of these has been refused, or, with ErrHalted, cut short.
var (
	ErrNotConnected = errors.New("the robot is not connected")
	ErrUnparked     = errors.New("the robot does not know where it is: park the carriage, and confirm that")
	ErrBusy         = errors.New("the robot is busy: wait until it has finished")
	ErrHalted       = errors.New("the robot is halted")
	ErrClosed       = errors.New("the robot has been shut down")
)

// Status is the gantry at one moment. Nothing in it ever changes.
type Status struct {
	// Replaced closes when there is a newer status.
	Replaced chan struct{}
	State    State
	// Cause says why the gantry is halted, and Problem why it is not connected. Both may be set.
	Cause, Problem string
	// Unsaved says why the halt or the port could not be written down.
	Unsaved string

	// Connected means that a handshake has succeeded. Port and Firmware are the last that did.
	Connected bool
	Port      string
	Firmware  link.Firmware
	// At is where the carriage last stood, if Known.
	At    robot.Point
	Known bool

	// Settings are the owner's. Geometry is what the firmware leaves of theirs: plan with this one.
	Settings Settings
	Geometry robot.Geometry
	// Walk is nil except during one.
	Walk *Progress
}

// Planner plans for the machine as it is connected.
func (s *Status) Planner() plan.Planner {
	return plan.Planner{Geometry: s.Geometry, Tuning: s.Settings.Tuning, Stock: s.Firmware.StopsByReset}
}

// Progress is how far a walk has come.
type Progress struct {
	To          robot.Place
	Done, Total int
}

// Status never blocks.
func (g *Gantry) Status() *Status { return g.status.Load() }

// publish needs g.mu, as do state, live and refusal.
func (g *Gantry) publish() {
	s := &Status{
		Replaced: make(chan struct{}), State: g.state(), Cause: g.cause, Problem: g.problem, Unsaved: g.unsaved,
		Port: g.port, Firmware: g.firmware, Settings: g.settings, Geometry: g.firmware.Geometry(g.settings.Geometry),
	}
	if l := g.live(); l != nil {
		s.Connected, s.Known = true, g.parked
		s.At = l.Position()
	}
	if g.job != nil {
		s.Walk = g.job.walk
	}
	if old := g.status.Swap(s); old != nil {
		close(old.Replaced)
	}
}

func (g *Gantry) state() State {
	switch {
	case g.cause != "":
		return Halted
	case g.live() == nil:
		return Connecting
	case g.job != nil && g.job.moves:
		return Moving
	case !g.parked:
		return Unparked
	}
	return Ready
}

func (g *Gantry) live() *link.Link {
	if g.link == nil || g.link.Err() != nil {
		return nil
	}
	return g.link
}

// refusal is why nothing may move now, if that is so.
func (g *Gantry) refusal() error {
	switch {
	case g.cause != "":
		return g.halted()
	case g.live() == nil:
		return g.notConnected()
	case !g.parked:
		return ErrUnparked
	}
	return nil
}
