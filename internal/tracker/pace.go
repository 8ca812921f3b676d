package tracker

import (
	"time"

	"koi/game"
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
	// doubtDelay keeps quiet about a piece that is only in the air.
	doubtDelay = 1500 * time.Millisecond
	// coverDelay keeps quiet about a hand that is only thinking; restingDelay, about an arm that is in nobody's way.
	coverDelay, restingDelay = 5 * time.Second, 30 * time.Second
	// rewriteDelay keeps a passing state from taking a move back.
	rewriteDelay = 1500 * time.Millisecond
	// partnerDelay gives the second piece time to follow: the king after a castling rook, or the other king to the centre.
	partnerDelay = 3 * time.Second
	// signalTime is the longest that players take over putting both kings in the centre.
	signalTime = 10 * time.Second
)
