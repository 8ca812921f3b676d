package tracker

import (
	"cmp"
	"slices"

	"koi/game"
	"koi/stream"
	"koi/vision"
)

// look is one frame, seen through one grid.
type look struct {
	stream.Frame
	view *vision.View
	// moving are the squares at or beside recent movement.
	moving    vision.Squares
	lean      [2]float64
	intrusion func() vision.Intrusion
}

// calm is the latest view of the whole board in which nothing had been moved.
type calm struct {
	view     *vision.View
	intruded vision.Squares
}

// account is the resolver's explanation of a view, with some squares left out.
type account struct {
	game.Resolution
	evidence [64]game.Evidence
	// view has the hidden squares as they were in the reference.
	view   *vision.View
	mosaic mosaic
	// covered squares are under an arm; hidden ones are those, their neighbours, and what is moving.
	covered, hidden, changed vision.Squares
	// blind means that something which looked like a change was left out.
	blind bool
}

func (a *account) unchanged() bool { return a.Doubt == "" && len(a.Squares) == 0 }

func (t *Tracker) explain(l *look, covered, hidden vision.Squares) *account {
	reference := t.memory.reference.view
	a := &account{mosaic: t.mosaic, covered: covered, hidden: l.moving | hidden}
	unseen := a.mosaic.add(l.view, a.hidden, l.Time)
	fits := t.memory.head.Read(a.mosaic.view)
	for square, fit := range fits {
		// In quick play the next hand hides the square that a piece has just been seen to leave.
		if (t.suspects & l.moving &^ covered &^ unseen).Has(square) && fit[vision.Empty] > sureFit {
			a.hidden &^= 1 << square
		}
	}
	a.view = a.mosaic.view.Patched(a.hidden, reference)
	for square, change := range a.view.Change(reference, a.hidden) {
		a.evidence[square] = game.Evidence{Fit: fits[square], Change: change, Hidden: a.hidden.Has(square), Lean: l.lean}
		if change > plainChange {
			a.changed |= 1 << square
		} else if t.memory.vouched.Has(square) {
			a.evidence[square].Fit = vision.Fit{}
			a.evidence[square].Fit[t.memory.reference.board[square].Color()] = 1
		}
	}
	a.Resolution = t.expected.Game.Resolve(&a.evidence, t.Sensitivity, t.sequence.likely...)
	return a
}

// explainAround leaves out as little of the board as it must. Fingers that rest on the
// edge are left out only if they spoil the reading, since a patch of light can look like them.
func (t *Tracker) explainAround(l *look) *account {
	covered := l.view.Covered(t.memory.reference.view)
	first := t.explain(l, covered, covered.Grown()) // fingers reach beyond what they hide
	switch squares := setOf(first.Squares); {
	case squares == 0, squares&l.intrusion().Squares.Grown() == 0:
		return first
	case first.Doubt == "" && (l.Settled || squares&t.handAt(first, l).Sure == 0):
		return first
	}
	in, a := l.intrusion(), first
	for _, fingers := range slices.Compact([]vision.Squares{cmp.Or(in.Sure, in.Squares), in.Squares}) {
		for _, hidden := range []vision.Squares{fingers, fingers.Grown()} {
			if a = t.explain(l, covered|fingers, covered.Grown()|hidden); a.Doubt == "" {
				a.blind = true
				return a
			}
		}
	}
	return a
}

// handAt is the intrusion that could be making a move. One that lay elsewhere before the move began, and has not stirred, is not.
func (t *Tracker) handAt(a *account, l *look) vision.Intrusion {
	move := setOf(a.Squares)
	if len(a.Moves) == 1 && a.Back == 0 && move.Count() == 4 {
		return vision.Intrusion{} // castling is settled once both pieces are down, and their tops together can look like a hand
	}
	if in := l.intrusion(); in.Squares == 0 || t.calm.view == nil || t.calm.intruded&move != 0 {
		return in
	}
	return l.view.Intrusion(append(t.memory.earlier(), t.calm.view)...)
}

// onlyPushed reports a step of one square whose piece hardly shows there, and still stands partly where it was.
func (t *Tracker) onlyPushed(a *account, view *vision.View) bool {
	if len(a.Moves) == 0 || a.Back > 0 {
		return false
	}
	m, board := a.Moves[len(a.Moves)-1], t.memory.reference.board
	return (vision.Squares(1) << m.From).Grown().Has(int(m.To)) && a.evidence[m.To].Fit[board[m.From].Color()] < sureFit &&
		view.Astray(t.memory.homes, layoutOf(board)).Has(int(m.From))
}
