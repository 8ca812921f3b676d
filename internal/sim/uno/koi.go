package uno

import (
	"fmt"
	"strings"
	"time"
)

// The limits in firmware/README.md.
const (
	longestLine  = 63
	mostWaiting  = 4
	mostLegs     = 32
	watchdogTime = 500 * time.Millisecond
	coilLimit    = 45 * time.Second
)

// koi is koi's own firmware, with its lines and its latch. Lengths are in thousandths of a millimetre.
type koi struct {
	*chip
	incoming koiLine
	waiting  []*koiLine
	// latch is the text of its ERR, or empty.
	latch                 string
	armed, summed, homed  bool
	watchdog, overheating *time.Timer
	path                  []koiLeg
	least, most, a1       microns
	pitch, feed           int
	repel, grid           int
	dwell, kick           [2]int
}

type koiLine struct {
	text, fault     string
	dropped, braked bool
	// overflows is how many lines after this one found no room.
	overflows int
}

func (l *koiLine) begun() bool { return l.fault != "" || strings.Trim(l.text, " ") != "" }

func newKoi(c *chip) *koi {
	k := &koi{
		chip: c, homed: !c.uno.build.switches, least: microns{-480 * one, 0}, most: microns{0, 470 * one}, a1: microns{-415 * one, 60 * one},
		pitch: 50 * one, feed: 40 * one, grid: 100, dwell: [2]int{1000, 1000}, kick: [2]int{110, 20},
	}
	k.watchdog = k.alarm("watchdog", func() bool { return k.uno.state.Busy || k.uno.state.Duty != 0 })
	k.overheating = k.alarm("coil limit", func() bool { return k.uno.state.Duty != 0 })
	return k
}

// alarm is a timer that has yet to be set.
func (k *koi) alarm(cause string, applies func() bool) *time.Timer {
	t := time.AfterFunc(time.Hour, func() {
		k.uno.locked(func() {
			if !k.dead && applies() {
				k.trip(cause)
			}
		})
	})
	t.Stop()
	return t
}

func (k *koi) stopTimers() {
	k.watchdog.Stop()
	k.overheating.Stop()
}

func (k *koi) banner() string {
	return "READY ChessBot-V1 r9 koi 1" + strings.TrimPrefix(string(k.uno.options.Model), "koi")
}

func (k *koi) receive(b byte) {
	switch in := &k.incoming; {
	case b == '!':
		k.trip("stopped")
	case b == '~':
		if n := len(k.waiting); n > 0 {
			k.waiting[n-1].braked = true
		}
	case b == 0x05:
		k.armed = true
		k.watchdog.Reset(watchdogTime)
	case b == '\n' || b == '\r':
		k.endLine()
	case in.fault != "":
	case b < ' ' || b > '~':
		in.fault = "garbled"
	case len(in.text) == longestLine:
		in.fault = "too long"
	default:
		in.text += string(b)
	}
}

func (k *koi) endLine() {
	if k.armed {
		k.watchdog.Reset(watchdogTime)
	}
	if line := k.incoming; line.begun() && len(k.waiting) < mostWaiting {
		k.waiting = append(k.waiting, &line)
	} else if line.begun() {
		k.waiting[mostWaiting-1].overflows++
	}
	k.incoming = koiLine{}
}

func (k *koi) trip(cause string) {
	if k.latch == "" {
		k.latch = cause
	}
	k.coil(0)
	for _, line := range k.waiting {
		line.dropped = true
	}
	k.incoming.dropped = k.incoming.begun()
	k.rouse()
}

// latched also trips on a coil limit that a fast simulation has reached ahead of real time.
func (k *koi) latched() bool {
	if !k.dead && k.uno.state.Duty != 0 && k.held > coilLimit {
		k.trip("coil limit")
	}
	return k.latch != ""
}

// energise is the only way in which this firmware switches the coil on.
func (k *koi) energise(duty int) {
	if !k.latched() {
		if k.uno.state.Duty == 0 {
			k.held = 0
			k.overheating.Reset(coilLimit)
		}
		k.coil(duty)
	}
}

func (k *koi) serve() bool {
	if len(k.waiting) == 0 {
		return false
	}
	line := k.waiting[0]
	k.answer(line.text, func() (reply string) {
		if !line.dropped {
			reply = k.open(line)
		}
		if line.dropped {
			reply = "ERR " + k.latch
		}
		if strings.HasPrefix(reply, "ERR") {
			k.path = nil
		}
		return reply
	})
	for range line.overflows {
		if k.path = nil; !k.dead {
			k.println("ERR overflow")
		}
	}
	k.waiting = k.waiting[1:]
	return true
}

func (k *koi) open(line *koiLine) string {
	if line.fault != "" {
		return "ERR " + line.fault
	}
	text, sum, starred := strings.Cut(line.text, "*")
	if starred && !strings.EqualFold(sum, Checksum(text)) || !starred && k.summed {
		return "ERR checksum"
	}
	k.summed = starred
	verb, args, _ := strings.Cut(strings.TrimLeft(text, " "), " ")
	return k.obey(strings.ToUpper(verb), strings.Fields(args))
}

// Checksum is what follows the star on a line for koi's firmware.
func Checksum(text string) string {
	remainder := 0
	for _, b := range []byte(text) {
		remainder ^= int(b) << 8
		for range 8 {
			if remainder <<= 1; remainder > 0xffff {
				remainder ^= 0x11021
			}
		}
	}
	return fmt.Sprintf("%04X", remainder)
}
