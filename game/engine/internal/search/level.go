package search

import (
	"context"
	"math/rand/v2"
	"time"

	"koi/game"
	"koi/game/engine/internal/board"
)

// Player is the engine with a learner's faults.
type Player struct {
	Limits
	// overlook is the chance that any one move does not occur to it.
	overlook float64
	// rash is the chance that it moves without a thought for the reply.
	rash float64
	// noise is the most, in centipawns either way, by which it misjudges a move.
	noise int
}

// weakened are the levels below the top, spaced by self-play (docs/engine.md). None looks at the clock.
var weakened = [...]Player{
	{Limits{Depth: 1, Nodes: 1000}, 0.85, 0.90, 50},
	{Limits{Depth: 1, Nodes: 1000}, 0.55, 0.55, 45},
	{Limits{Depth: 1, Nodes: 1000}, 0.28, 0.22, 40},
	{Limits{Depth: 2, Nodes: 2000}, 0.15, 0.10, 35},
	{Limits{Depth: 3, Nodes: 3000}, 0.05, 0.03, 25},
	{Limits{Nodes: 4000}, 0, 0, 15},
	{Limits{Nodes: 16000}, 0, 0, 5},
}

const (
	// Top is the level that holds nothing back.
	Top = len(weakened) + 1
	// In the first openingMoves every level has at least openingNoise, so that games differ; the sound moves lie that close.
	openingMoves, openingNoise = 6, 12
)

// Level is the player at a level from 1 to Top. Only the top one thinks for the given time.
func Level(level int, think time.Duration) Player {
	if level == Top {
		return Player{Limits: Limits{Time: max(think, time.Millisecond)}}
	}
	return weakened[level-1]
}

// Play chooses a move, of which there must be one. It fails only if ctx ends.
func (p Player) Play(ctx context.Context, g game.Game, random *rand.Rand) (game.Move, error) {
	s, b := newSearcher(ctx, g, p.Limits)
	choices := p.notice(&b, g.Position().Number(), random)
	switch {
	case len(choices) == 1:
	case random.Float64() < p.rash:
		s.glance(&b, choices)
	default:
		s.deepen(&b, choices, 1, p.Depth)
	}
	if err := ctx.Err(); err != nil {
		return game.Move{}, err
	}
	return choices[0].move.Game(), nil
}

// notice lists the moves that occur to the player, at least one, each with its error of judgement.
func (p Player) notice(b *board.Board, number int, random *rand.Rand) (choices []choice) {
	noise := p.noise
	switch {
	case bare(b, b.Turn.Other()):
		noise = 0 // it would drown the small steps towards mate, and the game would drag
	case number <= openingMoves:
		noise = max(noise, openingNoise)
	}
	moves := b.Legal()
	random.Shuffle(len(moves), func(i, j int) { moves[i], moves[j] = moves[j], moves[i] })
	for i, m := range moves {
		if i == 0 || random.Float64() >= p.overlook {
			choices = append(choices, choice{move: m, bias: random.IntN(2*noise+1) - noise})
		}
	}
	return choices
}

// glance puts first the choice that looks best as it lands: it takes defended pieces, and leaves its own to be taken.
func (s *searcher) glance(b *board.Board, choices []choice) {
	for i := range choices {
		c, next := &choices[i], *b
		next.Play(c.move)
		switch {
		case mated(&next):
			c.score = mate
		case s.enter(&next, 1) || stuck(&next):
			c.score = c.bias
		default:
			c.score = c.bias - evaluate(&next)
		}
	}
	sortChoices(choices)
}
