package porter

import (
	"koi/game"
	"koi/internal/tracker"
	"koi/robot"
	"koi/robot/plan"
)

// ledger is what is known of the physical pieces. The camera gives only colours, so the rest is kept from move to move.
type ledger struct {
	memory
	// confirmed is the last board that was vouched for in this run.
	confirmed *game.Board
	// taken is the piece of each colour that has just left the panel, and may turn up on a slot.
	taken [3]game.Piece
	// askew is the square where a dropped piece was found, until it has been centred.
	askew *game.Square
	// promoted is where a newly promoted piece is, until a person's next move. Only they know whether it is still the pawn.
	promoted *promotion
	// visible are the slots that the camera could read, and unread means that hands have been there since.
	visible  [robot.Slots]bool
	unread   bool
	disputes [64]dispute
}

type promotion struct {
	at   robot.Place
	into game.Piece
}

func (l *ledger) confirm(board game.Board, moves []game.Ply) {
	before := l.Panel
	if l.confirmed == nil && l.Informed && before.Board() != board {
		l.doubtRing() // the pieces were moved while koi was not looking
	}
	renamed := l.promoted != nil && moves == nil
	for _, ply := range moves {
		l.play(ply)
	}
	l.Panel = l.Panel.Showing(board)
	if !renamed && l.Panel.Board() != before.Board() {
		l.noteTaken(lacking(onBoard(before), onBoard(l.Panel)))
	}
	if p := l.promoted; renamed && p.at < robot.Slot(0) && board[p.at].Color() == p.into.Color() && board[p.at].Kind() != game.Pawn {
		l.promoted = &promotion{p.at, board[p.at]}
	} else if renamed && board != before.Board() {
		l.promoted = nil
	}
	if l.Lost.To < robot.Slot(0) || l.Lost.From < robot.Slot(0) && l.Panel.At(l.Lost.From).Piece == l.Lost.Piece {
		l.Lost = trip{} // one that was bound for the graveyard is not missed from a board
	}
	l.dropDisputes()
	l.confirmed, l.Informed, l.askew, l.unread = &board, true, nil, true
}

func (l *ledger) play(ply game.Ply) {
	to, into := robot.Place(ply.Move.To), ply.Move.Promotion.Of(ply.Before.Turn())
	switch byHand, promotes := l.Panel.Board() == ply.Before.Board(), ply.Move.Promotion != 0; {
	case byHand:
		if l.Panel, l.promoted = l.Panel.Played(ply.Before, ply.Move), nil; promotes {
			l.promoted = &promotion{to, into}
		}
	case promotes && l.Panel.At(to).Role.Kind() == game.Pawn: // the robot was stopped before the swap
		l.Panel, l.promoted = l.Panel.With(to, into).WithStandIn(ply.Move.To), &promotion{to, into}
	}
}

// noteTaken replaces what has just left. A piece that never turned up is as likely to as a new one, so neither is assumed.
func (l *ledger) noteTaken(gone []game.Piece) {
	for _, side := range []game.Color{game.White, game.Black} {
		pieces := ofColour(gone, side)
		if len(pieces) > 0 && l.taken[side] != 0 {
			pieces = append(pieces, l.taken[side])
		}
		l.taken[side] = sole(pieces)
	}
}

// standsIn reports whether a newly promoted piece is taken to be still the pawn, if there is one.
func (l *ledger) standsIn() (pawn, promoted bool) {
	if l.promoted == nil {
		return false, false
	}
	piece := l.Panel.At(l.promoted.at).Piece
	return piece.Kind() == game.Pawn, piece.Color() == l.promoted.into.Color()
}

// recast says whether it is.
func (l *ledger) recast(pawn bool) {
	at, into := l.promoted.at, l.promoted.into
	l.Panel = l.Panel.With(at, into)
	if square, onBoard := at.Square(); pawn && onBoard {
		l.Panel = l.Panel.WithStandIn(square)
	} else if pawn {
		l.Panel = l.Panel.With(at, game.Pawn.Of(into.Color()))
	}
}

// carried notes a set-down.
func (l *ledger) carried(step plan.Step) {
	if p := l.promoted; p != nil && p.at == step.Carry.From {
		l.promoted = &promotion{step.Carry.To, p.into}
	}
	l.Panel, l.taken = l.Panel.After(step), [3]game.Piece{}
}

// inSight has only the slots that the camera reads, since koi would not learn of a piece that was put on another.
func (l *ledger) inSight() plan.Panel {
	panel := l.Panel
	for n, visible := range l.visible {
		if !visible {
			panel = panel.WithUnknown(robot.Slot(n))
		}
	}
	return panel
}

func holding(o plan.Occupant) tracker.Holding {
	if o.Unknown {
		return tracker.Unknown
	}
	return tracker.HoldingOf(o.Piece.Color())
}

func beliefOf(panel plan.Panel, graveyard bool) tracker.Belief {
	b := tracker.Belief{Graveyard: graveyard}
	for place := range robot.Place(robot.Places) {
		b.Places[place] = holding(panel.At(place))
	}
	return b
}

// contradicts reports whether the camera plainly sees something else on a place than the panel has.
func contradicts(s *tracker.Survey, panel plan.Panel, place robot.Place) bool {
	believed := holding(panel.At(place))
	return s[place].Holds != tracker.Unknown && believed != tracker.Unknown && s[place].Holds != believed
}
