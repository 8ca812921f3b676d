package board

import "math/bits"

// step is in files and ranks.
type step [2]int

// reach is where each square leads by the steps, each taken up to so many times.
func reach(times int, steps ...step) (table [64]Set) {
	for s := range table {
		for _, d := range steps {
			for n := 1; n <= times; n++ {
				if file, rank := s%8+n*d[0], s/8+n*d[1]; min(file, rank) >= 0 && max(file, rank) < 8 {
					table[s] |= 1 << (rank*8 + file)
				}
			}
		}
	}
	return table
}

// line is a file, a rank or a diagonal through each square, as its parts above and below that square.
type line struct{ above, below [64]Set }

func lineOf(d step) line { return line{reach(7, d), reach(7, step{-d[0], -d[1]})} }

var (
	files, ranks    = lineOf(step{0, 1}), lineOf(step{1, 0})
	rising, falling = lineOf(step{1, 1}), lineOf(step{-1, 1})

	pawnReach   = [2][64]Set{reach(1, step{-1, 1}, step{1, 1}), reach(1, step{-1, -1}, step{1, -1})}
	knightReach = reach(1, step{1, 2}, step{2, 1}, step{2, -1}, step{1, -2}, step{-1, -2}, step{-2, -1}, step{-2, 1}, step{-1, 2})
	kingReach   = reach(1, step{0, 1}, step{1, 1}, step{1, 0}, step{1, -1}, step{0, -1}, step{-1, -1}, step{-1, 0}, step{-1, 1})
)

// slide runs along the line both ways from s, up to and including the first piece.
func (l *line) slide(s int, occupied Set) Set {
	above, below := l.above[s&63], l.below[s&63]
	over := above & occupied
	under := (bits.Len64(uint64(below&occupied|1)) - 1) & 63
	return above&(over^(over-1)) | below>>under<<under
}

// Attacks is what a piece other than a pawn attacks from s.
func Attacks(kind Kind, s int, occupied Set) (set Set) {
	switch kind {
	case Knight:
		return knightReach[s]
	case King:
		return kingReach[s]
	}
	if kind != Rook {
		set = rising.slide(s, occupied) | falling.slide(s, occupied)
	}
	if kind != Bishop {
		set |= files.slide(s, occupied) | ranks.slide(s, occupied)
	}
	return set
}

// Attacked reports whether a side attacks s.
func (b *Board) Attacked(s int, by Side) bool {
	theirs, occupied := b.Sides[by], b.Occupied()
	return theirs&(pawnReach[by.Other()][s]&b.Kinds[Pawn]|knightReach[s]&b.Kinds[Knight]|kingReach[s]&b.Kinds[King]|
		(rising.slide(s, occupied)|falling.slide(s, occupied))&(b.Kinds[Bishop]|b.Kinds[Queen])|
		(files.slide(s, occupied)|ranks.slide(s, occupied))&(b.Kinds[Rook]|b.Kinds[Queen])) != 0
}

// InCheck reports whether the side to move is in check.
func (b *Board) InCheck() bool { return b.Attacked(b.Pieces(b.Turn, King).First(), b.Turn.Other()) }
