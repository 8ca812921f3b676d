package store

import (
	"database/sql"
	"errors"
	"fmt"
	"time"

	"koi/game"
)

// Record is a stored game.
type Record struct {
	// ID is chosen by the caller; the highest is the game on the board.
	ID          int64
	Game        game.Game
	EnginePlays game.Color
	// Reply is the engine's move while it waits to be made on the board.
	Reply *game.Move
}

// SaveGame makes the stored game equal to r, in one transaction. It is safe to repeat.
func (s *Store) SaveGame(r Record) error {
	now, reply, ended := time.Now().UnixMilli(), "", ""
	if r.Game.Ended() {
		ended = r.Game.Outcome().Winner.String()
	}
	if r.Reply != nil {
		reply = r.Reply.String()
	}
	return s.transact(func(tx *sql.Tx) (err error) {
		exec := func(query string, args ...any) {
			if err == nil {
				_, err = tx.Exec(query, args...)
			}
		}
		exec("INSERT INTO games VALUES (?, ?, ?, ?, ?) ON CONFLICT DO UPDATE SET reply = excluded.reply, ended = excluded.ended",
			r.ID, now, r.EnginePlays.String(), reply, ended)
		segments := r.Game.Segments()
		exec("DELETE FROM segments WHERE game = ? AND segment >= ?", r.ID, len(segments))
		for i, segment := range segments {
			exec("INSERT INTO segments VALUES (?, ?, ?) ON CONFLICT DO UPDATE SET fen = excluded.fen", r.ID, i, segment.Start.FEN())
			exec("DELETE FROM moves WHERE game = ? AND segment = ? AND ply >= ?", r.ID, i, len(segment.Plies))
			for j, ply := range segment.Plies {
				exec(`INSERT INTO moves VALUES (?, ?, ?, ?, ?) ON CONFLICT
					DO UPDATE SET uci = excluded.uci, played_at = excluded.played_at WHERE uci != excluded.uci`, r.ID, i, j, ply.Move.String(), now)
			}
		}
		return err
	})
}

var colors = map[string]game.Color{"white": game.White, "black": game.Black}

// LatestGame is the game on the board, or nil if there has been none.
func (s *Store) LatestGame() (*Record, error) {
	var r Record
	var plays, reply, ended string
	err := s.db.QueryRow("SELECT id, engine_plays, reply, ended FROM games ORDER BY id DESC").Scan(&r.ID, &plays, &reply, &ended)
	if errors.Is(err, sql.ErrNoRows) {
		return nil, nil
	}
	if err == nil {
		r.EnginePlays = colors[plays]
		r.Game, err = s.replay(r.ID)
	}
	if ended != "" {
		r.Game = r.Game.End(colors[ended])
	}
	if err == nil && reply != "" {
		r.Reply = new(game.Move)
		*r.Reply, err = r.Game.Position().ParseMove(reply)
	}
	if err != nil {
		return nil, fmt.Errorf("reading the stored game: %w", err)
	}
	return &r, nil
}

func (s *Store) replay(id int64) (g game.Game, err error) {
	// Each segment's FEN sorts just before its moves.
	rows, err := s.db.Query(`SELECT segment, -1 AS ply, fen FROM segments WHERE game = ?1
		UNION ALL SELECT segment, ply, uci FROM moves WHERE game = ?1 ORDER BY segment, ply`, id)
	if err != nil {
		return g, err
	}
	defer func() { err = errors.Join(err, rows.Close()) }()
	for rows.Next() {
		var segment, ply int
		var text string
		if err := rows.Scan(&segment, &ply, &text); err != nil {
			return g, err
		}
		if g, err = extend(g, ply < 0, text); err != nil {
			return g, err
		}
	}
	if rows.Err() == nil && g == (game.Game{}) {
		return g, errNoStart
	}
	return g, rows.Err()
}

var errNoStart = errors.New("it has no starting position")

func extend(g game.Game, isFEN bool, text string) (game.Game, error) {
	started := g != game.Game{}
	if isFEN {
		p, err := game.ParseFEN(text)
		if !started {
			return game.New(p), err
		}
		return g.Edit(p), err
	}
	if !started {
		return g, errNoStart
	}
	m, err := g.Position().ParseMove(text)
	if err != nil {
		return g, err
	}
	return g.Play(m)
}
