package main

import (
	"context"
	"errors"
	"flag"
	"fmt"
	"log"
	"os"
	"slices"
	"strconv"
	"strings"
	"time"
)

// contender is a server in one state.
type contender string

const (
	koiAlone    contender = "koi"
	rival       contender = "MediaMTX and ffmpeg"
	koiThinking contender = "koi, Stockfish thinking"
)

// bench runs one server at a time, each started afresh, so that neither takes CPU from the other.
type bench struct {
	koi, scratch string
	runs         int
	span         time.Duration
	crowds       []int
	thinking     bool
	film         *film
	// kilobits is what koi was found to send in a second, and so what ffmpeg is asked for.
	kilobits int

	viewings map[contender][]viewing
	loads    map[contender]map[int]load
}

func benchCommand(ctx context.Context, args []string) (err error) {
	b := bench{viewings: map[contender][]viewing{}, loads: map[contender]map[int]load{koiAlone: {}, rival: {}}}
	flags := flag.NewFlagSet("bench", flag.ExitOnError)
	flags.StringVar(&b.koi, "koi", "./koi", "the binary to measure")
	flags.IntVar(&b.runs, "runs", 5, "how many times Chromium views each server; 0 for none")
	flags.DurationVar(&b.span, "span", 10*time.Second, "how long each measurement lasts")
	flags.BoolVar(&b.thinking, "stockfish", true, "view koi while Stockfish thinks, too")
	crowds := flags.String("viewers", "1,10,100", "the crowds to measure CPU and memory with. One viewer is always measured, for the bitrate")
	_ = flags.Parse(args) // it exits by itself
	if b.crowds, err = parseCrowds(*crowds); err != nil {
		return err
	}
	if flags.NArg() > 0 || b.runs < 0 || b.span < time.Second {
		return errors.New("bench takes only flags, with --runs from 0 and --span from 1s")
	}
	if b.scratch, err = os.MkdirTemp("", "koi-bench-"); err != nil {
		return err
	}
	defer func() { _ = os.RemoveAll(b.scratch) }()
	fmt.Println(hardware())
	if b.film, err = shootFilm(); err != nil {
		return err
	}
	if err := b.measureCrowds(ctx); err != nil {
		return err
	}
	if err := b.measureDelays(ctx); err != nil {
		return err
	}
	b.report()
	return nil
}

func parseCrowds(list string) ([]int, error) {
	crowds := []int{1}
	for word := range strings.SplitSeq(list, ",") {
		count, err := strconv.Atoi(word)
		if err != nil || count < 1 {
			return nil, fmt.Errorf("--viewers: %q is not a number of viewers", word)
		}
		crowds = append(crowds, count)
	}
	slices.Sort(crowds)
	return slices.Compact(crowds), nil
}

// with starts a contender for the length of one measurement.
func (b *bench) with(ctx context.Context, c contender, measure func(*server) error) (err error) {
	var s *server
	if c == rival {
		s, err = b.serveMediaMTX(ctx)
	} else {
		s, err = b.serveKoi(ctx, c == koiThinking)
	}
	if err == nil {
		err = errors.Join(measure(s), s.stop())
	}
	if err != nil {
		return fmt.Errorf("%s: %w", c, err)
	}
	return nil
}

func (b *bench) measureCrowds(ctx context.Context) error {
	for _, count := range b.crowds {
		for _, c := range []contender{koiAlone, rival} {
			if err := b.with(ctx, c, func(s *server) (err error) {
				b.loads[c][count], err = measureCrowd(ctx, s, count, b.span)
				return err
			}); err != nil {
				return err
			}
			b.kilobits = int(b.loads[koiAlone][1].kilobits)
			log.Printf("%d watching %s: %.0f%% of a core", count, c, b.loads[c][count].cpuPercent)
		}
	}
	return nil
}

func (b *bench) contenders() []contender {
	if b.thinking {
		return []contender{koiAlone, rival, koiThinking}
	}
	return []contender{koiAlone, rival}
}

func (b *bench) measureDelays(ctx context.Context) error {
	if b.runs == 0 {
		return nil
	}
	chromium, err := startBrowser(ctx)
	if err != nil {
		return err
	}
	defer chromium.close()
	for run := range b.runs {
		for _, c := range b.contenders() {
			var v viewing
			if err := b.with(ctx, c, func(s *server) (err error) {
				v, err = chromium.view(s, b.span)
				return err
			}); err != nil {
				return err
			}
			b.viewings[c] = append(b.viewings[c], v)
			log.Printf("run %d of %s: p50 %.1f ms to the callback, %.1f ms to the display; first frame in %.0f ms", run+1, c, v.callback.median(), v.display.median(), v.firstFrame)
		}
	}
	return nil
}
