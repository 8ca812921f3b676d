package game

import (
	"math"
	"slices"
)

const (
	// plainGain is a piece that has surely arrived, which a shadow does not reach.
	plainGain = 1.15
	// leastLean, in steps along a line, brings a king's top over the middle of the next square.
	leastLean = 0.55
	// leanCredit for explaining such a square sets a move clear of the one that would end there.
	leanCredit = 1.5 * clearLead
)

// leans reports whether a tall piece on s covers the next square along a line, as the camera sees it.
func (seen *sighting) leans(s Square, line step) bool {
	lean, files, ranks := seen.lean[s], float64(line.files), float64(line.ranks)
	along, across := lean[0]*files+lean[1]*ranks, math.Abs(lean[0]*ranks-lean[1]*files)
	return along >= leastLean*(files*files+ranks*ranks) && across <= along
}

// inLee reports whether a tall piece of a layout stands in front of a square.
func (seen *sighting) inLee(s Square, board *Board) bool {
	return slices.ContainsFunc(lineSteps, func(line step) bool {
		front, ok := s.moved(step{-line.files, -line.ranks})
		return ok && board[front] != 0 && board[front].Kind() != Pawn && seen.leans(front, line)
	})
}

// mayBeLeft reports that a square which still seems occupied could be empty, as e says, with another piece leaning over it.
// Only the piece's plain arrival elsewhere can vouch for that, and with a hand about it may be a finger.
func (seen *sighting) mayBeLeft(s Square, e *explanation) bool {
	const plainLead = 0.6
	unvouched := slices.ContainsFunc(e.moves, func(m Move) bool {
		c := seen.before.board[s].Color()
		return m.From == s && (e.board[m.To].Color() != c || seen.lead(s, NoColor) < 0 && seen.lead(m.To, c) < plainLead)
	})
	return !unvouched && seen.change[s] > evenChange && seen.inTheClear(s) && seen.overlooked(s, &e.board) && !seen.stepsBehind(s, e.moves)
}

// overlooked reports whether a piece stands next to a square, and so may lean over it: from in front if
// the camera is tilted, and otherwise from any side, since pieces lean away from a camera that is near.
func (seen *sighting) overlooked(s Square, board *Board) bool {
	lean := seen.lean[s]
	return slices.ContainsFunc(lineSteps, func(line step) bool {
		front, ok := s.moved(step{-line.files, -line.ranks})
		return ok && board[front] != 0 && (math.Hypot(lean[0], lean[1]) < leastLean || lean[0]*float64(line.files)+lean[1]*float64(line.ranks) > leastLean/2)
	})
}

// stepsBehind reports that a move goes from s to the square that its piece would lean over if it had only been pushed.
func (seen *sighting) stepsBehind(s Square, moves []Move) bool {
	lean := seen.lean[s]
	return slices.ContainsFunc(moves, func(m Move) bool {
		return m.From == s && m.To.distance(s) == 1 && lean[0]*float64(m.To.File()-s.File())+lean[1]*float64(m.To.Rank()-s.Rank()) > leastLean/2
	})
}

// behindHidden reports that what e takes for a piece's arrival could be the top of one that stands out of sight.
func (seen *sighting) behindHidden(e explanation) bool {
	for _, s := range e.touched.squares() {
		for _, line := range lineSteps {
			if front, ok := s.moved(step{-line.files, -line.ranks}); ok && e.board[s] != 0 && seen.hidden.has(front) && seen.leans(front, line) {
				return true
			}
		}
	}
	return false
}

// allowFor keeps the top of the piece that moved last from seeming another piece. A hand may have hidden that square when the move was read.
func (seen *sighting) allowFor(last Move) {
	piece := seen.before.board[last.To]
	for _, line := range lineSteps {
		if behind, ok := last.To.moved(line); ok && piece != 0 && piece.Kind() != Pawn && seen.leans(last.To, line) && seen.before.board[behind] == 0 {
			if c, _ := seen.other(behind); c == piece.Color() {
				seen.gain[behind] = [3]float64{}
			}
		}
	}
}

// leanFrom credits e with each square that the piece it puts on s leans over.
func (seen *sighting) leanFrom(s Square, e *explanation) {
	for _, line := range lineSteps {
		behind, ok := s.moved(line)
		if !ok || !seen.leans(s, line) || e.board[behind] != seen.before.board[behind] {
			continue
		}
		// A crown against an empty square can pass for a piece of either colour.
		crowned := (e.board[s].Kind() == King || e.board[s].Kind() == Queen) && e.board[behind] == 0 && seen.hidden == 0
		if c, gain := seen.other(behind); (c == e.board[s].Color() || crowned) && gain > strayGain {
			e.leanedOver, e.score = e.leanedOver|1<<behind, e.score+leanCredit
		}
	}
}
