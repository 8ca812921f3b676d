// Package search is koi's own engine: iterative deepening over alpha-beta, and the levels that weaken it.
// It keeps nothing between searches, so one that no clock ends gives the same answer on every machine.
package search

import (
	"cmp"
	"context"
	"slices"
	"time"

	"koi/game"
	"koi/game/engine/internal/board"
)

// deepest ends a search that nothing else does, as in a blocked ending.
const deepest = 64

// Limits end a search at the first that is reached. Those that are 0 do not apply.
type Limits struct {
	Time         time.Duration
	Depth, Nodes int
}

// Line is the play that follows a first move, and its score for the side that makes that move.
type Line struct {
	// Centipawns counts only when Mate is 0. Mate is in moves, and negative for the side that is mated.
	Centipawns, Mate int
	Moves            []game.Move
}

// Analyse returns the count best lines, best first, that start with one of the given legal moves, or any if none is given.
// There must be that many. It fails only if ctx ends.
func Analyse(ctx context.Context, g game.Game, among []game.Move, count int, limits Limits) ([]Line, error) {
	s, b := newSearcher(ctx, g, limits)
	var choices []choice
	for _, m := range b.Legal() {
		if len(among) == 0 || slices.Contains(among, m.Game()) {
			choices = append(choices, choice{move: m})
		}
	}
	s.deepen(&b, choices, count, limits.Depth)
	if err := ctx.Err(); err != nil {
		return nil, err
	}
	lines := make([]Line, count)
	for i, c := range choices[:count] {
		lines[i] = c.export()
	}
	return lines, nil
}

func newSearcher(ctx context.Context, g game.Game, limits Limits) (*searcher, board.Board) {
	s := &searcher{ctx: ctx, mostNodes: limits.Nodes}
	if limits.Time > 0 {
		s.deadline = time.Now().Add(limits.Time)
	}
	b, keys := board.Replay(g)
	s.keys, s.root, s.table = keys, len(keys)-1, newTable(limits.Nodes)
	return s, b
}

// choice is a first move.
type choice struct {
	move board.Move
	// bias is added to its score, unless that is a mate.
	bias, score int
	sequel      []board.Move
}

func (c choice) export() Line {
	l := Line{Moves: []game.Move{c.move.Game()}}
	for _, m := range c.sequel {
		l.Moves = append(l.Moves, m.Game())
	}
	switch {
	case c.score >= farthestMate:
		l.Mate = (mate - c.score + 1) / 2
	case c.score <= -farthestMate:
		l.Mate = -(mate + c.score) / 2
	default:
		l.Centipawns = c.score
	}
	return l
}

func biased(score, bias int) int {
	if abs(score) >= farthestMate {
		return score
	}
	return score + bias
}

func sortChoices(choices []choice) {
	slices.SortStableFunc(choices, func(a, b choice) int { return cmp.Compare(b.score, a.score) })
}

// deepen leaves the count best choices first, all scored at the same depth.
func (s *searcher) deepen(b *board.Board, choices []choice, count, depth int) {
	for i := range choices {
		c, next := &choices[i], *b
		next.Play(c.move)
		c.score = biased(-s.quiesce(&next, c.move, 0, 1, -infinite, infinite), c.bias)
	}
	sortChoices(choices)
	s.stoppable = true
	for d := 1; d <= deepest && (depth <= 0 || d <= depth) && !s.stopped; d++ {
		// Half a pass is of use for one line, since it began with the best so far.
		if deeper := s.pass(b, choices, count, d); !s.stopped || count == 1 {
			copy(choices, deeper)
		}
		// Reductions can hide a shorter mate, but hardly at twice its length.
		if !slices.ContainsFunc(choices[:count], func(c choice) bool { return 2*(mate-abs(c.score)) > d }) {
			return
		}
	}
}

// pass searches the choices to a depth, and returns those that it finished, the count best first.
func (s *searcher) pass(b *board.Board, choices []choice, count, depth int) []choice {
	done := make([]choice, 0, len(choices))
	for i, c := range choices {
		next := *b
		next.Play(c.move)
		floor, score := -infinite, infinite
		if i >= count {
			floor = biased(done[count-1].score, -c.bias)
			score = -s.search(&next, c.move, depth-1, 1, -floor-1, -floor)
		}
		if score > floor {
			score = -s.search(&next, c.move, depth-1, 1, -infinite, -floor)
		}
		if s.stopped {
			break
		}
		if c.score = -infinite; score > floor {
			c.score, c.sequel = biased(score, c.bias), slices.Clone(s.frames[1].line)
		}
		done = append(done, c)
		sortChoices(done)
	}
	return done
}
