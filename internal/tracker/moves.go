package tracker

import (
	"cmp"
	"slices"

	"koi/game"
	"koi/stream"
	"koi/vision"
)

const (
	// plainChange is more change than noise and light leave on a square.
	plainChange = 0.7
	// mostCovered is about what a forearm hides. With more gone, it is rather the grid that is off.
	mostCovered = 28
	// sureFit is the fit at which no other content can be the better one.
	sureFit = 0.55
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

// readMoves reads what was played since the reference picture.
func (t *Tracker) readMoves(s *sight, l *look) {
	reference, view := t.memory.reference, l.view
	a := t.explainAround(l)
	// A change that has gone out of sight may have come before the move that is in sight.
	outOfSight := t.suspects & a.hidden
	s.view, s.mosaic, s.suspects = a.view, a.mosaic, outOfSight
	if !a.unchanged() {
		s.suspects |= setOf(a.Squares) &^ a.hidden &^ l.intrusion().Squares
	}
	if s.Seen, s.Partly = a.Shows, a.hidden != 0; len(a.Squares) == 0 {
		for square, piece := range reference.board {
			s.Seen[square] = piece.Color()
		}
	}
	if a.hidden == 0 && len(a.Moves)+a.Back == 0 && len(a.Squares) <= 2 {
		s.astray = new(view.Astray(t.memory.homes, layoutOf(reference.board)))
		if len(a.Squares) == 2 && setOf(a.Squares[:1]).Grown()&setOf(a.Squares[1:]) == 0 {
			*s.astray &^= setOf(a.Squares) // it was carried off, and what is left is a shadow
		}
	}

	switch moved := a.Doubt == "" && !a.unchanged(); {
	// A move that is out of sight could change the order of two that are in sight, but not the one move of the side to play.
	case moved && a.covered.Count() <= mostCovered && (len(a.Moves) == 1 || outOfSight == 0 && !a.blind):
		s.Verdict, s.Back, s.Moves, s.Squares = Moved, a.Back, a.Moves, a.Squares
		t.sequence.reconsider(&s.Reading)
		if objection := t.sequence.objection(&s.Reading); objection != "" {
			s.Verdict, s.Back, s.Moves, s.Reason, s.delay = Unexplained, 0, nil, objection, doubtDelay
			return
		}
		s.delay = max(t.delayOfMoves(&s.Reading, a.Partial), t.delayOfHand(a, t.handAt(a, l)))
		if outOfSight != 0 {
			s.delay = max(s.delay, doubtDelay)
		}
		if a.hidden != 0 {
			s.stale = a.hidden | a.changed&^setOf(a.Squares).Grown() // a hand's shadow is no part of the position
			s.view = s.view.Patched(s.stale, reference.view)
		}
	case a.covered != 0:
		s.Verdict, s.Squares, s.delay = Unexplained, listOf(a.covered|s.suspects), coverDelay
		s.Reason = "Something covers part of the board, or the board has been moved."
		if s.suspects == 0 && a.covered.Count() <= mostCovered {
			s.delay = restingDelay
		}
	case outOfSight != 0 || moved:
		s.view = nil
	case !a.unchanged():
		s.Verdict, s.Reason, s.Squares, s.Signal, s.delay = Unexplained, a.Doubt, a.Squares, a.Signal, doubtDelay
		s.likely = a.Likely
		if !slices.ContainsFunc(a.Squares, func(square game.Square) bool { return a.Shows[square] != game.NoColor }) {
			s.delay = liftedDelay
		}
		if s.astray != nil && setOf(a.Squares)&^s.astray.Grown() == 0 {
			s.Reason = "A piece stands off the middle of " + named(*s.astray&setOf(a.Squares).Grown()) + ". Centre it on its square."
		}
	case a.hidden == 0:
		s.calm = calm{view, l.intrusion().Squares}
		// A hand that pauses over the board must not become part of the reference.
		if l.Time-t.gate.stirredAt > paces[t.Sensitivity].hand || a.changed|s.calm.intruded == 0 {
			s.fresh = surelyShown(&a.evidence, reference.board)
		}
	}
}

func surelyShown(evidence *[64]game.Evidence, board game.Board) (sure vision.Squares) {
	for s, e := range evidence {
		if e.Fit[board[s].Color()] >= sureFit {
			sure |= 1 << s
		}
	}
	return sure
}

func setOf(squares []game.Square) (set vision.Squares) {
	for _, s := range squares {
		set |= 1 << s
	}
	return set
}

func listOf(set vision.Squares) (squares []game.Square) {
	for s := range 64 {
		if set.Has(s) {
			squares = append(squares, game.Square(s))
		}
	}
	return squares
}
