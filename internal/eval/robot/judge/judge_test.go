package judge

import (
	"strings"
	"testing"
	"time"
)

// castled has kings on c1 and g1, rooks in the corners, a knight on b8 behind its pawns, and a stranger on slot 4.
func castled() *Gantry {
	g := New(Rig{Pitch: 50, Middle: XY{-240, 235}, Min: XY{-480, 0}, Max: XY{0, 470}, Grip: time.Second, Settle: time.Second})
	for place, letter := range map[int]byte{0: 'R', 2: 'K', 6: 'K', 7: 'R', 57: 'n', 49: 'p', 50: 'p', 68: Stranger} {
		g.Put(place, letter)
	}
	return g
}

func (g *Gantry) script(lines string) {
	for line := range strings.SplitSeq(lines, "; ") {
		if line == "pause" {
			g.Wait(time.Second)
		} else {
			g.Send(line)
		}
	}
}

func TestFaultsAreCaught(t *testing.T) {
	for lines, want := range map[string]string{
		"KNIGHT h1f1":     "passes 0.0 mm from the K",
		"KNIGHT a1d1":     "passes 7.9 mm from the K",
		"MOVE b8c6":       "passes 22.4 mm from the p",
		"BURY c7 -215 10": "passes 0.0 mm from the ?",
		"MM -490 10":      "outside the travel",
		"MOVE e4e5":       "no known piece",
		"FLY e4":          "would refuse",

		"MM -215 10; MAG 1":                      "no known piece",
		"GOTO h1; MAG 2":                         "pushes the piece away",
		"GOTO h1; MAG 1; GOTO h2":                "leaves 1s too soon",
		"DWELL 1000 500; MOVE h1h2; GOTO h3":     "leaves 450ms too soon",
		"LEG -65 60 40; LEG -165 60 40 9; RUN 2": "passes 0.0 mm from the K",
		"LEG -65 60 40; RUN 2":                   "would refuse",
	} {
		g := castled()
		if g.script(lines); len(g.Faults) == 0 || !strings.Contains(strings.Join(g.Faults, "\n"), want) {
			t.Errorf("%s: got %q, want %q", lines, g.Faults, want)
		}
	}
}

func TestSoundCarriesArriveOnTime(t *testing.T) {
	for _, c := range []struct {
		lines  string
		place  int
		letter byte
		ms     time.Duration
	}{
		{"MOVE h1h3", 23, 'R', 3125 + 2500 + 2*60 + 2050},
		{"KNIGHT b8c6", 42, 'n', 19375 + 3750 + 4*60 + 2050},
		{"BURY g1 -15 110", 64 + 9, 'K', 4375 + 3750 + 5*60 + 2050},
		{"GOTO h1; MAG 1; pause; MM -90 85; MM -140 85; GOTO f1; MAG 0; pause", 5, 'R', 3125 + 3750 + 4*60 + 2000},
		{"LEG -65 60 100; LEG -65 160 40 100; RUN 2", 23, 'R', 1250 + 2500 + 2*60 + 2050},
	} {
		g := castled()
		g.script(c.lines)
		if got := g.Take(c.place); got != c.letter || len(g.Faults) > 0 || !g.Resting() || g.Clock != c.ms*time.Millisecond {
			t.Errorf("%s: %q arrived after %v, with %q", c.lines, got, g.Clock, g.Faults)
		}
	}
}
