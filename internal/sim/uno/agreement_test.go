package uno

import (
	"fmt"
	"math/rand/v2"
	"os"
	"strings"
	"syscall"
	"testing"
	"time"

	"koi/internal/testkit/avr"
)

// typist makes lines: most are sound, and many are spoilt in one way.
type typist struct{ *rand.Rand }

func (r typist) pick(from ...string) string { return from[r.IntN(len(from))] }

func (r typist) square() string { return string([]byte{'a' + byte(r.IntN(8)), '1' + byte(r.IntN(8))}) }

func (r typist) number(least, most float64) string {
	return fmt.Sprintf("%.*f", max(r.IntN(7)-2, 0), least+r.Float64()*(most-least))
}

func (r typist) point() string { return r.number(-490, 10) + " " + r.number(-10, 480) }

func (r typist) command(legs int) string {
	switch r.IntN(24) {
	case 0, 1:
		return r.pick("MOVE ", "KNIGHT ", "knight ") + r.square() + r.square()
	case 2:
		return "BURY " + r.square() + " " + r.pick(r.point(), "-215 10", "-15 160", "-65 460", "-465 "+r.number(0, 470))
	case 3:
		return r.pick("GOTO "+r.square(), "MM "+r.point())
	case 4, 5:
		return "JOG " + r.number(-9, 9) + " " + r.number(-9, 9)
	case 6, 7, 8, 9:
		return "LEG " + r.point() + " " + r.number(30, 105) + r.pick("", " 100", " "+r.number(-5, 110))
	case 10, 11:
		return fmt.Sprint("RUN ", legs)
	case 12:
		return "SPEED " + r.pick("100", "100", "1", r.number(30, 105))
	case 13:
		return r.pick("MAG ", "POL ") + r.pick("0", "1", "2", "3")
	case 14:
		return r.pick("DWELL ", "KICK ") + r.number(-9, 260) + " " + r.number(-9, 260)
	case 15:
		return "GRID " + r.number(-9, 110)
	case 16:
		return "LIMITS " + r.number(-1050, -400) + " " + r.number(-20, 2) + " " + r.number(-2, 20) + " " + r.number(400, 500)
	case 17:
		return "BOARD " + r.number(-430, -400) + " " + r.number(40, 70) + " " + r.pick("50", r.number(15, 55))
	case 18, 19:
		return "RESUME"
	}
	return r.pick(strings.Fields("PING POS STEPS STEPS STATE CLEAR PULSE HOME POL DWELL GRID KICK LIMITS BOARD SPEED TOPPLE")...)
}

func (r typist) spoil(line string) string {
	at := r.IntN(len(line)) + 1
	switch r.IntN(16) {
	case 0:
		return line[:at]
	case 1:
		return line[:at] + r.pick(" ", ".", "-", "+", "x", "*", "\xe9", "\t", "\x00", "00000") + line[at:]
	case 2:
		return r.pick(" ", "") + line + r.pick(" 1", "  ", " e4", strings.Repeat(" ", 64-len(line)%64), strings.Repeat("9", 70))
	}
	return line
}

func TestTheSimulatorAgreesWithTheFirmware(t *testing.T) {
	for model, build := range map[Model]avr.Build{KoiA: avr.A, KoiB: avr.B} {
		t.Run(string(build), func(t *testing.T) {
			t.Parallel()
			chip := avr.Start(t, avr.Options{Build: build})
			port, err := os.OpenFile(chip.Port, os.O_RDWR|syscall.O_NOCTTY, 0)
			firmware := attach(t, port, err)
			defer time.AfterFunc(5*time.Minute, func() { _ = port.Close() }).Stop() // a missing reply fails the test
			u := New(Options{Model: model, Speed: Instant})
			t.Cleanup(u.Close)
			memory, err := u.Dial()
			simulator := attach(t, memory, err)
			if got, want := simulator.read(), firmware.read(); got != bootNoise+want {
				t.Fatalf("the banner is %q; want %q", got, want)
			}
			compare(t, chip, firmware, u, simulator)
		})
	}
}

func compare(t *testing.T, chip *avr.Uno, firmware terminal, u *Uno, simulator terminal) {
	const lines = 500
	r, legs, kinds := typist{rand.New(rand.NewPCG(5, uint64(u.build.stepsPerMM)))}, 0, map[string]bool{}
	held, slow := 0, false
	for i := range lines {
		line := r.spoil(r.command(legs))
		if i == 20 || r.IntN(100) == 0 {
			line = "HOME"
		}
		// The step at which the coil limit cuts a move short is a matter of timing, so the coil is not left on for long.
		if u.State().Duty == 0 {
			held = 0
		} else if held++; held > 1 || slow {
			line = "MAG 0"
		}
		if i > lines/2 && r.IntN(20) > 0 {
			line += "*" + Checksum(line)
		}
		if at := r.IntN(len(line)); r.IntN(30) == 0 {
			line = line[:at] + r.pick("!", "~") + line[at:]
		}
		line += r.pick("\n", "\r\n")
		simulator.send(line)
		firmware.send(line)
		got, want := simulator.read(), firmware.read()
		if s, pins := u.State(), chip.State(); got != want || s.Steps != pins.Steps || s.Duty != pins.Duty {
			t.Fatalf("line %d, %q, gets %q and %+v; the firmware gives %q and %+v", i, line, got, s, want, pins)
		}
		if feed := 0.0; strings.HasPrefix(got, "OK SPEED") {
			_, _ = fmt.Sscanf(got, "OK SPEED %f", &feed)
			slow = feed < 30
		}
		_, _ = fmt.Sscanf(got, "OK LEG %d", &legs)
		if strings.HasPrefix(got, "ERR") || strings.HasPrefix(got, "OK RUN") {
			legs = 0
		}
		kinds[strings.Join(strings.Fields(got)[:2], " ")] = true
	}
	if t.Logf("%d kinds of reply", len(kinds)); len(kinds) < 30 {
		t.Errorf("the lines met only %v", kinds)
	}
}
