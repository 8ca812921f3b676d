package tracker

import (
	"slices"
	"time"

	"koi/game"
	"koi/vision"
)

// Kind is what sort of change is expected on the board.
type Kind int

// The kinds of expectation.
const (
	// Suspended reads nothing.
	Suspended Kind = iota
	// AnyMove waits for a legal move from the position.
	AnyMove
	// ThisMove waits for one particular move.
	ThisMove
	// ReachLayout waits for the board to show the position.
	ReachLayout
)

// Expectation is what the board should do next.
type Expectation struct {
	Kind Kind
	Game game.Game
	// Move is the move of ThisMove.
	Move game.Move
}

// Verdict is what a settled picture was found to show.
type Verdict int

// The verdicts.
const (
	// Matches means that the board shows the expected position.
	Matches Verdict = iota
	// Moved means that moves were made or taken back.
	Moved
	// Differs means that the board has yet to reach it.
	Differs
	// Unexplained means that it has changed in a way that no legal move clearly explains.
	Unexplained
)

// Reading is the tracker's account of one settled picture.
type Reading struct {
	// ID names the picture to Accept and Forget.
	ID uint64
	// Frame is the index of the frame.
	Frame int
	// Expected is the expectation that it answers.
	Expected Expectation
	// Corners are where the board was read. They began as Aimed, and follow the board if it moves.
	Corners vision.Corners
	Aimed   *vision.Corners
	Verdict Verdict
	// Back counts the moves that were taken back before Moves, for Moved.
	Back  int
	Moves []game.Move
	// Held is how long the board had shown this before it was told.
	Held time.Duration
	// Reason and Squares say what is wrong, for Differs and Unexplained.
	Reason  string
	Squares []game.Square
	// Seen is the colour on each square, for all but Matches. Partly means that some squares were hidden, and are taken to be as they were.
	Seen   [64]game.Color
	Partly bool
	// Awaited means that the picture was checked against the expected position, and not searched for moves.
	Awaited bool
	// Disturbed is whether each square looks other than it did when last confirmed, for Differs.
	Disturbed [64]bool
	// Signal is the result that the kings show by standing in the centre, for Unexplained.
	Signal game.Outcome
	// SignalBegun means that the game's last move was only the first king on its way there.
	SignalBegun bool
	// Turned means that the layout is there, but not the way round that the corners say.
	Turned bool

	likely []game.Move
	faint  *vision.View
}

// Leaves is the game once the reading has been accepted.
func (r *Reading) Leaves() game.Game {
	g := r.Expected.Game
	for range r.Back {
		g, _ = g.Undo()
	}
	for _, m := range r.Moves {
		g, _ = g.Play(m) // the resolver names only legal moves
	}
	return g
}

// agrees reports whether two readings tell the same story.
func (r *Reading) agrees(other *Reading) bool {
	return r.Verdict == other.Verdict && r.Back == other.Back && slices.Equal(r.Moves, other.Moves)
}
