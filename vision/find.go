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
// keeping their orientation. Corners that already fit as well as the board's
// own straightness allows come back unchanged, and soonest.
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
	if frame != nil && min(frame.Rect.Dx(), frame.Rect.Dy()) < minSide {
		return nil, ErrNoBoard
	}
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
	// brightnessVote is the most that a square's brightness can say: enough to
	// decide where the classifier is unsure, and less than a sure guess.
	brightnessVote = 0.7
	// darkCornerVote, for a dark a1, is half a square's worth: boards are often set up wrongly.
	darkCornerVote = 0.5
	// nearCornerVote, for White at the bottom of the picture, only settles an empty board.
	nearCornerVote = 0.01
	// blackLevel keeps the noise of near-black squares from swelling in a ratio.
	blackLevel = 0.05
)

// ballot is what one square says about the board's orientation.
type ballot struct {
	// votes are for each thing that a layout could have there.
	votes Fit
	// ground is the logarithm of the level at its corners, which no piece covers.
	ground float64
}

func ballotsOf(view *View) (ballots [64]ballot) {
	level := func(luma float32) float64 { return math.Log(float64(luma) + blackLevel) }
	var middles [64]float64
	boardGround := 0.0
	for s, seen := range view.squares {
		var middle float32
		for i, cell := range seen.cells {
			middle += centrality[i] * cell.luma()
		}
		c, last := &seen.cells, len(seen.cells)-1
		ground := median([]float32{c[0].luma(), c[cellsAcross-1].luma(), c[last+1-cellsAcross].luma(), c[last].luma()})
		middles[s], ballots[s] = level(middle), ballot{seen.guess, level(ground)}
		boardGround += ballots[s].ground / 64
	}
	for s := range ballots {
		// A square's own corners share its shadow, but are lost where it is all black or glare.
		lighter := brightnessVote * math.Tanh(middles[s]-(ballots[s].ground+boardGround)/2)
		ballots[s].votes[White] += lighter
		ballots[s].votes[Black] -= lighter
	}
	return ballots
}

// oriented is the turn of the corners that best fits a layout; view was taken through them as they are.
func oriented(corners Corners, view *View, layout Layout) Corners {
	ballots := ballotsOf(view)
	best, most := corners, math.Inf(-1)
	for range 4 {
		if votes := tally(corners, &ballots, layout); votes > most {
			best, most = corners, votes
		}
		// a1 goes where h1 was.
		corners = Corners(grid.Quad(corners).Turned())
		before := ballots
		for s := range ballots {
			ballots[s] = before[s%8*8+7-s/8]
		}
	}
	return best
}

func tally(corners Corners, ballots *[64]ballot, layout Layout) (votes float64) {
	var grounds [2]float64
	for s, b := range ballots {
		votes += b.votes[layout[s]]
		grounds[shade(s)] += b.ground
	}
	if grounds[0] < grounds[1] {
		votes += darkCornerVote
	}
	if corners[0][1]+corners[1][1] > corners[2][1]+corners[3][1] {
		votes += nearCornerVote
	}
	return votes
}
