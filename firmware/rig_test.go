package firmware

import (
	"bufio"
	"fmt"
	"math"
	"os"
	"strings"
	"syscall"
	"testing"
	"time"

	"koi/internal/testkit/avr"
)

// Every time that these tests assert is on the chip's own clock, and does not depend on the computer.
const (
	ms        = time.Millisecond
	heartbeat = "\x05"
)

type point struct{ x, y float64 }

// profile is what the builds' documents say of each.
type profile struct {
	build      avr.Build
	stepsPerMM float64
	ySign      float64
	fullDuty   int
}

var (
	buildA = profile{avr.A, 10, 1, 255}
	buildB = profile{avr.B, 20, -1, 170}
)

// rig is a host at the simulated Uno's port.
type rig struct {
	*avr.Uno
	profile
	t       testing.TB
	port    *os.File
	replies *bufio.Reader
	// origin is the motors' count at 0, 0.
	origin [2]int
}

func connect(t testing.TB, p profile, start point) *rig {
	t.Helper()
	r := &rig{Uno: avr.Start(t, avr.Options{Build: p.build, X: start.x, Y: start.y, Trace: true}), profile: p, t: t}
	var err error
	if r.port, err = os.OpenFile(r.Port, os.O_RDWR|syscall.O_NOCTTY, 0); err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = r.port.Close() })
	r.replies = bufio.NewReader(r.port)
	r.hearBanner()
	return r
}

// ready is a homed rig with an empty trace.
func ready(t testing.TB, p profile) *rig {
	t.Helper()
	r := connect(t, p, point{})
	r.do("HOME")
	r.origin = r.State().Steps
	r.Trace()
	return r
}

func onBoth(t *testing.T, test func(*testing.T, *rig)) {
	t.Parallel()
	for _, p := range []profile{buildA, buildB} {
		t.Run(string(p.build), func(t *testing.T) { test(t, ready(t, p)) })
	}
}

func (r *rig) read() string {
	r.t.Helper()
	_ = r.port.SetReadDeadline(time.Now().Add(time.Minute))
	line, err := r.replies.ReadString('\n')
	text, ended := strings.CutSuffix(line, "\r\n")
	if err != nil || !ended {
		r.t.Fatalf("read %q: %v", line, err)
	}
	return text
}

func (r *rig) write(text string) {
	r.t.Helper()
	if _, err := r.port.WriteString(text); err != nil {
		r.t.Fatal(err)
	}
}

func (r *rig) say(line string) string {
	r.t.Helper()
	r.write(line + "\n")
	return r.read()
}

func (r *rig) hear(replies ...string) {
	r.t.Helper()
	for _, want := range replies {
		if got := r.read(); got != want {
			r.t.Fatalf("heard %q, want %q", got, want)
		}
	}
}

func (r *rig) hearBanner() {
	r.t.Helper()
	r.hear("READY ChessBot-V1 r9 koi 1 " + string(r.build))
}

func (r *rig) want(line, reply string) {
	r.t.Helper()
	if got := r.say(line); got != reply {
		r.t.Fatalf("%q got %q, want %q", line, got, reply)
	}
}

func (r *rig) do(lines ...string) {
	r.t.Helper()
	for _, line := range lines {
		if got := r.say(line); !strings.HasPrefix(got, "OK ") {
			r.t.Fatalf("%q got %q", line, got)
		}
	}
}

// talk plays a dialogue, each line of which is "command -> reply".
func (r *rig) talk(dialogue string) {
	r.t.Helper()
	for line := range strings.Lines(strings.TrimSpace(dialogue)) {
		command, reply, _ := strings.Cut(strings.TrimSpace(line), " -> ")
		r.want(command, reply)
	}
}

// still fails if a pin of a motor or of the coil has changed since the last trace.
func (r *rig) still() {
	r.t.Helper()
	if trace := r.Trace(); len(trace) > 0 {
		r.t.Fatalf("%d steps or changes of the coil, from %+v", len(trace), trace[0])
	}
}

// counted checks the firmware's count of steps against the pins', and returns it.
func (r *rig) counted() [2]int {
	r.t.Helper()
	steps := r.State().Steps
	steps = [2]int{steps[0] - r.origin[0], steps[1] - r.origin[1]}
	r.want("STEPS", fmt.Sprintf("OK STEPS %d %d", steps[0], steps[1]))
	return steps
}

func (r *rig) stepsAt(p point) [2]int {
	x, y := math.Round(p.x*r.stepsPerMM), math.Round(p.y*r.stepsPerMM)*r.ySign
	return [2]int{int(x + y), int(x - y)}
}

func (r *rig) at(p point) {
	r.t.Helper()
	if got, want := r.counted(), r.stepsAt(p); got != want {
		r.t.Fatalf("the motors are at %v, want %v for %v", got, want, p)
	}
}

// phase is a stretch of time at one duty.
type phase struct {
	duty   int
	start  time.Duration
	length time.Duration
	steps  []avr.Sample
}

// phases splits a trace that starts with the coil off. The last has no length.
func phases(trace []avr.Sample) []phase {
	all := []phase{{}}
	for _, s := range trace {
		last := &all[len(all)-1]
		if s.Duty == last.duty {
			last.steps = append(last.steps, s)
			continue
		}
		last.length = s.Sim - last.start
		all = append(all, phase{duty: s.Duty, start: s.Sim})
	}
	return all
}

func duties(trace []avr.Sample) (all []int) {
	for _, p := range phases(trace)[1:] {
		all = append(all, p.duty)
	}
	return all
}

// offLine is how far a sample lies from the segment between two points.
func offLine(s avr.Sample, a, b point) float64 {
	dx, dy := b.x-a.x, b.y-a.y
	along := 0.0
	if dx != 0 || dy != 0 {
		along = min(1, max(0, ((s.X-a.x)*dx+(s.Y-a.y)*dy)/(dx*dx+dy*dy)))
	}
	return math.Hypot(s.X-a.x-along*dx, s.Y-a.y-along*dy)
}

// carriedAlong checks that the steps taken with the coil on keep to a route, and reach each of its corners in turn.
func (r *rig) carriedAlong(trace []avr.Sample, route ...point) {
	r.t.Helper()
	for _, s := range trace {
		if s.Duty <= 0 || len(route) == 1 {
			continue
		}
		if off := offLine(s, route[0], route[1]); off > 1/r.stepsPerMM {
			r.t.Fatalf("%+v is %.2f mm off the leg from %v to %v", s, off, route[0], route[1])
		}
		if (point{s.X, s.Y}) == route[1] {
			route = route[1:]
		}
	}
	if len(route) > 1 {
		r.t.Fatalf("the piece never reached %v", route[1])
	}
}

func between(t testing.TB, what string, got, least, most time.Duration) {
	t.Helper()
	if got < least || got > most {
		t.Errorf("%s took %v, want from %v to %v", what, got, least, most)
	}
}

func centre(square string) point {
	return point{-415 + 50*float64(square[0]-'a'), 60 + 50*float64(square[1]-'1')}
}
