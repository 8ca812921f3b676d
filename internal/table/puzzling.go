package table

import (
	"context"
	"errors"
	"math"
	"time"

	"koi/game"
	"koi/internal/store"
)

// solving is what a puzzle shows until the position next changes.
type solving struct {
	hinted bool
	// wrong is the move just tried, in SAN, and putBack whether the board has since been put right.
	wrong   string
	putBack bool
}

// puzzling checks each move against a puzzle's solution, and answers from it.
type puzzling struct{ oneSided }

func (puzzling) chooser() string { return "the puzzle" }

// promotionPause is as good as for ever, since the piece may be the whole point.
func (puzzling) promotionPause() time.Duration { return 24 * time.Hour }

func (m puzzling) refuses(l liberty) error {
	switch phase := m.t.puzzlePhase(); {
	case l == correcting:
		return errors.New("that is not possible in a puzzle: skip it, or start a new game")
	case l == consulting:
		return errors.New("there is no engine help in a puzzle: ask for a hint")
	case phase == SettingUp:
		return errors.New("set the puzzle up first")
	case phase == Done:
		return errors.New("this puzzle is done: go on to the next")
	}
	return nil
}

func (m puzzling) advance(context.Context) {
	t, a, plies := m.t, *m.t.record.Attempt, m.t.record.Game.Plies()
	t.solving.putBack = t.solving.putBack || t.matched
	if !a.Begun && t.matched {
		a.Begun = true
		t.attempt(a)
	}
	if !a.Begun || t.record.Reply != nil || t.promoting() {
		return
	}
	switch n := len(plies); {
	case t.solved():
		if a.Result == "" {
			t.attempt(concluded(a, map[bool]store.Result{false: store.Solved, true: store.Hinted}[a.Hinted]))
		}
	case n > 0 && plies[n-1].Move != a.Puzzle.Solution[n-1]:
		t.record.Attempt = new(concluded(a, store.Failed))
		before, _ := t.record.Game.Undo()
		_ = t.play(before) // it only takes a move back
		t.solving.wrong = plies[n-1].SAN
	case a.Shown || t.awayMoves(t.record.Game):
		t.choose(a.Puzzle.Solution[n])
	}
}

// solved is true at the end of the solution, and after any mate.
func (t *Table) solved() bool {
	g, solution := t.record.Game, t.record.Attempt.Puzzle.Solution
	last, _ := g.Last()
	return !t.promoting() && (g.Outcome().Winner == t.record.Away.Other() || len(g.Plies()) == len(solution) && last.Move == solution[len(solution)-1])
}

func (t *Table) attempt(a store.Attempt) {
	t.record.Attempt = &a
	t.save()
}

var points = map[store.Result]float64{store.Solved: 1, store.Hinted: 0.5}

// concluded is an attempt with its result. Only the first counts.
func concluded(a store.Attempt, result store.Result) store.Attempt {
	if a.Result != "" {
		return a
	}
	s := &a.Standing
	if a.Result = result; a.Rated && result != store.Skipped {
		before := s.Rating
		s.Rating = before.After(a.Puzzle.Rating, points[result])
		a.Change = int(math.Round(s.Rating.Value) - math.Round(before.Value))
	}
	switch result {
	case store.Solved:
		s.Streak++
	case store.Failed:
		s.Streak = 0
	}
	s.BestStreak = max(s.BestStreak, s.Streak)
	return a
}

func (m puzzling) hint() error {
	t, a := m.t, *m.t.record.Attempt
	if err := m.refuses(moving); err != nil {
		return err
	}
	if t.record.Reply != nil || t.awayMoves(t.record.Game) {
		return errors.New("a hint is for your own move: finish this one first")
	}
	a.Hinted, t.solving.hinted = true, true
	t.attempt(a)
	return nil
}

// ShowSolution fails the puzzle, and has the rest of it played through on the board.
func (t *Table) ShowSolution(ctx context.Context, positionID string) error {
	return t.doAt(ctx, positionID, func() error {
		if t.record.Attempt == nil || t.solved() {
			return errors.New("no puzzle is under way")
		}
		a := concluded(*t.record.Attempt, store.Failed)
		a.Shown, t.mayPromote, t.solving = true, false, solving{}
		t.attempt(a)
		return nil
	})
}

// Phase is how far a puzzle has come.
type Phase string

// The phases.
const (
	SettingUp   Phase = "setup"
	Solving     Phase = "solving"
	PuttingBack Phase = "wrong"
	Showing     Phase = "solution"
	Done        Phase = "done"
)

func (t *Table) puzzlePhase() Phase {
	switch a := t.record.Attempt; {
	case t.solved():
		return Done
	case a.Shown:
		return Showing
	case !a.Begun:
		return SettingUp
	case t.solving.wrong != "" && !t.solving.putBack:
		return PuttingBack
	}
	return Solving
}

// Puzzle is what is shown of one, beside the record's Attempt.
type Puzzle struct {
	Phase Phase
	// Hint is the square of the piece to move, if that was asked for.
	Hint *game.Square
	// Wrong is the last move tried, in SAN, if it was wrong.
	Wrong string
}

func (t *Table) puzzleState() *Puzzle {
	a := t.record.Attempt
	if a == nil {
		return nil
	}
	p := &Puzzle{Phase: t.puzzlePhase(), Wrong: t.solving.wrong}
	if t.solving.hinted {
		p.Hint = new(a.Puzzle.Solution[len(t.record.Game.Plies())].From)
	}
	return p
}
