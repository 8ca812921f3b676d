package tracker

import (
	"cmp"
	"errors"
	"fmt"
	"image"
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
	Flags []Reading
	// Corners are those given, or else where the board was found.
	Corners vision.Corners
}

// Follow reads every frame of a source whose first picture shows start. With no
// corners it finds the board. With an error it still returns the game so far.
func Follow(source stream.Source, start *game.Position, corners *vision.Corners) (Transcript, error) {
	f, err := NewFollower(start, corners)
	if err != nil {
		return Transcript{Game: game.New(start)}, err
	}
	defer f.Close()
	var last stream.Frame
	for err == nil {
		var frame stream.Frame
		if frame, err = source.Read(); err == nil {
			last, err = kept(frame, last), f.Step(frame)
		}
	}
	if errors.Is(err, io.EOF) {
		err = f.finish(last)
	}
	return f.Transcript, err
}

// kept copies a frame, into the buffers of an earlier copy.
func kept(frame, earlier stream.Frame) stream.Frame {
	picture, old := *frame.Image, cmp.Or(earlier.Image, &image.YCbCr{})
	picture.Y, picture.Cb, picture.Cr = append(old.Y[:0], picture.Y...), append(old.Cb[:0], picture.Cb...), append(old.Cr[:0], picture.Cr...)
	frame.Image = &picture
	return frame
}

// finish lets a video's last picture stand, as it does when served, so that a move made at the very
// end settles. It stands for less than handDelay, since it may have been cut in mid-move.
func (f *Follower) finish(last stream.Frame) error {
	for end := last.Time + castlingDelay + lookAgain; last.Image != nil && !last.Settled && last.Time < end; {
		last.Time += lookAgain
		if err := f.Step(last); err != nil {
			return err
		}
	}
	switch {
	case f.tracker.expected.Kind != ReachLayout:
		return nil
	case f.flagged == nil:
		return errors.New("no board found in any picture: set the corners with --corners")
	}
	closest := slices.MinFunc(f.Flags, func(a, b Reading) int { return len(a.Squares) - len(b.Squares) })
	if closest.Turned {
		return errors.New("the pieces stand another way round than --corners says: give them in the order a1, h1, h8, a8")
	}
	return fmt.Errorf("no picture shows the starting position (frame %d is closest, with %d squares wrong): check --corners, or give the position with --fen",
		closest.Frame, len(closest.Squares))
}

// Follower plays the table's part for a recording: it accepts whatever is clearly seen.
type Follower struct {
	Transcript
	tracker *Tracker
	flagged *Reading
}

// NewFollower waits for the board to show start. It must be closed.
func NewFollower(start *game.Position, corners *vision.Corners) (*Follower, error) {
	t, err := New()
	if err != nil {
		return nil, err
	}
	f := &Follower{Transcript: Transcript{Game: game.New(start)}, tracker: t}
	if t.Aim(corners); corners == nil {
		t.Seek()
	}
	t.Expect(Expectation{Kind: ReachLayout, Game: f.Game})
	return f, nil
}

// Close frees the tracker.
func (f *Follower) Close() { f.tracker.Close() }

// Step takes the next frame.
func (f *Follower) Step(frame stream.Frame) error {
	r, err := f.tracker.Step(frame)
	if r != nil {
		f.read(*r, frame.Settled)
	}
	return err
}

// Overrule does what an owner would: it sets the game, and vouches that the board shows it.
func (f *Follower) Overrule(g game.Game) {
	f.Game = g
	f.tracker.Overrule(g.Position().Board())
	f.tracker.Expect(Expectation{Kind: AnyMove, Game: g})
}

func (f *Follower) read(r Reading, still bool) {
	if r.Verdict == Differs || r.Verdict == Unexplained {
		if f.flagged == nil || !slices.Equal(f.flagged.Squares, r.Squares) {
			f.Flags = append(f.Flags, r)
		}
		if f.flagged = &r; r.Expected.Kind != ReachLayout || !nearEnough(r) {
			return
		}
	} else {
		f.flagged = nil
	}
	if r.Verdict == Matches && r.Expected.Kind != ReachLayout {
		return
	}
	if r.Expected.Kind == ReachLayout {
		if f.Corners = *cmp.Or(r.Aimed, &r.Corners); !still {
			// Earlier ones were a camera waking up, or the pieces being set.
			f.Flags = slices.DeleteFunc(f.Flags, func(flag Reading) bool { return !slices.Equal(flag.Squares, r.Squares) })
		}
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

// nearEnough reports that a start differs only as a faint or badly centred piece
// would make it, and not as a move would. A recording has no owner to overrule that.
func nearEnough(r Reading) bool {
	missing := func(i int) bool { return r.Seen[r.Squares[i]] == game.NoColor }
	return len(r.Squares) == 1 || len(r.Squares) == 2 && missing(0) && missing(1)
}
