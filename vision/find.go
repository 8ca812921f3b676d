package vision

import (
	"errors"
	"image"
	"math"

	"koi/vision/internal/grid"
)

// ErrNoBoard is a picture that shows no whole board clearly enough to trust its corners.
var ErrNoBoard = errors.New("no board found")

// Find looks for the board anywhere in a frame, and turns it so that its pieces best fit layout.
func (e *Eye) Find(frame *image.YCbCr, layout Layout) (Corners, error) {
	boards, err := boardsIn(frame)
	if err != nil {
		return Corners{}, err
	}
	view, err := e.Look(frame, boards[0])
	if err != nil {
		return Corners{}, err
	}
	return oriented(boards[0], view, layout), nil
}

// Refind looks anywhere in a frame for a board that has moved from previous,
// and takes it to have turned by less than 45 degrees.
func (e *Eye) Refind(frame *image.YCbCr, previous Corners) (Corners, error) {
	if err := previous.checkShape(); err != nil {
		return Corners{}, err
	}
	boards, err := boardsIn(frame)
	if err != nil {
		return Corners{}, err
	}
	var nearest Corners
	least := math.Inf(1)
	for _, board := range boards {
		board = Corners(grid.Quad(board).TurnedLike(grid.Quad(previous)))
		if distance := grid.Quad(previous).Distance(grid.Quad(board)); distance < least {
			nearest, least = board, distance
		}
	}
	return nearest, nil
}

// Snap moves corners that are up to about a square off onto the board's own,
// keeping their orientation. It is quickest when they are already close.
func (e *Eye) Snap(frame *image.YCbCr, rough Corners) (Corners, error) {
	if err := admit(frame, rough); err != nil {
		return Corners{}, err
	}
	quad, ok := grid.Snap(greyOf(frame), grid.Quad(rough))
	if !ok || Corners(quad).Check(frame.Rect.Size()) != nil {
		return Corners{}, ErrNoBoard
	}
	return Corners(quad), nil
}

func greyOf(frame *image.YCbCr) grid.Plane {
	return grid.Plane{Pixels: frame.Y, Width: frame.Rect.Dx(), Height: frame.Rect.Dy()}
}

// boardsIn lists at least one board that can be read, the most prominent first.
func boardsIn(frame *image.YCbCr) ([]Corners, error) {
	// These corners pass in any picture large enough to hold a board, which leaves admit judging the frame.
	if err := admit(frame, Corners{{0, minSide}, {minSide, minSide}, {minSide, 0}, {0, 0}}); err != nil {
		return nil, err
	}
	var boards []Corners
	for _, quad := range grid.Search(greyOf(frame)) {
		if Corners(quad).Check(frame.Rect.Size()) == nil {
			boards = append(boards, Corners(quad))
		}
	}
	if len(boards) == 0 {
		return nil, ErrNoBoard
	}
	return boards, nil
}

const (
	// brightnessVote makes a piece as light or dark as the squares worth as much as a sure guess.
	brightnessVote = 1.0
	// darkCornerVote, for a dark a1, is half a square's worth: boards are often set up wrongly.
	darkCornerVote = 0.5
	// nearCornerVote, for White at the bottom of the picture, only settles an empty board.
	nearCornerVote = 0.01
)

// oriented is the turn of the corners that best fits a layout; view was taken through them as they are.
func oriented(corners Corners, view *View, layout Layout) Corners {
	var guesses [64]Fit
	var levels [64]float64
	for s, seen := range view.squares {
		guesses[s] = seen.guess
		for i, cell := range seen.cells {
			levels[s] += float64(centrality[i] * cell.luma())
		}
	}
	best, bestVotes := corners, math.Inf(-1)
	for range 4 {
		votes := brightnessVotes(&levels, layout)
		for s, content := range layout {
			votes += guesses[s][content]
		}
		if shades := shadeLevels(&levels); shades[0] < shades[1] {
			votes += darkCornerVote
		}
		votes += nearCornerVote * math.Tanh((corners[0][1]-corners[2][1]+corners[1][1]-corners[3][1])/minSide)
		if votes > bestVotes {
			best, bestVotes = corners, votes
		}
		corners, guesses, levels = Corners(grid.Quad(corners).Turned()), turnedSquares(guesses), turnedSquares(levels)
	}
	return best
}

// turnedSquares renumbers squares for a board whose a1 is where h1 was.
func turnedSquares[T any](squares [64]T) (turned [64]T) {
	for s := range turned {
		turned[s] = squares[s%8*8+7-s/8]
	}
	return turned
}

// shadeLevels is the typical level of the squares of a1's shade, and of the others.
func shadeLevels(levels *[64]float64) [2]float64 {
	var shades [2][]float64
	for s, level := range levels {
		shades[shade(s)] = append(shades[shade(s)], level)
	}
	return [2]float64{median(shades[0]), median(shades[1])}
}

// brightnessVotes is how far White's squares are lighter than their shade, and Black's darker.
func brightnessVotes(levels *[64]float64, layout Layout) (votes float64) {
	shades := shadeLevels(levels)
	for s, content := range layout {
		lighter := brightnessVote * (levels[s] - shades[shade(s)]) / lightLevel
		switch content {
		case White:
			votes += lighter
		case Black:
			votes -= lighter
		}
	}
	return votes
}
