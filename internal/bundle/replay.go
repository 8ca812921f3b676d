package bundle

import (
	"cmp"
	"errors"
	"fmt"
	"os"
	"path"
	"path/filepath"
	"strings"
	"time"

	"koi/game"
	"koi/internal/tracker"
	"koi/stream"
)

// Replay reads the pictures again, from start if that is not nil. With an error it still returns the game so far.
func (b *Bundle) Replay(start *game.Position, o tracker.Options) (tracker.Transcript, error) {
	if start != nil && start.FEN() != b.cues[0].Position.FEN() {
		b.cues[0] = tracker.Cue{Position: start, Vouched: b.cues[0].Vouched && start.Board() == b.cues[0].Position.Board()}
	}
	none := tracker.Transcript{Game: game.New(b.cues[0].Position)}
	f, err := tracker.NewFollower(b.cues[0].Position, b.Corners, o)
	if err != nil {
		return none, err
	}
	defer f.Close()
	if b.model == o.Model.ID() {
		f.Recall(b.lessons)
	}
	scratch, err := os.MkdirTemp("", "koi-bundle")
	if err != nil {
		return none, err
	}
	defer func() { _ = os.RemoveAll(scratch) }() // nothing more can be done about it
	for i := range b.pictures {
		if err := b.show(f, i, scratch); err != nil {
			return f.Transcript, fmt.Errorf("%s: %s", b.name, strings.ReplaceAll(err.Error(), scratch+"/", ""))
		}
	}
	if err := f.Conclude(); err != nil {
		return f.Transcript, fmt.Errorf("%s: %w", b.name, err)
	}
	f.Corners = *cmp.Or(b.Corners, &f.Corners)
	return f.Transcript, nil
}

// show passes a picture through a file, so that it is checked and decoded as any still is.
func (b *Bundle) show(f *tracker.Follower, i int, scratch string) (err error) {
	content, err := b.read(b.pictures[i], largestPicture)
	if err != nil {
		return err
	}
	file := filepath.Join(scratch, strings.TrimSuffix(path.Base(b.pictures[i]), ".jpg")+".jpg")
	if err := os.WriteFile(file, content, 0o600); err != nil {
		return err
	}
	source, err := stream.Open(file)
	if err != nil {
		return err
	}
	defer func() { err = errors.Join(err, source.Close(), os.Remove(file)) }()
	picture, err := source.Read()
	if err != nil {
		return err
	}
	picture.Index, picture.Time = i, time.Duration(i)*time.Second
	return f.Replay(picture, b.cues[i])
}
