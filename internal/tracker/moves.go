package tracker

import (
	"slices"

	"koi/game"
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

// readMoves reads what was played since the reference picture.
func (t *Tracker) readMoves(s *sight, l *look) {
	reference, view := t.memory.reference, l.view
	a := t.explainAround(l)
	if t.onlyPushed(a, view) {
		a.Doubt, a.Moves = "It is not clear which square a piece is on. Centre it.", nil
	}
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
		s.Verdict, s.Back, s.Moves, s.Squares, s.inferred = Moved, a.Back, a.Moves, a.Squares, a.Inferred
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
		if a.Inferred && a.hidden == 0 && l.intrusion().Squares == 0 {
			s.faint = s.view
		}
		if q := &t.sequence; s.delay > 0 && q.faint != nil && s.Back == 0 && len(s.Moves) > 1 && s.Moves[0] == q.pending {
			// A faint move that has been answered was made, though the answer must still wait.
			s.Moves, s.view, s.stale, s.delay = s.Moves[:1], q.faint, 0, 0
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
