package avr

import (
	"os"
	"strconv"
	"strings"
	"time"
)

// Moment is when something last happened. It is zero if it never has.
type Moment struct {
	// Sim is on the chip's clock, which runs on through resets.
	Sim time.Duration `json:"sim_ns"`
	// WallMicros is CLOCK_REALTIME.
	WallMicros int64 `json:"wall_us"`
}

// Wall is the moment by the computer's clock.
func (m Moment) Wall() time.Time { return time.UnixMicro(m.WallMicros) }

// State is the rig as its pins show it.
type State struct {
	// Steps is each motor's net count while its driver was enabled. Pulses counts every pulse, in either direction.
	Steps, Pulses [2]int
	// X and Y are where the carriage really is, in mm.
	X, Y float64
	// Duty is out of 255: positive attracts, and negative repels.
	Duty int
	// Enabled is the drivers, and Busy the LED that is lit while a command runs.
	Enabled, Busy bool
	// ShortestSetup is from a change of direction to the next pulse.
	ShortestPulse time.Duration `json:"shortest_pulse_ns"`
	ShortestSetup time.Duration `json:"shortest_setup_ns"`
	LastStep      Moment        `json:"last_step"`
	CoilOff       Moment        `json:"coil_off"`
	// Stop and Heartbeat are when those bytes began on the line.
	Stop, Heartbeat, Now Moment
	// Resets includes each opening of the port.
	Resets int
}

// Sample is the rig just after a step or a change of the coil.
type Sample struct {
	Sim  time.Duration
	X, Y float64
	Duty int
}

// Trace returns the samples since the last call. It needs Options.Trace, and the test's own goroutine.
func (u *Uno) Trace() []Sample {
	u.t.Helper()
	u.State()
	file, err := os.ReadFile(u.tracePath)
	u.must(err)
	text := string(file[u.traceRead:])
	text = text[:strings.LastIndexByte(text, '\n')+1]
	u.traceRead += len(text)

	var samples []Sample
	for line := range strings.Lines(text) {
		var n [4]float64
		for i, field := range strings.Fields(line) {
			if n[i], err = strconv.ParseFloat(field, 64); err != nil {
				u.t.Fatal(err)
			}
		}
		samples = append(samples, Sample{time.Duration(n[0]), n[1], n[2], int(n[3])})
	}
	return samples
}
