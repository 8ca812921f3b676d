// Command report prints the tracker's accuracy, as docs/accuracy.md gives it.
package main

import (
	"flag"
	"fmt"
	"log"
	"maps"
	"runtime"
	"slices"
	"sync"

	"golang.org/x/sync/errgroup"

	"koi/game"
	"koi/internal/eval"
	"koi/internal/tracker"
	"koi/vision"
)

// pliesPerRig is a game long enough for captures, castling and the odd promotion.
const pliesPerRig = 50

func main() {
	log.SetFlags(0)
	dir := flag.String("footage", "../shared/footage", "the folder of real games; empty for none")
	photos := flag.String("photos", "../shared/boards", "the folder of labelled photos; empty for none")
	rigs := flag.Uint64("rigs", 10, "how many simulated rigs to play a game on")
	seed := flag.Uint64("seed", 1000, "the first simulated rig")
	sensitivity := flag.String("sensitivity", "normal", "careful, normal or eager")
	model := flag.String("model", "", "a classifier to measure instead of the embedded one")
	flag.Parse()
	var o tracker.Options
	var err error
	if o.Sensitivity, err = game.ParseSensitivity(*sensitivity); err == nil && *model != "" {
		o.Model, err = vision.LoadModel(*model)
	}
	if err != nil {
		log.Fatal(err)
	}

	r := report{options: o, rigs: map[string]*eval.Tally{}, corners: map[string]float64{}, derived: make([]eval.Tally, len(eval.Cases))}
	var jobs errgroup.Group
	jobs.SetLimit(runtime.GOMAXPROCS(0))
	if *dir != "" {
		games, err := eval.LoadFootage(*dir)
		if err != nil {
			log.Fatal(err)
		}
		for _, f := range games {
			jobs.Go(func() error { return r.addFootage(f) })
		}
	}
	if *photos != "" {
		jobs.Go(func() (err error) {
			r.photos, err = eval.Photos(*photos, o.Model)
			return err
		})
	}
	for i := range *rigs {
		jobs.Go(func() error { return r.addSimulated(*seed + i) })
	}
	if err := jobs.Wait(); err != nil {
		log.Fatal(err)
	}
	r.print()
}

type report struct {
	options   tracker.Options
	mu        sync.Mutex
	rigs      map[string]*eval.Tally
	corners   map[string]float64
	photos    []float64
	derived   []eval.Tally
	simulated eval.Tally
}

func (r *report) addFootage(f eval.Footage) error {
	tally, cornerError, err := f.Track(r.options)
	if err != nil {
		return err
	}
	derived, err := f.Derive(r.options)
	r.mu.Lock()
	defer r.mu.Unlock()
	if r.rigs[f.Rig] == nil {
		r.rigs[f.Rig] = &eval.Tally{}
	}
	add(r.rigs[f.Rig], tally)
	r.corners[f.Rig] = max(r.corners[f.Rig], cornerError)
	for i, tally := range derived {
		add(&r.derived[i], tally)
	}
	return err
}

func (r *report) addSimulated(seed uint64) error {
	tally, err := eval.Simulate(seed, pliesPerRig, r.options)
	r.mu.Lock()
	defer r.mu.Unlock()
	add(&r.simulated, tally)
	return err
}

func add(total *eval.Tally, part eval.Tally) {
	total.Add(part)
	for _, fault := range part.Faults {
		log.Print(fault)
	}
}

func (r *report) print() {
	fmt.Println("| Rig | Plies | Right | Wrong | Flags | Corner error |\n|---|---|---|---|---|---|")
	for _, rig := range slices.Sorted(maps.Keys(r.rigs)) {
		fmt.Printf("%s %.2f |\n", row(rig, *r.rigs[rig]), r.corners[rig])
	}
	if len(r.photos) > 0 {
		const fifth = 0.2
		within := slices.DeleteFunc(slices.Clone(r.photos), func(miss float64) bool { return miss > fifth })
		fmt.Printf("\nPhotos: %d of %d within a fifth of a square; the worst is %.2f off.\n", len(within), len(r.photos), slices.Max(r.photos))
	}
	fmt.Println("\n| Derived case | Pictures | Right | Wrong | Not followed |\n|---|---|---|---|---|")
	for i, c := range eval.Cases {
		fmt.Println(row(c.Name, r.derived[i]))
	}
	fmt.Println("\n| Simulated | Plies | Right | Wrong | Flagged or missed | Held over 1 s |\n|---|---|---|---|---|---|")
	fmt.Printf("%s %d |\n", row("clumsy play", r.simulated), r.simulated.Held)
}

func row(name string, t eval.Tally) string {
	return fmt.Sprintf("| %s | %d | %d | %d | %d |", name, t.Plies, t.Right, t.Wrong, t.Flags)
}
