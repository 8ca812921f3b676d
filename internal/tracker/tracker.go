// Package tracker joins vision to the resolver. It is a synchronous step from a
// frame to a reading, timed only by the frames' own timestamps, so a recording
// always gives the same game.
package tracker

import (
	"time"

	"koi/game"
	"koi/stream"
	"koi/vision"
)

const (
	// restlessSquares is what one flickering square hides. More than that is a hand at work, whose passing states need no flag.
	restlessSquares = 9
	// recentViews is how many readings stay open to Accept, which may come a few frames late.
	recentViews = 8
)

// Tracker follows one board. It serves one goroutine, and must be closed.
type Tracker struct {
	eye      *vision.Eye
	grid     grid
	gate     gate
	memory   memory
	mosaic   mosaic
	expected Expectation
	// overruled is a layout that the next settled picture is taken to show.
	overruled *game.Board

	lastID uint64
	recent [recentViews]*vision.View
	// held is the latest reading, told or not; the board has shown the like since heldSince.
	held      *Reading
	heldSince time.Duration
	// suspects are the squares that looked changed when they were last in sight.
	suspects vision.Squares
}

// New makes a tracker, which reads nothing until it has been aimed and has an expectation.
func New() (*Tracker, error) {
	eye, err := vision.NewEye(vision.Model{})
	if err != nil {
		return nil, err
	}
	return &Tracker{eye: eye}, nil
}

// Close frees the tracker's C memory.
func (t *Tracker) Close() { _ = t.eye.Close() } // freeing cannot fail

// Aim sets where the board is, or nil for nowhere. What was learnt under other corners is dropped.
func (t *Tracker) Aim(corners *vision.Corners) {
	*t = Tracker{eye: t.eye, grid: grid{aimed: corners, corners: corners}, expected: t.expected, lastID: t.lastID}
}

// Seek has the tracker find the board itself, and keep looking until it shows the expected position.
func (t *Tracker) Seek() {
	t.Aim(nil)
	t.grid.seeking = true
}

// Expect says what the board should do next.
func (t *Tracker) Expect(e Expectation) {
	t.expected, t.gate.nextLook, t.held, t.mosaic = e, 0, nil, mosaic{}
}

// Accept confirms that the picture of a reading showed a layout, and learns from it.
func (t *Tracker) Accept(id uint64, shows game.Board) {
	if view := t.recent[id%recentViews]; view != nil && t.lastID-id < recentViews {
		t.memory.learn(lesson{view, shows})
		t.suspects, t.gate.stirred, t.grid.seeking = 0, 0, false
	}
}

// Overrule takes the next settled picture to show a layout, whatever it looks like.
func (t *Tracker) Overrule(shows game.Board) {
	if t.grid.corners != nil {
		t.overruled, t.gate.nextLook, t.grid.seeking = &shows, 0, false
	}
}

// Forget unlearns what the latest pictures of a layout taught, since it was undone or corrected.
func (t *Tracker) Forget(shown game.Board) { t.memory.forget(shown) }

// Step takes the next frame. It returns nil when there is nothing to say.
func (t *Tracker) Step(f stream.Frame) (*Reading, error) {
	if t.grid.seeking {
		t.seek(f)
	}
	if t.grid.corners == nil {
		return nil, nil
	}
	glance, err := t.eye.Glance(f.Image, *t.grid.corners)
	if err != nil {
		return nil, err
	}
	settle := settleTime
	if t.memory.reference.view == nil && t.overruled == nil {
		settle = firstSettleTime
	}
	hidden, due := t.gate.step(f, &glance, settle)
	if !due || t.expected.Kind == Suspended && t.overruled == nil {
		return nil, nil
	}
	if t.memory.reference.view == nil && !t.grid.seeking && !t.grid.refined {
		t.refine(f)
	}
	s, err := t.look(f, *t.grid.corners, hidden)
	if err != nil {
		return nil, err
	}
	if hidden.Count() <= restlessSquares {
		s = t.regrid(f, s, hidden)
	}
	return t.tell(f, s), nil
}

// sight is a reading before it is told. Making one changes nothing, so several grids can be tried.
type sight struct {
	Reading
	// view is nil if there is nothing to say.
	view *vision.View
	// delay is how long the verdict must stand before it is told.
	delay time.Duration
	// fresh means that the view surely shows the reference's layout, so it may replace the reference.
	fresh    bool
	mosaic   mosaic
	suspects vision.Squares
}

func (t *Tracker) look(f stream.Frame, corners vision.Corners, hidden vision.Squares) (sight, error) {
	s := sight{Reading: Reading{Frame: f.Index, Expected: t.expected}, mosaic: t.mosaic, suspects: t.suspects}
	view, err := t.eye.Look(f.Image, corners)
	switch {
	case err != nil:
	case t.awaitsLayout():
		t.readLayout(&s, view, hidden, f.Time)
	default:
		t.readMoves(&s, view, hidden, f.Time)
	}
	return s, err
}

func (t *Tracker) awaitsLayout() bool {
	return t.expected.Kind == ReachLayout || t.overruled != nil || !t.memory.shows(t.expected.Game.Position().Board())
}

// tell takes in a sight, and returns its reading once that has stood long enough.
func (t *Tracker) tell(f stream.Frame, s sight) *Reading {
	t.mosaic, t.suspects = s.mosaic, s.suspects
	switch {
	case s.view == nil:
		t.held = nil
		return nil
	case t.overruled != nil:
		t.memory.trust(lesson{s.view, *t.overruled})
		t.overruled, t.suspects, t.gate.stirred, t.held = nil, 0, 0, nil
		return nil
	case s.fresh:
		t.memory.reference.view = s.view // so that the light may drift
	case s.Verdict == Matches && t.expected.Kind != ReachLayout && t.awaitsLayout():
		t.memory.learn(lesson{s.view, t.expected.Game.Position().Board()}) // the owner vouched for it while the camera could not see
	}
	t.lastID++
	r := s.Reading
	r.ID, r.Aimed, r.Corners, t.recent[t.lastID%recentViews] = t.lastID, t.grid.aimed, *t.grid.corners, s.view
	if t.held == nil || !t.held.agrees(&r) {
		t.heldSince = f.Time
	}
	if r.Verdict == Unexplained {
		t.heldSince = max(t.heldSince, t.gate.restlessAt)
	}
	t.held = &r
	if !f.Settled && f.Time-t.heldSince < s.delay {
		return nil
	}
	return &r
}
