package gantry

import (
	"context"
	"errors"
	"testing"
	"testing/synctest"
	"time"

	"koi/internal/sim/uno"
	"koi/robot"
)

var models = []uno.Model{uno.R7, uno.R8, uno.R9, uno.ChessGantry, uno.KoiA, uno.KoiB}

// long holds its piece for several seconds. It starts off centre, so that stock firmware is driven leg by leg.
var long = robot.Carry{Path: []robot.Spot{{File: 6.2, Rank: 1}, {File: 6, Rank: 4}, {File: 1, Rank: 4}}}

// rig is a running gantry. Its device is nil where the test has one of its own.
type rig struct {
	*Gantry
	t        *testing.T
	device   *uno.Uno
	shutDown func()
}

func (g *Gantry) anticipate(s robot.Spot) {
	go func() { _ = g.Wander(context.Background(), g.Status().Geometry.At(s)) }()
}

func must(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func wantError(t *testing.T, err error, wanted ...error) {
	t.Helper()
	for _, want := range wanted {
		if !errors.Is(err, want) {
			t.Fatalf("got %v; want %v", err, want)
		}
	}
}

func start(t *testing.T, c Config) *rig {
	t.Helper()
	g, err := Open(c)
	must(t, err)
	ctx, cancel := context.WithCancel(context.Background())
	done := make(chan struct{})
	go func() {
		defer close(done)
		g.Run(ctx)
	}()
	r := &rig{Gantry: g, t: t, shutDown: func() { cancel(); <-done }}
	t.Cleanup(r.shutDown)
	return r
}

// simulate runs on a clock of its own, so its times are exact, and it fails if a goroutine is left.
func simulate(t *testing.T, models []uno.Model, test func(*testing.T, *rig)) {
	for _, model := range models {
		t.Run(string(model), func(t *testing.T) {
			dir := t.TempDir()
			synctest.Test(t, func(t *testing.T) {
				device := uno.New(uno.Options{Model: model})
				t.Cleanup(device.Close)
				r := start(t, Config{Port: "sim", Dir: dir, Dial: device.Dial})
				r.device = device
				test(t, r)
			})
		})
	}
}

func (r *rig) await(what string, met func(*Status) bool) *Status {
	r.t.Helper()
	for limit := time.After(time.Minute); ; {
		s := r.Status()
		if met(s) {
			return s
		}
		select {
		case <-s.Replaced:
		case <-limit:
			r.t.Fatalf("never %s: %+v", what, s)
		}
	}
}

func (r *rig) awaitState(want State) *Status {
	r.t.Helper()
	return r.await(string(want), func(s *Status) bool { return s.State == want })
}

func (r *rig) ready() {
	r.t.Helper()
	must(r.t, r.ConfirmParked(r.t.Context()))
	if s := r.Status(); s.State != Ready || !s.Known || s.At != (robot.Point{}) {
		r.t.Fatalf("parked, it is %+v", s)
	}
}

// midCarry returns when the piece is on its first leg.
func (r *rig) midCarry(ctx context.Context) <-chan error {
	r.ready()
	carried := make(chan error, 1)
	go func() {
		err := r.Carry(ctx, long)
		carried <- err
	}()
	for r.device.State().Duty == 0 {
		time.Sleep(50 * time.Millisecond)
	}
	time.Sleep(1507 * time.Millisecond)
	return carried
}

// stillAfter checks that after a time the coil is off and nothing moves any more.
func (r *rig) stillAfter(d time.Duration) {
	r.t.Helper()
	time.Sleep(d)
	synctest.Wait()
	before := r.device.State()
	time.Sleep(time.Minute)
	if after := r.device.State(); before.Duty != 0 || after.Duty != 0 || after.At != before.At {
		r.t.Fatalf("the machine is %+v, and then %+v", before, after)
	}
}

// inStep checks that the gantry's position is the true one, to the tenth that the firmware reports.
func (r *rig) inStep() {
	r.t.Helper()
	s, at := r.Status(), r.device.State().At
	if dx, dy := s.At.X-at.X, s.At.Y-at.Y; !s.Known || max(dx, -dx, dy, -dy) > 0.11 {
		r.t.Fatalf("the carriage is at %v, and the gantry %+v", at, s)
	}
}

// recover is what a person does after a halt, and proves it by a carry.
func (r *rig) recover() {
	r.t.Helper()
	must(r.t, r.Enable(r.t.Context()))
	if s := r.Status(); !s.Known {
		if !s.Firmware.Homes {
			r.device.Park()
		}
		r.ready()
	}
	must(r.t, r.Carry(r.t.Context(), long))
	r.inStep()
}

func (r *rig) restart() *rig {
	r.shutDown()
	again := start(r.t, r.config)
	again.device = r.device
	return again
}
