// Package bundle saves the recent settled pictures and the position as one zip
// file, and replays such a file. docs/commands.md gives the format.
package bundle

import (
	"archive/zip"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"time"

	"koi/internal/tracker"
	"koi/vision"
)

const (
	format       = 1
	manifestName = "bundle.json"
	// quality keeps JPEG's loss well below a camera's noise.
	quality = 95
	// lessonsKept holds all but the oldest of the looks that a head uses, in under a megabyte.
	lessonsKept = 48
)

type manifest struct {
	Format int `json:"format"`
	// FEN is the game's position when the bundle was saved. The replay does not use it.
	FEN         string          `json:"fen"`
	Corners     json.RawMessage `json:"corners"`
	Sensitivity string          `json:"sensitivity"`
	Frames      []frame         `json:"frames"`
	Model       string          `json:"model"`
	Lessons     []lesson        `json:"lessons"`
}

// frame is a picture and its tracker.Cue.
type frame struct {
	File    string `json:"file"`
	FEN     string `json:"fen,omitempty"`
	Vouched bool   `json:"vouched,omitempty"`
	// Read is what koi made of it at the time, for a person to compare.
	Read string `json:"read"`
}

type lesson struct {
	Board   string `json:"board"`
	Doubted uint64 `json:"doubted,omitempty,string"`
	Traits  []byte `json:"traits"`
}

// Save writes an album to a new file in dir, and returns its path.
func Save(dir string, album tracker.Album, now time.Time) (path string, err error) {
	if err := os.MkdirAll(dir, 0o700); err != nil {
		return "", err
	}
	var file *os.File
	for n, suffix := 2, ""; file == nil; n, suffix = n+1, fmt.Sprint("-", n) {
		path = filepath.Join(dir, "koi-"+now.Format("20060102-150405")+suffix+".zip")
		if file, err = os.OpenFile(path, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o600); err != nil && !errors.Is(err, os.ErrExist) {
			return "", err
		}
	}
	if err = errors.Join(write(file, album, now), file.Close()); err != nil {
		_ = os.Remove(path) // half a zip is of no use
	}
	return path, err
}

func write(w io.Writer, album tracker.Album, now time.Time) error {
	shots, cues := album.Shots, album.Cues()
	m := manifest{Format: format, FEN: album.Game.Position().FEN(), Sensitivity: album.Sensitivity.String(), Model: album.Model}
	if corners := shots[0].Reading.Corners; corners != (vision.Corners{}) {
		m.Corners, _ = json.Marshal(corners) // they are finite
	}
	for _, l := range shots[0].Lessons[max(0, len(shots[0].Lessons)-lessonsKept):] {
		m.Lessons = append(m.Lessons, lesson{l.Board.String(), l.Doubted, l.Traits})
	}
	archive := zip.NewWriter(w)
	for i, shot := range shots {
		f := frame{File: fmt.Sprintf("frames/%02d.jpg", i), Vouched: cues[i].Vouched, Read: account(shot)}
		if cues[i].Position != nil {
			f.FEN = cues[i].Position.FEN()
		}
		m.Frames = append(m.Frames, f)
		entry, err := archive.CreateHeader(&zip.FileHeader{Name: f.File, Modified: now})
		if err == nil {
			err = shot.Frame.JPEG(entry, quality)
		}
		if err != nil {
			return err
		}
	}
	entry, err := archive.CreateHeader(&zip.FileHeader{Name: manifestName, Modified: now, Method: zip.Deflate})
	if err != nil {
		return err
	}
	text := json.NewEncoder(entry)
	text.SetIndent("", " ")
	return errors.Join(text.Encode(m), archive.Close())
}

func account(shot tracker.Shot) string {
	switch r := shot.Reading; {
	case shot.Vouched:
		return "The owner vouched for it."
	case r.Verdict == tracker.Matches:
		return "It shows the game's position."
	case r.Verdict == tracker.Moved:
		return fmt.Sprintf("Taken back: %d. Played: %v.", r.Back, r.Moves)
	default:
		return fmt.Sprintf("%s %v", r.Reason, r.Squares)
	}
}
