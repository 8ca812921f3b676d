// Package motif finds what a move does: what it threatens, forks, pins, skewers or uncovers.
// Only legal captures count, so a pinned piece neither attacks nor defends off its line.
package motif

import (
	"slices"

	"koi/game"
)

// board lets either side capture, whoever is to move, which is how a threat is tried out.
type board game.Board

type step struct{ files, ranks int }

var (
	knightSteps = []step{{1, 2}, {2, 1}, {2, -1}, {1, -2}, {-1, -2}, {-2, -1}, {-2, 1}, {-1, 2}}
	lineSteps   = []step{{1, 0}, {-1, 0}, {0, 1}, {0, -1}, {1, 1}, {1, -1}, {-1, 1}, {-1, -1}}
)

func (d step) from(s game.Square) (game.Square, bool) {
	file, rank := s.File()+d.files, s.Rank()+d.ranks
	return game.Square(rank*8 + file), file >= 0 && file < 8 && rank >= 0 && rank < 8
}

// suits reports whether a piece of kind k slides in this direction.
func (d step) suits(k game.Kind) bool {
	diagonal := d.files != 0 && d.ranks != 0
	return k == game.Queen || k == game.Bishop && diagonal || k == game.Rook && !diagonal
}

// next is the first piece from s in a direction.
func (b *board) next(s game.Square, d step) (game.Square, bool) {
	for {
		var ok bool
		if s, ok = d.from(s); !ok || b[s] != 0 {
			return s, ok
		}
	}
}

// aimers are the pieces of side c that point at target, pinned or not.
func (b *board) aimers(target game.Square, c game.Color) (squares []game.Square) {
	for _, jump := range knightSteps {
		if s, ok := jump.from(target); ok && b[s] == game.Knight.Of(c) {
			squares = append(squares, s)
		}
	}
	for _, d := range lineSteps {
		s, ok := b.next(target, d)
		if !ok || b[s].Color() != c {
			continue
		}
		beside, _ := d.from(target)
		pawnsWay := d.files != 0 && (c == game.White && d.ranks < 0 || c == game.Black && d.ranks > 0)
		if k := b[s].Kind(); d.suits(k) || s == beside && (k == game.King || k == game.Pawn && pawnsWay) {
			squares = append(squares, s)
		}
	}
	return squares
}

// checkers are the pieces that attack c's king.
func (b *board) checkers(c game.Color) []game.Square {
	return b.aimers(game.Square(slices.Index(b[:], game.King.Of(c))), c.Other())
}

func (b *board) value(s game.Square) int { return Value(b[s].Kind()) }

// take makes a capture, and returns what it gains at once. A pawn that reaches the last rank becomes a queen.
func (b board) take(from, to game.Square) (after *board, gain int, legal bool) {
	piece := b[from]
	if gain = b.value(to); piece.Kind() == game.Pawn && to.Rank()%7 == 0 {
		piece = game.Queen.Of(piece.Color())
		gain += Value(game.Queen) - Value(game.Pawn)
	}
	b[from], b[to] = 0, piece
	return &b, gain, len(b.checkers(piece.Color())) == 0
}

// exchange is the most that c gains by capturing on s, with each side free to stop. It fails if c cannot capture there.
func (b *board) exchange(s game.Square, c game.Color) (most int, possible bool) {
	for _, from := range b.aimers(s, c) {
		if gain, ok := b.gain(from, s); ok && (!possible || gain > most) {
			most, possible = gain, true
		}
	}
	return most, possible
}

// gain is the outcome of the exchange that starts with this capture.
func (b *board) gain(from, to game.Square) (int, bool) {
	after, gain, legal := b.take(from, to)
	if !legal {
		return 0, false
	}
	back, _ := after.exchange(to, b[to].Color())
	return gain - max(back, 0), true
}

// threatens reports that the piece on from checks the king on to, or would come out ahead by taking what is there.
func (b *board) threatens(from, to game.Square) bool {
	if !slices.Contains(b.aimers(to, b[from].Color()), from) {
		return false
	}
	if b[to].Kind() == game.King {
		return true
	}
	gain, _ := b.gain(from, to)
	return gain > 0
}

// line is a sliding piece with two enemies in a row before it.
type line struct{ slider, front, back game.Square }

// lines are those of c's sliding pieces.
func (b *board) lines(c game.Color) (lines []line) {
	for s, piece := range b {
		for _, d := range lineSteps {
			if piece.Color() != c || !d.suits(piece.Kind()) {
				continue
			}
			if front, ok := b.next(game.Square(s), d); ok && b[front].Color() == c.Other() {
				if back, ok := b.next(front, d); ok && b[back].Color() == c.Other() {
					lines = append(lines, line{game.Square(s), front, back})
				}
			}
		}
	}
	return lines
}

// bites reports that the piece behind would be threatened if the one in front were gone.
func (b board) bites(l line) bool {
	b[l.front] = 0
	return b.threatens(l.slider, l.back)
}

// pins reports that the piece in front shields a greater one.
func (b *board) pins(l line) bool { return b.value(l.back) > b.value(l.front) && b.bites(l) }
