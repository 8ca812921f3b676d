package table

import (
	"context"
	"errors"

	"koi/game"
	"koi/internal/tracker"
)

// Outline marks where the board differs from what it should show.
type Outline struct {
	// Missing squares lack their piece; Unexpected ones hold one that they should not.
	Missing, Unexpected []game.Square
}

func outlineOf(want game.Board, seen [64]game.Color) (o Outline) {
	for s, color := range seen {
		switch {
		case color == want[s].Color():
		case color == game.NoColor:
			o.Missing = append(o.Missing, game.Square(s))
		default:
			o.Unexpected = append(o.Unexpected, game.Square(s))
		}
	}
	return o
}

func (o Outline) count() int { return len(o.Missing) + len(o.Unexpected) }

// Flag is what the camera could not explain.
type Flag struct {
	Step
	Outline
	// FEN is a guess at the real position, or "".
	FEN string
	// Signal is the result that the kings show by standing in the centre.
	Signal game.Outcome
}

// doubt notes a reading that disagrees with the game.
func (t *Table) doubt(r tracker.Reading) {
	defer t.checkRobot(r)
	if t.seen = &r; r.Verdict != tracker.Unexplained || r.Signal.Over() {
		t.realFEN = ""
	} else if !r.Partly {
		t.realFEN = t.followDrift(r.Seen)
	}
}

func (t *Table) flag() *Flag {
	if t.seen == nil || t.expected.Kind == tracker.ReachLayout {
		return nil
	}
	p := t.record.Game.Position()
	f := &Flag{Step{t.seen.Reason, t.seen.Squares}, outlineOf(p.Board(), t.seen.Seen), t.realFEN, t.seen.Signal}
	if t.mode().refuses(correcting) != nil {
		f.FEN, f.Signal = "", game.Outcome{}
	}
	if t.expected.Kind == tracker.ThisMove {
		// A reply that was put on the wrong square is missing from the right one.
		next, _ := p.Play(t.expected.Move) // a reply is checked as it is chosen
		if after := outlineOf(next.Board(), t.seen.Seen); after.count() <= f.count() {
			f.Outline = after
		}
	}
	return f
}

// End ends the game by resignation, or with no winner by agreement.
func (t *Table) End(ctx context.Context, positionID string, winner game.Color) error {
	return t.doIf(ctx, positionID, correcting, func() error {
		g := t.record.Game
		if g.Outcome().Over() {
			return errors.New("the game is already over")
		}
		var lines []string
		if ply, _ := g.Last(); t.seen != nil && t.seen.SignalBegun {
			t.Tracker.Forget(g.Position().Board())
			g, _ = g.Undo()
			lines = append(lines, "undo "+ply.Label())
		}
		t.change(g.End(winner), lines...)
		return nil
	})
}
