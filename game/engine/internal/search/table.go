package search

import (
	"math/bits"

	"koi/game/engine/internal/board"
)

// mostEntries come to 4 MB, which is quick to clear and holds some seconds of search.
const mostEntries = 1 << 18

// table remembers positions by their key, the newest replacing the older.
type table []entry

type entry struct {
	key  uint64
	move board.Move
	// The score lies from least to most. Mates count from this position, not from the root.
	least, most int16
	depth       int8
}

// newTable suits a search of so many nodes, or of any number if that is 0.
func newTable(nodes int) table {
	if nodes == 0 {
		return make(table, mostEntries)
	}
	return make(table, min(1<<bits.Len(uint(nodes)), mostEntries))
}

func (t table) slot(key uint64) *entry { return &t[key&uint64(len(t)-1)] }

// probe gives the move that was best before, and a score if what is known settles the window.
func (t table) probe(key uint64, depth, ply, alpha, beta int) (m board.Move, score int, settled bool) {
	e := t.slot(key)
	switch least, most := shiftMate(int(e.least), -ply), shiftMate(int(e.most), -ply); {
	case e.key != key:
		return 0, 0, false
	case int(e.depth) < depth:
		return e.move, 0, false
	case least >= beta:
		return e.move, least, true
	default:
		return e.move, most, most <= alpha
	}
}

func (t table) store(key uint64, depth, ply, alpha, beta int, m board.Move, score int) {
	e := entry{key: key, move: m, least: -infinite, most: infinite, depth: int8(depth)}
	if score > alpha {
		e.least = int16(shiftMate(score, ply))
	} else if old := t.slot(key); old.key == key {
		e.move = old.move // when every move fails, none is known to be best
	}
	if score < beta {
		e.most = int16(shiftMate(score, ply))
	}
	*t.slot(key) = e
}

// shiftMate brings a mate so many plies nearer, and leaves other scores alone.
func shiftMate(score, plies int) int {
	switch {
	case score >= farthestMate:
		return score + plies
	case score <= -farthestMate:
		return score - plies
	}
	return score
}
