package plan

import (
	"koi/game"
	"koi/robot"
)

// After is the panel once a step has been done, by the robot or by a person.
func (p Panel) After(step Step) Panel {
	switch {
	case step.Carry != nil:
		p.carry(step.Carry.From, step.Carry.To, step.Carry.Piece)
	case step.Request != nil:
		return p.obliged(*step.Request)
	}
	return p
}

// carry moves a piece, which takes on a role if it can.
func (p *Panel) carry(from, to robot.Place, role game.Piece) {
	if !exists(from) || !exists(to) || p.cells[from].piece == 0 {
		return
	}
	c := plain(p.cells[from].piece)
	if isPieceOrNone(role) && pawnFor(role) == c.piece && !isSlot(to) {
		c.role = role
	}
	c.nudged = from == to
	p.cells[from] = cell{}
	p.cells[to] = c
}

func (p Panel) obliged(r Request) Panel {
	if len(r.Places) == 0 || !exists(r.Places[0]) {
		return p
	}
	first, last := r.Places[0], r.Places[len(r.Places)-1]
	switch r.Kind {
	case Lift, Clear:
		for _, place := range r.Places {
			p = p.With(place, 0)
		}
	case Put:
		return p.With(first, r.Piece)
	case Swap:
		return p.With(last, p.cells[first].piece).With(first, r.Piece)
	case Centre:
		return p.Seen(first, centres[first])
	case ByHand:
		p.carry(first, last, r.Piece)
	}
	return p
}

// Played is the panel after a person has made a legal move in a position. What they captured is off the panel, unless
// With then puts it on a slot. If they promoted, it was to a real piece, unless WithStandIn then says otherwise.
func (p Panel) Played(position *game.Position, m game.Move) Panel {
	next, err := position.Play(m)
	if err != nil {
		return p
	}
	p = p.Showing(position.Board())
	p.carry(robot.Place(m.From), robot.Place(m.To), p.cells[m.From].role)
	if rook, ok := position.CastlingRook(m); ok {
		p.carry(robot.Place(rook.From), robot.Place(rook.To), p.cells[rook.From].role)
	}
	return p.Showing(next.Board())
}

// Showing is the panel after the board has been arranged by hand. A square whose role is unchanged keeps its stand-in
// and its offset. A piece that is new to the board may have come from the graveyard, so the slots that held its like become unknown.
func (p Panel) Showing(board game.Board) Panel {
	var gained [len(allPieces)]int
	for s, role := range board {
		c := &p.cells[s]
		if c.role == role || !isPieceOrNone(role) {
			continue
		}
		if c.piece != 0 {
			gained[index(c.piece)]--
		}
		if role != 0 {
			gained[index(role)]++
		}
		*c = plain(role)
	}
	for slot := firstSlot; slot < robot.Places; slot++ {
		if c := &p.cells[slot]; c.piece != 0 && gained[index(c.piece)] > 0 {
			*c = cell{unknown: true, file: c.file, rank: c.rank}
		}
	}
	return p
}
