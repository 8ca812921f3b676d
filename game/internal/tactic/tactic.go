// Package tactic replays a puzzle's line and names its themes as Lichess does.
package tactic

import (
	"errors"
	"slices"
	"strings"

	"koi/game"
)

// Tactic is the opponent's lead and then the solution, so the solver's moves have odd indexes.
type Tactic struct {
	Moves []game.Move
	// Positions has the position before each move, and then the last.
	Positions []*game.Position
}

// From is a tactic with no moves yet.
func From(p *game.Position) Tactic { return Tactic{Positions: []*game.Position{p}} }

// Parse reads the FEN before the lead, and the moves with spaces between them.
func Parse(fen, moves string) (Tactic, error) {
	p, err := game.ParseFEN(fen)
	if err != nil {
		return Tactic{}, err
	}
	t := From(p)
	for word := range strings.FieldsSeq(moves) {
		m, err := t.End().ParseMove(word)
		if err != nil {
			return Tactic{}, err
		}
		t = t.Then(m)
	}
	if len(t.Moves) == 0 || len(t.Moves)%2 != 0 {
		return Tactic{}, errors.New("the moves must start with the opponent's and end with the solver's")
	}
	return t, nil
}

// End is the position after the last move.
func (t Tactic) End() *game.Position { return t.Positions[len(t.Moves)] }

// Then is a copy with more moves, as many of them as are legal.
func (t Tactic) Then(moves ...game.Move) Tactic {
	t = Tactic{slices.Clone(t.Moves), slices.Clone(t.Positions)}
	for _, m := range moves {
		next, err := t.End().Play(m)
		if err != nil {
			break
		}
		t.Moves, t.Positions = append(t.Moves, m), append(t.Positions, next)
	}
	return t
}

// String is what Parse reads, with a comma between the two parts.
func (t Tactic) String() string {
	words := make([]string, len(t.Moves))
	for i, m := range t.Moves {
		words[i] = m.String()
	}
	return t.Positions[0].FEN() + "," + strings.Join(words, " ")
}
