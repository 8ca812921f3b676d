package game

import (
	"cmp"
	"slices"
)

// Evidence is what a camera saw of one square.
type Evidence struct {
	// Fit is indexed by Color, NoColor being an empty square: near 1 for what is there, near 0 for the others.
	Fit [3]float64
	// Change runs from 0, just as when the position was last confirmed, to 1, plainly different.
	Change float64
}

// Resolution explains a picture of the board. Its zero value means that nothing has changed.
type Resolution struct {
	// Back counts the moves that were taken back before Moves were played.
	Back  int
	Moves []Move
	// Partial means that the last of Moves could be the first half of castling.
	Partial bool
	// Doubt, if set, says why there is no clear explanation.
	Doubt string
	// Squares are those that changed, or are in doubt.
	Squares []Square
}

// Scores are sums of gains. A square that has plainly changed gains about 1.4.
var (
	// leastGain is what every square of a move must show on its own, so that half a move is none.
	leastGain = tune("lg", 0.15)
	// strayGain is the most that a square outside the move may show.
	strayGain = tune("sg", 0.6)
	// clearLead is how far the winner must be ahead of every different explanation.
	clearLead = tune("cl", 0.4)
	// evenChange is the Change that speaks neither for nor against.
	evenChange = tune("ec", 0.45)
)

// Resolve explains what has happened on the board since it showed the game's
// position. It names moves only if they clearly beat every other explanation
// and leave nothing unexplained. A pawn is taken to promote to a queen.
func (g Game) Resolve(evidence *[64]Evidence) Resolution {
	seen := weigh(g.Position(), evidence)
	candidates := g.explanations(seen)
	slices.SortStableFunc(candidates, func(a, b explanation) int { return cmp.Compare(b.score, a.score) })
	best := candidates[0]
	if seen.strays(best) != nil || best.weakest < leastGain {
		return seen.doubt(best)
	}
	for _, rival := range candidates[1:] {
		if best.score-rival.score >= clearLead {
			break
		}
		if !best.outranks(rival) && rival.weakest > -leastGain {
			return ambiguous(best, rival)
		}
	}
	r := Resolution{Back: best.back, Moves: best.moves, Squares: best.touched.squares()}
	if n := len(best.moves); n > 0 && best.back == 0 {
		p := g.Position()
		if n == 2 {
			p = p.play(best.moves[0])
		}
		r.Partial = p.beginsCastling(best.moves[n-1])
	}
	return r
}

// sighting is the evidence weighed against the position before.
type sighting struct {
	before *Position
	// gain says how much better "touched, and now of this colour" fits a square than "left alone".
	gain [64][3]float64
}

func weigh(before *Position, evidence *[64]Evidence) *sighting {
	seen := &sighting{before: before}
	for s, e := range evidence {
		was := min(max(e.Fit[before.board[s].Color()], 0), 1)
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

// strays lists the squares that show something other than what e says.
func (seen *sighting) strays(e explanation) (squares []Square) {
	for s := range Square(64) {
		c, gain := seen.other(s)
		if e.touched.has(s) {
			if c != e.board[s].Color() && gain-seen.gain[s][e.board[s].Color()] > strayGain {
				squares = append(squares, s)
			}
		} else if gain > min(strayGain, e.weakest) {
			squares = append(squares, s)
		}
	}
	return squares
}

// beginsCastling reports whether m is what a rook does when it castles, and castling is legal.
func (p *Position) beginsCastling(m Move) bool {
	return slices.ContainsFunc(p.castlings(), func(c castling) bool {
		_, to := c.targets()
		return m == Move{From: c.rook, To: to}
	})
}
