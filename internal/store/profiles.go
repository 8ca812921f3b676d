package store

import (
	"database/sql"
	"errors"
	"fmt"
	"strings"

	"koi/game/puzzle"
)

// Profile is a named player.
type Profile struct {
	ID   int64
	Name string
	Standing
}

// mostProfiles is a large club, and keeps the snapshot small.
const mostProfiles = 200

// Profile is the one in use.
func (s *Store) Profile() (Profile, error) {
	return s.profile("id = (SELECT CAST(value AS INTEGER) FROM settings WHERE name = ?)", "profile")
}

// FindProfile is the profile of a name, in whatever case.
func (s *Store) FindProfile(name string) (Profile, error) {
	names, err := s.ProfileNames()
	if err != nil {
		return Profile{}, err
	}
	for _, known := range names {
		if strings.EqualFold(known, tidy(name)) {
			return s.profile("name = ?", known)
		}
	}
	return Profile{}, fmt.Errorf("there is no profile named %.*q", longestName, name)
}

func (s *Store) profile(where, value string) (p Profile, err error) {
	if err := s.db.QueryRow("SELECT id, name FROM profiles WHERE "+where, value).Scan(&p.ID, &p.Name); err != nil {
		return p, fmt.Errorf("reading the stored profile: %w", err)
	}
	err = s.db.QueryRow("SELECT rating, deviation, volatility, streak, best_streak FROM attempts WHERE profile = ? AND result != '' ORDER BY id DESC", p.ID).
		Scan(&p.Rating.Value, &p.Rating.Deviation, &p.Rating.Volatility, &p.Streak, &p.BestStreak)
	if errors.Is(err, sql.ErrNoRows) {
		p.Rating, err = puzzle.NewRating(), nil
	}
	return p, err
}

// ProfileNames lists every profile, oldest first.
func (s *Store) ProfileNames() ([]string, error) {
	return s.list("SELECT json_group_array(name ORDER BY id) FROM profiles")
}

// UseProfile gives a profile a name and makes it the one in use. With an ID of 0 it is a new one.
func (s *Store) UseProfile(id int64, typed string) error {
	name, err := CleanName(typed)
	if err != nil {
		return err
	}
	if other, err := s.FindProfile(name); err == nil && other.ID != id {
		return fmt.Errorf("there is already a profile named %q", other.Name)
	}
	if names, _ := s.ProfileNames(); id == 0 && len(names) >= mostProfiles { // the write reports a bad disk
		return fmt.Errorf("there can be at most %d profiles: delete one first", mostProfiles)
	}
	err = s.transact(func(tx *sql.Tx) error {
		err := tx.QueryRow("INSERT INTO profiles VALUES (nullif(?1, 0), ?2) ON CONFLICT (id) DO UPDATE SET name = ?2 RETURNING id", id, name).Scan(&id)
		for _, side := range []string{"white", "black"} {
			if err == nil {
				_, err = tx.Exec(fmt.Sprintf("UPDATE games SET %[1]s = ?1 WHERE %[1]s_profile = ?2 AND %[1]s != ?1", side), name, id)
			}
		}
		if err == nil {
			_, err = tx.Exec("REPLACE INTO settings VALUES ('profile', ?)", fmt.Sprint(id))
		}
		return err
	})
	if err != nil {
		return fmt.Errorf("the profile could not be saved: %w", err)
	}
	return nil
}

// DeleteProfile removes a profile and its puzzles. Its games stay, under its name.
func (s *Store) DeleteProfile(id int64) error {
	return s.transact(func(tx *sql.Tx) error {
		_, err := tx.Exec("DELETE FROM games WHERE id IN (SELECT game FROM attempts WHERE profile = ?)", id)
		if err == nil {
			_, err = tx.Exec("DELETE FROM profiles WHERE id = ?", id)
		}
		return err
	})
}
