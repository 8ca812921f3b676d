// Command robot judges and times the planner from serial commands alone, as docs/planner.md gives it.
package main

import (
	"context"
	"flag"
	"fmt"
	"log"
	"time"

	"koi/game"
	"koi/game/engine"
	"koi/internal/foresee"
	"koi/robot"
	"koi/robot/plan"
)

func main() {
	log.SetFlags(0)
	games := flag.Int("games", 200, "how many random games to play and reset")
	count := flag.Int("setups", 500, "how many puzzles to set up")
	puzzles := flag.String("puzzles", "../shared/puzzles/lichess-sample.csv", "a file of Lichess's puzzles")
	pgn := flag.String("pgn", "../shared/pgn/kasparov-deep-blue-1997.pgn", "the games to time, which needs Stockfish; empty for none")
	flag.Parse()
	layouts, err := readPuzzles(*puzzles, *count)
	if err != nil {
		log.Fatal(err)
	}
	ts, err := trials(*games, layouts)
	fmt.Print(ts)
	if err == nil && *pgn != "" {
		err = timeMatch(*pgn)
	}
	if err != nil {
		log.Fatal(err)
	}
}

func timeMatch(path string) error {
	m, err := readMatch(path)
	if err != nil {
		return err
	}
	s := &seer{seen: map[string][]plan.Likely{}}
	defer s.engine.Close()
	if err := s.engine.Installed(); err != nil {
		return err
	}
	base, proven, fast := m.playerKoi(), robot.Proven(), robot.Proven()
	fast.TravelFeed = 100
	middle := func(game.Game) ([]plan.Likely, error) { return nil, nil }
	fmt.Printf("\n%d plies\n%-48s %6.2f s\n", m.plies(), "Player Koi's plan", base)
	for _, row := range []struct {
		name, banner string
		tuning       robot.Tuning
		foresee      foresight
	}{
		{"r9", stockBanner, proven, nil},
		{"koi's firmware", ownBanner, proven, nil},
		{"koi's, waiting in the middle", ownBanner, proven, middle},
		{"koi's, with foresight", ownBanner, proven, s.replies},
		{"r9, empty at 100 mm/s", stockBanner, fast, nil},
		{"koi's, empty at 100 mm/s", ownBanner, fast, nil},
		{"koi's, with foresight, empty at 100 mm/s", ownBanner, fast, s.replies},
	} {
		mean, err := m.koi(row.banner, row.tuning, row.foresee)
		if err != nil {
			return err
		}
		fmt.Printf("%-48s %6.2f s  %.3f\n", row.name, mean, mean/base)
	}
	fmt.Printf("a prediction took %v\n", (s.spent / time.Duration(max(len(s.seen), 1))).Round(time.Millisecond))
	return nil
}

// seer predicts once for each game that it is shown.
type seer struct {
	engine engine.Engine
	seen   map[string][]plan.Likely
	spent  time.Duration
}

func (s *seer) replies(g game.Game) (likely []plan.Likely, err error) {
	record := g.PGN()
	if likely, ok := s.seen[record]; ok {
		return likely, nil
	}
	began := time.Now()
	s.seen[record], err = foresee.Replies(context.Background(), s, g)
	s.spent += time.Since(began)
	return s.seen[record], err
}

// Analyse leaves only the depth to end a search, so that the figures are the same on a busy machine.
func (s *seer) Analyse(ctx context.Context, g game.Game, search engine.Search) ([]engine.Line, error) {
	search.Time = time.Minute
	return s.engine.Analyse(ctx, g, search)
}
