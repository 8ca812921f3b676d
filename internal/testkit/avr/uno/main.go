// Uno runs the firmware under simavr, for tests that are not in Go:
//
//	go run ./internal/testkit/avr/uno [-build A|B] [-speed 1] [-x MM] [-y MM]
//
// It prints {"port":"/dev/pts/N"}, the port for koi to open, and ends when its standard input does.
// Each line of input is answered by one line of JSON, which is avr.State:
//
//	state            nothing more
//	reset            restart the chip, as DTR would
//	hang             trap the chip until its hardware watchdog resets it
//	speed N          run commands N times faster than real time; 0 is as fast as it can
//	send 4d +500 21  play bytes in hex, and waits in simulated µs, into the chip; 80xx has a framing error
//
// The answer's last_step, coil_off, stop, heartbeat and now are each {"sim_ns":N,"wall_us":N}, the second
// by CLOCK_REALTIME. Its steps, pulses, x, y, duty, enabled, busy and resets are plain values.
package main

import (
	"errors"
	"flag"
	"log"
	"os"
	"syscall"

	"koi/internal/testkit/avr"
)

func main() {
	log.SetFlags(0)
	build := flag.String("build", "A", "the firmware's profile, A or B")
	speed := flag.Float64("speed", 1, "times real time; 0 is as fast as it can")
	x, y := flag.Float64("x", 0, "where the carriage starts, in mm"), flag.Float64("y", 0, "where the carriage starts, in mm")
	flag.Parse()

	args, err := avr.Command(avr.Options{Build: avr.Build(*build), Speed: avr.Speed(*speed), X: *x, Y: *y})
	if errors.Is(err, avr.ErrTools) {
		log.Fatal("install ", err)
	} else if err != nil {
		log.Fatal(err)
	}
	log.Fatal(syscall.Exec(args[0], args, os.Environ()))
}
