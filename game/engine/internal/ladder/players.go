package main

import (
	"context"
	"math/rand/v2"
	"strings"
	"time"

	"koi/game"
	"koi/game/engine/internal/search"
)

// topNodes stands in for the top level's time, so that its games do not depend on the machine or its load.
const topNodes = 64000

func level(n int) player {
	p := search.Level(n, time.Second)
	if n == search.Top {
		p.Limits = search.Limits{Nodes: topNodes}
	}
	return p.Play
}

func anyMove(_ context.Context, g game.Game, random *rand.Rand) (game.Move, error) {
	moves := g.Position().Moves()
	return moves[random.IntN(len(moves))], nil
}

// greedy knows little but the moves: it mates if it can, or else takes the biggest piece in reach, or else plays anything.
func greedy(_ context.Context, g game.Game, random *rand.Rand) (best game.Move, _ error) {
	p, most := g.Position(), -1
	moves, pieces := p.Moves(), p.Board()
	for _, i := range random.Perm(len(moves)) {
		m := moves[i]
		if strings.HasSuffix(p.SAN(m), "#") {
			return m, nil
		}
		if worth := pawns[pieces[m.To].Kind()] + pawns[m.Promotion]; worth > most {
			best, most = m, worth
		}
	}
	return best, nil
}

var pawns = map[game.Kind]int{game.Pawn: 1, game.Knight: 3, game.Bishop: 3, game.Rook: 5, game.Queen: 9}
