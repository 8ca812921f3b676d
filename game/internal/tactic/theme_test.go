package tactic

import (
	"encoding/csv"
	"flag"
	"os"
	"slices"
	"strings"
	"testing"

	"koi/internal/testkit"
)

var half = flag.String("half", "", "measure the whole of the `even` rows, on which the rules were developed, or of the odd ones")

// quickStride makes the slice that CI measures.
const quickStride = 16

type tally struct{ tagged, recalled, untagged, extra int }

// measure compares the themes of every so many of the sample's puzzles with Lichess's.
func measure(t *testing.T, themes []string, first, stride int) map[string]tally {
	file, err := os.Open(testkit.Shared(t, "puzzles", "lichess-sample.csv"))
	if err != nil {
		t.Fatal(err)
	}
	defer func() { _ = file.Close() }()
	rows, err := csv.NewReader(file).ReadAll()
	if err != nil {
		t.Fatal(err)
	}
	rows, tallies := rows[1:], map[string]tally{}
	for i := first; i < len(rows); i += stride {
		puzzle, err := Parse(rows[i][1], rows[i][2])
		if err != nil {
			t.Fatal(rows[i][0], err)
		}
		ours, theirs := puzzle.Themes(), strings.Fields(rows[i][7])
		for _, theme := range themes {
			n, fired := tallies[theme], 0
			if slices.Contains(ours, theme) {
				fired = 1
			}
			if slices.Contains(theirs, theme) {
				n.tagged, n.recalled = n.tagged+1, n.recalled+fired
			} else {
				n.untagged, n.extra = n.untagged+1, n.extra+fired
			}
			if os.Getenv("SHOW") == theme && slices.Contains(theirs, theme) != (fired == 1) { //DEBUG
				s := "" //DEBUG
				for j, m := range puzzle.Moves { s += " " + puzzle.Positions[j].SAN(m) } //DEBUG
				t.Log(fired, puzzle.Positions[1].Board(), s, theirs) //DEBUG
			} //DEBUG
			tallies[theme] = n
		}
	}
	return tallies
}

func TestRecall(t *testing.T) {
	// Percentages: the least recall, and the most firings on puzzles without the theme.
	targets := []struct {
		theme         string
		recall, extra float64
	}{
//TARGETS
{"fork",0,100},{"pin",0,100},{"skewer",0,100},{"discoveredAttack",0,100},{"discoveredCheck",0,100},{"doubleCheck",0,100},{"hangingPiece",0,100},{"mate",0,100},{"mateIn1",0,100},{"mateIn2",0,100},{"mateIn3",0,100},{"mateIn4",0,100},{"mateIn5",0,100},{"promotion",0,100},{"castling",0,100},{"enPassant",0,100},{"opening",0,100},{"middlegame",0,100},{"endgame",0,100},
//END
	}
	var themes []string
	for _, target := range targets {
		themes = append(themes, target.theme)
	}
	first, stride := 1, quickStride
	if *half != "" {
		if first, stride = slices.Index([]string{"even", "odd"}, *half), 2; first < 0 {
			t.Fatal("-half is even or odd")
		}
	}
	tallies := measure(t, themes, first, stride)
	for _, target := range targets {
		n := tallies[target.theme]
		recall, extra := 100*float64(n.recalled)/float64(n.tagged), 100*float64(n.extra)/float64(n.untagged)
		t.Logf("| `%s` | %d of %d | %.1f%% | %d of %d | %.1f%% |", target.theme, n.recalled, n.tagged, recall, n.extra, n.untagged, extra)
		if recall < target.recall || extra > target.extra {
			t.Errorf("%s: want recall of %v%% or more, and firing on at most %v%% of the rest", target.theme, target.recall, target.extra)
		}
	}
}
