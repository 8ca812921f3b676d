package game

// castling is one king-and-rook move. It is stated for any starting files, as
// X-FEN has them, which notnil/chess cannot do; ParseFEN admits only the usual ones.
type castling struct{ king, rook Square }

func (c castling) targets() (king, rook Square) {
	if c.rook > c.king {
		return squareAt(6, c.king.Rank()), squareAt(5, c.king.Rank())
	}
	return squareAt(2, c.king.Rank()), squareAt(3, c.king.Rank())
}

// move is the king's two-square step where it has one, else "king takes rook".
func (c castling) move() Move {
	if to, _ := c.targets(); c.king.File() == 4 {
		return Move{From: c.king, To: to}
	}
	return Move{From: c.king, To: c.rook}
}

func (c castling) apply(b Board) Board {
	king, rook := b[c.king], b[c.rook]
	kingTo, rookTo := c.targets()
	b[c.king], b[c.rook] = 0, 0
	b[kingTo], b[rookTo] = king, rook
	return b
}

// castlings lists those that are legal now.
func (p *Position) castlings() []castling {
	var legal []castling
	for _, rook := range p.castlers {
		if c := (castling{p.board.king(p.turn), rook}); p.board[rook].Color() == p.turn && p.allows(c) {
			legal = append(legal, c)
		}
	}
	return legal
}

func (p *Position) allows(c castling) bool {
	kingTo, rookTo := c.targets()
	others := p.board
	others[c.king], others[c.rook] = 0, 0
	for s := min(c.king, c.rook, kingTo, rookTo); s <= max(c.king, c.rook, kingTo, rookTo); s++ {
		crossed := s >= min(c.king, kingTo) && s <= max(c.king, kingTo)
		if others[s] != 0 || crossed && p.board.attackers(s, p.turn.Other()) > 0 {
			return false
		}
	}
	after := c.apply(p.board)
	return after.attackers(kingTo, p.turn.Other()) == 0
}

func (p *Position) castlingOf(m Move) (castling, bool) {
	if p.board[m.From].Kind() == King {
		for _, rook := range p.castlers {
			if c := (castling{m.From, rook}); p.board[rook].Color() == p.turn && c.move() == m {
				return c, true
			}
		}
	}
	return castling{}, false
}

// CastlingRook is the rook's part of m, if m castles.
func (p *Position) CastlingRook(m Move) (Move, bool) {
	c, ok := p.castlingOf(m)
	if !ok {
		return Move{}, false
	}
	_, to := c.targets()
	return Move{From: c.rook, To: to}, true
}
