package coach

import (
	"slices"

	"koi/game"
	"koi/game/engine"
)

// Verdict is what the coach makes of a move.
type Verdict struct {
	Grade Grade
	// Reason is a sentence or two to the player who moved, or "".
	Reason string
	// Better is the start of the best line, for an Inaccuracy or worse.
	Better []game.Move
	// Threat is the reply that punishes a Mistake or a Blunder, when the Reason speaks of it.
	Threat *game.Move
}

// readablePlies is as much of a line as a person follows without moving the pieces.
const readablePlies = 5

// Judge grades and explains a move.
func Judge(before *game.Position, played game.Move, best engine.Line, after *engine.Line) Verdict {
	next, err := before.Play(played)
	if err != nil || len(best.Moves) == 0 {
		return Verdict{Grade: Good}
	}
	if played == best.Moves[0] || next.InCheck() && len(next.Moves()) == 0 {
		return Verdict{Grade: Best}
	}
	v := Verdict{Grade: Compare(best.Score, forMover(after))}
	if v.Grade != Best && v.Grade != Good {
		v.Better = slices.Clone(best.Moves[:min(len(best.Moves), readablePlies)])
	}
	return v
}

// Advise is a short reason for the first move of best.
func Advise(p *game.Position, best engine.Line) string { return "It is the engine's first choice." }

// Remark explains the opponent's move.
func Remark(p *game.Position, m game.Move, after *engine.Line) string { return "" }
