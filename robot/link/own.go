package link

import (
	"fmt"
	"time"

	"koi/robot"
)

// The bytes on which koi's firmware acts at once, and its limits: see firmware/README.md.
const (
	stopByte      = "!"
	brakeByte     = "~"
	heartbeatByte = "\x05"

	heartbeat = 100 * time.Millisecond
	coilLimit = 45 * time.Second
	mostLegs  = 32
)

// ownPath queues empty travel and then the legs of a carry, if there are any, and runs them.
func ownPath(t robot.Tuning, from, start robot.Point, legs []leg) []Step {
	steps := []Step{{Line: fmt.Sprintf("LEG %s %d", xy(start), t.TravelFeed), want: "OK LEG 1"}}
	end, takes := start, robot.LegTime(from, start, t.TravelFeed)
	for _, l := range legs {
		steps = append(steps, Step{Line: fmt.Sprintf("LEG %s %d %d", xy(l.to), t.Feed, l.power), want: fmt.Sprint("OK LEG ", len(steps)+1)})
		end = l.to
	}
	if len(legs) > 0 {
		takes += heldTime(t, start, legs) + release(t)
	}
	return append(steps, Step{Line: fmt.Sprint("RUN ", len(steps)), want: "OK RUN " + xy(end), takes: takes})
}

func ownCanCarry(t robot.Tuning, piece robot.Point, legs []leg) error {
	if len(legs) >= mostLegs {
		return fmt.Errorf("%w: a carry has at most %d legs", ErrUnfit, mostLegs-1)
	}
	if heldTime(t, piece, legs) > coilLimit {
		return fmt.Errorf("%w: the coil would be on for over %v; raise the feed", ErrUnfit, coilLimit)
	}
	return nil
}

// frame is a line as it goes on the wire.
func (f Firmware) frame(line string) string {
	if f.dialect != own {
		return line + "\n"
	}
	return fmt.Sprintf("%s*%04X\n", line, xmodem(line))
}

func xmodem(s string) (crc uint16) {
	const polynomial = 0x1021
	for i := range len(s) {
		crc ^= uint16(s[i]) << 8
		for range 8 {
			crc = crc<<1 ^ crc>>15*polynomial
		}
	}
	return crc
}
