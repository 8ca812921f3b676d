package search

import (
	"context"
	"slices"
	"time"

	"koi/game/engine/internal/board"
)

const (
	// mate is the score for giving mate now. Each ply further off takes one from it.
	mate         = 30000
	farthestMate = mate - 2*deepestPly
	infinite     = 32000
	// deepestPly is where extensions stop.
	deepestPly = 96
	// widePlies of quiescence try every good capture. Then only recaptures follow, which bounds it on a board full of queens.
	widePlies = 4
	// longestExchange takes every piece but the kings.
	longestExchange = 30
	// pollEvery so many nodes, which is about a millisecond, the clock and the context are read.
	pollEvery = 1024
	// swing is the most that position is taken to change in a ply, beyond any material won.
	swing = 130
	// shallow is the greatest depth at which that may prune.
	shallow = 3
	// earlyMoves are searched in full. The later ones are seldom best, and get less depth at first.
	earlyMoves = 3
	// fiftyMoves is in plies.
	fiftyMoves = 100
)

// searcher is the state of one search.
type searcher struct {
	ctx       context.Context
	deadline  time.Time
	mostNodes int
	nodes     int
	// stoppable is false for the first pass, which is bounded and must finish for there to be an answer.
	stoppable, stopped bool

	// keys are those of the game up to the root, at index root, and then of the line being searched.
	keys   []uint64
	root   int
	table  table
	frames [deepestPly + widePlies + longestExchange + 2]frame
	merit  [2][board.King + 1][64]int32
}

// frame is what one ply keeps.
type frame struct {
	picker
	next    board.Board
	killers [2]board.Move
	// line is the best play from here.
	line []board.Move
}

// child is a copy of b to move on. A local one would go to the heap, since the search recurses.
func (s *searcher) child(b *board.Board, ply int) *board.Board {
	s.frames[ply].next = *b
	return &s.frames[ply].next
}

// enter counts a node, and reports whether it needs no search: it is drawn, or the search has stopped.
func (s *searcher) enter(b *board.Board, ply int) bool {
	s.nodes++
	s.frames[ply].line = s.frames[ply].line[:0]
	s.keys = append(s.keys[:s.root+ply], b.Key)
	if s.stoppable && (s.mostNodes > 0 && s.nodes > s.mostNodes || s.nodes%pollEvery == 0 && s.late()) {
		s.stopped = true
	}
	return s.stopped || b.Dead() || s.repeated(b.Quiet) || b.Quiet >= fiftyMoves && !mated(b)
}

func (s *searcher) late() bool {
	return s.ctx.Err() != nil || !s.deadline.IsZero() && time.Now().After(s.deadline)
}

// repeated is true at a position's third time, or at its second within the search, since what was forced once can be again.
func (s *searcher) repeated(quiet int) bool {
	now, seen := len(s.keys)-1, false
	for i := now - 4; i >= max(0, now-quiet); i -= 2 {
		if s.keys[i] == s.keys[now] {
			if seen || i > s.root {
				return true
			}
			seen = true
		}
	}
	return false
}

func mated(b *board.Board) bool { return b.InCheck() && stuck(b) }

func stuck(b *board.Board) bool {
	return !slices.ContainsFunc(b.Candidates(make([]board.Move, 0, 64), true), func(m board.Move) bool {
		next := *b
		return next.Play(m)
	})
}

// search is fail-soft alpha-beta of the position that last led to, or that a pass did if last is 0.
// Its result means nothing once the search has stopped.
func (s *searcher) search(b *board.Board, last board.Move, depth, ply, alpha, beta int) int {
	if depth <= 0 || ply >= deepestPly {
		return s.quiesce(b, last, widePlies, ply, alpha, beta)
	}
	if s.enter(b, ply) {
		return 0
	}
	if soonest := mate - ply - 1; soonest <= alpha {
		return soonest
	}
	// A null window only asks for a bound, so short cuts are safe there and cost no line.
	scout, check := beta == alpha+1, b.InCheck()
	hashed, score, settled := s.table.probe(b.Key, depth, ply, alpha, beta)
	if scout && settled {
		return score
	}
	hopeless := false
	if scout && !check && abs(beta) < farthestMate {
		standing := evaluate(b)
		if s.safelyAhead(b, last, depth, ply, standing, beta) {
			return beta
		}
		hopeless = depth < shallow && standing+swing*depth <= alpha
	}

	best, bestMove, tried, moves := -infinite, board.Move(0), 0, s.pick(b, ply, true, hashed)
	for m, rank := moves.next(); m != 0 && best < beta; m, rank = moves.next() {
		next := s.child(b, ply)
		if !next.Play(m) {
			continue
		}
		tried++
		floor, quiet, deeper, less := max(alpha, best), gain(b, m) == 0, depth-1, 0
		switch {
		case next.InCheck():
			deeper++
		case hopeless && quiet:
			best = max(best, alpha)
			continue
		case !check && rank < killerBand && tried > earlyMoves && depth >= shallow:
			less = min(1+tried*depth/64, depth-2)
		}
		if tried > 1 {
			score = -s.search(next, m, deeper-less, ply+1, -floor-1, -floor)
		}
		if tried == 1 || score > floor && (less > 0 || score < beta) {
			score = -s.search(next, m, deeper, ply+1, -beta, -floor)
		}
		if s.stopped {
			return 0
		}
		if best = max(best, score); score > floor {
			bestMove = m
			s.extendLine(ply, m)
		}
		if score >= beta && quiet {
			s.reward(b, ply, depth, m)
		}
	}
	switch {
	case tried == 0 && check:
		return ply - mate
	case tried == 0:
		return 0
	}
	s.table.store(b.Key, depth, ply, alpha, beta, bestMove, best)
	return best
}

// safelyAhead reports that the side to move stands too well to fall below beta, even if it passes.
// With only pawns, or against a bare king, zugzwang makes that a bad guide.
func (s *searcher) safelyAhead(b *board.Board, last board.Move, depth, ply, standing, beta int) bool {
	if standing < beta || b.Sides[b.Turn]&^b.Kinds[board.Pawn]&^b.Kinds[board.King] == 0 || bare(b, b.Turn.Other()) {
		return false
	}
	if depth <= shallow && standing-swing*depth >= beta {
		return true
	}
	if last == 0 || depth == 1 {
		return false
	}
	next := s.child(b, ply)
	next.Pass()
	return -s.search(next, 0, depth-3-depth/4, ply+1, -beta, 1-beta) >= beta
}

func bare(b *board.Board, side board.Side) bool { return b.Sides[side].Rest() == 0 }

// quiesce plays out captures, so that no position is judged in the middle of an exchange. After so many
// wide plies it follows a single line of recaptures.
func (s *searcher) quiesce(b *board.Board, last board.Move, wide, ply, alpha, beta int) int {
	if s.enter(b, ply) {
		return 0
	}
	check := b.InCheck()
	switch {
	case check && stuck(b):
		return ply - mate
	case !check && b.Sides[b.Turn]&^b.Kinds[board.Pawn] == b.Pieces(b.Turn, board.King) && stuck(b):
		return 0 // stalemate with other pieces is too rare to look for
	}
	evading, standing := check && wide > 0, -infinite
	if !evading {
		if standing = evaluate(b); standing >= beta {
			return standing
		}
	}
	best, moves := standing, s.pick(b, ply, evading, 0)
	for m, rank := moves.next(); m != 0 && best < beta; m, rank = moves.next() {
		floor := max(alpha, best)
		if !evading && (rank < 0 || wide <= 0 && m.To() != last.To()) {
			continue
		}
		if hope := standing + gain(b, m) + swing; !evading && hope <= floor {
			best = max(best, hope)
			continue
		}
		next := s.child(b, ply)
		if !next.Play(m) {
			continue
		}
		score := -s.quiesce(next, m, wide-1, ply+1, -beta, -floor)
		if best = max(best, score); score > floor {
			s.extendLine(ply, m)
		}
		if wide <= 0 || s.stopped {
			break
		}
	}
	return best
}

func (s *searcher) extendLine(ply int, m board.Move) {
	f := &s.frames[ply]
	f.line = append(append(f.line[:0], m), s.frames[ply+1].line...)
}
