package motif

import "koi/game"

// Value is a piece's customary worth in pawns. The king's is more than all the rest, since it cannot be given up.
func Value(k game.Kind) int {
	switch k {
	case game.Pawn:
		return 1
	case game.Knight, game.Bishop:
		return 3
	case game.Rook:
		return 5
	case game.Queen:
		return 9
	case game.King:
		return 200
	}
	return 0
}

// Balance is how many pawns' worth c is ahead.
func Balance(p *game.Position, c game.Color) (lead int) {
	for _, piece := range p.Board() {
		if piece.Color() == c {
			lead += Value(piece.Kind())
		} else {
			lead -= Value(piece.Kind())
		}
	}
	return lead
}

// Pieces counts what stands on the board, kings and pawns included.
func Pieces(p *game.Position) (n int) {
	for _, piece := range p.Board() {
		if piece != 0 {
			n++
		}
	}
	return n
}
