package vision

import "math/bits"

// Squares is a set of squares, a bit for each.
type Squares uint64

const (
	aFile Squares = 0x0101010101010101
	hFile         = aFile << 7
)

// Has reports whether a square is in the set.
func (set Squares) Has(square int) bool { return set>>square&1 == 1 }

// Count is the size of the set.
func (set Squares) Count() int { return bits.OnesCount64(uint64(set)) }

// Grown is the set with every neighbour, diagonal ones too.
func (set Squares) Grown() Squares {
	set |= set&^hFile<<1 | set&^aFile>>1
	return set | set<<8 | set>>8
}

// JoinedTo is the part of the set that can be reached from seed without leaving it.
func (set Squares) JoinedTo(seed Squares) Squares {
	part := set & seed
	for part != part.Grown()&set {
		part = part.Grown() & set
	}
	return part
}
