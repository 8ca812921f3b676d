package coach

import (
	"cmp"
	"fmt"

	"koi/game"
	"koi/game/engine"
	"koi/game/internal/motif"
)

const firstChoice = "It is the strongest move that the engine found."

// Advise is a short reason, never empty, for the first move of best, to the player about to move.
func Advise(p *game.Position, best engine.Line) string {
	play, ok := opening(p, &best)
	switch {
	case !ok:
		return firstChoice
	case motif.Mated(play.After):
		return "It is checkmate."
	case best.Score.Mate > 1:
		return fmt.Sprintf("It forces mate in %d.", best.Score.Mate)
	case len(p.Moves()) == 1:
		return "It is your only legal move."
	case len(play.After.Moves()) == 0:
		return "It draws by stalemate."
	case best.Score.Mate < 0:
		return "It holds out as long as any move can."
	}
	return cmp.Or(sentence("It", cmp.Or(point(play, theirs), care(play), plain(play))), firstChoice)
}

// opening is the first move of a line, if there is one and it is legal in p.
func opening(p *game.Position, line *engine.Line) (*motif.Play, bool) {
	if line == nil || len(line.Moves) == 0 {
		return nil, false
	}
	return motif.Of(p, line.Moves[0])
}

// sentence is "" if the clause is.
func sentence(start, clause string) string {
	if clause == "" {
		return ""
	}
	return start + " " + clause + "."
}
