// Package gametest writes games and positions briefly in tests.
package gametest

import (
	"strings"
	"testing"

	"koi/game"
)

// Position reads a FEN, or gives the initial position for "".
func Position(t testing.TB, fen string) *game.Position {
	t.Helper()
	if fen == "" {
		return game.Start()
	}
	p, err := game.ParseFEN(fen)
	if err != nil {
		t.Fatal(err)
	}
	return p
}

// Play adds moves, written with spaces between them.
func Play(t testing.TB, g game.Game, moves string) game.Game {
	t.Helper()
	for _, typed := range strings.Fields(moves) {
		m, err := g.Position().ParseMove(typed)
		if err == nil {
			g, err = g.Play(m)
		}
		if err != nil {
			t.Fatal(err)
		}
	}
	return g
}

// SAN is all of a game's moves, with spaces between them.
func SAN(g game.Game) string {
	var moves []string
	for _, ply := range g.Plies() {
		moves = append(moves, ply.SAN)
	}
	return strings.Join(moves, " ")
}
