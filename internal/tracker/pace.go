package tracker

import (
	"time"

	"koi/game"
	"koi/vision"
)

// pace is how long the tracker waits before it believes what it sees.
type pace struct {
	// settle is longer than a hand on its way ever seems to stand still.
	settle time.Duration
	// hand is longer than a hand holds a piece without a tremor; fingers, than it pauses.
	hand, fingers time.Duration
}

var paces = [...]pace{
	game.Normal:  {140 * time.Millisecond, 4 * time.Second, time.Second},
	game.Careful: {500 * time.Millisecond, 8 * time.Second, 2 * time.Second},
	game.Eager:   {100 * time.Millisecond, 2 * time.Second, time.Second / 2},
}

const (
	// doubtDelay keeps quiet about a piece that is only in the air; liftedDelay, about one that is only off the board, as a victim that was taken first.
	doubtDelay, liftedDelay = 1500 * time.Millisecond, 4 * time.Second
	// coverDelay keeps quiet about a hand that is only thinking; restingDelay, about an arm that is in nobody's way.
	coverDelay, restingDelay = 5 * time.Second, 30 * time.Second
	// rewriteDelay keeps a passing state from taking a move back.
	rewriteDelay = 1500 * time.Millisecond
	// partnerDelay gives the second piece time to follow: the king after a castling rook, or the other king to the centre.
	partnerDelay = 3 * time.Second
)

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

// delayOfHand is how long to wait on a move that a hand may still be making. Such a hand reaches it
// from beyond the edge, and changes a run of squares on the way, though each may still read as before.
// So can a hard shadow, which then only costs time.
func (t *Tracker) delayOfHand(a *account, in vision.Intrusion) time.Duration {
	const edge vision.Squares = 0xff818181818181ff
	pace, all := paces[t.Sensitivity], setOf(a.Squares)
	move := all
	if len(a.Moves) == 2 && a.Back == 0 && a.Moves[0] == t.sequence.pending {
		// A move that was seen by itself, and has now been answered, was let go of.
		first, _ := t.expected.Game.Position().Play(a.Moves[0]) // the resolver names only legal moves
		move &^= differing(t.memory.reference.board, first.Board())
		move |= 1<<a.Moves[1].From | 1<<a.Moves[1].To
	}
	run := (move | a.changed&in.Altered&^all).JoinedTo(move)
	switch extra := (run &^ move).Count(); {
	case move&in.Squares != 0, a.covered != 0 && in.Squares == 0 && (move|in.Altered).JoinedTo(move)&a.covered != 0:
		return 2 * pace.hand
	case a.Inferred, run&in.Squares != 0:
		return pace.hand
	case run&edge == 0 || extra < 2:
		return 0
	case extra == 2:
		return pace.fingers
	}
	return pace.hand
}
