package board

import "slices"

var homeRank = [2]Set{0xff, 0xff << 56}

// Legal lists the legal moves.
func (b *Board) Legal() []Move {
	return slices.DeleteFunc(b.Candidates(nil, true), func(m Move) bool {
		next := *b
		return !next.Play(m)
	})
}

// Candidates appends the moves that are legal unless they leave the king in check.
// Without quiet, they are only the captures and promotions.
func (b *Board) Candidates(moves []Move, quiet bool) []Move {
	ours, targets, occupied := b.Sides[b.Turn], b.Sides[b.Turn.Other()], b.Occupied()
	moves = b.pawnMoves(moves, quiet)
	if quiet {
		moves, targets = b.castlings(moves), ^ours
	}
	for pieces := ours &^ b.Kinds[Pawn]; pieces != 0; pieces = pieces.Rest() {
		from := pieces.First()
		for to := Attacks(b.At[from], from, occupied) & targets; to != 0; to = to.Rest() {
			moves = append(moves, move(from, to.First(), None))
		}
	}
	return moves
}

func (b *Board) pawnMoves(moves []Move, quiet bool) []Move {
	forward, startRank, lastRank := 8, 1, homeRank[b.Turn.Other()]
	if b.Turn == Black {
		forward, startRank = -8, 6
	}
	for pawns := b.Pieces(b.Turn, Pawn); pawns != 0; pawns = pawns.Rest() {
		from := pawns.First()
		to := pawnReach[b.Turn][from] & (b.Sides[b.Turn.Other()] | b.passed)
		if ahead := from + forward; b.At[ahead] == None && (quiet || lastRank&(1<<ahead) != 0) {
			to |= 1 << ahead
			if from/8 == startRank && b.At[ahead+forward] == None {
				to |= 1 << (ahead + forward)
			}
		}
		for ; to != 0; to = to.Rest() {
			if s := to.First(); to&lastRank == 0 {
				moves = append(moves, move(from, s, None))
			} else {
				moves = append(moves, move(from, s, Queen), move(from, s, Knight), move(from, s, Rook), move(from, s, Bishop))
			}
		}
	}
	return moves
}

func (b *Board) castlings(moves []Move) []Move {
	king, them := b.Pieces(b.Turn, King).First(), b.Turn.Other()
	for rooks := b.castlers & homeRank[b.Turn]; rooks != 0; rooks = rooks.Rest() {
		rook, towards := rooks.First(), 1
		if rook < king {
			towards = -1
		}
		if ranks.slide(king, b.Occupied())&(1<<rook) != 0 && !b.Attacked(king, them) && !b.Attacked(king+towards, them) {
			moves = append(moves, move(king, king+2*towards, None))
		}
	}
	return moves
}
