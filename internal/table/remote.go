package table

import (
	"cmp"
	"context"
	"errors"

	"koi/game"
	"koi/internal/store"
)

var (
	errNotRemote = errors.New("this is not a remote game: ask someone at the board to start one")
	errNoHelp    = errors.New("there is no engine help in a remote game")
)

// againstRemote has one side played from another room.
type againstRemote struct{ oneSided }

func (m againstRemote) chooser() string {
	return cmp.Or(m.t.record.Players[m.away()].Name, "the remote player")
}

func (againstRemote) awaits() Waiting { return ForRemote }

func (againstRemote) hint() error { return errNoHelp }

func (againstRemote) refuses(l liberty) error {
	if l == consulting {
		return errNoHelp
	}
	return nil
}

// RemoteMove is the remote player's choice. It counts once the camera has seen it on the board.
func (t *Table) RemoteMove(ctx context.Context, positionID, typed string) error {
	return t.doAs(ctx, positionID, Party{Remote: true}, func(side game.Color) error {
		p := t.record.Game.Position()
		switch {
		case p.Turn() != side:
			return errors.New("it is not your turn")
		case t.record.Reply != nil:
			return errors.New("your move has been sent, and waits to be made on the board")
		case t.waiting() != ForRemote:
			return errors.New("the board is not ready for your move yet")
		}
		m, err := p.ParseMove(typed)
		if err != nil {
			return err
		}
		if o := t.offer; o != nil && o.By != side {
			t.decline()
		} else if o != nil && o.Kind == Takeback {
			t.offer = nil
		}
		t.choose(m)
		return nil
	})
}

// Introduce gives the remote player a name.
func (t *Table) Introduce(ctx context.Context, typed string) error {
	return t.do(ctx, func() error {
		side, err := t.sideOf(Party{Remote: true})
		if err != nil {
			return err
		}
		name, err := store.CleanName(typed)
		if err == nil && name != t.record.Players[side].Name {
			t.record.Players[side].Name = name
			t.save()
		}
		return err
	})
}

// RemoteJoins counts a connection of the remote player's, until leave is called.
func (t *Table) RemoteJoins() (leave func()) {
	count := func(n int) { _ = t.post(context.Background(), func() { t.remotes += n }) } // only a stopped table refuses
	count(1)
	return func() { count(-1) }
}
