package table

import (
	"context"
	"errors"
	"time"

	"koi/game"
)

// promoting reports whether an answer waits to hear what a pawn became.
func (t *Table) promoting() bool { return t.mayPromote && time.Now().Before(t.promotionUntil) }

// promotionLapse fires when that wait is over.
func (t *Table) promotionLapse() <-chan time.Time {
	if t.latest.Load().Waiting != ForPromotion {
		return nil
	}
	return time.After(time.Until(t.promotionUntil))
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
