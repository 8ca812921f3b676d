package tracker

import (
	"errors"
	"fmt"
	"io"
	"slices"

	"koi/game"
	"koi/stream"
	"koi/vision"
)

// Transcript is the game that a recording shows.
type Transcript struct {
	Game game.Game
	// Retracted lists the moves that were committed and later taken back.
	Retracted []game.Move
	// Flags are the readings that could not be explained, without repeats.
	Flags   []Reading
	Corners vision.Corners
}

// Follow reads every frame of a source whose first picture shows start. With
// an error it still returns the game so far.
func Follow(source stream.Source, start *game.Position, corners vision.Corners) (Transcript, error) {
	f := follower{Transcript: Transcript{Game: game.New(start), Corners: corners}}
	var err error
	if f.tracker, err = New(); err != nil {
		return f.Transcript, err
	}
	defer f.tracker.Close()
	f.tracker.Aim(&corners)
	f.tracker.Expect(Expectation{Kind: ReachLayout, Game: f.Game})
	for err == nil {
		err = f.step(source)
	}
	if held := f.tracker.held; held != nil && held.Back == 0 {
		f.read(*held) // no king will follow that rook now
	}
	switch {
	case !errors.Is(err, io.EOF):
		return f.Transcript, err
	case f.tracker.expected.Kind != ReachLayout:
		return f.Transcript, nil
	case len(f.Flags) == 0:
		return f.Transcript, errors.New("the board is never still for long enough to be read")
	}
	return f.Transcript, fmt.Errorf("no picture shows the starting position (in frame %d, %d squares differ): check --corners, or give the position with --fen",
		f.Flags[0].Frame, len(f.Flags[0].Squares))
}

// follower plays the table's part for a recording: it accepts whatever is clearly seen.
type follower struct {
	Transcript
	tracker *Tracker
	flagged *Reading
}

func (f *follower) step(source stream.Source) error {
	frame, err := source.Read()
	if err != nil {
		return err
	}
	r, err := f.tracker.Step(frame)
	if r != nil {
		f.read(*r)
	}
	return err
}

func (f *follower) read(r Reading) {
	if r.Verdict == Differs || r.Verdict == Unexplained {
		if f.flagged == nil || !slices.Equal(f.flagged.Squares, r.Squares) {
			f.Flags = append(f.Flags, r)
		}
		f.flagged = &r
		return
	}
	f.flagged = nil
	if r.Verdict == Matches && r.Expected.Kind != ReachLayout {
		return
	}
	for range r.Back {
		ply, _ := f.Game.Last()
		f.Retracted = append(f.Retracted, ply.Move)
		f.tracker.Forget(f.Game.Position().Board())
		f.Game, _ = f.Game.Undo()
	}
	for _, m := range r.Moves {
		f.Game, _ = f.Game.Play(m) // the resolver names only legal moves
	}
	f.tracker.Accept(r.ID, f.Game.Position().Board())
	f.tracker.Expect(Expectation{Kind: AnyMove, Game: f.Game})
}
