package store

import (
	"fmt"
	"strings"

	"koi/game"
)

func writeLine(moves []game.Move) string {
	words := make([]string, len(moves))
	for i, m := range moves {
		words[i] = m.String()
	}
	return strings.Join(words, " ")
}

// readLine reads moves that are played one after another from a position.
func readLine(p *game.Position, text string) (moves []game.Move, err error) {
	for _, word := range strings.Fields(text) {
		m, err := p.ParseMove(word)
		if err == nil {
			p, err = p.Play(m)
		}
		if err != nil {
			return nil, err
		}
		moves = append(moves, m)
	}
	return moves, nil
}

// parseUCI reads a move whose position is not at hand.
func parseUCI(text string) (m game.Move, err error) {
	if len(text) < 4 {
		return m, fmt.Errorf("%q is not a move", text)
	}
	if m.From, err = game.ParseSquare(text[:2]); err == nil {
		m.To, err = game.ParseSquare(text[2:4])
	}
	if len(text) > 4 {
		m.Promotion = game.Kind(text[4])
	}
	return m, err
}
