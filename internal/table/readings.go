package table

import (
	"context"
	"fmt"
	"time"

	"koi/game"
	"koi/internal/tracker"
)

// Report hands the table a reading.
func (t *Table) Report(ctx context.Context, r tracker.Reading) {
	_ = t.post(ctx, func() { t.read(r) }) // only a table that is stopping refuses
}

func (t *Table) read(r tracker.Reading) {
	if r.Expected != t.expected || r.Aimed != t.aimed {
		return // it answers a question that no longer stands
	}
	defer t.follow(r.Corners)
	switch r.Verdict {
	case tracker.Matches:
		if !t.matched {
			t.Tracker.Accept(r.ID, t.record.Game.Position().Board())
		}
		t.match()
	case tracker.Moved:
		t.readMoves(r)
	case tracker.Differs, tracker.Unexplained:
		t.doubt(r)
	}
}

func (t *Table) readMoves(r tracker.Reading) {
	from := t.record.Game
	for range r.Back {
		from, _ = from.Undo()
	}
	if reason := t.objection(from, r.Moves); reason != "" {
		r.Verdict, r.Reason = tracker.Unexplained, reason
		t.doubt(r)
		return
	}
	onlyTheReply := t.record.Reply != nil && len(r.Moves) == 1
	t.refund(r.Held)
	if err := t.play(from, r.Moves...); err != nil {
		return
	}
	if len(r.Moves) > 0 && r.Moves[len(r.Moves)-1].Promotion != 0 && !onlyTheReply {
		t.mayPromote, t.promotionUntil = true, time.Now().Add(t.mode().promotionPause())
	}
	plies := t.record.Game.Plies()
	t.match(plies[len(plies)-len(r.Moves):]...)
	t.Tracker.Accept(r.ID, *t.confirmed)
	_ = t.finishGuide() // the game's own write reports a bad disk
}

// objection says why moves seen on the board, played from g, cannot join the game, if they cannot.
func (t *Table) objection(g game.Game, moves []game.Move) string {
	if last, _ := t.record.Game.Last(); g != t.record.Game && !t.mode().followsTakeback(g) {
		if len(moves) == 1 && !t.awayMoves(g) {
			if rook, ok := g.Position().CastlingRook(moves[0]); ok && rook == last.Move {
				return "" // slow castling, rook first
			}
		}
		if t.mode().refuses(correcting) != nil {
			return fmt.Sprintf("The board no longer shows %s. Put it back.", last.SAN)
		}
		return fmt.Sprintf("The board no longer shows %s. Put it back, or press Undo.", last.SAN)
	}
	for i, m := range moves {
		switch seen, reply := g.Position().SAN(m), t.record.Reply; {
		case i == 0 && reply != nil:
			if m != *reply {
				return fmt.Sprintf("The board shows %s, but %s's move is %s.", seen, t.chooser(), g.Position().SAN(*reply))
			}
		case g.Outcome().Over():
			return fmt.Sprintf("The board shows %s, but the game ended before it.", seen)
		case t.awayMoves(g):
			return fmt.Sprintf("The board shows %s too, but that move is %s's to choose. Put it back.", seen, t.chooser())
		}
		g, _ = g.Play(m)
	}
	return ""
}

// match notes that the board shows the game's position, which moves that were seen may have led to.
func (t *Table) match(moves ...game.Ply) {
	board := t.record.Game.Position().Board()
	if t.Robot != nil && !t.matched {
		t.Robot.Confirmed(board, moves)
		t.robot.errand = repliesOnly
	}
	t.confirmed, t.matched, t.seen, t.drift, t.realFEN = &board, true, nil, drift{}, ""
}
