package tracker

import (
	"cmp"
	"fmt"
	"slices"
	"time"

	"koi/game"
	"koi/vision"
)

// signalTime is the longest that players take over putting both kings in the centre.
const signalTime = 10 * time.Second

// sequence is what the passing states of a board say about the one that it comes to rest in.
type sequence struct {
	// pending is the last single move that was read in this position, told or not.
	pending game.Move
	// faint is a view of that move with no hand about, if it waits only because it hardly shows.
	faint *vision.View
	// likely are the moves that a flagged picture showed but for one square.
	likely []game.Move
	// flagged are the colours that the latest flagged pictures showed.
	flagged [][64]game.Color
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
		*q = sequence{movedAt: q.movedAt}
	case r.likely != nil:
		q.likely = r.likely
	case r.Verdict == Moved && r.Back == 0 && len(r.Moves) == 1:
		if r.faint != nil || q.pending != r.Moves[0] {
			q.pending, q.faint = r.Moves[0], r.faint
		}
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

// flag takes in a reading that has been told, and so was no passing state.
func (q *sequence) flag(r *Reading) {
	const kept = 16
	if r.Verdict == Unexplained && !r.Partly && !slices.Contains(q.flagged, r.Seen) {
		q.flagged = append(q.flagged[max(0, len(q.flagged)+1-kept):], r.Seen)
	}
}

// objection says how a flagged picture contradicts a reading's moves, or is "". Either way a move may have gone unseen, which
// would make the same layout another game.
func (q *sequence) objection(r *Reading) string {
	g := r.Expected.Game
	back := Reading{Expected: r.Expected, Back: r.Back}
	start, undone := g.Position().Board(), back.Leaves().Position().Board()
	for _, seen := range q.flagged {
		made := func(m game.Move) bool {
			return start[m.From] != 0 && seen[m.From] == game.NoColor && seen[m.To] == start[m.From].Color() && seen[m.To] != start[m.To].Color()
		}
		for i := 1; i < len(r.Moves) && r.Back == 0; i++ {
			if first := r.Moves[i-1]; made(r.Moves[i]) && start[first.From] != 0 && seen[first.From] == start[first.From].Color() && seen[first.To] == start[first.To].Color() {
				return fmt.Sprintf("%s was seen before %s, so koi may have missed a move. Type the moves that were played.", r.Moves[i], first)
			}
		}
		if r.Back > 0 && awayDuring(seen, start, undone, g.Position().Turn()) {
			return "The board looks as if a move were taken back, but another piece was moved meanwhile. Press Undo, or type the moves that were played."
		}
	}
	return ""
}

// awayDuring reports that a picture showed the change from start to end, and one more piece of a side gone from its square.
func awayDuring(seen [64]game.Color, start, end game.Board, side game.Color) (away bool) {
	for s, color := range seen {
		if start[s] != end[s] && color != end[s].Color() {
			return false
		}
		away = away || end[s].Color() == side && color == game.NoColor
	}
	return away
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
