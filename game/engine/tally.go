package engine

import (
	"cmp"
	"math"
	"slices"
	"strconv"

	"koi/game"
)

// info is one of UCI's reports on a search.
type info struct {
	score       Score
	depth, rank int
	// bound means that the score is only a limit.
	bound bool
	first game.Move
	// words are the whole line. Checking it is slow, and waits until it is wanted.
	words []string
}

// parseInfo reads the words after "info". It fails unless they hold a score and a legal move.
func parseInfo(p *game.Position, words []string) (i info, ok bool) {
	i.rank = 1
	for n := 0; n+1 < len(words) && words[n] != "string"; n++ {
		number, err := strconv.Atoi(words[n+1])
		switch words[n] {
		case "depth":
			i.depth = number
		case "multipv":
			i.rank = number
		case "cp":
			i.score, ok = Score{Centipawns: number}, err == nil
		case "mate":
			i.score, ok = Score{Mate: number}, err == nil && number != 0
		case "lowerbound", "upperbound":
			i.bound = true
		case "pv":
			i.words = words[n+1:]
			i.first, err = p.ParseMove(i.words[0])
			return i, ok && err == nil
		}
	}
	return i, false
}

// tally keeps the latest whole set of count lines from a search's reports. A search that is
// cut short leaves a last set with bounds, with stale lines from the depth before, or with a move twice.
type tally struct {
	position       *game.Position
	count, deepest int
	whole, growing []info
}

func (t *tally) add(words []string) {
	i, ok := parseInfo(t.position, words)
	if !ok {
		return
	}
	t.deepest = max(t.deepest, i.depth)
	if i.rank == 1 {
		t.growing = nil
	}
	clashes := func(earlier info) bool { return earlier.depth != i.depth || earlier.first == i.first }
	if i.bound || i.rank != len(t.growing)+1 || slices.ContainsFunc(t.growing, clashes) {
		t.growing = nil
	} else if t.growing = append(t.growing, i); len(t.growing) == t.count {
		t.whole, t.growing = t.growing, nil
	}
}

// lines are best first, or nil if no set was whole.
func (t *tally) lines() (lines []Line) {
	for _, i := range t.whole {
		lines = append(lines, Line{i.score, legalLine(t.position, i.words)})
	}
	slices.SortStableFunc(lines, func(a, b Line) int { return cmp.Compare(b.Score.worth(), a.Score.worth()) })
	return lines
}

// worth orders scores: quick mates, slow ones, centipawns, and being mated slowly, then quickly.
func (s Score) worth() int {
	switch {
	case s.Mate > 0:
		return math.MaxInt32 - s.Mate
	case s.Mate < 0:
		return math.MinInt32 - s.Mate
	}
	return s.Centipawns
}

// longestLine is more than anyone reads, and bounds the work of checking it.
const longestLine = 24

// legalLine is as many of the moves as are legal.
func legalLine(p *game.Position, words []string) (moves []game.Move) {
	for _, word := range words[:min(len(words), longestLine)] {
		m, err := p.ParseMove(word)
		if err != nil {
			break
		}
		p, _ = p.Play(m)
		moves = append(moves, m)
	}
	return moves
}
