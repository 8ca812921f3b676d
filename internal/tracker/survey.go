package tracker

import (
	"context"
	"errors"
	"time"

	"koi/game"
	"koi/robot"
	"koi/stream"
	"koi/vision"
)

// Why the panel cannot be surveyed, or the robot must stop.
var (
	ErrHand      = errors.New("a hand is over the board")
	ErrMoving    = errors.New("something on the board keeps moving")
	ErrNoBoard   = errors.New("the camera does not see the board")
	ErrNoPicture = errors.New("the camera is giving no picture")
)

// Holding is what stands on a place, as far as a camera can tell.
type Holding int8

// The holdings. Unknown is also what is said of a place that is unclear or out of the picture.
const (
	Unknown Holding = iota
	Empty
	White
	Black
)

// HoldingOf is that of a place with a piece of this colour, or with none.
func HoldingOf(c game.Color) Holding { return Holding(c) + Empty }

func (h Holding) String() string { return [...]string{"unknown", "empty", "white", "black"}[h] }

// Belief is what the panel is expected to hold. It settles close calls, and never overrules what plainly shows.
type Belief struct {
	Places [robot.Places]Holding
	// Graveyard means that the board has a ring of slots. Without one they are not read.
	Graveyard bool
}

// Sighting is what a survey found at a place.
type Sighting struct {
	Holds Holding
	// Base is where the piece stands if Located, and otherwise the place's centre.
	// A piece between places is given to the nearest that has none of its own.
	Base    robot.Spot
	Located bool
}

// Survey is the whole panel at one still moment.
type Survey [robot.Places]Sighting

// Centred is the offset of a Located base, in squares, below which it may be only the camera's error.
const Centred = 0.12

const (
	// surveySettle is longer than a hand on its way, or a piece that rocks, ever seems to stand still.
	surveySettle = 200 * time.Millisecond
	// surveyWait is how long Live.Survey tries before it says what is in the way.
	surveyWait = time.Second
	// furnitureTime is how long something new at the panel's very edge must lie still to be taken for no hand.
	furnitureTime = 8 * time.Second
	// farthestSnap, in squares, is where the grid that is found may be the next one along.
	farthestSnap = 0.5
)

// surveyor is what one survey leaves for the next.
type surveyor struct {
	// still is the panel as it has been from stillSince to seenAt.
	still              *vision.Panel
	stillSince, seenAt time.Duration
	// clear is the panel at the last survey, through clearUnder.
	clear      *vision.Panel
	clearUnder vision.Corners
	graveyard  bool
}

// Survey takes the next frame, after Step. It fails with ErrMoving, ErrHand or
// ErrNoBoard until it has been given enough frames of a still and clear panel.
func (t *Tracker) Survey(f stream.Frame, believed Belief) (Survey, error) {
	panel, err := t.panel(f)
	if err != nil {
		return Survey{}, err
	}
	s := &t.surveyor
	if s.graveyard = believed.Graveyard; s.still == nil || f.Time-s.seenAt > surveyWait || panel.Moved(s.still, t.gate.ignored) {
		s.still, s.stillSince = panel, f.Time
	}
	s.seenAt = f.Time
	lain := f.Time - s.stillSince
	comparable := s.clear != nil && s.clearUnder == *t.grid.corners
	if panel.Covered(s.graveyard) || comparable && lain < furnitureTime && panel.Reached(s.clear, nil) {
		return Survey{}, ErrHand
	}
	if lain < surveySettle && !f.Settled {
		return Survey{}, ErrMoving
	}
	s.still, s.clear, s.clearUnder = nil, panel, *t.grid.corners
	return t.readPlaces(f, believed)
}

func (t *Tracker) panel(f stream.Frame) (*vision.Panel, error) {
	if t.grid.corners == nil {
		return nil, ErrNoBoard
	}
	panel, err := t.eye.Panel(f.Image, *t.grid.corners)
	if err != nil {
		return nil, ErrNoBoard
	}
	return panel, nil
}

func (t *Tracker) readPlaces(f stream.Frame, believed Belief) (survey Survey, err error) {
	// Corners that are good enough to read moves by can be a tenth of a square off, which would pass for drift.
	corners := *t.grid.corners
	if snapped, err := t.eye.Snap(f.Image, corners); err == nil && shift(corners, snapped) < farthestSnap {
		corners = snapped
	}
	var places []vision.Place
	for p, holds := range believed.Places {
		spot := robot.Place(p).Spot()
		if survey[p].Base = spot; p < 64 || believed.Graveyard {
			places = append(places, vision.Place{At: [2]float64{spot.File, spot.Rank}, Holds: vision.Content(max(holds-Empty, 0)), Known: holds != Unknown})
		}
	}
	if places, err = t.eye.Survey(f.Image, corners, t.memory.head, places); err != nil {
		return Survey{}, err
	}
	for p, seen := range places {
		if seen.Known {
			survey[p] = Sighting{Holding(seen.Holds) + Empty, robot.Spot{File: seen.At[0], Rank: seen.At[1]}, seen.Located}
		}
	}
	return survey, nil
}

// Survey reads the panel once it is still and clear. If it is not within a second, the error
// says why: ErrHand, ErrMoving, ErrNoBoard or ErrNoPicture. To go on waiting, call it again.
func (l *Live) Survey(ctx context.Context, believed Belief) (Survey, error) {
	var started *time.Duration
	var frames int
	var survey Survey
	err := l.attend(ctx, pictureWait, func(t *Tracker, f stream.Frame) (done bool, err error) {
		const leastFrames = 3 // so that a slow camera is not taken for movement
		if frames++; started == nil {
			started = &f.Time
		}
		survey, err = t.Survey(f, believed)
		return err == nil || frames >= leastFrames && f.Time-*started >= surveyWait, err
	})
	if err != nil {
		return Survey{}, err
	}
	return survey, nil
}
