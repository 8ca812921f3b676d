package ui

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"net/http"
	"strconv"

	"koi/internal/access"
	"koi/internal/store"
	"koi/ui/internal/wire"
)

func (s *Server) history(w http.ResponseWriter, r *http.Request) {
	profile, err := s.Store.FindProfile(cmp.Or(r.URL.Query().Get("profile"), s.Table.Snapshot().Home.Profile.Name))
	if err != nil {
		http.Error(w, err.Error(), http.StatusNotFound)
		return
	}
	games, gamesErr := s.Store.PastGames(profile.ID)
	attempts, attemptsErr := s.Store.PastAttempts(profile.ID)
	if err := errors.Join(gamesErr, attemptsErr); err != nil {
		http.Error(w, err.Error(), http.StatusInternalServerError)
		return
	}
	writeJSON(w, wire.History{
		Profile: wireProfile(profile),
		Games: each(games, func(g store.PastGame) wire.PastGame {
			return wire.PastGame{ID: int(g.ID), At: g.At, Mode: string(g.Mode), Players: wire.Players{White: g.White, Black: g.Black}, Score: g.Score, Plies: g.Plies}
		}),
		Attempts: each(attempts, func(a store.PastAttempt) wire.PastAttempt {
			return wire.PastAttempt{Puzzle: a.Puzzle, At: a.At, Result: string(a.Result), PuzzleRating: a.PuzzleRating, Rating: a.Rating, Change: a.Change}
		}),
	})
}

func (s *Server) currentPGN(w http.ResponseWriter, r *http.Request) {
	if current := s.Table.Snapshot().Record; grantOf(r).Role == access.Feed {
		s.broadcast.serve(w, s.Store, current)
	} else {
		writePGN(w, current)
	}
}

func (s *Server) pastPGN(w http.ResponseWriter, r *http.Request) {
	id, _ := strconv.ParseInt(r.PathValue("id"), 10, 64) // no game has the ID 0
	switch record, err := s.Store.Game(id); {
	case errors.Is(err, store.ErrNoGame):
		http.Error(w, err.Error(), http.StatusNotFound)
	case err != nil:
		http.Error(w, err.Error(), http.StatusInternalServerError)
	default:
		writePGN(w, record)
	}
}

func writePGN(w http.ResponseWriter, r store.Record) {
	w.Header().Set("Content-Type", "text/plain; charset=utf-8")
	w.Header().Set("Content-Disposition", fmt.Sprintf(`inline; filename="koi-%s-%d.pgn"`, r.Started.Format("2006-01-02"), r.ID))
	_, _ = io.WriteString(w, r.PGN()) // fails only when the client has gone
}
