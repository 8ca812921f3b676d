package gantry

import (
	"context"
	"math/rand/v2"
	"slices"
	"strings"
	"sync"
	"testing"
	"testing/synctest"
	"time"

	"koi/internal/sim/uno"
	"koi/robot"
	"koi/robot/link"
)

// stopTime is on the simulated clock, where only the pulse on DTR takes any.
const stopTime = 25 * time.Millisecond

func TestHaltInMidCarry(t *testing.T) {
	simulate(t, models, func(t *testing.T, r *rig) {
		carried := r.midCarry(t.Context())
		r.Halt("a hand came")
		if s := r.Status(); s.State != Halted || s.Cause != "a hand came" {
			t.Fatalf("it is %+v", s)
		}
		r.stillAfter(stopTime)
		wantError(t, <-carried, ErrHalted)
		if s := r.Status(); s.Known != s.Firmware.Interruptible || !s.Connected {
			t.Fatalf("it is %+v", s)
		} else if s.Known {
			r.inStep()
		}
		err := r.Carry(t.Context(), long)
		wantError(t, err, ErrHalted)
		r.recover()
	})
}

func TestCancellingACarryHalts(t *testing.T) {
	simulate(t, models, func(t *testing.T, r *rig) {
		ctx, cancel := context.WithCancel(t.Context())
		carried := r.midCarry(ctx)
		cancel()
		r.stillAfter(stopTime)
		wantError(t, <-carried, ErrHalted, context.Canceled)
		r.recover()
	})
}

func TestHaltOutlastsARestart(t *testing.T) {
	simulate(t, []uno.Model{uno.R9, uno.KoiA}, func(t *testing.T, r *rig) {
		r.ready()
		must(t, r.Jog(t.Context(), robot.Point{X: -50}))
		r.Halt("the first cause")
		r.Halt("another")
		if r = r.restart(); r.Status().Cause != "the first cause" || r.device.State().At.X != -50 {
			t.Fatalf("it is %+v at %v", r.Status(), r.device.State().At)
		}
		r.recover()
		if r = r.restart(); r.Status().State == Halted || r.Status().Known {
			t.Fatalf("enabled and restarted, it is %+v", r.Status())
		}
	})
}

func TestHaltWhileHoming(t *testing.T) {
	simulate(t, []uno.Model{uno.ChessGantry, uno.KoiB}, func(t *testing.T, r *rig) {
		r.device.LoseSteps(robot.Point{X: -20, Y: 300})
		homed := make(chan error)
		go func() { homed <- r.ConfirmParked(t.Context()) }()
		r.awaitState(Moving)
		time.Sleep(3 * time.Second)
		r.Halt("")
		wantError(t, <-homed, ErrHalted)
		wantError(t, r.ConfirmParked(t.Context()), ErrHalted)
		if r.stillAfter(0); r.Status().Known || r.device.State().At.Y < 200 {
			t.Fatalf("it is %+v at %v", r.Status(), r.device.State().At)
		}
		r.recover()
	})
}

func TestLostStepsDemandParking(t *testing.T) {
	simulate(t, []uno.Model{uno.KoiA, uno.KoiB}, func(t *testing.T, r *rig) {
		carried := r.midCarry(t.Context())
		r.device.LoseSteps(robot.Point{X: 14})
		r.HaltAndUnpark("the piece landed off its square")
		r.stillAfter(stopTime)
		wantError(t, <-carried, ErrHalted)
		must(t, r.Enable(t.Context()))
		wantError(t, r.Jog(t.Context(), robot.Point{X: -1}), ErrUnparked)
		r.recover()
	})
}

func TestEachFaultEndsHaltedWithNothingResent(t *testing.T) {
	for name, fault := range map[string]struct {
		inject func(*uno.Uno)
		want   error
		// later is for a fault that shows only in the next reply.
		later bool
	}{
		"unplugged":        {(*uno.Uno).Unplug, link.ErrUnplugged, false},
		"reset":            {(*uno.Uno).Reset, link.ErrReset, false},
		"silence":          {func(u *uno.Uno) { u.Silence(true) }, link.ErrTimeout, false},
		"garbled line":     {func(u *uno.Uno) { u.GarbleReplies("\xf3\x9c\r\n") }, link.ErrGarbled, false},
		"garbled reply":    {func(u *uno.Uno) { u.GarbleReplies("\x80") }, link.ErrGarbled, false},
		"endless line":     {func(u *uno.Uno) { u.GarbleReplies(strings.Repeat("U", 5000)) }, link.ErrGarbled, false},
		"another's answer": {func(u *uno.Uno) { u.GarbleReplies("OK PONG\r\n") }, link.ErrGarbled, false},
		"garbled command":  {func(u *uno.Uno) { u.GarbleCommands("Z") }, link.ErrRefused, true},
		"ERR":              {(*uno.Uno).RefuseNext, link.ErrRefused, true},
	} {
		t.Run(name, func(t *testing.T) {
			simulate(t, []uno.Model{uno.R9, uno.ChessGantry, uno.KoiA}, func(t *testing.T, r *rig) {
				carried := r.midCarry(t.Context())
				before := r.device.Heard()
				fault.inject(r.device)
				err := <-carried
				if err == nil && fault.later {
					err = r.Jog(t.Context(), robot.Point{Y: 1})
				}
				wantError(t, err, ErrHalted, fault.want)
				r.stillAfter(stopTime)
				r.device.Replug()
				r.device.Silence(false)
				s := r.await("connected again", func(s *Status) bool { return s.Connected })
				if r.stillAfter(0); s.State != Halted || s.Known || !strings.Contains(s.Cause, "park the carriage") {
					t.Fatalf("it is %+v", s)
				}
				if interrupted, since := before[len(before)-1], r.device.Heard()[len(before):]; slices.Contains(since, interrupted) {
					t.Fatalf("%q is sent again in %q", interrupted, since)
				}
				r.recover()
			})
		})
	}
}

func TestABannerAtRestHaltsAndIsFollowedByTheTuning(t *testing.T) {
	simulate(t, []uno.Model{uno.R8, uno.KoiA}, func(t *testing.T, r *rig) {
		settings := Defaults()
		settings.Tuning.Repel = true
		must(t, r.Configure(settings))
		r.ready()
		before := len(r.device.Heard())
		r.device.Reset()
		s := r.await("halted and connected", func(s *Status) bool { return s.State == Halted && s.Connected })
		if s.Known || s.Cause != link.ErrReset.Error() || !slices.Contains(r.device.Heard()[before:], "POL 1") {
			t.Fatalf("it is %+v after %q", s, r.device.Heard()[before:])
		}
	})
}

func TestShutdown(t *testing.T) {
	some := []uno.Model{uno.R9, uno.ChessGantry, uno.KoiA}
	t.Run("parks", func(t *testing.T) {
		simulate(t, some, func(t *testing.T, r *rig) {
			must(t, <-r.midCarry(t.Context()))
			r.anticipate(robot.Spot{File: 7, Rank: 7})
			time.Sleep(time.Second)
			if r.shutDown(); r.device.State().Steps != [2]int{} || r.Status().State == Halted {
				t.Fatalf("it is %+v at %v", r.Status(), r.device.State().At)
			}
			wantError(t, r.Jog(t.Context(), robot.Point{}), ErrClosed)
		})
	})
	t.Run("halts a carry", func(t *testing.T) {
		simulate(t, some, func(t *testing.T, r *rig) {
			carried := r.midCarry(t.Context())
			go r.shutDown()
			r.stillAfter(stopTime)
			wantError(t, <-carried, ErrHalted)
			r.restart().awaitState(Halted)
		})
	})
	t.Run("can be halted", func(t *testing.T) {
		simulate(t, some, func(t *testing.T, r *rig) {
			must(t, <-r.midCarry(t.Context()))
			go r.shutDown()
			r.awaitState(Moving)
			r.Halt("")
			if r.stillAfter(stopTime); r.device.State().Steps == [2]int{} {
				t.Fatal("it parked all the same")
			}
		})
	})
	t.Run("is bounded in silence", func(t *testing.T) {
		simulate(t, some, func(t *testing.T, r *rig) {
			must(t, <-r.midCarry(t.Context()))
			r.device.Silence(true)
			began := time.Now()
			if r.shutDown(); time.Since(began) > 30*time.Second || r.Status().State != Halted {
				t.Fatalf("after %v it is %+v", time.Since(began), r.Status())
			}
		})
	})
}

func TestHaltWaitsForNeitherDeviceNorDisk(t *testing.T) {
	simulate(t, []uno.Model{uno.R9, uno.KoiA}, func(t *testing.T, r *rig) {
		carried := r.midCarry(t.Context())
		r.device.Silence(true)
		began := time.Now()
		r.disk.Lock()
		r.Halt("")
		r.disk.Unlock()
		if time.Since(began) > 0 {
			t.Fatalf("it took %v", time.Since(began))
		}
		if wantError(t, <-carried, ErrHalted); time.Since(began) > 3*time.Second {
			t.Fatalf("the carry returned after %v", time.Since(began))
		}
		r.stillAfter(stopTime)
	})
}

// Whatever is being called meanwhile, a halt that nobody lifts leaves the machine still.
func TestNoCallOutrunsAHalt(t *testing.T) {
	simulate(t, []uno.Model{uno.R9, uno.ChessGantry, uno.KoiA, uno.KoiB}, func(t *testing.T, r *rig) {
		ctx, random := t.Context(), rand.New(rand.NewPCG(3, 4))
		calls := []func(){
			func() { _ = r.Carry(ctx, long) },
			func() { r.anticipate(robot.Spot{File: 2, Rank: 6}) },
			func() { _ = r.Deliver(ctx, long) },
			func() { _ = r.Jog(ctx, robot.Point{Y: 20}) },
			func() { _, _ = r.Console(ctx, "MAG 1") },
			func() { _, _ = r.Console(ctx, "PING") },
			func() { _ = r.Walk(ctx) },
			func() { r.Halt("") },
		}
		r.ready()
		for range 25 {
			var calling sync.WaitGroup
			moment := func() time.Duration { return time.Duration(random.IntN(3)) * 2 * time.Second }
			for range 4 {
				call, at := calls[random.IntN(len(calls))], moment()
				calling.Go(func() { time.Sleep(at); call() })
			}
			time.Sleep(moment())
			r.Halt("")
			time.Sleep(stopTime)
			synctest.Wait()
			stopped := r.device.State()
			calling.Wait()
			if time.Sleep(5 * time.Second); stopped.Duty != 0 || r.device.State().Duty != 0 || r.device.State().At != stopped.At {
				t.Fatalf("the machine is %+v, and then %+v", stopped, r.device.State())
			}
			if must(t, r.Enable(ctx)); !r.Status().Known {
				r.device.Park()
				r.ready()
			}
			r.inStep()
		}
	})
}

func TestAPledgeIsAHaltUnlessTheGantryIsClosed(t *testing.T) {
	dir := t.TempDir()
	g, err := Open(Config{Dir: dir})
	must(t, err)
	must(t, g.HaltIfKilled("killed"))
	during, err := load(dir)
	must(t, err)
	g.Close()
	if after, _ := load(dir); during.Halted != "killed" || after.Halted != "" || g.Status().State == Halted {
		t.Errorf("the file said %q, and then %q", during.Halted, after.Halted)
	}
}
