package eval

import (
	"fmt"
	"slices"
	"strings"

	"koi/game"
)

// RobotTable has a column for each tally.
func RobotTable(headings []string, tallies ...RobotTally) string {
	text := "| | " + strings.Join(headings, " | ") + " |\n|---|" + strings.Repeat("---|", len(tallies)) + "\n"
	row := func(name string, cell func(RobotTally) any) {
		text += "| " + name + " |"
		for _, t := range tallies {
			text += fmt.Sprintf(" %v |", cell(t))
		}
		text += "\n"
	}
	for belief, name := range []string{"rightly believed", "with no belief", "wrongly believed"} {
		row("Squares "+name, func(t RobotTally) any { return t.Squares[belief] })
		row("Slots "+name, func(t RobotTally) any { return t.Slots[belief] })
	}
	for i, name := range []string{"White", "Black"} {
		colour := game.White + game.Color(i)
		row(name+" bases located", func(t RobotTally) any { return t.Located[colour] })
		row("Their error", func(t RobotTally) any { return spread("%.3f", t.BaseErrors[colour]) })
	}
	row(fmt.Sprintf("Error of a drift, from %d landings", DriftSample), func(t RobotTally) any { return spread("%.3f", t.DriftErrors) })
	row("Dropped pieces noticed", func(t RobotTally) any { return t.Drops })
	row("Located where they lie", func(t RobotTally) any { return t.DropsFound })
	row("Located, or a place beside them unsure", func(t RobotTally) any { return t.DropsShown })
	row("Clear panels surveyed", func(t RobotTally) any { return t.Surveys })
	row("Resting arms noticed", func(t RobotTally) any { return t.Arms })
	row("Still so after 25 s without a stir", func(t RobotTally) any { return t.OldArms })
	row("Hands noticed in a carry", func(t RobotTally) any { return t.Hands })
	row("Frames late", func(t RobotTally) any { return spread("%.0f", t.HandFrames) })
	row("Carries with no false alarm", func(t RobotTally) any { return t.Carries })
	row("First positions confirmed unaided", func(t RobotTally) any { return t.Starts })
	row("Robot's moves read within 1 s", func(t RobotTally) any { return t.Replies })
	row("People's moves read within 1 s", func(t RobotTally) any { return t.People })
	row("Resets read within 1 s", func(t RobotTally) any { return t.Resets })
	return text
}

func (v Verdicts) String() string {
	return fmt.Sprintf("%d / %d / %d (%d)", v.Right, v.Unsure, v.Wrong, v.WrongEmpty)
}

// spread is the median, the 95th percentile and the most.
func spread(format string, values []float64) string {
	if len(values) == 0 {
		return "none"
	}
	sorted := slices.Sorted(slices.Values(values))
	return fmt.Sprintf(format+" / "+format+" / "+format, sorted[len(sorted)/2], sorted[len(sorted)*95/100], sorted[len(sorted)-1])
}
