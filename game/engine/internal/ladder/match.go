package main

import (
	"context"
	"fmt"
	"math"
	"math/rand/v2"

	"koi/game"
	"koi/game/engine/internal/search"
)

// player gives a move in a game that is not over.
type player func(context.Context, game.Game, *rand.Rand) (game.Move, error)

// An opening is openingPlies long, each chosen at random from the openingWidth best at openingDepth: varied, but sound.
const openingPlies, openingWidth, openingDepth = 4, 5, 3

// result is a match as its first player sees it.
type result struct{ won, drawn, lost int }

// match plays each of so many openings twice, with the colours exchanged. Only the rules end a game.
func match(ctx context.Context, first, second player, openings int, seed uint64) (r result, err error) {
	for n := range openings {
		random := rand.New(rand.NewPCG(seed, uint64(n)))
		start, err := opening(ctx, random)
		if err != nil {
			return r, err
		}
		for _, colour := range []game.Color{game.White, game.Black} {
			winner, err := playOut(ctx, start, map[game.Color]player{colour: first, colour.Other(): second}, random)
			switch {
			case err != nil:
				return r, err
			case winner == colour:
				r.won++
			case winner == game.NoColor:
				r.drawn++
			default:
				r.lost++
			}
		}
	}
	return r, nil
}

func opening(ctx context.Context, random *rand.Rand) (game.Game, error) {
	g := game.New(game.Start())
	for range openingPlies {
		width := min(openingWidth, len(g.Position().Moves()))
		lines, err := search.Analyse(ctx, g, nil, width, search.Limits{Depth: openingDepth})
		if err != nil {
			return g, err
		}
		if g, err = g.Play(lines[random.IntN(width)].Moves[0]); err != nil {
			return g, err
		}
	}
	return g, nil
}

func playOut(ctx context.Context, g game.Game, players map[game.Color]player, random *rand.Rand) (winner game.Color, err error) {
	for !g.Outcome().Over() {
		m, err := players[g.Position().Turn()](ctx, g, random)
		if err == nil {
			g, err = g.Play(m)
		}
		if err != nil {
			return game.NoColor, fmt.Errorf("in %s: %w", g.Position().FEN(), err)
		}
	}
	return g.Outcome().Winner, nil
}

func (r result) games() int { return r.won + r.drawn + r.lost }

func (r result) score() float64 { return (float64(r.won) + float64(r.drawn)/2) / float64(r.games()) }

// interval is Wilson's at 95%. It takes a draw for as uncertain as a toss, so it errs on the wide side.
func (r result) interval() (low, high float64) {
	const z = 1.96
	n, p := float64(r.games()), r.score()
	centre, spread := p+z*z/(2*n), z*math.Sqrt(p*(1-p)/n+z*z/(4*n*n))
	return max(0, (centre-spread)/(1+z*z/n)), (centre + spread) / (1 + z*z/n)
}
