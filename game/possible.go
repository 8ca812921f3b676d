package game

import "fmt"

// possible refuses positions that no game reaches; Stockfish crashes on several kinds of them.
func (p *Position) possible() error {
	for _, c := range []Color{White, Black} {
		if err := p.board.possibleArmy(c); err != nil {
			return err
		}
	}
	for s, piece := range p.board {
		if s := Square(s); piece.Kind() == Pawn && s.Rank()%7 == 0 {
			return fmt.Errorf("the pawn on %s stands on the first or last rank", s)
		}
	}
	waiting := p.turn.Other()
	if p.board.attackers(p.board.king(waiting), p.turn) > 0 {
		return fmt.Errorf("%s is in check, but %s is to move", waiting, p.turn)
	}
	if n := p.board.attackers(p.board.king(p.turn), waiting); n > 2 {
		return fmt.Errorf("%s is in check from %d pieces", p.turn, n)
	}
	for _, rook := range p.castlers {
		if c := p.board[rook].Color(); !p.board.atHome(rook, c) {
			return errNotAtHome(c)
		}
	}
	if p.passed != noSquare {
		ahead := Square(8 * waiting.forward())
		if p.passed.Rank() != waiting.homeRank()+2*waiting.forward() ||
			p.board[p.passed+ahead] != Pawn.Of(waiting) || p.board[p.passed] != 0 || p.board[p.passed-ahead] != 0 {
			return fmt.Errorf("no %s pawn has just passed the en passant square %s", waiting, p.passed)
		}
		before := p.board
		before[p.passed+ahead], before[p.passed-ahead] = 0, Pawn.Of(waiting)
		if before.attackers(before.king(p.turn), waiting) > 0 {
			return fmt.Errorf("%s was in check before a pawn passed the en passant square %s", p.turn, p.passed)
		}
	}
	return nil
}

func (b *Board) possibleArmy(c Color) error {
	switch kings := b.count(King.Of(c)); {
	case kings == 0:
		return fmt.Errorf("%s has no king", c)
	case kings > 1:
		return fmt.Errorf("%s has %d kings", c, kings)
	}
	pawns, promoted := b.count(Pawn.Of(c)), 0
	if pawns > 8 {
		return fmt.Errorf("%s has %d pawns", c, pawns)
	}
	for kind, atStart := range map[Kind]int{Knight: 2, Bishop: 2, Rook: 2, Queen: 1} {
		promoted += max(0, b.count(kind.Of(c))-atStart)
	}
	if pawns+promoted > 8 {
		return fmt.Errorf("%s has more pieces than its missing pawns could have become", c)
	}
	return nil
}
