package game

import "slices"

type step struct{ files, ranks int }

var (
	knightSteps = []step{{1, 2}, {2, 1}, {2, -1}, {1, -2}, {-1, -2}, {-2, -1}, {-2, 1}, {-1, 2}}
	lineSteps   = []step{{1, 0}, {-1, 0}, {0, 1}, {0, -1}, {1, 1}, {1, -1}, {-1, 1}, {-1, -1}}
)

func (s Square) moved(by step) (Square, bool) {
	file, rank := s.File()+by.files, s.Rank()+by.ranks
	return squareAt(file, rank), file >= 0 && file < 8 && rank >= 0 && rank < 8
}

// forward is the change of rank when one of c's pawns advances.
func (c Color) forward() int {
	if c == White {
		return 1
	}
	return -1
}

func (c Color) homeRank() int {
	if c == White {
		return 0
	}
	return 7
}

func (b *Board) king(c Color) Square { return Square(slices.Index(b[:], King.Of(c))) }

// attackers counts the pieces of side c that attack target.
func (b *Board) attackers(target Square, c Color) int {
	n := 0
	for _, jump := range knightSteps {
		if s, ok := target.moved(jump); ok && b[s] == Knight.Of(c) {
			n++
		}
	}
	for _, line := range lineSteps {
		s, ok := target.moved(line)
		adjacent := true
		for ; ok && b[s] == 0; adjacent = false {
			s, ok = s.moved(line)
		}
		if !ok || b[s].Color() != c {
			continue
		}
		diagonal := line.files != 0 && line.ranks != 0
		switch kind := b[s].Kind(); {
		case kind == Queen, kind == Bishop && diagonal, kind == Rook && !diagonal, kind == King && adjacent,
			kind == Pawn && adjacent && diagonal && line.ranks == -c.forward():
			n++
		}
	}
	return n
}
