package bank

import (
	"math/bits"
	"strings"

	"koi/game"
)

const pieceLetters = "PNBRQKpnbrqk"

// layout is a board as a set of squares for each of pieceLetters, which makes two quick to compare.
type layout [len(pieceLetters)]uint64

func layoutOf(b *game.Board) (l layout) {
	for s, piece := range b {
		if piece == 0 {
			continue
		}
		if i := strings.IndexByte(pieceLetters, byte(piece)); i >= 0 {
			l[i] |= 1 << s
		}
	}
	return l
}

func (l *layout) mirrored() (m layout) {
	for i, squares := range l {
		m[(i+len(l)/2)%len(l)] = bits.ReverseBytes64(squares)
	}
	return m
}

func (l *layout) pieces() (n int) {
	for _, squares := range l {
		n += bits.OnesCount64(squares)
	}
	return n
}

// changes counts the pieces that a hand must move, add or take off to make the other layout.
func (l *layout) changes(other *layout) (n int) {
	for i := range l {
		n += max(bits.OnesCount64(l[i]&^other[i]), bits.OnesCount64(other[i]&^l[i]))
	}
	return n
}
