package main

import (
	"context"
	"errors"
	"flag"
	"fmt"
	"net/http"
	"time"

	"golang.org/x/sync/errgroup"
)

const (
	// roundTime outlasts a wave of visitors and koi's patience with those who never connect, so each round ends in a lull.
	roundTime = 30 * time.Second
	// leastRounds gives each fifth of the run a sample.
	leastRounds = 5
	// soakLines is about how many lines a soak prints.
	soakLines = 10
)

// soak is one koi, with games on its board and visitors at its door.
type soak struct {
	koi     *koi
	player  *player
	witness *witness
	door    *door

	// One value for each round.
	delay, delayTail, frameRate, memory, goroutines, files series
}

func soakCommand(ctx context.Context, args []string) (err error) {
	flags := flag.NewFlagSet("soak", flag.ExitOnError)
	binary := flags.String("koi", "./koi", "the binary to soak")
	length := flags.Duration("for", 30*time.Minute, "how long")
	_ = flags.Parse(args) // it exits by itself
	if flags.NArg() > 0 || *length < leastRounds*roundTime {
		return fmt.Errorf("soak takes only flags, with --for from %v", leastRounds*roundTime)
	}
	fmt.Println(hardware())
	var s soak
	var picture []byte
	rig := newRig()
	if s.koi, err = startKoi(ctx, *binary, rig.Corners(), func(int) []byte { picture = planes(picture, rig.Step()); return picture }); err != nil {
		return err
	}
	defer s.koi.stop()
	if s.door, err = openDoor(ctx, s.koi); err != nil {
		return err
	}
	if s.witness, err = startWitness(ctx, s.koi.entrance()); err != nil {
		return err
	}
	defer s.witness.stop()
	s.player = &player{rig: rig, owner: s.koi.owner}

	ctx, finish := context.WithCancelCause(ctx)
	defer finish(nil)
	go func() { finish(s.player.play(ctx)) }()
	if err := s.run(ctx, int(*length/roundTime)); err != nil {
		return s.koi.explain(errors.Join(err, context.Cause(ctx)))
	}
	return s.judge()
}

func (s *soak) run(ctx context.Context, rounds int) error {
	fmt.Print("\n| Minute | Delay p50, ms | p95 | Frames a second | Resident MB | Goroutines | Open files | Visits | Plies |\n|---|---|---|---|---|---|---|---|---|\n")
	for round := 1; round <= rounds; round++ {
		var wave errgroup.Group
		s.door.sendWave(ctx, &wave)
		if err := errors.Join(pause(ctx, roundTime), wave.Wait()); err != nil {
			return err
		}
		if err := s.sample(ctx); err != nil {
			return err
		}
		if last := round - 1; round%max(1, rounds/soakLines) == 0 {
			fmt.Printf("| %g | %.1f | %.1f | %.1f | %.0f | %.0f | %.0f | %d | %d |\n", float64(round)*roundTime.Minutes(),
				s.delay[last], s.delayTail[last], s.frameRate[last], s.memory[last], s.goroutines[last], s.files[last], s.door.visits.Load(), s.player.plies.Load())
		}
	}
	return nil
}

func (s *soak) sample(ctx context.Context) error {
	used, err := usageOf(s.koi.pid())
	if err != nil {
		return err
	}
	var figures struct{ Goroutines int }
	if err := s.koi.call(ctx, http.MethodGet, "figures", &figures); err != nil {
		return err
	}
	delays := s.witness.take()
	if len(delays) == 0 {
		return s.witness.decoder.explain(errors.New("the lasting viewer read no frame for a whole round"))
	}
	if figures.Goroutines == 0 {
		return errors.New("koi gave no count of its goroutines")
	}
	s.delay, s.delayTail = append(s.delay, delays.median()), append(s.delayTail, delays.percentile(95))
	s.frameRate = append(s.frameRate, float64(len(delays))/roundTime.Seconds())
	s.memory, s.files = append(s.memory, used.residentMB), append(s.files, float64(used.files))
	s.goroutines = append(s.goroutines, float64(figures.Goroutines))
	return nil
}

func (s *soak) judge() (err error) {
	fmt.Printf("\n%d games, of which %d were given up because koi did not record the move that was made.\n", s.player.games.Load(), s.player.abandoned.Load())
	if s.player.abandoned.Load() > 0 {
		err = errors.New("not every game was played out")
	}
	fmt.Print("\n| Median | Second fifth | Last fifth | Allowed rise | |\n|---|---|---|---|---|\n")
	// Each allowance is the noise of its measure. Over half an hour, a goroutine or a file left by one visit in a hundred exceeds it, as do 30 kB from each.
	for _, measure := range []struct {
		name    string
		values  series
		allowed float64
	}{
		{"Delay p50, ms", s.delay, 3}, {"Delay p95, ms", s.delayTail, 10}, {"Resident MB", s.memory, 15},
		{"Goroutines", s.goroutines, 4}, {"Open files", s.files, 2},
	} {
		early, late := measure.values.drift()
		verdict := "flat"
		if late-early > measure.allowed {
			verdict, err = "rising", errors.New("the soak was not flat")
		}
		fmt.Printf("| %s | %.1f | %.1f | %g | %s |\n", measure.name, early, late, measure.allowed, verdict)
	}
	return err
}
