package sim

import (
	"fmt"

	"koi/game"
)

// errand is one piece carried from one place to another.
type errand struct {
	piece *piece
	to    vec
	// A fetched piece comes from out of the picture, and a discarded one leaves it.
	fetch, discard bool
}

// play makes a move in the layout, legal or not, and returns what must be
// carried, in order, and whose move it is. After an error nothing has changed.
func (l *layout) play(from, to game.Square, promotion game.Kind) ([]errand, game.Color, error) {
	switch {
	case from < 0 || from > 63 || to < 0 || to > 63:
		return nil, 0, fmt.Errorf("squares run from 0 to 63, not %d to %d", from, to)
	case from == to:
		return nil, 0, fmt.Errorf("a move from %s must end on another square", from)
	case l.squares[from] == nil:
		return nil, 0, fmt.Errorf("there is no piece on %s", from)
	}
	if promotion == 0 {
		promotion = game.Queen
	}
	if _, known := patterns[promotion]; !known {
		return nil, 0, fmt.Errorf("a pawn cannot become %q", rune(promotion))
	}

	board := l.board()
	mover := board[from].Color()
	var errands []errand
	if board[to] != 0 {
		errands = append(errands, l.takeOff(to))
	}
	if board[from].Kind() == game.Pawn && rankFor(mover, to) == 7 {
		pawn := l.squares[from]
		l.squares[from], l.squares[to] = nil, l.newPiece(promotion.Of(mover), l.near(centreOf(to)))
		return append(errands, errand{piece: pawn, discard: true}, errand{piece: l.squares[to], to: l.squares[to].at, fetch: true}), mover, nil
	}
	errands = append(errands, l.shift(from, to))
	if corner, castles := castlingRook(board, from, to); castles {
		errands = append(errands, l.shift(corner, (from+to)/2))
	}
	if victim, passes := enPassantVictim(board, from, to); passes {
		errands = append(errands, l.takeOff(victim))
	}
	return errands, mover, nil
}

func (l *layout) shift(from, to game.Square) errand {
	l.squares[from], l.squares[to] = nil, l.squares[from]
	return errand{piece: l.squares[to], to: l.near(centreOf(to))}
}

func (l *layout) takeOff(s game.Square) errand {
	p := l.squares[s]
	l.squares[s] = nil
	spot := l.freeSpot(p.Color())
	if spot < 0 {
		return errand{piece: p, discard: true}
	}
	l.aside[spot] = p
	return errand{piece: p, to: l.spotAt(spot)}
}

// rankFor counts ranks from 0 at c's own side.
func rankFor(c game.Color, s game.Square) int {
	if c == game.Black {
		return 7 - s.Rank()
	}
	return s.Rank()
}

// castlingRook finds the rook that goes with a king's move. It stays put if it has nowhere to land.
func castlingRook(b game.Board, from, to game.Square) (corner game.Square, castles bool) {
	side := b[from].Color()
	if b[from].Kind() != game.King || from.File() != 4 || rankFor(side, from) != 0 {
		return 0, false
	}
	switch to - from {
	case 2:
		corner = from + 3
	case -2:
		corner = from - 4
	default:
		return 0, false
	}
	return corner, b[corner] == game.Rook.Of(side) && b[(from+to)/2] == 0
}

func enPassantVictim(b game.Board, from, to game.Square) (victim game.Square, passes bool) {
	side, files := b[from].Color(), to.File()-from.File()
	victim = from + game.Square(files)
	return victim, b[from].Kind() == game.Pawn && b[to] == 0 && (files == 1 || files == -1) &&
		rankFor(side, from) == 4 && rankFor(side, to) == 5 && b[victim] == game.Pawn.Of(side.Other())
}
