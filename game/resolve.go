package game

import (
	"cmp"
	"math/bits"
	"slices"
)

// Evidence is what a camera saw of one square.
type Evidence struct {
	// Fit is indexed by Color, NoColor being an empty square: near 1 for what is there, near 0 for the others.
	Fit [3]float64
	// Change runs from 0, just as when the position was last confirmed, to 1, plainly different.
	Change float64
	// Hidden means that the square cannot be seen now, so nothing about it is known.
	Hidden bool
	// Lean is how far from here, in files and ranks, the top of a king on this square would seem to be.
	Lean [2]float64
}

// Resolution explains a picture of the board. Its zero value means that nothing has changed.
type Resolution struct {
	// Back counts the moves that were taken back before Moves were played.
	Back  int
	Moves []Move
	// Partial means that the last of Moves could be the first half of castling, or of putting the kings in the centre.
	Partial bool
	// Inferred means that a square was only faintly seen to change, so a hand may not have finished.
	Inferred bool
	// Doubt, if set, says why there is no clear explanation.
	Doubt string
	// Squares are those that changed, or are in doubt.
	Squares []Square
	// Shows is the colour that each square seems to hold, if there are any Squares.
	Shows [64]Color
	// Signal is the result that both kings show by standing in the centre. It comes with a Doubt.
	Signal Outcome
}

// Scores are sums of gains. A square that has plainly changed gains about 1.4.
const (
	// leastGain is what every square of a move must show on its own, so that half a move is none.
	leastGain = 0.15
	// strayGain is the most that a square outside the move may show.
	strayGain = 0.6
	// clearLead is how far the winner must be ahead of every different explanation.
	clearLead = 0.4
	// blindLead is how far it must be ahead of a move that would end out of sight.
	blindLead = 1.0
	// evenChange is the Change that speaks neither for nor against.
	evenChange = 0.45
	// otherColour is the credit for a piece that seems to arrive in the wrong colour: light misleads about that more than about its being there.
	otherColour = 0.5
	// overlookedChange is the Change beyond which a square may have been left, though a leaning neighbour makes it look occupied.
	overlookedChange = 0.5
)

// Resolve explains what has happened on the board since it showed the game's
// position. It names moves only if they clearly beat every other explanation
// and leave nothing unexplained. A pawn is taken to promote to a queen.
func (g Game) Resolve(evidence *[64]Evidence, sensitivity Sensitivity) Resolution {
	seen, bar := weigh(g.Position(), evidence), bars[sensitivity]
	candidates := g.explanations(seen)
	slices.SortStableFunc(candidates, func(a, b explanation) int { return cmp.Compare(b.score, a.score) })
	best := candidates[0]
	if seen.strays(best) != nil || best.weakest < bar.gain || best.back > 0 && seen.hidden != 0 || seen.behindHidden(best) {
		return seen.doubt(best)
	}
	for _, rival := range candidates[1:] {
		lead := best.score - rival.score
		if lead >= max(bar.lead, blindLead) {
			break
		}
		if lead >= bar.lead && (rival.touched&seen.hidden == 0 || len(rival.moves) != len(best.moves) || rival.back > 0) {
			continue
		}
		if !best.outranks(rival) && !seen.mayFollow(best, rival) && rival.weakest > -leastGain {
			return seen.ambiguous(best, rival)
		}
	}
	r := Resolution{Back: best.back, Moves: best.moves, Inferred: best.inferred, Squares: best.touched.squares()}
	if best.touched != 0 {
		r.Shows = best.board.colors()
	}
	if n := len(best.moves); n > 0 && best.back == 0 {
		p := g.Position()
		if n == 2 {
			p = p.play(best.moves[0])
		}
		r.Partial = p.beginsCastling(best.moves[n-1]) || p.beginsSignal(best.moves[n-1])
	}
	return r
}

// sighting is the evidence weighed against the position before.
type sighting struct {
	before *Position
	// gain says how much better "touched, and now of this colour" fits a square than "left alone".
	gain   [64][3]float64
	change [64]float64
	lean   [64][2]float64
	hidden squareSet
}

func weigh(before *Position, evidence *[64]Evidence) *sighting {
	seen := &sighting{before: before}
	whole := !slices.ContainsFunc(evidence[:], func(e Evidence) bool { return e.Hidden })
	for s, e := range evidence {
		if seen.lean[s] = e.Lean; e.Hidden {
			seen.hidden |= 1 << s
			continue
		}
		seen.change[s] = e.Change
		was := min(max(e.Fit[before.board[s].Color()], 0), 1)
		if before.board[s] == 0 && whole { // or the piece may have been taken there, by one from out of sight
			white, black := max(e.Fit[White], 0), max(e.Fit[Black], 0)
			e.Fit[White], e.Fit[Black] = white+otherColour*black, black+otherColour*white
		}
		for c, fit := range e.Fit {
			seen.gain[s][c] = min(max(fit, 0), 1) - was + e.Change - evenChange
		}
	}
	return seen
}

// other is the likeliest colour of a square if it has not kept its own, with the gain of that.
func (seen *sighting) other(s Square) (Color, float64) {
	was := seen.before.board[s].Color()
	a, b := (was+1)%3, (was+2)%3
	if seen.gain[s][b] > seen.gain[s][a] {
		a = b
	}
	return a, seen.gain[s][a]
}

// inTheClear reports that nothing is hidden within a finger's reach of a square.
func (seen *sighting) inTheClear(s Square) bool {
	const reach = 2
	for hidden := seen.hidden; hidden != 0; hidden &= hidden - 1 {
		if s.distance(Square(bits.TrailingZeros64(uint64(hidden)))) <= reach {
			return false
		}
	}
	return true
}

// keeps reports that a square surely has the colour that it had.
func (seen *sighting) keeps(s Square) bool {
	_, gain := seen.other(s)
	return gain < seen.gain[s][seen.before.board[s].Color()]-strayGain
}

// strays lists the squares that show something other than what e says.
func (seen *sighting) strays(e explanation) (squares []Square) {
	for s := range Square(64) {
		c, gain := seen.other(s)
		if e.touched.has(s) {
			if c != e.board[s].Color() && gain-seen.gain[s][e.board[s].Color()] > strayGain {
				squares = append(squares, s)
			}
		} else if gain > e.tolerance(s) && !e.leanedOver.has(s) {
			squares = append(squares, s)
		}
	}
	return squares
}

// tolerance is how much a square outside the explanation may seem to have
// changed. A tall piece leans over the next square, so those get more, as long
// as the move's own squares are plainly the better account.
func (e explanation) tolerance(s Square) float64 {
	for _, line := range lineSteps {
		if next, ok := s.moved(line); ok && e.touched.has(next) && e.board[next] != 0 {
			return max(min(strayGain, e.weakest), e.weakest-clearLead)
		}
	}
	return min(strayGain, e.weakest)
}

// mayFollow reports that rival only adds to best what would have happened out
// of sight. It is no rival then: it can be read once it shows.
func (seen *sighting) mayFollow(best, rival explanation) bool {
	return rival.touched&^seen.hidden == best.touched && rival.back == best.back &&
		len(rival.moves) > len(best.moves) && slices.Equal(rival.moves[:len(best.moves)], best.moves)
}

// beginsCastling reports whether m is what a rook does when it castles, and castling is legal.
func (p *Position) beginsCastling(m Move) bool {
	return slices.ContainsFunc(p.castlings(), func(c castling) bool {
		_, to := c.targets()
		return m == Move{From: c.rook, To: to}
	})
}
