package eval

import (
	"errors"
	"io"

	"koi/internal/tracker"
	"koi/stream"
)

// PanelTally counts how the survey and the guard took a real recording, which has no ring.
type PanelTally struct {
	// Stills were surveyed, and not refused for a hand. Their Squares are by belief.
	Stills  Score
	Squares [2]Verdicts
	Located Score
	// Frames has a letter for each frame of a video: h if a hand was seen, ? if the board was not, and . otherwise.
	// Surveyed is by the survey with no earlier picture; Guarded, by a guard that starts anew half a second after each hand.
	Surveyed, Guarded string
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
	t.Aim(&f.corners)
	guard := tracker.NewGuard(nil)
	for calm := 0; ; {
		frame, err := source.Read()
		if errors.Is(err, io.EOF) {
			return tally, nil
		} else if err != nil {
			return tally, err
		}
		if frame.Settled {
			f.surveyStill(t, frame, &tally)
			continue
		}
		tally.Surveyed += letterOf(tracker.NewGuard(nil).Step(t, frame))
		alarm := guard.Step(t, frame)
		tally.Guarded += letterOf(alarm)
		if calm++; alarm != nil {
			calm = 0
		} else if calm%5 == 0 && frame.Index < 0 {
			guard = tracker.NewGuard(nil)
		}
	}
}

func letterOf(err error) string {
	switch {
	case err == nil:
		return "."
	case errors.Is(err, tracker.ErrHand):
		return "h"
	}
	return "?"
}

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
