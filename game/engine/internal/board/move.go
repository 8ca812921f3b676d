package board

import (
	"strings"

	"koi/game"
)

// Move is two squares and a promotion. Castling is the king's two-square step. The zero value is no move.
type Move uint16

func move(from, to int, promotion Kind) Move { return Move(from | to<<6 | int(promotion)<<12) }

// MoveOf converts a move.
func MoveOf(m game.Move) Move {
	return move(int(m.From), int(m.To), Kind(strings.IndexByte(letters, byte(m.Promotion))))
}

// Game converts it back.
func (m Move) Game() game.Move {
	return game.Move{From: game.Square(m.From()), To: game.Square(m.To()), Promotion: game.Kind(letters[m.Promotion()])}
}

// From is the square that is left.
func (m Move) From() int { return int(m & 63) }

// To is the square that is reached.
func (m Move) To() int { return int(m >> 6 & 63) }

// Promotion is what a pawn becomes, or None.
func (m Move) Promotion() Kind { return Kind(m >> 12) }

// Victim is what m captures, or None.
func (b *Board) Victim(m Move) Kind {
	if b.passed == 1<<m.To() && b.At[m.From()] == Pawn {
		return Pawn
	}
	return b.At[m.To()]
}

// Play makes one of the Candidates, and reports whether it was legal. If not, the board is spoilt.
func (b *Board) Play(m Move) bool {
	us, them, from, to := b.Turn, b.Turn.Other(), m.From(), m.To()
	kind := b.lift(us, from)
	if b.Quiet++; kind == Pawn {
		b.Quiet = 0
	}
	lost := Set(1)<<from | 1<<to
	switch {
	case b.At[to] != None:
		b.lift(them, to)
		b.Quiet = 0
	case kind == Pawn && b.passed == 1<<to:
		b.lift(them, to^8)
	case kind == King && to == from+2:
		b.put(us, b.lift(us, from+3), from+1)
	case kind == King && to == from-2:
		b.put(us, b.lift(us, from-4), from-1)
	}
	b.put(us, max(kind, m.Promotion()), to)
	if kind == King {
		lost |= homeRank[us]
	}
	for lost &= b.castlers; lost != 0; lost = lost.Rest() {
		b.castlers &^= 1 << lost.First()
		b.Key ^= keys.square[lost.First()]
	}
	if b.InCheck() {
		return false
	}
	b.changeTurn()
	if kind == Pawn && from^to == 16 {
		b.offerEnPassant((from + to) / 2)
	}
	return true
}

// Pass gives up the turn. Nothing after it counts as a repetition of anything before.
func (b *Board) Pass() {
	b.changeTurn()
	b.Quiet = 0
}

func (b *Board) changeTurn() {
	if b.passed != 0 {
		b.Key ^= keys.square[b.passed.First()]
		b.passed = 0
	}
	b.Turn = b.Turn.Other()
	b.Key ^= keys.turn
}

// offerEnPassant notes a skipped square only if the capture is legal, as the rule of repetition demands.
func (b *Board) offerEnPassant(s int) {
	for pawns := pawnReach[b.Turn.Other()][s] & b.Pieces(b.Turn, Pawn); pawns != 0; pawns = pawns.Rest() {
		trial := *b
		if trial.passed = 1 << s; trial.Play(move(pawns.First(), s, None)) {
			b.passed = 1 << s
			b.Key ^= keys.square[s]
			return
		}
	}
}
