package firmware

import (
	"math"
	"slices"
	"testing"

	"koi/internal/testkit/avr"
)

func TestEveryCommandOfR9(t *testing.T) {
	onBoth(t, func(_ *testing.T, r *rig) {
		r.talk(`
			PING -> OK PONG
			ping -> OK PONG
			POS -> OK POS 0.0 0.0
			POL -> OK POL 0
			DWELL -> OK DWELL 1000 1000
			GRID -> OK GRID 100
			KICK -> OK KICK 110 20
			POL 1 -> OK POL 1
			POL 0 -> OK POL 0
			DWELL 0 2000 -> OK DWELL 0 2000
			DWELL 150.0 20 -> OK DWELL 150 20
			GRID 0 -> OK GRID 0
			GRID 80 -> OK GRID 80
			KICK 255 200 -> OK KICK 255 200
			SPEED 1 -> OK SPEED 1.0
			SPEED 12.55 -> OK SPEED 12.6
			SPEED 100 -> OK SPEED 100.0
			MM -105 100 -> OK MM -105.0 100.0
			JOG -5 +0 -> OK JOG -110.0 100.0
			JOG   0.10000001   -0.2 -> OK JOG -109.9 99.8
			GOTO h2 -> OK GOTO h2
			POS -> OK POS -65.0 110.0
			MOVE h2h3 -> OK MOVE h2h3
			KNIGHT h3g1 -> OK KNIGHT h3g1
			BURY g1 -65 10 -> OK BURY g1
			POS -> OK POS -65.0 10.0
			MM -0.5 -0.01 -> OK MM -0.5 0.0
			PULSE -> OK PULSE
			MAG 0 -> OK MAG 0
			MAG 2 -> OK MAG 2
			MAG 1 -> OK MAG 1
			HOME -> OK HOME`)
		r.at(point{})
		if duty := r.State().Duty; duty != 0 {
			r.t.Errorf("HOME left the coil at %d", duty)
		}
	})
}

func TestARefusedCommandChangesNothing(t *testing.T) {
	onBoth(t, func(_ *testing.T, r *rig) {
		r.do("MAG 1")
		r.Trace()
		r.talk(`
			topple 3 -> ERR unknown TOPPLE
			MOVES e2e4 -> ERR unknown MOVES
			PING 1 -> ERR usage PING
			HOME x -> ERR usage HOME
			MOVE -> ERR bad ply
			MOVE e2e -> ERR bad ply
			MOVE e2e9 -> ERR bad ply
			MOVE E2E4 -> ERR bad ply
			MOVE e2e4x -> ERR bad ply
			MOVE e2e4 e5 -> ERR bad ply
			KNIGHT i1g2 -> ERR bad ply
			GOTO -> ERR bad square
			GOTO e0 -> ERR bad square
			GOTO e44 -> ERR bad square
			GOTO e4 4 -> ERR bad square
			BURY e4 -215 -> ERR usage BURY <square> <x> <y>
			BURY z4 -215 10 -> ERR usage BURY <square> <x> <y>
			BURY e4 -215 10 0 -> ERR usage BURY <square> <x> <y>
			BURY e4 -215 110 -> ERR out of range
			BURY e4 -15 10 -> ERR out of range
			BURY e4 -215 -10 -> ERR out of range
			MM -5 -> ERR usage MM <x> <y>
			MM -5 5 5 -> ERR usage MM <x> <y>
			MM -5 5x -> ERR usage MM <x> <y>
			MM -5 1e1 -> ERR usage MM <x> <y>
			MM - 5 -> ERR usage MM <x> <y>
			MM --5 5 -> ERR usage MM <x> <y>
			MM -5 5. -> ERR usage MM <x> <y>
			MM -5 .5 -> ERR usage MM <x> <y>
			MM -5 5.5.5 -> ERR usage MM <x> <y>
			MM -5 nan -> ERR usage MM <x> <y>
			MM -5 4294967301 -> ERR usage MM <x> <y>
			MM -5 100000 -> ERR usage MM <x> <y>
			MM -5 65541 -> ERR out of range
			MM -99999.999 99999.999 -> ERR out of range
			MM 0.1 0 -> ERR out of range
			MM -480.1 0 -> ERR out of range
			MM 0 470.1 -> ERR out of range
			JOG 1 -> ERR usage JOG <dx> <dy>
			JOG 0 -0.1 -> ERR out of range
			MAG -> ERR mag 0|1|2
			MAG 3 -> ERR mag 0|1|2
			MAG 256 -> ERR mag 0|1|2
			MAG 0.5 -> ERR mag 0|1|2
			SPEED -> ERR speed 1-100
			SPEED 0.9 -> ERR speed 1-100
			SPEED 100.1 -> ERR speed 1-100
			SPEED 40 40 -> ERR speed 1-100
			POL 2 -> ERR pol 0|1
			DWELL 5 -> ERR usage DWELL <grip_ms> <settle_ms>
			DWELL 5 2001 -> ERR dwell 0-2000
			DWELL -1 5 -> ERR dwell 0-2000
			GRID 101 -> ERR grid 0-100
			GRID x -> ERR grid 0-100
			KICK 5 -> ERR usage KICK <duty> <ms>
			KICK 256 5 -> ERR kick 0-255 0-200
			KICK 5 201 -> ERR kick 0-255 0-200
			DWELL -> OK DWELL 1000 1000
			KICK -> OK KICK 110 20`)
		r.still()
	})
}

func TestACarryHasTheStagesOfR9(t *testing.T) {
	onBoth(t, func(t *testing.T, r *rig) {
		r.do("MOVE h1h2")
		r.do("JOG 0 1")
		all := phases(r.Trace())
		if len(all) != 5 || all[1].duty != r.fullDuty || all[3].duty != -110 {
			t.Fatalf("got %d phases, want travel, carry, gap, kick and settle", len(all))
		}
		carry, gap, kick, settle := all[1], all[2], all[3], all[4]
		between(t, "the grip", carry.steps[0].Sim-carry.start, 1000*ms, 1010*ms)
		between(t, "switching off", gap.start-carry.steps[len(carry.steps)-1].Sim, 0, ms)
		between(t, "the gap", gap.length, 30*ms, 31*ms)
		between(t, "the kick", kick.length, 20*ms, 21*ms)
		if len(gap.steps)+len(kick.steps) > 0 || settle.steps[0].Sim-settle.start < 1000*ms {
			t.Error("the carriage left before the piece had settled")
		}
	})
}

func TestTheCoilFollowsTheSettingsAndNeverExceedsItsCap(t *testing.T) {
	onBoth(t, func(t *testing.T, r *rig) {
		full := r.fullDuty
		r.do("SPEED 100", "POL 1", "GRID 60", "KICK 255 5", "MAG 1", "MAG 2", "KNIGHT h1g3", "PULSE", "KICK 110 0", "MOVE g3g2")
		trace := r.Trace()
		if want := []int{full, -full, 0, -full, -full * 60 / 100, -full, 0, full, 0, -full, 0, -full, 0}; !slices.Equal(duties(trace), want) {
			t.Fatalf("got %v, want %v", duties(trace), want)
		}
		between(t, "PULSE", phases(trace)[10].length, 15*ms, 16*ms)
	})
}

func TestTheRoutesOfKnightsAndBurials(t *testing.T) {
	t.Parallel()
	r := ready(t, buildA)
	r.do("SPEED 100", "DWELL 0 0")
	for _, c := range []struct {
		line  string
		route []point
	}{
		{"KNIGHT g1f3", []point{{-115, 60}, {-140, 60}, {-140, 160}, {-165, 160}}},
		{"KNIGHT f3h2", []point{{-165, 160}, {-165, 135}, {-65, 135}, {-65, 110}}},
		{"KNIGHT h2h4", []point{{-65, 110}, {-90, 110}, {-90, 210}, {-65, 210}}},
		{"BURY h2 -65 10", []point{{-65, 110}, {-90, 110}, {-90, 35}, {-65, 35}, {-65, 10}}},
		{"BURY g2 -15 60", []point{{-115, 110}, {-115, 85}, {-40, 85}, {-40, 60}, {-15, 60}}},
		{"BURY b7 -465 360", []point{{-365, 360}, {-365, 385}, {-440, 385}, {-440, 360}, {-465, 360}}},
		{"BURY a7 -315 460", []point{{-415, 360}, {-390, 360}, {-390, 435}, {-315, 435}, {-315, 460}}},
	} {
		r.do(c.line)
		r.carriedAlong(r.Trace(), c.route...)
		r.at(c.route[len(c.route)-1])
	}
}

// clearance is how near the coil comes, while it holds a piece, to the centre of any square but the ply's own two.
func clearance(trace []avr.Sample, ply string) float64 {
	least := math.Inf(1)
	for n := range 64 {
		square := string([]byte{'a' + byte(n%8), '1' + byte(n/8)})
		c := centre(square)
		for _, s := range trace {
			if s.Duty != 0 && square != ply[:2] && square != ply[2:] {
				least = min(least, math.Hypot(s.X-c.x, s.Y-c.y))
			}
		}
	}
	return least
}

func TestACastlingRookKeepsHalfASquareFromEveryOtherPiece(t *testing.T) {
	t.Parallel()
	r := ready(t, buildA)
	r.do("SPEED 100", "DWELL 0 0")
	// The last two are castlings on a board that is seated sideways.
	for _, ply := range []string{"h1f1", "a1d1", "a8d8", "h8f8", "h8h6", "a1a4"} {
		r.want("KNIGHT "+ply, "OK KNIGHT "+ply)
		if got := clearance(r.Trace(), ply); got != 25 {
			t.Errorf("%s passes %.2f mm from a centre, want 25", ply, got)
		}
		r.at(centre(ply[2:]))
	}
}

func TestTheHostSetsTheGeometry(t *testing.T) {
	onBoth(t, func(_ *testing.T, r *rig) {
		r.talk(`
			LIMITS -> OK LIMITS -480.0 0.0 0.0 470.0
			BOARD -> OK BOARD -415.0 60.0 50.0
			LIMITS -201.3 0 0 201.3 -> OK LIMITS -201.3 0.0 0.0 201.3
			MOVE h1a1 -> ERR out of range
			BOARD -201.25 0 28.75 -> OK BOARD -201.3 0.0 28.8
			KNIGHT h1f1 -> OK KNIGHT h1f1
			POS -> OK POS -57.5 0.0`)
		r.Trace()
		r.talk(`
			BURY f1 -57.5 -28.75 -> ERR out of range
			LIMITS -50 0 0 200 -> ERR bad limits
			LIMITS -200 0 -10 200 -> ERR bad limits
			LIMITS -600 0 401 200 -> ERR bad limits
			LIMITS 0 200 -200 0 -> ERR bad limits
			LIMITS -200 0 0 -> ERR usage LIMITS <x0> <y0> <x1> <y1>
			BOARD 0 0 19.9 -> ERR bad board
			BOARD 0 0 80.1 -> ERR bad board
			BOARD 0 -1001 50 -> ERR bad board
			BOARD 0 0 -> ERR usage BOARD <x> <y> <pitch>`)
		r.still()
		r.Reset()
		r.hearBanner()
		r.want("LIMITS", "OK LIMITS -480.0 0.0 0.0 470.0")
	})
}
