package store

import "database/sql"

// historyLength is as far back as anyone scrolls.
const historyLength = 200

// PastGame is a line of a profile's games.
type PastGame struct {
	ID int64
	// At is in Unix milliseconds.
	At                  int64
	Mode                Mode
	White, Black, Score string
	Plies               int
}

// PastAttempt is a line of a profile's puzzles.
type PastAttempt struct {
	Puzzle string
	// At is in Unix milliseconds.
	At                           int64
	Result                       Result
	PuzzleRating, Rating, Change int
}

// PastGames lists a profile's latest games that have a move, newest first.
func (s *Store) PastGames(profile int64) (games []PastGame, err error) {
	err = s.each(func(rows *sql.Rows) error {
		var g PastGame
		err := rows.Scan(&g.ID, &g.At, &g.Mode, &g.White, &g.Black, &g.Score, &g.Plies)
		games = append(games, g)
		return err
	}, `SELECT id, started_at, mode, white, black, score, (SELECT count(*) FROM moves WHERE game = id) AS plies
		FROM games WHERE ? IN (white_profile, black_profile) AND mode != 'puzzle' AND plies > 0 ORDER BY id DESC LIMIT ?`, profile, historyLength)
	return games, err
}

// PastAttempts lists a profile's latest puzzles that have a result, newest first.
func (s *Store) PastAttempts(profile int64) (attempts []PastAttempt, err error) {
	err = s.each(func(rows *sql.Rows) error {
		var a PastAttempt
		err := rows.Scan(&a.Puzzle, &a.At, &a.Result, &a.PuzzleRating, &a.Rating, &a.Change)
		attempts = append(attempts, a)
		return err
	}, `SELECT puzzle, at, result, puzzle_rating, CAST(round(rating) AS INTEGER), change
		FROM attempts WHERE profile = ? AND result != '' ORDER BY id DESC LIMIT ?`, profile, historyLength)
	return attempts, err
}
