package puzzle

import (
	_ "embed"
	"fmt"
	"slices"
	"strings"
	"sync"

	"koi/game/internal/tactic"
)

// ownRows is written by the command in internal/mine.
//
//go:embed own.csv
var ownRows string

// Own lists the puzzles that koi mined from engine games, which need no download. They have no rating.
func Own() []Puzzle { return slices.Clone(ownPuzzles()) }

var ownPuzzles = sync.OnceValue(func() (all []Puzzle) {
	for line := range strings.Lines(ownRows) {
		p, err := parseOwn(line)
		if err != nil {
			panic(err) // the file is part of the binary, and a test reads all of it
		}
		all = append(all, p)
	}
	return all
})

// parseOwn reads an ID, the FEN before the lead, the moves from the lead on, and the themes.
func parseOwn(line string) (Puzzle, error) {
	fields := strings.Split(line, ",")
	if len(fields) != 4 {
		return Puzzle{}, fmt.Errorf("own.csv: %q does not have four fields", line)
	}
	t, err := tactic.Parse(fields[1], fields[2])
	if err != nil {
		return Puzzle{}, fmt.Errorf("own.csv: %s: %w", fields[0], err)
	}
	return Puzzle{ID: fields[0], Position: t.Positions[1], Lead: t.Moves[0], Solution: t.Moves[1:], Themes: strings.Fields(fields[3])}, nil
}
