package firmware

import (
	"debug/elf"
	"math/rand/v2"
	"strings"
	"testing"
	"time"

	"koi/internal/testkit/avr"
)

// A short carry at the fastest feed: each of its stages has begun by shortCarry, and it has not ended.
const shortCarry = 225 * ms

// stopCarry sends a stop, among other bytes, some way into a carry. It returns how long the machine ran on, and goes back to 0, 0.
func (r *rig) stopCarry(after time.Duration, bytes string) time.Duration {
	r.t.Helper()
	r.do("DWELL 20 100", "LEG -1 1 100", "LEG -4 2 100 100")
	s := r.Inject(avr.Text("RUN 2\n"), avr.Wait(ms+after), avr.Text(bytes), avr.Wait(300*ms))
	for range 1 + strings.Count(bytes, "\n") {
		r.hear("ERR stopped")
	}
	if s.Duty != 0 || !s.Enabled {
		r.t.Fatalf("stopped after %v: %+v", after, s)
	}
	r.counted()
	r.do("RESUME", "MM 0 0")
	r.at(point{})
	return max(s.LastStep.Sim, s.CoilOff.Sim) - s.Stop.Sim
}

func TestAStopActsInEveryStageOfACarryAndKeepsThePosition(t *testing.T) {
	onBoth(t, func(t *testing.T, r *rig) {
		for after := time.Duration(0); after < shortCarry; after += 7300 * time.Microsecond {
			if late := r.stopCarry(after, "!"); late > 5*ms {
				t.Errorf("stopped after %v, it ran on for %v", after, late)
			}
		}
	})
}

func TestAStopDropsWhatCameBeforeItAndRefusesWhatFollows(t *testing.T) {
	onBoth(t, func(_ *testing.T, r *rig) {
		r.Inject(avr.Text("MAG 1\nMM -100 100\nMM -5 5\nRESUME\nRESU"), avr.Wait(100*ms), avr.Text("!ME\n"), avr.Wait(50*ms))
		r.hear("OK MAG 1", "ERR stopped", "ERR stopped", "ERR stopped", "ERR stopped")
		r.Trace()
		for _, line := range strings.Split("MOVE e2e4,KNIGHT b1c3,BURY e4 -215 10,GOTO e4,MM -5 5,JOG -1 1,HOME,PULSE,LEG -5 5 40,RUN 1,MAG 1,MAG 2", ",") {
			r.want(line, "ERR stopped")
		}
		r.talk(`
			MAG 0 -> OK MAG 0
			SPEED 50 -> OK SPEED 50.0
			STATE -> OK STATE stopped
			RESUME -> OK RESUME
			STATE -> OK STATE ready
			LEG -5 5 40 -> OK LEG 1
			!RESUME -> OK RESUME
			RUN 1 -> ERR path count`)
		r.still()
		r.want("MM -5 5", "OK MM -5.0 5.0")
		r.at(point{-5, 5})
	})
}

func TestAStopHardOnTheHeelsOfACommandIsNeverLost(t *testing.T) {
	t.Parallel()
	r := ready(t, buildA)
	for _, line := range []string{"RESUME", "MAG 1", "JOG -1 1"} {
		for after := time.Duration(0); after < 2*ms; after += 47 * time.Microsecond {
			s := r.Inject(avr.Text(line+"\n"), avr.Wait(after), avr.Text("!"), avr.Wait(20*ms))
			r.read()
			if s.Duty != 0 || s.Pulses != [2]int{} {
				t.Fatalf("%v after %s: %+v", after, line, s)
			}
			r.want("STATE", "OK STATE stopped")
			r.do("RESUME")
		}
	}
}

func TestAStopWhileHomingLeavesBuildBUnhomed(t *testing.T) {
	t.Parallel()
	for after := 5 * ms; after < 2500*ms; after += 300 * ms {
		r := ready(t, buildB)
		s := r.Inject(avr.Text("HOME\n"), avr.Wait(after), avr.Text("!"), avr.Wait(100*ms))
		r.hear("ERR stopped")
		r.do("RESUME")
		r.want("STATE", "OK STATE unhomed")
		if s.LastStep.Sim > s.Stop.Sim+5*ms {
			t.Errorf("it ran on: %+v", s)
		}
	}
}

// fallSilent keeps a carry going with heartbeats, and returns how long after the last it stopped.
func (r *rig) fallSilent(beats int, every time.Duration) time.Duration {
	r.t.Helper()
	r.do("DWELL 0 0", "LEG -200 200 40 100")
	script := []avr.Input{avr.Text(heartbeat + "RUN 1\n")}
	for range beats {
		script = append(script, avr.Wait(every), avr.Text(heartbeat))
	}
	s := r.Inject(append(script, avr.Wait(700*ms))...)
	r.hear("ERR watchdog")
	if s.Duty != 0 {
		r.t.Fatalf("the coil is still on: %+v", s)
	}
	r.counted()
	r.want("STATE", "OK STATE watchdog")
	r.want("MM 0 0", "ERR watchdog")
	r.do("RESUME")
	return max(s.LastStep.Sim, s.CoilOff.Sim) - s.Heartbeat.Sim
}

func TestTheWatchdogStopsTheMachineWhenHeartbeatsCease(t *testing.T) {
	onBoth(t, func(t *testing.T, r *rig) {
		between(t, "the watchdog", r.fallSilent(4, 450*ms), 495*ms, 505*ms)

		r.Inject(avr.Wait(2 * time.Second))
		r.want("STATE", "OK STATE ready")

		s := r.Inject(avr.Text("MAG 1\n"+heartbeat), avr.Wait(300*ms), avr.Text("noise"), avr.Wait(300*ms), avr.Text("\n"))
		r.hear("OK MAG 1", "ERR watchdog")
		between(t, "the watchdog, with only the coil on,", s.CoilOff.Sim-s.Heartbeat.Sim, 495*ms, 505*ms)
	})
}

func TestAHostsHeartbeatsKeepAChipThatOutrunsTheClockGoing(t *testing.T) {
	t.Parallel()
	r := ready(t, buildA)
	r.want(heartbeat+"MM -20"+heartbeat+" 20", "OK MM -20.0 20.0")
}

func TestTheCoilGoesOffAfter45Seconds(t *testing.T) {
	t.Parallel()
	r := ready(t, buildA)
	r.Inject(avr.Text("MAG 1\n"), avr.Wait(30*time.Second), avr.Text("MAG 2\n"), avr.Wait(16*time.Second))
	r.hear("OK MAG 1", "OK MAG 2")
	all := phases(r.Trace())
	between(t, "the limit", all[1].length+all[2].length, 45*time.Second, 45*time.Second+10*ms)
	r.talk(`
		STATE -> OK STATE coil
		!MAG 1 -> ERR coil limit
		RESUME -> OK RESUME
		SPEED 1 -> OK SPEED 1.0
		MAG 1 -> OK MAG 1
		MM -50 0 -> ERR coil limit`)
	if r.counted(); r.State().Duty != 0 {
		t.Error("the coil is still on")
	}
}

func TestACarryThatWouldOutlastTheCoilIsRefusedAndNoOtherIsCutShort(t *testing.T) {
	t.Parallel()
	r := ready(t, buildA)
	r.talk(`
		SPEED 1 -> OK SPEED 1.0
		MOVE h1h2 -> ERR too slow
		LEG -22 0 1 100 -> OK LEG 1
		LEG -22 22 1 100 -> OK LEG 2
		RUN 2 -> ERR too slow`)
	r.still()
	r.do("LEG -439.4 0 10 100", "RUN 1")
	r.do("LEG -439.4 30 1 100", "LEG -439.4 31 1", "LEG -439.4 61 1 100", "RUN 3")
}

func TestAHungChipResetsItselfAndDropsTheCoil(t *testing.T) {
	t.Parallel()
	r := ready(t, buildA)
	r.do("MAG 1")
	before := r.State()
	r.Hang()
	r.hearBanner()
	if s := r.Inject(avr.Wait(time.Second)); s.Duty != 0 || s.Resets != before.Resets+1 {
		t.Errorf("got %+v after %+v", s, before)
	}
	r.want("PING", "OK PONG")
}

func TestTheSketchHasNoHeapAndLeavesRoomForTheStack(t *testing.T) {
	onBoth(t, func(t *testing.T, r *rig) {
		file := r.program()
		symbols, err := file.Symbols()
		if err != nil || len(symbols) == 0 {
			t.Fatal("no symbols: ", err)
		}
		for _, s := range symbols {
			if strings.HasSuffix(s.Name, "alloc") || s.Name == "__brkval" || strings.HasPrefix(s.Name, "_Zn") {
				t.Error("the sketch links ", s.Name)
			}
		}
		if flash, ram := sizes(file); flash > 32256 || ram > 2048-768 {
			t.Errorf("it takes %d bytes of flash and %d of RAM", flash, ram)
		}
	})
}

func (r *rig) program() *elf.File {
	path, err := avr.Compile(r.build)
	if err != nil {
		r.t.Fatal(err)
	}
	file, err := elf.Open(path)
	if err != nil {
		r.t.Fatal(err)
	}
	r.t.Cleanup(func() { _ = file.Close() })
	return file
}

func sizes(file *elf.File) (flash, ram uint64) {
	data := file.Section(".data").Size
	return file.Section(".text").Size + data, file.Section(".bss").Size + data
}

// BenchmarkStop reports the worst of b.N stops and watchdog trips at random phases, in simulated time.
// Every other stop comes right behind a line, so that it meets the serial interrupt at its busiest.
func BenchmarkStop(b *testing.B) {
	for _, p := range []profile{buildA, buildB} {
		b.Run(string(p.build), func(b *testing.B) {
			random := rand.New(rand.NewPCG(2, 2))
			r := ready(b, p)
			var stop, watchdog time.Duration
			for i := 0; b.Loop(); i++ {
				stop = max(stop, r.stopCarry(time.Duration(random.Int64N(int64(shortCarry))), []string{"!", "PING\n!"}[i%2]))
				if i%20 == 0 {
					watchdog = max(watchdog, ready(b, p).fallSilent(1, 100*ms+time.Duration(random.Int64N(int64(100*ms)))))
				}
			}
			flash, ram := sizes(r.program())
			b.ReportMetric(0, "ns/op")
			b.ReportMetric(stop.Seconds()*1000, "stop-ms")
			b.ReportMetric(watchdog.Seconds()*1000, "watchdog-ms")
			b.ReportMetric(float64(flash), "flash-bytes")
			b.ReportMetric(float64(ram), "RAM-bytes")
		})
	}
}
