package table

import (
	"context"
	"errors"
	"fmt"

	"koi/game"
	"koi/game/coach"
)

// Offer is something that one side has asked of the other.
type Offer struct {
	Kind     OfferKind
	By       game.Color
	Declined bool
}

// OfferKind is what is asked for.
type OfferKind string

// The kinds of offer.
const (
	Draw     OfferKind = "draw"
	Takeback OfferKind = "takeback"
)

// Party is where a command comes from.
type Party struct {
	// Remote is the remote player; otherwise it is someone at the board.
	Remote bool
	// Side is the one that they speak for. It is needed only between two people.
	Side game.Color
}

// sideOf is the side that a party may speak for. It is NoColor for two people who named none.
func (t *Table) sideOf(p Party) (game.Color, error) {
	side := t.record.Away.Other()
	if p.Remote {
		if _, ok := t.mode().(againstRemote); !ok {
			return side, errNotRemote
		}
		side = t.record.Away
	}
	if side == game.NoColor {
		return p.Side, nil
	}
	if p.Side != game.NoColor && p.Side != side {
		return side, fmt.Errorf("you play %s, and cannot speak for %s", side, p.Side)
	}
	return side, nil
}

// doAs runs a command of one side of a game in play.
func (t *Table) doAs(ctx context.Context, positionID string, p Party, command func(game.Color) error) error {
	return t.doAt(ctx, positionID, func() error {
		side, err := t.sideOf(p)
		if err == nil {
			err = t.mode().refuses(correcting)
		}
		if err != nil {
			return err
		}
		if t.record.Game.Outcome().Over() {
			return errors.New("the game is already over")
		}
		return command(side)
	})
}

var errWhichSide = errors.New("say which side that is for: white or black")

// Resign gives the game to the other side.
func (t *Table) Resign(ctx context.Context, positionID string, p Party) error {
	return t.doAs(ctx, positionID, p, func(side game.Color) error {
		if side == game.NoColor {
			return errWhichSide
		}
		t.change(t.record.Game.End(side.Other()))
		return nil
	})
}

// Propose offers a draw, or asks for a takeback.
func (t *Table) Propose(ctx context.Context, positionID string, p Party, kind OfferKind) error {
	return t.doAs(ctx, positionID, p, func(side game.Color) error {
		_, canTakeBack := t.takebackFor(side)
		switch o := t.offer; {
		case kind != Draw && kind != Takeback:
			return errors.New("an offer is a draw or a takeback")
		case side == game.NoColor:
			return errWhichSide
		case kind == Takeback && !canTakeBack:
			return fmt.Errorf("%s has no move to take back", side)
		case o != nil && !o.Declined && o.By != side && o.Kind == Draw && kind == Draw:
			return t.grant()
		case o != nil && !o.Declined:
			return fmt.Errorf("%s's request for a %s is still open", o.By, o.Kind)
		case o != nil && o.By == side && o.Kind == kind:
			return errors.New("that was declined: ask again after a move")
		}
		t.offer = &Offer{Kind: kind, By: side}
		return nil
	})
}

// Answer accepts or declines the other side's offer.
func (t *Table) Answer(ctx context.Context, positionID string, p Party, accept bool) error {
	return t.doAs(ctx, positionID, p, func(side game.Color) error {
		switch o := t.offer; {
		case o == nil || o.Declined:
			return errors.New("nothing has been offered")
		case o.By == side:
			return errors.New("that is for the other side to answer")
		case accept:
			return t.grant()
		}
		t.decline()
		return nil
	})
}

func (t *Table) decline() { t.offer = &Offer{t.offer.Kind, t.offer.By, true} }

func (t *Table) grant() error {
	if t.offer.Kind == Draw {
		t.change(t.record.Game.End(game.NoColor))
		return nil
	}
	target, _ := t.takebackFor(t.offer.By) // it was possible when it was asked for
	t.coach.withdraw()
	return t.play(target)
}

// takebackFor is the game as it was before a side last chose a move.
func (t *Table) takebackFor(side game.Color) (game.Game, bool) {
	g := t.record.Game
	if t.record.Reply != nil && side == t.record.Away {
		return g, true
	}
	for {
		ply, ok := g.Last()
		if !ok {
			return g, false
		}
		if g, _ = g.Undo(); ply.Before.Turn() == side {
			return g, true
		}
	}
}

// offerAfter is the offer that will stand once moves are played. It outlasts the carrying out of
// a move that was already chosen, and an offer of a draw outlasts its maker's own move.
func (t *Table) offerAfter(from game.Game, moves []game.Move) *Offer {
	o := t.offer
	if o != nil && !o.Declined && from == t.record.Game && len(moves) == 1 &&
		(t.record.Reply != nil || o.Kind == Draw && o.By == from.Position().Turn()) {
		return o
	}
	return nil
}

const (
	// The engine takes a draw when it stands clearly worse, or no better once the opening is over.
	worseChance, levelChance = 35, 53
	openingMoves             = 20
)

// answerOffer is the engine's answer. It never grudges a takeback, and thinks about a draw.
func (t *Table) answerOffer() {
	if t.offer == nil || t.offer.Declined {
		return
	}
	if t.offer.Kind == Takeback {
		_ = t.grant() // it only takes moves back
		return
	}
	p := t.record.Game.Position()
	found, done := t.coach.found[p.FEN()]
	if !done {
		return
	}
	chance := coach.WinChance(found.Score)
	if p.Turn() != t.record.Away {
		chance = 100 - chance
	}
	if found.err == nil && (chance < worseChance || chance < levelChance && p.Number() > openingMoves) {
		_ = t.grant() // a draw cannot fail
	} else {
		t.decline()
	}
}
