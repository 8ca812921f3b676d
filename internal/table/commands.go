package table

import (
	"context"
	"errors"
	"fmt"

	"koi/game"
	"koi/internal/store"
	"koi/internal/tracker"
)

var errStale = errors.New("the game has just changed: look at the board and try again")

// doAt runs a command only in the position that it was meant for.
func (t *Table) doAt(ctx context.Context, positionID string, command func() error) error {
	return t.do(ctx, func() error {
		if positionID != t.positionID {
			return errStale
		}
		return command()
	})
}

// doIf is doAt for a command that not every mode allows.
func (t *Table) doIf(ctx context.Context, positionID string, l liberty, command func() error) error {
	return t.doAt(ctx, positionID, func() error {
		if err := t.mode().refuses(l); err != nil {
			return err
		}
		return command()
	})
}

var errOver = errors.New("the game is over: undo a move or start a new game")

// Move plays a move that was typed at the board, which must then be made to match.
func (t *Table) Move(ctx context.Context, positionID, typed string) error {
	return t.doAt(ctx, positionID, func() error {
		if err := t.refusesMove(); err != nil {
			return err
		}
		g, reply := t.record.Game, t.record.Reply
		m, err := g.Position().ParseMove(typed)
		if err != nil {
			return err
		}
		if reply != nil && m != *reply {
			return fmt.Errorf("%s's move is %s", t.chooser(), g.Position().SAN(*reply))
		}
		return t.play(g, m)
	})
}

// refusesMove says why no move can be typed at the board now, if none can.
func (t *Table) refusesMove() error {
	switch err := t.mode().refuses(moving); {
	case err != nil:
		return err
	case t.record.Game.Outcome().Over():
		return errOver
	case t.record.Reply == nil && t.awayMoves(t.record.Game):
		return fmt.Errorf("it is %s's turn: wait for the move, or undo", t.chooser())
	}
	return nil
}

// play takes the game back to an earlier state, which may be its present one, and adds moves.
func (t *Table) play(from game.Game, moves ...game.Move) error {
	var lines []string
	var undone []game.Board
	for g := t.record.Game; g != from; g, _ = g.Undo() {
		if g.Ended() {
			lines = append(lines, "undo the result")
			continue
		}
		line := "undo the edit"
		if ply, ok := g.Last(); ok {
			line = "undo " + ply.Label()
		}
		lines, undone = append(lines, line), append(undone, g.Position().Board())
	}
	g := from
	for _, m := range moves {
		var err error
		if g, err = g.Play(m); err != nil {
			return err
		}
		ply, _ := g.Last()
		lines = append(lines, ply.Label())
	}
	for _, board := range undone {
		t.Tracker.Forget(board)
	}
	offer := t.offerAfter(from, moves)
	t.noteMoves(from, len(moves))
	t.change(g, lines...)
	if t.played, t.offer = len(moves) > 0, offer; t.robotAllowed() {
		t.robot.errand = rearrange
	}
	return nil
}

// Undo takes back the last move or edit. The board must then be made to match.
func (t *Table) Undo(ctx context.Context, positionID string) error {
	return t.doIf(ctx, positionID, correcting, func() error {
		target, ok := t.undoTarget()
		if !ok {
			return errors.New("there is nothing to undo")
		}
		if t.record.Mode == store.Remote && t.record.Game.Ended() {
			return errors.New("the result of a remote game stands: start a new one")
		}
		t.coach.withdraw()
		t.record.Paused = t.record.Paused || t.record.Script != nil // or the move would come straight back
		err := t.play(target)
		t.correction = "Someone at the board has pressed Undo."
		return err
	})
}

// undoTarget is where a person can choose again. A reply goes with the move before it, since it would only be played again.
func (t *Table) undoTarget() (game.Game, bool) {
	_, wasMove := t.record.Game.Last()
	g, ok := t.record.Game.Undo()
	if _, answered := g.Last(); !t.record.Game.Ended() && wasMove && answered && t.awayMoves(g) {
		return g.Undo()
	}
	return g, ok
}

// Edit continues the game from another position. The board must then be made to match.
func (t *Table) Edit(ctx context.Context, positionID string, p *game.Position) error {
	return t.doIf(ctx, positionID, correcting, func() error {
		t.coach.withdraw()
		t.Tracker.Correct(t.record.Game.Position().Board(), p.Board())
		t.change(t.record.Game.Edit(p), "edit "+p.FEN())
		t.correction = "Someone at the board has edited the position."
		return nil
	})
}

// Confirm overrules the camera: the board shows the game's position, whatever it looks like.
func (t *Table) Confirm(ctx context.Context, positionID string) error {
	return t.doAt(ctx, positionID, func() error {
		if t.robot.status.Carry != nil {
			return errCarrying
		}
		t.vouch()
		t.dismiss(tracker.Restless)
		return nil
	})
}

func (t *Table) vouch() {
	t.match()
	if t.seeing() {
		t.Tracker.Overrule(*t.confirmed)
	}
}
