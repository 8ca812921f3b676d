package ui

import (
	"io"
	"net/http"
	"strings"
	"sync"
	"time"

	"koi/internal/store"
)

const (
	// broadcastSpan keeps a game in the feed through a day's play, but out of the next day's.
	broadcastSpan = 12 * time.Hour
	// broadcastGames is as many as a Lichess study holds. It reads a feed from the top, so the oldest give way.
	broadcastGames = 64
	// broadcastRereading spares the store: a game that was put away changes only by a renaming.
	broadcastRereading = time.Minute
)

// broadcast is the feed's PGN: the day's games, and last the one on the board.
type broadcast struct {
	mu sync.Mutex
	// earlier are the games before the one with the ID before, as they were at readAt.
	earlier []string
	before  int64
	readAt  time.Time
}

func (b *broadcast) serve(w http.ResponseWriter, db *store.Store, current store.Record) {
	games, err := b.gamesBefore(db, current.ID)
	if err != nil {
		http.Error(w, err.Error(), http.StatusInternalServerError)
		return
	}
	// A game with no move would stay in a broadcast after it was given up, but an empty feed is an error there.
	if len(games) == 0 || len(current.Game.Plies()) > 0 {
		games = append(games[:len(games):len(games)], current.Broadcast()...)
	}
	w.Header().Set("Content-Type", "text/plain; charset=utf-8")
	_, _ = io.WriteString(w, strings.Join(games[max(len(games)-broadcastGames, 0):], "\n")) // fails only when the client has gone
}

func (b *broadcast) gamesBefore(db *store.Store, id int64) ([]string, error) {
	b.mu.Lock()
	defer b.mu.Unlock()
	if id == b.before && time.Since(b.readAt) < broadcastRereading {
		return b.earlier, nil
	}
	records, err := db.PlayedSince(time.Now().Add(-broadcastSpan), id, broadcastGames)
	if err != nil {
		return nil, err
	}
	b.earlier, b.before, b.readAt = nil, id, time.Now()
	for _, r := range records {
		b.earlier = append(b.earlier, r.Broadcast()...)
	}
	return b.earlier, nil
}
