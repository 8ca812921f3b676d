package eval

import (
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"

	"koi/game"
	"koi/internal/tracker"
	"koi/stream"
	"koi/vision"
)

// Footage is a recording of a real game, and the truth about it.
type Footage struct {
	Name, Rig string
	source    string
	corners   vision.Corners
	// games has the game before the first ply, and after each.
	games []game.Game
}

// LoadFootage reads every game in a folder.
func LoadFootage(dir string) ([]Footage, error) {
	truths, err := filepath.Glob(filepath.Join(dir, "*", "truth.json"))
	if err != nil || len(truths) == 0 {
		return nil, fmt.Errorf("%s has no GAME/truth.json", dir)
	}
	all := make([]Footage, len(truths))
	for i, path := range truths {
		if all[i], err = loadGame(path); err != nil {
			return nil, fmt.Errorf("%s: %w", path, err)
		}
	}
	return all, nil
}

func loadGame(path string) (Footage, error) {
	var truth struct {
		Rig      string
		StartFEN string   `json:"start_fen"`
		Moves    []string `json:"moves_uci"`
		Corners  labelledCorners
	}
	text, err := os.ReadFile(path)
	if err == nil {
		err = json.Unmarshal(text, &truth)
	}
	if err != nil {
		return Footage{}, err
	}
	start, err := game.ParseFEN(truth.StartFEN)
	if err != nil {
		return Footage{}, err
	}
	dir := filepath.Dir(path)
	videos, _ := filepath.Glob(filepath.Join(dir, "video.*")) // the pattern is well formed
	f := Footage{filepath.Base(dir), truth.Rig, append(videos, filepath.Join(dir, "frames"))[0], truth.Corners.corners(), []game.Game{game.New(start)}}
	for i, uci := range truth.Moves {
		m, err := f.games[i].Position().ParseMove(uci)
		if err != nil {
			return Footage{}, err
		}
		g, _ := f.games[i].Play(m)
		f.games = append(f.games, g)
	}
	return f, nil
}

// Track follows the recording as `koi track` does, with no corners given. It
// also returns the error of the worst corner that was found, in squares.
func (f Footage) Track(o tracker.Options) (tally Tally, miss float64, err error) {
	source, err := stream.Open(f.source)
	if err != nil {
		return tally, 0, err
	}
	transcript, trackErr := tracker.Follow(source, f.games[0].Position(), nil, o)
	tally = Tally{Plies: len(f.games) - 1, Flags: len(transcript.Flags)}
	tally.Right, tally.Wrong = f.judge(transcript.Game)
	tally.Wrong += len(transcript.Retracted)
	if tally.Right < tally.Plies || tally.Wrong > 0 {
		tally.Faults = []string{fmt.Sprintf("%s: %d of %d plies, %d wrong (%v)", f.Name, tally.Right, tally.Plies, tally.Wrong, trackErr)}
	}
	return tally, cornerError(f.corners, transcript.Corners), source.Close()
}

// judge counts a game's moves that follow the truth, and those after them.
func (f Footage) judge(g game.Game) (right, wrong int) {
	got, truth := movesOf(g), movesOf(f.games[len(f.games)-1])
	for right < min(len(got), len(truth)) && got[right] == truth[right] {
		right++
	}
	return right, len(got) - right
}

// stills decodes the picture of each position, or returns none for a video.
func (f Footage) stills() (frames []stream.Frame, err error) {
	source, err := stream.Open(f.source)
	if err != nil {
		return nil, err
	}
	defer func() { err = errors.Join(err, source.Close()) }()
	for {
		frame, err := source.Read()
		if errors.Is(err, io.EOF) {
			return frames, nil
		} else if err != nil || !frame.Settled {
			return nil, err
		}
		frame.Image = relit(nil, frame.Image, 1, 0) // a copy
		frames = append(frames, frame)
	}
}
