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
	// furnitureTime is longer than a hand lies without a stir. What only the last survey shows to be new is then no hand.
	furnitureTime = 20 * time.Second
	// farthestSnap, in squares, is where the grid that is found may be the next one along.
	farthestSnap = 0.5
)

// surveyor is what one survey leaves for the next.
type surveyor struct {
	// corners are the tracker's, from, snapped onto the board. Those that moves are read by can be a
	// tenth of a square off, which would pass for drift, and do not follow a nudge while suspended.
	corners, from vision.Corners
	nextSnap      time.Duration
	// still is the panel as it has been from stillSince to seenAt, and clear as it was at the last survey.
	// former is how it was before something was taken for furniture, in case that goes after all.
	still, clear, former *vision.Panel
	stillSince, seenAt   time.Duration
	graveyard            bool
}

// Survey takes the next frame, after Step. It fails with ErrMoving, ErrHand or
// ErrNoBoard until it has been given enough frames of a still and clear panel.
func (t *Tracker) Survey(f stream.Frame, believed Belief) (Survey, error) {
	s := &t.surveyor
	s.graveyard = believed.Graveyard
	err := t.awaitClear(f)
	if t.grid.corners == nil || errors.Is(err, ErrMoving) || err != nil && f.Time < s.nextSnap {
		return Survey{}, err
	}
	s.nextSnap = f.Time + surveyWait
	corners, failure := t.eye.Snap(f.Image, s.corners)
	if failure != nil || shift(s.from, corners) > farthestSnap {
		corners = s.corners
	}
	if shift(s.corners, corners) > leastShift {
		s.corners, s.still, s.clear, s.former = corners, nil, nil, nil
	}
	if err != nil {
		return Survey{}, err
	}
	return t.readPlaces(f, corners, believed)
}

func (t *Tracker) awaitClear(f stream.Frame) error {
	panel, err := t.panel(f)
	if err != nil {
		return err
	}
	s := &t.surveyor
	// A caller that is told what is in the way may take a moment to ask again.
	if s.still == nil || f.Time-s.seenAt > 2*surveyWait || panel.Moved(s.still, t.gate.ignored) {
		s.still, s.stillSince = panel, f.Time
	}
	s.seenAt = f.Time
	lain := f.Time - s.stillSince
	if lain > furnitureTime && s.clear != nil {
		s.clear, s.former = nil, s.clear
	}
	switch {
	case panel.Covered(s.graveyard, s.clear) && (s.former == nil || panel.Covered(s.graveyard, s.former)):
		return ErrHand
	case lain < surveySettle && !f.Settled:
		return ErrMoving
	}
	s.still, s.clear = nil, panel
	return nil
}

func (t *Tracker) panel(f stream.Frame) (*vision.Panel, error) {
	if t.grid.corners == nil {
		return nil, ErrNoBoard
	}
	s := &t.surveyor
	if s.from != *t.grid.corners {
		*s = surveyor{corners: *t.grid.corners, from: *t.grid.corners, graveyard: s.graveyard}
	}
	panel, err := t.eye.Panel(f.Image, s.corners)
	if err != nil {
		return nil, ErrNoBoard
	}
	return panel, nil
}

func (t *Tracker) readPlaces(f stream.Frame, corners vision.Corners, believed Belief) (survey Survey, err error) {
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
