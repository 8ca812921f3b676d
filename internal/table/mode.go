package table

import "koi/game"

// mode is the policy of one way to play.
type mode interface {
	// engineMoves reports whether the next move of a game in play is the engine's.
	engineMoves(game.Game) bool
	// undo takes the game back to where a person can choose again.
	undo(game.Game) (game.Game, bool)
	// followsTakebacks reports whether moves may be taken back on the board alone.
	followsTakebacks() bool
}

// mode is two people whenever the engine cannot play, so that the game goes on.
func (t *Table) mode() mode {
	if t.record.EnginePlays == game.NoColor || t.opponent.problem() != nil {
		return twoPeople{}
	}
	return againstEngine{t.record.EnginePlays}
}

func (t *Table) enginesTurn() bool {
	return t.mode().engineMoves(t.record.Game) && !t.record.Game.Outcome().Over()
}

type twoPeople struct{}

func (twoPeople) engineMoves(game.Game) bool { return false }

func (twoPeople) undo(g game.Game) (game.Game, bool) { return g.Undo() }

func (twoPeople) followsTakebacks() bool { return true }

type againstEngine struct{ side game.Color }

func (m againstEngine) engineMoves(g game.Game) bool { return g.Position().Turn() == m.side }

// followsTakebacks is false, since the engine would answer half-way through one.
func (againstEngine) followsTakebacks() bool { return false }

// undo takes the person's move back with the engine's reply, which it would only play again.
func (m againstEngine) undo(g game.Game) (game.Game, bool) {
	_, wasMove := g.Last()
	g, ok := g.Undo()
	if _, answered := g.Last(); wasMove && answered && m.engineMoves(g) {
		return g.Undo()
	}
	return g, ok
}
