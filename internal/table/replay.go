package table

import (
	"context"
	"errors"

	"koi/game"
	"koi/internal/store"
)

// replaying chooses both sides' moves from a script. People may pause it, and take the game over.
type replaying struct{ twoPeople }

func (m replaying) away() game.Color {
	if m.t.record.Paused && m.t.record.Reply == nil {
		return game.NoColor
	}
	return m.t.record.Game.Position().Turn()
}

func (replaying) chooser() string { return "the replay" }

func (m replaying) advance(context.Context) {
	if r := m.t.record; m.t.matched && r.Reply == nil && !r.Paused {
		m.t.choose(r.Script[len(r.Game.Plies())])
	}
}

// scripted reports whether the game has followed its script so far, and there is more of it.
func (t *Table) scripted() bool {
	r := &t.record
	if r.Script == nil || r.Game.Ended() || len(r.Game.Segments()) > 1 {
		return false
	}
	plies := r.Game.Plies()
	for i, ply := range plies {
		if i == len(r.Script) || ply.Move != r.Script[i] {
			return false
		}
	}
	return len(plies) < len(r.Script)
}

// Replay puts the present game away, and has a recorded one played through on the board.
func (t *Table) Replay(ctx context.Context, recorded game.PGNGame) error {
	segments := recorded.Game.Segments()
	if len(segments) > 1 || len(segments[0].Plies) == 0 {
		return errors.New("a game to replay needs moves, and none of them may be a null move")
	}
	r := store.Record{Terms: store.Terms{Mode: store.People}, Game: game.New(segments[0].Start)}
	for _, ply := range segments[0].Plies {
		r.Script = append(r.Script, ply.Move)
	}
	for side, tag := range map[game.Color]string{game.White: "White", game.Black: "Black"} {
		if name, err := store.CleanName(recorded.Tag(tag)); err == nil && name != "?" { // a name that is not fit to show is left out
			r.Players[side].Name = name
		}
	}
	return t.do(ctx, func() error {
		if err := t.putAway(); err != nil {
			return err
		}
		t.begin(r, "replay "+r.Game.Position().FEN())
		return nil
	})
}
