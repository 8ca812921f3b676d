// Ladder measures koi's levels by playing matches, and prints the table in docs/engine.md.
// An argument such as 4:3:100 or 2:stockfish:40 names two players and a number of games, in place of the usual matches.
package main

import (
	"context"
	"fmt"
	"hash/crc32"
	"io"
	"math/rand/v2"
	"os"
	"strconv"
	"strings"
	"time"

	"koi/game"
	"koi/game/engine"
)

// usual has fewer games where they cost more.
var usual = strings.Fields(`1:random:100 1:greedy:100 2:greedy:100
	2:1:100 3:2:100 4:3:100 5:4:100 6:5:60 7:6:40 8:7:24
	1:stockfish:40 2:stockfish:40 3:stockfish:40 4:stockfish:40 5:stockfish:40 6:stockfish:40`)

// stockfishTime can be short, since at skill 0 Stockfish settles on its move at depth 1 however long it goes on.
const stockfishTime = 10 * time.Millisecond

func main() {
	matches := os.Args[1:]
	if len(matches) == 0 {
		matches = usual
	}
	if err := run(context.Background(), os.Stdout, matches); err != nil {
		fmt.Fprintln(os.Stderr, "ladder:", err)
		os.Exit(1)
	}
}

func run(ctx context.Context, out io.Writer, matches []string) error {
	var e engine.Engine
	defer e.Close()
	players := map[string]player{
		"random": anyMove,
		"greedy": greedy,
		"stockfish": func(ctx context.Context, g game.Game, _ *rand.Rand) (game.Move, error) {
			return e.Play(ctx, g, engine.Opponent{Name: engine.Stockfish}, stockfishTime)
		},
	}
	for n := 1; n <= engine.TopLevel; n++ {
		players[strconv.Itoa(n)] = level(n)
	}
	heading := "| Level | Against | Games | Won | Drawn | Lost | Score | 95% interval |\n|---|---|---|---|---|---|---|---|\n"
	for _, spec := range matches {
		first, rest, _ := strings.Cut(spec, ":")
		second, count, _ := strings.Cut(rest, ":")
		games, err := strconv.Atoi(count)
		if err != nil || games < 2 || games%2 != 0 || players[first] == nil || players[second] == nil {
			return fmt.Errorf("%.40q is not a match: give two of 1 to %d, stockfish, greedy and random, and an even number of games, as in 4:3:100", spec, engine.TopLevel)
		}
		r, err := match(ctx, players[first], players[second], games/2, uint64(crc32.ChecksumIEEE([]byte(first+":"+second))))
		if err != nil {
			return err
		}
		low, high := r.interval()
		if _, err := fmt.Fprintf(out, "%s| %s | %s | %d | %d | %d | %d | %.0f%% | %.0f–%.0f%% |\n",
			heading, first, second, r.games(), r.won, r.drawn, r.lost, 100*r.score(), 100*low, 100*high); err != nil {
			return err
		}
		heading = ""
	}
	return nil
}
