package eval

import (
	"errors"
	"io"
	"time"

	"koi/internal/tracker"
	"koi/stream"
	"koi/vision"
)

// PanelTally counts how the survey and the guard took a real recording, which has no ring.
type PanelTally struct {
	// Stills were surveyed, and not refused for a hand. Their Squares are by belief.
	Stills  Score
	Squares [2]Verdicts
	Located Score
	// A video is surveyed until it is Clear, and then guarded until one of the Alarms. These are its frames.
	Clear, Alarms []int
}

// Panel shows the recording to the survey and the guard.
func (f Footage) Panel(o tracker.Options) (tally PanelTally, err error) {
	source, err := stream.Open(f.source)
	if err != nil {
		return tally, err
	}
	defer func() { err = errors.Join(err, source.Close()) }()
	t, err := tracker.New(o)
	if err != nil {
		return tally, err
	}
	defer t.Close()
	eye, err := vision.NewEye(o.Model)
	if err != nil {
		return tally, err
	}
	defer func() { err = errors.Join(err, eye.Close()) }()
	t.Aim(&f.corners)
	var guard *tracker.Guard
	for corners := f.corners; ; {
		frame, err := source.Read()
		if errors.Is(err, io.EOF) {
			return tally, nil
		} else if err != nil {
			return tally, err
		}
		switch {
		case frame.Settled:
			if found, err := eye.Refind(frame.Image, corners); err == nil { // some cameras were held in the hand
				corners = found
			}
			t.Aim(new(corners))
			f.surveyStill(t, frame, &tally)
		case frame.Time < wakingTime:
		case guard == nil:
			_, err := t.Survey(frame, tracker.Belief{})
			if err == nil {
				guard, tally.Clear = tracker.NewGuard(nil), append(tally.Clear, frame.Index)
			}
		case guard.Step(t, frame) != nil:
			guard, tally.Alarms = nil, append(tally.Alarms, frame.Index)
		}
	}
}

// wakingTime is left out of each video, while its camera finds the exposure.
const wakingTime = time.Second / 2

// surveyStill then has the tracker learn from the picture, as it does from each position of a game.
func (f Footage) surveyStill(t *tracker.Tracker, frame stream.Frame, tally *PanelTally) {
	board := f.games[min(frame.Index, len(f.games)-1)].Position().Board()
	var truth tracker.Belief
	for s, piece := range board {
		truth.Places[s] = tracker.HoldingOf(piece.Color())
	}
	if frame.Index > 0 {
		tally.Stills.Of++
	}
	for kind, believed := range [...]tracker.Belief{TrueBelief: truth, NoBelief: {}} {
		if frame.Index == 0 {
			break
		}
		seen, err := t.Survey(frame, believed)
		if err != nil {
			break
		}
		for s, piece := range board {
			tally.Squares[kind].count(seen[s].Holds, truth.Places[s])
			if kind == TrueBelief && piece != 0 {
				tally.Located.count(seen[s].Located)
			}
		}
		if kind == TrueBelief {
			tally.Stills.Right++
		}
	}
	t.Expect(tracker.Expectation{Kind: tracker.ReachLayout, Game: f.games[min(frame.Index, len(f.games)-1)]})
	if r, _ := t.Step(frame); r != nil { // a picture that is refused teaches nothing
		t.Accept(r.ID, board)
	}
}
