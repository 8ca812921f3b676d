package search

import "koi/game/engine/internal/board"

// Moves are tried in these bands, highest first. Other quiet moves rank from 0 by their history.
const (
	hashBand    = 4 << 24
	captureBand = 3 << 24
	killerBand  = 2 << 24
	// mostHistory keeps those below the killers.
	mostHistory = 1 << 24
)

// picker hands out moves, likeliest first. Most nodes need only one or two, so it does not sort.
type picker struct {
	moves []board.Move
	ranks []int32
}

func (p *picker) next() (m board.Move, rank int32) {
	best, last := 0, len(p.moves)-1
	if last < 0 {
		return 0, 0
	}
	for i, rank := range p.ranks {
		if rank > p.ranks[best] {
			best = i
		}
	}
	m, rank = p.moves[best], p.ranks[best]
	p.moves[best], p.ranks[best] = p.moves[last], p.ranks[last]
	p.moves, p.ranks = p.moves[:last], p.ranks[:last]
	return m, rank
}

// pick ranks the moves at a ply. Captures that seem to lose rank below 0.
func (s *searcher) pick(b *board.Board, ply int, quiet bool, hashed board.Move) *picker {
	f := &s.frames[ply]
	f.moves, f.ranks = b.Candidates(f.moves[:0], quiet), f.ranks[:0]
	for _, m := range f.moves {
		rank := s.merit[b.Turn][b.At[m.From()]][m.To()]
		switch won := gain(b, m); {
		case m == hashed:
			rank = hashBand
		case won > 0 && seemsToLose(b, m, won):
			rank = -1
		case won > 0:
			rank = int32(captureBand + 8*won - int(b.At[m.From()]))
		case m == f.killers[0]:
			rank = killerBand + 1
		case m == f.killers[1]:
			rank = killerBand
		}
		f.ranks = append(f.ranks, rank)
	}
	return &f.picker
}

// gain is the material that m takes or promotes to.
func gain(b *board.Board, m board.Move) int {
	return material[b.Victim(m)].late + material[m.Promotion()].late
}

// seemsToLose is true of an underpromotion, and of taking a defended piece with one worth a pawn more.
func seemsToLose(b *board.Board, m board.Move, won int) bool {
	if m.Promotion() != board.None {
		return m.Promotion() != board.Queen
	}
	return material[b.At[m.From()]].late-won > material[board.Pawn].late && b.Attacked(m.To(), b.Turn.Other())
}

// reward notes a quiet move that refuted another, since it will often do so again.
func (s *searcher) reward(b *board.Board, ply, depth int, m board.Move) {
	if killers := &s.frames[ply].killers; killers[0] != m {
		killers[0], killers[1] = m, killers[0]
	}
	merit := &s.merit[b.Turn][b.At[m.From()]][m.To()]
	*merit = min(*merit+int32(depth*depth), mostHistory)
}
