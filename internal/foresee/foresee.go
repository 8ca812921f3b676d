// Package foresee guesses the engine's reply while the player is still thinking, so that the carriage can wait near it.
package foresee

import (
	"context"
	"errors"
	"math"
	"time"

	"koi/game"
	"koi/game/engine"
	"koi/robot/plan"
)

// Analyser is an engine.Engine.
type Analyser interface {
	Analyse(context.Context, game.Game, engine.Search) ([]engine.Line, error)
}

// The depths end the searches on a quick machine, and the times keep them to a second in all on a slow one.
var (
	playersMoves = engine.Search{Lines: 8, Depth: 9, Time: 400 * time.Millisecond}
	repliesToOne = engine.Search{Lines: 4, Depth: 7, Time: 75 * time.Millisecond}
)

const (
	// doubt is the loss, in centipawns, that makes a move e times less likely: half a pawn is an inaccuracy.
	doubt = 50
	// surprise is the share of replies that a shallow search is taken to miss. It is spread over all that are legal.
	surprise = 0.2
	// mateWorth is in centipawns, and beyond any other score.
	mateWorth = 100_000
)

// Replies weighs the replies to the moves that the player, whose turn it is, is likely to make.
// The weights add up to at most 1. There are none if the game is over, or all those moves would end it.
func Replies(ctx context.Context, a Analyser, g game.Game) ([]plan.Likely, error) {
	lines, chances, err := weigh(ctx, a, g, playersMoves)
	if err != nil {
		return nil, err
	}
	var likely []plan.Likely
	for i, line := range lines {
		after, err := g.Play(line.Moves[0])
		if err != nil {
			return nil, err
		}
		replies, shares, err := weigh(ctx, a, after, repliesToOne)
		if err != nil {
			return nil, err
		}
		position := after.Position()
		for k, reply := range replies {
			likely = append(likely, plan.Likely{Position: position, Reply: reply.Moves[0], Weight: chances[i] * shares[k] * (1 - surprise)})
		}
		legal := position.Moves()
		for _, m := range legal {
			likely = append(likely, plan.Likely{Position: position, Reply: m, Weight: chances[i] * surprise / float64(len(legal))})
		}
	}
	return likely, nil
}

// weigh returns the best lines with the chance that each is played.
func weigh(ctx context.Context, a Analyser, g game.Game, search engine.Search) (lines []engine.Line, chances []float64, err error) {
	lines, err = a.Analyse(ctx, g, search)
	if errors.Is(err, engine.ErrNoMove) {
		return nil, nil, nil
	} else if err != nil {
		return nil, nil, err
	}
	var total float64
	for _, line := range lines {
		chance := math.Exp((worth(line.Score) - worth(lines[0].Score)) / doubt)
		chances, total = append(chances, chance), total+chance
	}
	for i := range chances {
		chances[i] /= total
	}
	return lines, chances, nil
}

func worth(s engine.Score) float64 {
	if s.Mate == 0 {
		return float64(s.Centipawns)
	}
	return math.Copysign(mateWorth, float64(s.Mate)) - float64(s.Mate)*doubt
}
