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

// Follow reads every frame of a source whose first picture shows start. With no
// corners it finds the board. With an error it still returns the game so far.
func Follow(source stream.Source, start *game.Position, corners *vision.Corners, o Options) (Transcript, error) {
	f, err := NewFollower(start, corners, o)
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

// finish lets a video's last picture stand, as it does when served, so that a move made at the very
// end settles. It stands for less time than a hand is given, since it may have been cut in mid-move.
func (f *Follower) finish(last stream.Frame) error {
	for end := last.Time + partnerDelay + lookAgain; last.Image != nil && !last.Settled && last.Time < end; {
		last.Time += lookAgain
		if err := f.Step(last); err != nil {
			return err
		}
	}
	return f.Conclude()
}

// unstarted says why no picture was taken for the starting position.
func (f *Follower) unstarted() error {
	given := f.tracker.grid.aimed != nil
	switch {
	case f.tracker.watch.darkNow:
		return errors.New("no board found that shows the starting position: the pictures are too dark, so add light")
	case f.flagged == nil && given:
		return errors.New("no picture is still enough to show the starting position")
	case f.flagged == nil:
		return errors.New("no board found in any picture: all 64 squares must be in view; if they are, set the corners with --corners")
	}
	closest := slices.MinFunc(f.Flags, func(a, b Reading) int { return len(a.Squares) - len(b.Squares) })
	if closest.Turned {
		return errors.New("the pieces stand another way round than --corners says: give them in the order a1, h1, h8, a8")
	}
	advice := "give the position with --fen, or set the corners with --corners"
	if given {
		advice = "check --corners, or give the position with --fen"
	}
	return fmt.Errorf("no picture shows the starting position (frame %d is closest, with %d squares wrong): %s.%s",
		closest.Frame, len(closest.Squares), advice, f.tracker.remark())
}
