package tracker

import (
	"slices"
	"sync"
	"time"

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

// account is the resolver's explanation of a view, with some squares left out.
type account struct {
	game.Resolution
	evidence [64]game.Evidence
	// view has the hidden squares as they were in the reference.
	view   *vision.View
	mosaic mosaic
	// covered squares are under an arm; hidden ones are those, their neighbours, and what is moving.
	covered, hidden, changed vision.Squares
}

func (a *account) unchanged() bool { return a.Doubt == "" && len(a.Squares) == 0 }

func (t *Tracker) explain(view *vision.View, moving, covered, hidden vision.Squares, now time.Duration) *account {
	reference := t.memory.reference.view
	a := &account{mosaic: t.mosaic, covered: covered, hidden: moving | hidden}
	unseen := a.mosaic.add(view, a.hidden, now)
	fits := t.memory.head.Read(a.mosaic.view)
	for square, fit := range fits {
		// In quick play the next hand hides the square that a piece has just been seen to leave.
		if (t.suspects & moving &^ covered &^ unseen).Has(square) && fit[vision.Empty] > sureFit {
			a.hidden &^= 1 << square
		}
	}
	a.view = a.mosaic.view.Patched(a.hidden, reference)
	for square, change := range a.view.Change(reference, a.hidden) {
		a.evidence[square] = game.Evidence{Fit: fits[square], Change: change, Hidden: a.hidden.Has(square)}
		if change > plainChange {
			a.changed |= 1 << square
		}
	}
	a.Resolution = t.expected.Game.Resolve(&a.evidence, t.Sensitivity)
	return a
}

// explainAround leaves out as little of the board as it must. Fingers that rest on the
// edge are left out only if they spoil the reading, since a patch of light can look like them.
func (t *Tracker) explainAround(view *vision.View, moving vision.Squares, intruder func() vision.Squares, now time.Duration) *account {
	covered := view.Covered(t.memory.reference.view)
	first := t.explain(view, moving, covered, covered.Grown(), now) // fingers reach beyond what they hide
	if first.Doubt == "" || setOf(first.Squares)&intruder().Grown() == 0 {
		return first
	}
	all := covered | intruder()
	a := t.explain(view, moving, all, covered.Grown()|all, now)
	if a.Doubt != "" {
		a = t.explain(view, moving, all, all.Grown(), now)
	}
	return a
}

// readMoves reads what was played since the reference picture.
func (t *Tracker) readMoves(s *sight, view *vision.View, moving vision.Squares, now time.Duration) {
	reference := t.memory.reference
	intruder := sync.OnceValue(func() vision.Squares { return view.Intruder(t.memory.earlier()...) })
	a := t.explainAround(view, moving, intruder, now)
	// A change that has gone out of sight may have come before the move that is in sight.
	outOfSight := t.suspects & a.hidden
	s.view, s.mosaic, s.suspects = a.view, a.mosaic, outOfSight|setOf(a.Squares)&^a.hidden
	if s.Seen, s.Partly = a.Shows, a.hidden != 0; len(a.Squares) == 0 {
		for square, piece := range reference.board {
			s.Seen[square] = piece.Color()
		}
	}
	if a.hidden == 0 {
		s.astray = new(view.Astray(t.memory.homes, layoutOf(reference.board)) &^ setOf(a.Squares))
	}

	switch moved := a.Doubt == "" && !a.unchanged(); {
	case moved && outOfSight == 0 && a.covered.Count() <= mostCovered:
		s.Verdict, s.Back, s.Moves, s.Squares = Moved, a.Back, a.Moves, a.Squares
		s.delay = max(t.delayOfMoves(&s.Reading, a.Partial), t.delayOfHand(a, intruder()))
		if a.hidden != 0 {
			s.view = s.view.Patched(a.changed&^setOf(a.Squares).Grown(), reference.view) // a hand's shadow is no part of the position
		}
	case a.covered != 0:
		s.Verdict, s.Squares, s.delay = Unexplained, listOf(a.covered|s.suspects), coverDelay
		s.Reason = "Something covers part of the board, or the board has been moved."
		if s.suspects == 0 && a.covered.Count() <= mostCovered {
			s.delay = restingDelay
		}
	case outOfSight != 0:
		s.view = nil
	case !a.unchanged():
		s.Verdict, s.Reason, s.Squares, s.Signal, s.delay = Unexplained, a.Doubt, a.Squares, a.Signal, doubtDelay
		if !slices.ContainsFunc(a.Squares, func(square game.Square) bool { return a.Shows[square] != game.NoColor }) {
			s.delay = liftedDelay
		}
	case a.hidden == 0 && surelyShows(&a.evidence, reference.board):
		// A hand that pauses over the board must not become part of the reference.
		s.fresh = now-t.gate.stirredAt > paces[t.Sensitivity].hand || a.changed == 0 && intruder() == 0
	}
}

func surelyShows(evidence *[64]game.Evidence, board game.Board) bool {
	for s, e := range evidence {
		if e.Fit[board[s].Color()] < sureFit {
			return false
		}
	}
	return true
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
