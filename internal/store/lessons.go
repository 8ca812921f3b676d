package store

import (
	"database/sql"
	"encoding/json"
	"errors"
	"fmt"

	"koi/game"
)

// Lesson is what one confirmed position taught about a board. Only Doubted ever changes under one Number.
type Lesson struct {
	Number  int64
	Board   game.Board
	Doubted uint64
	Traits  []byte
}

// Lessons lists what was learnt under a set-up through one classifier, oldest first.
func (s *Store) Lessons(setup int64, model string) (lessons []Lesson, err error) {
	rows, err := s.db.Query("SELECT number, board, doubted, traits FROM lessons WHERE setup = ? AND model = ? ORDER BY number", setup, model)
	if err != nil {
		return nil, err
	}
	defer func() { err = errors.Join(err, rows.Close()) }()
	for rows.Next() {
		var l Lesson
		var board string
		var doubted int64
		if err = rows.Scan(&l.Number, &board, &doubted, &l.Traits); err == nil {
			l.Board, err = game.ParseBoard(board)
		}
		if err != nil {
			return nil, fmt.Errorf("reading what was learnt of the board: %w", err)
		}
		l.Doubted = uint64(doubted)
		lessons = append(lessons, l)
	}
	return lessons, rows.Err()
}

// SaveLessons makes the stored lessons equal to these, writing only what differs.
func (s *Store) SaveLessons(setup int64, model string, lessons []Lesson) error {
	numbers := make([]int64, len(lessons))
	for i, l := range lessons {
		numbers[i] = l.Number
	}
	kept, err := json.Marshal(numbers)
	if err != nil {
		return err
	}
	return s.transact(func(tx *sql.Tx) error {
		_, err := tx.Exec("DELETE FROM lessons WHERE setup = ? AND model = ? AND number NOT IN (SELECT value FROM json_each(?))", setup, model, string(kept))
		var stored map[int64]int64
		if err == nil {
			err = tx.QueryRow("SELECT json_group_object(CAST(number AS TEXT), doubted) FROM lessons WHERE setup = ? AND model = ?", setup, model).Scan(&kept)
		}
		if err == nil {
			err = json.Unmarshal(kept, &stored)
		}
		for _, l := range lessons {
			if doubted, ok := stored[l.Number]; err == nil && (!ok || uint64(doubted) != l.Doubted) {
				_, err = tx.Exec("REPLACE INTO lessons VALUES (?, ?, ?, ?, ?, ?)", setup, model, l.Number, l.Board.String(), int64(l.Doubted), l.Traits)
			}
		}
		return err
	})
}
