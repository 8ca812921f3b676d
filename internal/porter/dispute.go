package porter

import (
	"koi/game"
	"koi/internal/tracker"
	"koi/robot"
)

// dispute is a square on which the camera sees something that cannot be explained. It may be the camera that is wrong.
type dispute struct {
	seen     tracker.Holding
	believed game.Piece
	// overruled means that a person has said that the square is right.
	overruled bool
}

// overrule settles the open disputes in the panel's favour, and reports whether there were any.
func (l *ledger) overrule() (found bool) {
	for s, d := range l.disputes {
		if d.seen != tracker.Unknown && !d.overruled {
			l.disputes[s].overruled, found = true, true
		}
	}
	return found
}

// discount blanks the readings that were overruled, for as long as they and their squares stay the same.
func (l *ledger) discount(s *tracker.Survey) {
	for square, d := range l.disputes {
		if d.overruled && s[square].Holds == d.seen && l.Panel.At(robot.Place(square)).Piece == d.believed {
			s[square] = tracker.Sighting{Base: robot.Place(square).Spot()}
		}
	}
}

// dropDisputes forgets those that nobody has ruled on.
func (l *ledger) dropDisputes() {
	for s, d := range l.disputes {
		if !d.overruled {
			l.disputes[s] = dispute{}
		}
	}
}
