package sim

import (
	"fmt"
	"time"

	"koi/game"
)

// Move queues the hand to play a move as a person would, legal or not, judging
// by the pieces as they will stand once the queue is done. It captures, castles,
// takes en passant, and swaps a pawn on the last rank for promotion (a queen if 0).
func (r *Rig) Move(from, to game.Square, promotion game.Kind) error {
	return r.MoveBy(from, to, promotion, Way{})
}

// MoveBy is Move with the moving piece carried in a given way. In a promotion
// the pawn takes that way, and the new piece ends at its Off.
func (r *Rig) MoveBy(from, to game.Square, promotion game.Kind, way Way) error {
	return r.enqueue(func() (visit, error) { return r.layout.play(from, to, promotion, way) })
}

// Carry queues its owner's hand to take one piece to an empty square, or back to its own, and do nothing else.
func (r *Rig) Carry(from, to game.Square, way Way) error {
	return r.enqueue(func() (visit, error) { return r.layout.carry(from, to, way) })
}

// TakeOff queues the opponent's hand to stand a piece beside the board.
func (r *Rig) TakeOff(s game.Square) error {
	return r.enqueue(func() (visit, error) {
		if err := r.layout.checkOccupied(s); err != nil {
			return visit{}, err
		}
		captor := r.layout.places[s].Color().Other()
		return visit{mover: captor, errands: []errand{r.layout.takeOff(s)}}, nil
	})
}

// Hover queues a side's empty hand to hang over a square for a time, and leave.
func (r *Rig) Hover(over game.Square, side game.Color, d time.Duration) error {
	return r.enqueue(func() (visit, error) {
		if side != game.White && side != game.Black {
			return visit{}, fmt.Errorf("a hand is White's or Black's, not colour %d's", side)
		}
		if d < 0 {
			return visit{}, fmt.Errorf("a hand cannot hover for %s", d)
		}
		return visit{mover: side, over: over, hover: d}, checkSquares(over)
	})
}

// Hurry takes away the rest between queued visits, or gives it back. In a hurry,
// one player's hand enters as the other's leaves, and a hand with more to do stays in.
func (r *Rig) Hurry(hurry bool) {
	r.mu.Lock()
	defer r.mu.Unlock()
	if r.player.hurried = hurry; hurry {
		r.player.elapsed = max(r.player.elapsed, 0)
	}
}

// enqueue calls plan, which changes the layout, only if the queue has room.
func (r *Rig) enqueue(plan func() (visit, error)) error {
	r.mu.Lock()
	defer r.mu.Unlock()
	if len(r.player.queue) >= MaxQueued {
		return ErrQueueFull
	}
	v, err := plan()
	if err != nil {
		return err
	}
	r.player.queue = append(r.player.queue, v)
	r.announce()
	return nil
}
