package store

import (
	"crypto/rand"
	"database/sql"
	"encoding/json"
	"errors"
	"fmt"
	"image"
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

// Calibration is where the board lies in a picture of a given size.
type Calibration struct {
	Corners [4][2]float64
	Size    image.Point
}

// SaveCalibration replaces the calibration.
func (s *Store) SaveCalibration(c Calibration) error {
	corners, err := json.Marshal(c.Corners)
	if err != nil {
		return err
	}
	_, err = s.db.Exec("REPLACE INTO calibrations VALUES (1, ?, ?, ?)", string(corners), c.Size.X, c.Size.Y)
	return err
}

// Calibration is nil if none has been saved.
func (s *Store) Calibration() (*Calibration, error) {
	var c Calibration
	var corners []byte
	err := s.db.QueryRow("SELECT corners, width, height FROM calibrations ORDER BY id DESC").Scan(&corners, &c.Size.X, &c.Size.Y)
	if errors.Is(err, sql.ErrNoRows) {
		return nil, nil
	}
	if err == nil {
		err = json.Unmarshal(corners, &c.Corners)
	}
	if err != nil {
		return nil, fmt.Errorf("reading the stored calibration: %w", err)
	}
	return &c, nil
}
