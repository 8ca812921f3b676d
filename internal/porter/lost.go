package porter

import (
	"koi/internal/tracker"
	"koi/robot"
	"koi/robot/plan"
)

// interrupt notes that the piece of the trip may be anywhere along its way.
func (l *ledger) interrupt() {
	l.Lost, l.unread = l.Trip, true
	l.Panel = l.Panel.WithUnknown(l.Trip.From).WithUnknown(l.Trip.To)
}

// findLost looks for the piece of a carry that was cut short: where it began, where it was going, or as the only new one of its colour.
func (l *ledger) findLost(s *tracker.Survey) {
	lost := l.Lost
	if lost == (trip{}) {
		return
	}
	piece := plan.Occupant{Piece: lost.Piece, Role: lost.Piece}
	stillThere := l.Panel.At(lost.From).Piece == lost.Piece
	if stillThere {
		piece = l.Panel.At(lost.From)
	}
	var found []robot.Place
	for place := range robot.Place(robot.Places) {
		ends := place == lost.From && stillThere || (place == lost.From || place == lost.To) && l.Panel.At(place).Unknown
		if s[place].Holds == tracker.HoldingOf(lost.Piece.Color()) && (ends || contradicts(s, l.Panel, place)) {
			found = append(found, place)
		}
	}
	if len(found) != 1 {
		return
	}
	l.giveUpLost()
	if square, onBoard := found[0].Square(); onBoard {
		l.Panel, l.askew = l.stand(found[0], piece), &square
	} else {
		l.Panel = l.Panel.With(found[0], lost.Piece)
	}
}

// giveUpLost takes that piece to be off the panel.
func (l *ledger) giveUpLost() {
	if l.Panel.At(l.Lost.From).Piece == l.Lost.Piece {
		l.Panel = l.Panel.With(l.Lost.From, 0)
	}
	l.Lost = trip{}
}
