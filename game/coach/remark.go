package coach

import (
	"fmt"
	"strings"

	"koi/game"
	"koi/game/engine"
	"koi/game/internal/motif"
)

// Remark explains the opponent's move m to the person facing it, or is "" for an ordinary move. after is as for Judge.
// It never points out the opponent's mistakes, which would be a hint that nobody asked for.
func Remark(p *game.Position, m game.Move, after *engine.Line) string {
	play, ok := motif.Of(p, m)
	switch {
	case !ok:
		return ""
	case motif.Mated(play.After):
		return checkmate
	case after == nil:
		return drawn(play)
	case after.Score.Mate < 0:
		return fmt.Sprintf("Your opponent can now force mate in %d.", -after.Score.Mate)
	case after.Score.Mate > 0 || refuted(play, after):
		return ""
	case play.Castles():
		return sentence("That", castles)
	case play.Gain() >= weighty && !mayTakeBack(play):
		return sentence("That", haul(play, yours))
	}
	if clause := tactic(play, yours); clause != "" {
		return sentence("That", clause)
	}
	if target, ok := play.Attack(); ok && play.Hanging(target.Square) {
		return fmt.Sprintf("That attacks %s, which is hanging.", yours.at(target))
	}
	return ""
}

// refuted reports that the best reply takes the piece that moved, and comes out ahead.
func refuted(p *motif.Play, after *engine.Line) bool {
	reply, ok := opening(p.After, after)
	return ok && reply.To == p.To && p.Gain() < 0
}

// mayTakeBack reports that a capture could be the second half of a trade: the move before it reset the fifty-move
// count, as a capture does, and left the mover behind by about as much as it gains.
func mayTakeBack(p *motif.Play) bool {
	const halfMovesField = 4
	behind := -motif.Balance(p.Before, p.Before.Turn())
	return p.Promotion == 0 && strings.Fields(p.Before.FEN())[halfMovesField] == "0" && behind > 0 && p.Gain() <= behind+weighty
}
