package store

import (
	"crypto/rand"
	"fmt"
)

// OwnerToken is the token that koi made when it was first asked for one.
func (s *Store) OwnerToken() (token string, err error) {
	if _, err := s.db.Exec("INSERT OR IGNORE INTO settings VALUES ('owner_token', ?)", rand.Text()); err != nil {
		return "", fmt.Errorf("storing the owner's token: %w", err)
	}
	err = s.db.QueryRow("SELECT value FROM settings WHERE name = 'owner_token'").Scan(&token)
	return token, err
}

// StartedWith is the FEN that koi was last told to start from, or "" if its last start had none.
func (s *Store) StartedWith() (fen string, err error) {
	err = s.db.QueryRow("SELECT coalesce(max(value), '') FROM settings WHERE name = 'started_with'").Scan(&fen)
	return fen, err
}

// SetStartedWith records what StartedWith returns.
func (s *Store) SetStartedWith(fen string) error {
	_, err := s.db.Exec("REPLACE INTO settings VALUES ('started_with', ?)", fen)
	return err
}
