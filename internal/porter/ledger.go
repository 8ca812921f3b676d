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
	// taken is the piece that last left the panel, and may turn up on a slot.
	taken game.Piece
	// dropped is where the piece came from whose carry was cut short, until it has been found.
	dropped *robot.Place
	// askew is the square where that piece then stood, until it has been centred.
	askew *game.Square
	// promoted is the last ply of a person's that promoted, until their next.
	promoted *game.Ply
	// visible are the slots that the camera could read, and unread means that hands have been there since.
	visible  [robot.Slots]bool
	unread   bool
	disputes [64]dispute
}

func (l *ledger) confirm(board game.Board, moves []game.Ply) {
	before := l.Panel
	l.dropDisputes()
	if l.confirmed == nil && l.Informed && before.Board() != board {
		l.doubtRing() // the pieces were moved while koi was not looking
	}
	for _, ply := range moves {
		if l.Panel.Board() != ply.Before.Board() {
			continue // the robot has made it
		}
		if l.Panel, l.promoted = l.Panel.Played(ply.Before, ply.Move), nil; ply.Move.Promotion != 0 {
			l.promoted = &ply
		}
	}
	l.Panel = l.Panel.Showing(board)
	if gone := lacking(onBoard(before), onBoard(l.Panel)); len(gone) > 0 {
		l.taken = sole(gone)
	}
	l.confirmed, l.Informed, l.dropped, l.askew, l.unread = &board, true, nil, nil, true
}

// promotion is where a person has just promoted, if the piece there is still taken for a real one.
func (l *ledger) promotion() (game.Square, bool) {
	if l.promoted == nil {
		return 0, false
	}
	piece := l.Panel.At(robot.Place(l.promoted.Move.To)).Piece
	return l.promoted.Move.To, piece.Color() == l.promoted.Before.Turn() && piece.Kind() != game.Pawn
}

// interrupt notes that the piece of the trip may be anywhere along its way.
func (l *ledger) interrupt() {
	l.taken, l.dropped = l.Panel.At(l.Trip.From).Piece, new(l.Trip.From)
	l.Panel = l.Panel.WithUnknown(l.Trip.From).WithUnknown(l.Trip.To)
	l.unread = true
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
