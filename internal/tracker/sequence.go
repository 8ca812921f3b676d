package tracker

import (
	"cmp"
	"slices"
	"time"

	"koi/game"
)

// signalTime is the longest that players take over putting both kings in the centre.
const signalTime = 10 * time.Second

// sequence is what the passing states of a board say about the one that it comes to rest in.
type sequence struct {
	// pending is the last single move that was read in this position, told or not.
	pending game.Move
	// likely are the moves that a flagged picture showed but for one square.
	likely []game.Move
	// undoing means that the last move has been seen taken back.
	undoing bool
	// movedAt is when a move was last read; signalAt, when the kings were first seen in the centre, if that is later.
	movedAt, signalAt time.Duration
}

// note takes in a reading, and says in it whether a king's move was only the first half of a result.
func (q *sequence) note(r *Reading, now time.Duration) {
	ply, played := r.Expected.Game.Last()
	switch {
	case r.Verdict == Matches && !r.Partly:
		q.pending, q.likely, q.undoing = game.Move{}, nil, false
	case r.likely != nil:
		q.likely = r.likely
	case r.Verdict == Moved && r.Back == 0 && len(r.Moves) == 1:
		q.pending = r.Moves[0]
	case played && !r.Awaited && shows(r.Seen, ply.Before.Board()):
		q.undoing = true
	}
	if r.Verdict == Moved {
		q.movedAt, q.signalAt = now, 0
	}
	if played && r.Signal.Over() && q.movedAt > 0 {
		q.signalAt = cmp.Or(q.signalAt, now)
		king := ply.Before.Board()[ply.Move.From]
		r.SignalBegun = king.Kind() == game.King && r.Seen[ply.Move.To] == king.Color() && q.signalAt-q.movedAt < signalTime
	}
}

// reconsider turns legal play into the takeback that ends alike, if the pieces went back in that order.
func (q *sequence) reconsider(r *Reading) {
	if !q.undoing || r.Back > 0 {
		return
	}
	g, reached := r.Expected.Game, r.Leaves().Position().Board()
	for back := 1; back <= len(r.Moves)+2; back++ {
		if _, played := g.Last(); !played {
			return
		}
		if g, _ = g.Undo(); g.Position().Board() == reached {
			r.Back, r.Moves = back, nil
			return
		}
	}
}

func shows(seen [64]game.Color, board game.Board) bool {
	return slices.EqualFunc(seen[:], board[:], func(c game.Color, p game.Piece) bool { return c == p.Color() })
}
