package table

import (
	"context"
	"errors"

	"koi/internal/store"
)

// profile is the one in use, with what the puzzle on the board has done to its standing.
func (t *Table) profile() store.Profile {
	p := t.home.profile
	if a := t.record.Attempt; a != nil && a.Profile == p.ID {
		p.Standing = a.Standing
	}
	return p
}

// NewProfile makes a profile, and uses it.
func (t *Table) NewProfile(ctx context.Context, name string) error {
	return t.do(ctx, func() error { return t.useProfile(0, name) })
}

// UseProfile goes over to another profile.
func (t *Table) UseProfile(ctx context.Context, name string) error {
	return t.do(ctx, func() error {
		p, err := t.Store.FindProfile(name)
		if err != nil {
			return err
		}
		return t.useProfile(p.ID, p.Name)
	})
}

// RenameProfile renames the one in use, in its games too.
func (t *Table) RenameProfile(ctx context.Context, name string) error {
	return t.do(ctx, func() error { return t.useProfile(t.home.profile.ID, name) })
}

func (t *Table) useProfile(id int64, name string) error {
	if err := t.Store.UseProfile(id, name); err != nil {
		return err
	}
	if err := t.loadHome(); err != nil {
		return err
	}
	player := store.Player{Name: t.home.profile.Name, Profile: t.home.profile.ID}
	// A puzzle that nobody has touched goes to whoever sits down.
	if a := t.record.Attempt; a != nil && a.Profile != player.Profile && a.Result == "" && !a.Hinted && len(t.record.Notes) == 0 {
		if fresh, err := t.attemptAt(a.Puzzle); err == nil {
			fresh.Begun, t.record.Players[t.record.Away.Other()] = a.Begun, player
			t.record.Attempt = &fresh
		}
	}
	t.replacePlayer(player.Profile, func(p *store.Player) { *p = player })
	return nil
}

func (t *Table) replacePlayer(profile int64, change func(*store.Player)) {
	for side := range t.record.Players {
		if p := &t.record.Players[side]; p.Profile == profile {
			change(p)
		}
	}
	t.save()
}

// DeleteProfile removes a profile with its puzzle rating and history. Its games stay.
func (t *Table) DeleteProfile(ctx context.Context, name string) error {
	return t.do(ctx, func() error {
		p, err := t.Store.FindProfile(name)
		switch a := t.record.Attempt; {
		case err != nil:
			return err
		case p.ID == t.home.profile.ID:
			return errors.New("that profile is in use: go over to another first")
		case a != nil && a.Profile == p.ID:
			return errors.New("that profile's puzzle is on the board: start another, or a game, first")
		}
		if err := t.Store.DeleteProfile(p.ID); err != nil {
			return err
		}
		t.replacePlayer(p.ID, func(player *store.Player) { player.Profile = 0 })
		return t.loadHome()
	})
}
