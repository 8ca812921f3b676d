package firmware

import (
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
	"time"

	"koi/internal/testkit/avr"
)

func TestEveryLegIsStraightAndTakesExactlyItsSteps(t *testing.T) {
	onBoth(t, func(t *testing.T, r *rig) {
		random := rand.New(rand.NewPCG(1, 1))
		pulses, from := r.State().Pulses, point{}
		for range 30 {
			// Eighths of a millimetre lie off the steps, and some on the halves between them.
			to := point{-float64(random.IntN(320)) / 8, float64(random.IntN(320)) / 8}
			r.do(fmt.Sprint("SPEED ", 20+random.IntN(81)), fmt.Sprint("MM ", to.x, " ", to.y))
			r.at(to)
			for i := range pulses {
				by := r.stepsAt(to)[i] - r.stepsAt(from)[i]
				pulses[i] += max(by, -by)
			}
			for _, s := range r.Trace() {
				if off := offLine(s, from, to); off > 1.1/r.stepsPerMM {
					t.Fatalf("%+v is %.3f mm off the line from %v to %v", s, off, from, to)
				}
			}
			from = to
		}
		// A DRV8825's least pulse and set-up time; an A4988 and a TMC2208 need less.
		if s := r.State(); s.Pulses != pulses || s.ShortestPulse < 1900 || s.ShortestSetup < 650 {
			t.Errorf("got %+v, want %v pulses that a driver can follow", s, pulses)
		}
	})
}

func TestTheLongestLegFitsTheStepCounter(t *testing.T) {
	t.Parallel()
	r := ready(t, buildB)
	r.do("LIMITS -1000 0 0 1000", "SPEED 100", "MM -1000 1000")
	r.at(point{-1000, 1000})
}

func gaps(steps []avr.Sample) (all []time.Duration) {
	for i := 1; i < len(steps); i++ {
		all = append(all, steps[i].Sim-steps[i-1].Sim)
	}
	return all
}

func TestALegRampsUpCruisesAtTheFeedAndRampsDown(t *testing.T) {
	onBoth(t, func(t *testing.T, r *rig) {
		const jitter = 25 * time.Microsecond
		r.do("MM -30 20")
		all := gaps(r.Trace())
		cruise := time.Duration(float64(time.Second) / 40 / r.stepsPerMM)
		between(t, "the middle step", all[len(all)/2], cruise-jitter, cruise+jitter)
		if slices.Min(all) < cruise-jitter || all[0] < 2*cruise || all[len(all)-1] < 3*cruise {
			t.Errorf("steps are %v apart at first, %v at least and %v at last, at a cruise of %v", all[0], slices.Min(all), all[len(all)-1], cruise)
		}
		for i := 1; i < len(all)/2; i++ {
			if j := len(all) - i; all[i] > all[i-1]+2*jitter || all[j-1] > all[j]+2*jitter {
				t.Fatalf("the speed does not rise steadily %d steps from an end", i)
			}
		}
	})
}

func TestRampsCostALegAtMost50ms(t *testing.T) {
	onBoth(t, func(t *testing.T, r *rig) {
		for _, feed := range []float64{1, 2.7, 5, 13, 40, 77, 100} {
			for _, length := range []float64{0.1, 1, 3, 20} {
				// The leg lies between the end of a short one, at another feed, and the coil going off.
				r.do("DWELL 0 0", "KICK 0 0", "LEG -1 1 30", fmt.Sprintf("LEG %v %v %v 100", -1-length, 1+length/2, feed), "RUN 2")
				trace := r.Trace()
				all := phases(trace)
				end := trace[len(trace)-1]
				model := time.Duration((math.Abs(end.X+1) + math.Abs(end.Y-1)) / feed * float64(time.Second))
				between(t, fmt.Sprintf("%v mm at %v mm/s", length, feed), all[1].length, model-ms, model+50*ms)
			}
		}
	})
}

func TestAPathRunsWithoutTheHost(t *testing.T) {
	onBoth(t, func(t *testing.T, r *rig) {
		r.talk(`
			DWELL 200 300 -> OK DWELL 200 300
			LEG -10 10 100 -> OK LEG 1
			LEG -20 10 40 100 -> OK LEG 2
			LEG -20 30 40 50 -> OK LEG 3
			LEG -25 35 40 50 -> OK LEG 4
			LEG -5 5 100 -> OK LEG 5
			LEG -1 5 40 80 -> OK LEG 6`)
		r.still()
		r.want("RUN 6", "OK RUN -1.0 5.0")
		r.want("RUN 6", "ERR path count")
		r.at(point{-1, 5})

		trace, full := r.Trace(), r.fullDuty
		if want := []int{full, full / 2, 0, -110, 0, full, full * 80 / 100, 0, -110, 0}; !slices.Equal(duties(trace), want) {
			t.Fatalf("got duties %v, want %v", duties(trace), want)
		}
		all := phases(trace)
		r.carriedAlong(slices.Concat(all[1].steps, all[2].steps), point{-10, 10}, point{-20, 10}, point{-20, 30}, point{-25, 35})
		between(t, "the longest wait between legs", slices.Max(gaps(slices.Concat(all[1].steps, all[2].steps))), 0, 12*ms)
		between(t, "the settling", all[5].steps[0].Sim-all[5].start, 300*ms, 315*ms)
		between(t, "the second grip", all[6].length, 200*ms, 201*ms)
	})
}

func TestAPathWithAnythingAmissDoesNotRun(t *testing.T) {
	t.Parallel()
	r := ready(t, buildA)
	for line, reply := range map[string]string{
		"LEG -5 5":         "ERR usage LEG <x> <y> <feed> [power]",
		"LEG -5 5 40 50.5": "ERR usage LEG <x> <y> <feed> [power]",
		"LEG -5 5 40 50 1": "ERR usage LEG <x> <y> <feed> [power]",
		"LEG -5 5 101":     "ERR speed 1-100",
		"LEG -5 5 40 -1":   "ERR power 0-100",
		"LEG -5 5 40 101":  "ERR power 0-100",
		"LEG 5 5 40":       "ERR out of range",
		"LEG -5 \xb5 40":   "ERR garbled",
		"RUN":              "ERR usage RUN <legs>",
		"RUN 2":            "ERR path count",
		"RUN 257":          "ERR path count",
		"CLEAR":            "OK CLEAR",
		"RESUME":           "OK RESUME",
		"LIMITS -9 0 0 9":  "OK LIMITS -9.0 0.0 0.0 9.0",
	} {
		r.want("LEG -5 5 40 100", "OK LEG 1")
		r.want(line, reply)
		r.want("RUN 1", "ERR path count")
	}
	r.want("RUN 0", "ERR path count")
	fill := func() {
		for i := range 32 {
			r.want(fmt.Sprint("LEG -1 ", i%2, " 40"), fmt.Sprint("OK LEG ", i+1))
		}
	}
	fill()
	r.want("LEG 0 0 40", "ERR path full")
	r.want("RUN 32", "ERR path count")
	r.still()
	fill()
	r.want("RUN 32", "OK RUN -1.0 1.0")
}

func TestTheBrakeRampsDownOnTheLineAndSetsNoLatch(t *testing.T) {
	onBoth(t, func(t *testing.T, r *rig) {
		for _, line := range []string{"MM -65 60", "JOG -65 60", "GOTO h1", "RUN 2"} {
			r.do("LEG -65 60 40", "LEG -100 100 40")
			s := r.Inject(avr.Text(line+"\n"), avr.Wait(300*ms), avr.Text("~"), avr.Wait(100*ms))
			var x, y float64
			if _, err := fmt.Sscanf(r.read(), "OK BRAKED %f %f", &x, &y); err != nil || math.Hypot(x-s.X, y-s.Y) > 0.08 {
				t.Fatalf("%s braked at %v %v (%v), and the pins say %+v", line, x, y, err, s)
			}
			trace := r.Trace()
			all := gaps(trace)
			if all[len(all)-1] < 3*slices.Min(all) || s.Busy || offLine(trace[len(trace)-1], point{}, point{-65, 60}) > 0.1 {
				t.Errorf("%s did not ramp down on its line: %+v", line, s)
			}
			r.counted()
			r.want("STATE", "OK STATE ready")
			r.do("CLEAR", "MM 0 0")
			r.at(point{})
			r.Trace()
		}
	})
}

func TestTheBrakeTouchesNothingButTheEmptyTravelBeforeIt(t *testing.T) {
	t.Parallel()
	r := ready(t, buildA)
	r.Inject(avr.Text("PULSE\nMM -50 50\n~"))
	r.hear("OK PULSE", "OK BRAKED 0.0 0.0")
	r.want("~MM -5 ~5", "OK MM -5.0 5.0")

	r.do("DWELL 0 0", "LEG -10 10 40", "LEG -20 10 40 100")
	for _, c := range [][2]string{{"RUN 2", "OK RUN -20.0 10.0"}, {"MOVE h1h2", "OK MOVE h1h2"}, {"HOME", "OK HOME"}, {"MAG 1", "OK MAG 1"}, {"MM -9 9", "OK MM -9.0 9.0"}} {
		r.Inject(avr.Text(c[0]+"\n"), avr.Wait(50*ms), avr.Text("~"))
		r.hear(c[1])
	}
	r.at(point{-9, 9})
}

func TestBuildBMovesNothingUntilItHasHomedOnItsSwitches(t *testing.T) {
	t.Parallel()
	for _, start := range []point{{-123.45, 67.8}, {2, -1}} {
		r := connect(t, buildB, start)
		for _, line := range strings.Split("MOVE e2e4,KNIGHT b1c3,BURY e4 -215 10,GOTO e4,MM -5 5,JOG -5 5,LEG -5 5 40,RUN 1", ",") {
			r.want(line, "ERR not homed")
		}
		r.want("STATE", "OK STATE unhomed")
		if s := r.State(); s.Enabled || s.Pulses != [2]int{} {
			t.Fatalf("before HOME: %+v", s)
		}
		r.talk(`
			HOME -> OK HOME
			STATE -> OK STATE ready
			STEPS -> OK STEPS 0 0`)
		all := gaps(r.Trace())
		between(t, "the step that touches the switch", all[len(all)-1], 4900*time.Microsecond, 5100*time.Microsecond)
		r.do("MM -10 20")
		if s := r.State(); s.X != -10 || s.Y != 20 {
			t.Errorf("from %v the carriage is at %v %v, want -10 20", start, s.X, s.Y)
		}
	}
}

func TestHomingGivesUpOnABadSwitch(t *testing.T) {
	t.Parallel()
	for start, reply := range map[point]string{{-500, 5}: "ERR switch x", {-5, 500}: "ERR switch y", {500, 5}: "ERR switch x", {-5, -500}: "ERR switch y"} {
		r := connect(t, buildB, start)
		r.do("LIMITS -30 0 0 30")
		r.want("HOME", reply)
		r.want("STATE", "OK STATE unhomed")
		if s := r.State(); math.Abs(s.X-start.x) > 40 || math.Abs(s.Y-start.y) > 40 {
			t.Errorf("from %v it drove on to %v %v", start, s.X, s.Y)
		}
	}
}
