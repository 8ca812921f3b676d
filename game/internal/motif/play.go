package motif

import (
	"slices"

	"koi/game"
)

// Man is a piece where it stands.
type Man struct {
	Kind   game.Kind
	Square game.Square
}

func (b *board) man(s game.Square) Man { return Man{b[s].Kind(), s} }

// Play is a legal move between its two positions.
type Play struct {
	game.Move
	Before, After *game.Position
	was, now      board
}

// Of fails if m is not legal.
func Of(p *game.Position, m game.Move) (*Play, bool) {
	after, err := p.Play(m)
	if err != nil {
		return nil, false
	}
	return &Play{m, p, after, board(p.Board()), board(after.Board())}, true
}

// SAN is the move as people write it.
func (p *Play) SAN() string { return p.Before.SAN(p.Move) }

// Mover is the piece that moves, where it started.
func (p *Play) Mover() Man { return p.was.man(p.From) }

// Victim is the piece that the move takes.
func (p *Play) Victim() (Man, bool) {
	s, ok := p.Before.Victim(p.Move)
	return p.was.man(s), ok
}

// Castles reports whether the move is castling.
func (p *Play) Castles() bool {
	_, ok := p.Before.CastlingRook(p.Move)
	return ok
}

// takers are the legal replies that capture on s, en passant too.
func (p *Play) takers(s game.Square) (replies []*Play) {
	for _, m := range p.After.Moves() {
		if victim, ok := p.After.Victim(m); ok && victim == s {
			reply, _ := Of(p.After, m)
			replies = append(replies, reply)
		}
	}
	return replies
}

// Untouchable reports that no reply takes the piece that moved.
func (p *Play) Untouchable() bool { return len(p.takers(p.To)) == 0 }

// Gain is the material, in pawns, that the move makes once the captures on its square are over.
func (p *Play) Gain() int {
	back := 0
	for _, reply := range p.takers(p.To) {
		back = max(back, reply.outcome())
	}
	return p.immediate() - back
}

func (p *Play) immediate() int {
	return Balance(p.After, p.Before.Turn()) - Balance(p.Before, p.Before.Turn())
}

// outcome is Gain for a capture, which cannot be answered en passant, and so needs only the board.
func (p *Play) outcome() int {
	back, _ := p.now.exchange(p.To, p.After.Turn())
	return p.immediate() - max(back, 0)
}

// stands reports that the mover's piece on s cannot simply be taken: any capture of it loses material.
func (p *Play) stands(s game.Square) bool {
	return !slices.ContainsFunc(p.takers(s), func(reply *Play) bool { return reply.outcome() >= 0 })
}

// isPiece leaves out pawns, since some pawn is attacked or pinned after most moves.
func (b *board) isPiece(s game.Square, c game.Color) bool {
	return b[s].Color() == c && b[s].Kind() != game.Pawn
}

// targets are the pieces that the one on from threatens, greatest first.
func (b *board) targets(from game.Square) (men []Man) {
	for s := range game.Square(len(b)) {
		if b.isPiece(s, b[from].Color().Other()) && b.threatens(from, s) {
			men = append(men, b.man(s))
		}
	}
	slices.SortStableFunc(men, func(x, y Man) int { return Value(y.Kind) - Value(x.Kind) })
	return men
}

// endangered reports that the enemy would come out ahead by taking the piece on s.
func (b *board) endangered(s game.Square) bool {
	if b[s].Kind() == game.King {
		return false
	}
	gain, _ := b.exchange(s, b[s].Color().Other())
	return gain > 0
}

// Rescue is the greatest of the mover's pieces that was in danger and no longer is, where it stood before.
func (p *Play) Rescue() (saved Man, ok bool) {
	for s := range game.Square(len(p.was)) {
		now := s
		if s == p.From {
			now = p.To
		}
		if p.was.isPiece(s, p.Before.Turn()) && p.now[now] == p.was[s] && p.was.value(s) > Value(saved.Kind) &&
			p.was.endangered(s) && !p.now.endangered(now) {
			saved, ok = p.was.man(s), true
		}
	}
	return saved, ok
}
