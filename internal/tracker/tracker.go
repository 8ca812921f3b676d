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
	// doubtDelay keeps quiet about a piece that is only in the air.
	doubtDelay = 1500 * time.Millisecond
	// rewriteDelay keeps a passing state from taking a move back.
	rewriteDelay = 1500 * time.Millisecond
	// castlingDelay gives the king time to follow a rook that went first.
	castlingDelay = 3 * time.Second

	// recentViews is how many readings stay open to Accept, which may come a few frames late.
	recentViews = 8
)

// Tracker follows one board. It serves one goroutine, and must be closed.
type Tracker struct {
	eye      *vision.Eye
	corners  *vision.Corners
	gate     gate
	memory   memory
	expected Expectation
	// overruled is a layout that the next settled picture is taken to show.
	overruled *game.Board

	lastID uint64
	recent [recentViews]*vision.View
	// held is a move that was seen and is waiting out a delay.
	held *Reading
}

// New makes a tracker, which reads nothing until it has corners and an expectation.
func New() (*Tracker, error) {
	eye, err := vision.NewEye()
	if err != nil {
		return nil, err
	}
	return &Tracker{eye: eye}, nil
}

// Close frees the tracker's C memory.
func (t *Tracker) Close() { _ = t.eye.Close() } // freeing cannot fail

// Aim sets where the board is, or nil for nowhere. What was learnt under other corners is dropped.
func (t *Tracker) Aim(corners *vision.Corners) {
	*t = Tracker{eye: t.eye, corners: corners, expected: t.expected, lastID: t.lastID}
}

// Expect says what the board should do next.
func (t *Tracker) Expect(e Expectation) { t.expected, t.gate.nextLook, t.held = e, 0, nil }

// Accept confirms that the picture of a reading showed a layout, and learns from it.
func (t *Tracker) Accept(id uint64, shows game.Board) {
	if view := t.recent[id%recentViews]; view != nil && t.lastID-id < recentViews {
		t.memory.learn(lesson{view, shows})
	}
}

// Overrule takes the next settled picture to show a layout, whatever it looks like.
func (t *Tracker) Overrule(shows game.Board) {
	if t.corners != nil {
		t.overruled, t.gate.nextLook = &shows, 0
	}
}

// Forget unlearns what the latest pictures of a layout taught, since it was undone or corrected.
func (t *Tracker) Forget(shown game.Board) { t.memory.forget(shown) }

// Step takes the next frame. It returns nil when there is nothing to say.
func (t *Tracker) Step(f stream.Frame) (*Reading, error) {
	if t.corners == nil {
		return nil, nil
	}
	glance, err := t.eye.Glance(f.Image, *t.corners)
	if err != nil {
		return nil, err
	}
	still, due := t.gate.step(f, glance)
	if !due || t.expected.Kind == Suspended && t.overruled == nil {
		return nil, nil
	}
	view, err := t.eye.Look(f.Image, *t.corners)
	if err != nil {
		return nil, err
	}
	if t.overruled != nil {
		t.memory.learn(lesson{view, *t.overruled})
		t.overruled = nil
	}
	t.lastID++
	t.recent[t.lastID%recentViews], t.held = view, nil
	r := &Reading{ID: t.lastID, Frame: f.Index, Expected: t.expected}
	if still < t.read(r, view) {
		if r.Verdict == Moved {
			t.held = r
		}
		return nil, nil
	}
	return r, nil
}

// read fills in the verdict, and returns how long the board must have been still for it to be told.
func (t *Tracker) read(r *Reading, view *vision.View) time.Duration {
	board, reference := t.expected.Game.Position().Board(), &t.memory.reference
	if t.expected.Kind == ReachLayout || reference.view == nil || reference.board != board {
		t.memory.check(r, view, board)
		if r.Verdict == Matches && t.expected.Kind != ReachLayout {
			t.memory.learn(lesson{view, board}) // the owner vouched for it while the camera could not see
		}
		return 0
	}

	var evidence [64]game.Evidence
	change := view.Change(reference.view)
	for s, fit := range t.memory.head.Read(view) {
		evidence[s] = game.Evidence{Fit: fit, Change: change[s]}
	}
	resolution := t.expected.Game.Resolve(&evidence)
	r.Back, r.Moves, r.Reason, r.Squares = resolution.Back, resolution.Moves, resolution.Doubt, resolution.Squares
	if resolution.Doubt != "" {
		r.Verdict = Unexplained
		return doubtDelay
	}
	if r.Back == 0 && len(r.Moves) == 0 {
		if surelyShows(&evidence, board) {
			reference.view = view // so that the light may drift
		}
		return 0
	}
	r.Verdict = Moved
	wanted := t.expected.Move
	switch {
	case r.Back > 0:
		return rewriteDelay
	case t.expected.Kind == ThisMove && r.Moves[0].From == wanted.From && r.Moves[0].To == wanted.To:
		r.Moves[0] = wanted // the camera cannot see what a pawn became
		if len(r.Moves) > 1 && resolution.Partial {
			return castlingDelay
		}
	case resolution.Partial:
		return castlingDelay
	}
	return 0
}

// sureFit is the fit at which no other content can be the better one.
const sureFit = 0.55

func surelyShows(evidence *[64]game.Evidence, board game.Board) bool {
	for s, e := range evidence {
		if e.Fit[board[s].Color()] < sureFit {
			return false
		}
	}
	return true
}
