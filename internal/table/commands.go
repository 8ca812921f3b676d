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

// Move plays a typed move. The board must then be made to match.
func (t *Table) Move(ctx context.Context, positionID, typed string) error {
	return t.doAt(ctx, positionID, func() error {
		g, reply := t.record.Game, t.record.Reply
		if g.Outcome().Over() {
			return errors.New("the game is over: undo a move or start a new game")
		}
		if reply == nil && t.enginesTurn() {
			return errors.New("it is Stockfish's turn: wait for its move, or undo")
		}
		m, err := g.Position().ParseMove(typed)
		if err != nil {
			return err
		}
		if reply != nil && m != *reply {
			return fmt.Errorf("it is Stockfish's turn, and its move is %s", g.Position().SAN(*reply))
		}
		return t.play(g, m)
	})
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
	t.change(g, lines...)
	return nil
}

// Undo takes back the last move or edit. The board must then be made to match.
func (t *Table) Undo(ctx context.Context, positionID string) error {
	return t.doAt(ctx, positionID, func() error {
		target, ok := t.mode().undo(t.record.Game)
		if t.record.Game.Ended() {
			target, ok = t.record.Game.Undo()
		}
		if !ok {
			return errors.New("there is nothing to undo")
		}
		return t.play(target)
	})
}

// Edit continues the game from another position. The board must then be made to match.
func (t *Table) Edit(ctx context.Context, positionID string, p *game.Position) error {
	return t.doAt(ctx, positionID, func() error {
		t.Tracker.Correct(t.record.Game.Position().Board(), p.Board())
		t.change(t.record.Game.Edit(p), "edit "+p.FEN())
		return nil
	})
}

// NewGame puts the present game away and waits for the board to be set up.
func (t *Table) NewGame(ctx context.Context, start *game.Position, enginePlays game.Color) error {
	return t.do(ctx, func() error {
		if t.retry(); t.unsaved != nil {
			return fmt.Errorf("this game could not be saved, and a new one would lose it: %w", t.unsaved)
		}
		t.record = store.Record{ID: t.record.ID + 1, EnginePlays: enginePlays}
		line := "new game"
		if start.FEN() != game.Start().FEN() {
			line += " " + start.FEN()
		}
		t.change(game.New(start), line)
		return nil
	})
}

// Promote says what the pawn became that the camera took for a queen.
func (t *Table) Promote(ctx context.Context, positionID string, kind game.Kind) error {
	return t.doAt(ctx, positionID, func() error {
		if !t.mayPromote {
			return errors.New("no pawn has just been promoted")
		}
		ply, _ := t.record.Game.Last()
		if kind == ply.Move.Promotion {
			t.mayPromote = false
			t.opponent.drop() // so that it starts again without the pause
			return nil
		}
		before, _ := t.record.Game.Undo()
		ply.Move.Promotion = kind
		if err := t.play(before, ply.Move); err != nil {
			return err
		}
		t.vouch() // the piece is on the board already, and only its name has changed
		return nil
	})
}

// Confirm overrules the camera: the board shows the game's position, whatever it looks like.
func (t *Table) Confirm(ctx context.Context, positionID string) error {
	return t.doAt(ctx, positionID, func() error {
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
