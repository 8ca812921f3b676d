package tracker

import (
	"cmp"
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

// readMoves reads what was played since the reference picture.
func (t *Tracker) readMoves(s *sight, view *vision.View, moving vision.Squares, now time.Duration) {
	reference, pace := t.memory.reference, paces[t.Sensitivity]
	covered := view.Covered(reference.view)
	hidden := moving | covered.Grown() // fingers reach beyond what they hide
	unseen := s.mosaic.add(view, hidden, now)
	fits := t.memory.head.Read(s.mosaic.view)
	for square, fit := range fits {
		// In quick play the next hand hides the square that a piece has just been seen to leave.
		if (t.suspects & moving &^ covered &^ unseen).Has(square) && fit[vision.Empty] > sureFit {
			hidden &^= 1 << square
		}
	}
	s.view = s.mosaic.view.Patched(hidden, reference.view)
	var evidence [64]game.Evidence
	change := s.view.Change(reference.view, hidden)
	for square, fit := range fits {
		evidence[square] = game.Evidence{Fit: fit, Change: change[square], Hidden: hidden.Has(square)}
	}
	resolution := t.expected.Game.Resolve(&evidence, t.Sensitivity)
	// A change that has gone out of sight may have come before the move that is in sight.
	outOfSight := t.suspects & hidden
	s.suspects = outOfSight | setOf(resolution.Squares)&^hidden

	unchanged := resolution.Doubt == "" && len(resolution.Squares) == 0
	if s.Seen, s.Partly = resolution.Shows, hidden != 0; len(resolution.Squares) == 0 {
		for square, piece := range reference.board {
			s.Seen[square] = piece.Color()
		}
	}
	if hidden == 0 {
		s.astray = new(view.Astray(t.memory.homes, layoutOf(reference.board)) &^ setOf(resolution.Squares))
	}
	switch moved := resolution.Doubt == "" && !unchanged; {
	case moved && outOfSight == 0 && covered.Count() <= mostCovered:
		s.Verdict, s.Back, s.Moves, s.Squares = Moved, resolution.Back, resolution.Moves, resolution.Squares
		move, changed := setOf(s.Squares), plainlyChanged(&change)
		s.delay = max(t.delayOfMoves(&s.Reading, resolution.Partial), pace.forHand(move, changed, view.Reached(reference.view)))
		if resolution.Inferred {
			s.delay = pace.hand
		}
		if moving|covered != 0 {
			s.view = s.view.Patched(changed&^move.Grown(), reference.view) // a hand's shadow is no part of the position
		}
	case covered != 0:
		s.Verdict, s.Squares, s.delay = Unexplained, listOf(covered|s.suspects), coverDelay
		if s.suspects == 0 && covered.Count() <= mostCovered {
			s.delay = restingDelay
		}
		s.Reason = "Something covers part of the board, or the board has been moved."
	case outOfSight != 0:
		s.view = nil
	case !unchanged:
		s.Verdict, s.Reason, s.Squares, s.delay = Unexplained, resolution.Doubt, resolution.Squares, doubtDelay
		s.Signal = resolution.Signal
	default:
		// A hand that pauses over the board must not become part of the reference.
		lasting := plainlyChanged(&change) == 0 || now-t.gate.stirredAt > pace.hand
		s.fresh = moving|covered == 0 && lasting && surelyShows(&evidence, reference.board)
	}
}

func (t *Tracker) delayOfMoves(r *Reading, partial bool) time.Duration {
	if r.Back > 0 {
		return rewriteDelay
	}
	if wanted := t.expected.Move; t.expected.Kind == ThisMove && r.Moves[0].From == wanted.From && r.Moves[0].To == wanted.To {
		r.Moves[0] = wanted // the camera cannot see what a pawn became
		partial = partial && len(r.Moves) > 1
	}
	if partial {
		return partnerDelay
	}
	return 0
}

// timeSignal tells a king's move to the centre from the first half of a result, by how soon the other king followed.
func (t *Tracker) timeSignal(r *Reading, now time.Duration) {
	if r.Verdict == Moved {
		t.movedAt, t.signalAt = now, 0
	}
	if ply, ok := t.expected.Game.Last(); ok && r.Signal.Over() && t.movedAt > 0 {
		t.signalAt = cmp.Or(t.signalAt, now)
		king := ply.Before.Board()[ply.Move.From]
		r.SignalBegun = king.Kind() == game.King && r.Seen[ply.Move.To] == king.Color() && t.signalAt-t.movedAt < signalTime
	}
}

// forHand is how long to wait on a move that a hand may still be making.
// Such a hand changes a run of squares from the move to the board's edge,
// though each may still read as before. So can a shadow, which then only costs time.
func (p pace) forHand(move, changed, reached vision.Squares) time.Duration {
	const edge vision.Squares = 0xff818181818181ff
	run := (move | changed).JoinedTo(move)
	switch extra := (run &^ move).Count(); {
	case run&reached != 0:
		return p.hand
	case run&edge == 0 || extra < 2:
		return 0
	case extra == 2:
		return p.fingers
	}
	return p.hand
}

func surelyShows(evidence *[64]game.Evidence, board game.Board) bool {
	for s, e := range evidence {
		if e.Fit[board[s].Color()] < sureFit {
			return false
		}
	}
	return true
}

func plainlyChanged(change *[64]float64) (set vision.Squares) {
	for s, c := range change {
		if c > plainChange {
			set |= 1 << s
		}
	}
	return set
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
