// Command robotreport prints how well the camera serves the robot, as docs/accuracy.md gives it.
package main

import (
	"flag"
	"fmt"
	"log"

	"koi/internal/eval"
	"koi/internal/tracker"
)

// Each rig has a game long enough for a few captures, and then some scenes of scattered pieces.
const pliesPerRig, scenesPerRig = 16, 2

func main() {
	log.SetFlags(0)
	dir := flag.String("footage", "../shared/footage", "the folder of real games; empty for none")
	rigs := flag.Uint64("rigs", 40, "how many simulated rigs")
	seed := flag.Uint64("seed", 3000, "the first simulated rig")
	flag.Parse()
	var tallies [2]eval.RobotTally
	for s := *seed; s < *seed+*rigs; s++ {
		tally, err := eval.Robot(s, pliesPerRig, scenesPerRig, tracker.Options{})
		if err != nil {
			log.Fatal(err)
		}
		for _, fault := range tally.Faults {
			log.Print(fault)
		}
		tallies[s%2].Add(tally)
	}
	fmt.Println(eval.RobotTable([]string{"The demo's panel", "Other panels"}, tallies[:]...))
	if *dir != "" {
		reportFootage(*dir)
	}
}

func reportFootage(dir string) {
	games, err := eval.LoadFootage(dir)
	if err != nil {
		log.Fatal(err)
	}
	var all eval.PanelTally
	for _, f := range games {
		tally, err := f.Panel(tracker.Options{})
		if err != nil {
			log.Fatal(err)
		}
		if tally.Stills.Of == 0 {
			fmt.Printf("%s: surveyed at frames %v, and alarms at %v\n", f.Name, tally.Clear, tally.Alarms)
		} else {
			log.Printf("%s: %v surveyed; %v", f.Name, tally.Stills, tally.Squares)
		}
		all.Stills.Add(tally.Stills)
		all.Located.Add(tally.Located)
		for belief, verdicts := range tally.Squares {
			all.Squares[belief].Add(verdicts)
		}
	}
	fmt.Printf("\nStills surveyed: %v. Squares rightly believed: %v; with no belief: %v. Bases located: %v.\n",
		all.Stills, all.Squares[eval.TrueBelief], all.Squares[eval.NoBelief], all.Located)
}
