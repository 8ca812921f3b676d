package eval

import (
	"encoding/json"
	"errors"
	"math"
	"os"
	"path/filepath"

	"koi/game"
	"koi/stream"
	"koi/vision"
)

type labelledCorners struct{ A1, H1, H8, A8 [2]float64 }

func (c labelledCorners) corners() vision.Corners { return vision.Corners{c.A1, c.H1, c.H8, c.A8} }

// cornerError is that of the worst corner, in squares.
func cornerError(truth, found vision.Corners) (worst float64) {
	for i, corner := range truth {
		next := truth[(i+1)%4]
		worst = max(worst, 8*math.Hypot(found[i][0]-corner[0], found[i][1]-corner[1])/math.Hypot(next[0]-corner[0], next[1]-corner[1]))
	}
	return worst
}

// Photos gives the corner error for each labelled photo in a folder's folders, or infinity where no board is found.
func Photos(dir string, model vision.Model) (misses []float64, err error) {
	eye, err := vision.NewEye(model)
	if err != nil {
		return nil, err
	}
	defer func() { err = errors.Join(err, eye.Close()) }()
	lists, _ := filepath.Glob(filepath.Join(dir, "*", "labels.json")) // the pattern is well formed
	for _, list := range lists {
		var photos []photo
		text, err := os.ReadFile(list)
		if err == nil {
			err = json.Unmarshal(text, &photos)
		}
		for i := 0; i < len(photos) && err == nil; i++ {
			var miss float64
			miss, err = photos[i].miss(eye, filepath.Dir(list))
			misses = append(misses, miss)
		}
		if err != nil {
			return nil, err
		}
	}
	return misses, nil
}

type photo struct {
	File, FEN string
	Corners   labelledCorners
}

func (p photo) miss(eye *vision.Eye, dir string) (_ float64, err error) {
	board, err := game.ParseBoard(p.FEN)
	if err != nil {
		return 0, err
	}
	source, err := stream.Open(filepath.Join(dir, p.File))
	if err != nil {
		return 0, err
	}
	defer func() { err = errors.Join(err, source.Close()) }()
	frame, err := source.Read()
	if err != nil {
		return 0, err
	}
	var layout vision.Layout
	for s, piece := range board {
		layout[s] = vision.Content(piece.Color())
	}
	found, notFound := eye.Find(frame.Image, layout)
	if notFound != nil {
		return math.Inf(1), nil
	}
	miss := cornerError(p.Corners.corners(), found)
	for turn := 0; turn < 3 && board == (game.Board{}); turn++ { // nothing says which way round an empty board is
		found = vision.Corners{found[1], found[2], found[3], found[0]}
		miss = min(miss, cornerError(p.Corners.corners(), found))
	}
	return miss, nil
}
