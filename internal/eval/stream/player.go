package main

import (
	"context"
	"math/rand/v2"
	"slices"
	"strings"
	"sync/atomic"
	"time"

	"koi/game"
	"koi/internal/sim"
)

const (
	// longestGame, in plies, makes for several games in a soak even if random moves are slow to lose.
	longestGame = 60
	// movePatience is far more than a hand and the tracker need.
	movePatience = 30 * time.Second
)

// player plays random moves against the engine on the simulated board, and carries out its replies.
type player struct {
	rig                     *sim.Rig
	owner                   *seat
	games, plies, abandoned atomic.Int64
}

// play returns only with an error.
func (p *player) play(ctx context.Context) error {
	random := rand.New(rand.NewPCG(1, 1))
	for {
		if err := p.setUp(ctx); err != nil {
			return err
		}
		p.games.Add(1)
		if err := p.playGame(ctx, random); err != nil {
			return err
		}
	}
}

// setUp clears the board first, as a person would: a piece that takes the very spot of one like it shows no change.
func (p *player) setUp(ctx context.Context) error {
	const clearFor = 3 * time.Second
	if err := p.owner.ask(ctx, command{"type": "new_game", "mode": "engine"}); err != nil || p.games.Load() == 0 {
		return err
	}
	p.rig.Arrange(game.Board{})
	defer p.rig.Arrange(game.Start().Board())
	return pause(ctx, clearFor)
}

func (p *player) playGame(ctx context.Context, random *rand.Rand) error {
	var made []string
	for deadline := time.Now().Add(movePatience); time.Now().Before(deadline); {
		if err := pause(ctx, pollEvery); err != nil {
			return err
		}
		now := p.owner.snapshot.Load()
		if _, busy, _ := p.rig.State(); busy || !slices.Equal(now.Moves, made) {
			continue
		}
		if now.Result != nil || len(made) == longestGame {
			return nil
		}
		if move := nextMove(now, random); move != "" {
			if err := carry(p.rig, move); err != nil {
				return err
			}
			p.plies.Add(1)
			made, deadline = append(made, move), time.Now().Add(movePatience)
		}
	}
	p.abandoned.Add(1)
	return nil
}

// nextMove is "" while koi waits for something other than a hand.
func nextMove(now *message, random *rand.Rand) string {
	switch {
	case now.Expect.Kind == "move":
		return now.Expect.Move.UCI
	case now.Expect.Kind != "any" || len(now.Legal) == 0:
		return ""
	}
	move := now.Legal[random.IntN(len(now.Legal))]
	if bare := strings.TrimRight(move, "rbn"); bare != move { // The camera takes every new piece for a queen.
		return bare + "q"
	}
	return move
}
