package table

import (
	"fmt"
	"slices"

	"koi/game"
	"koi/internal/tracker"
)

// Step is one thing for a hand to do.
type Step struct {
	Text    string
	Squares []game.Square
}

func moveStep(what string, from, to game.Square) Step {
	return Step{fmt.Sprintf("Move the %s from %s to %s.", what, from, to), []game.Square{from, to}}
}

func takeStep(what string, from game.Square) Step {
	return Step{fmt.Sprintf("Take the %s off %s.", what, from), []game.Square{from}}
}

// moveSteps spells out a move, with the part that is easy to forget.
func moveSteps(p *game.Position, m game.Move) []Step {
	b := p.Board()
	steps := []Step{moveStep(b[m.From].String(), m.From, m.To)}
	if rook, ok := p.CastlingRook(m); ok {
		steps = append(steps, moveStep(b[rook.From].String(), rook.From, rook.To))
		steps[1].Text = "Castling: " + steps[1].Text
	}
	switch victim, ok := p.Victim(m); {
	case ok && victim == m.To:
		steps = slices.Insert(steps, 0, takeStep(b[victim].String(), victim))
	case ok:
		steps = append(steps, takeStep(b[victim].String(), victim))
		steps[1].Text = "En passant: " + steps[1].Text
	}
	if m.Promotion != 0 {
		text := fmt.Sprintf("Promotion: Swap the pawn on %s for a %s.", m.To, m.Promotion.Of(p.Turn()))
		steps = append(steps, Step{text, []game.Square{m.To}})
	}
	return steps
}

// standing is what is thought to be on a square. The camera sees only colours, so the piece may be unknown.
type standing struct {
	color game.Color
	piece game.Piece
}

func (s standing) String() string {
	if s.piece == 0 {
		return s.color.String() + " piece"
	}
	return s.piece.String()
}

// believed is the best guess at the real board, from the last confirmed layout and the latest reading.
func believed(want game.Board, confirmed *game.Board, seen *tracker.Reading) (have [64]standing) {
	for s := range have {
		switch {
		case confirmed != nil && (seen == nil || !seen.Disturbed[s] && seen.Seen[s] == confirmed[s].Color()):
			have[s] = standing{confirmed[s].Color(), confirmed[s]}
		case seen == nil || seen.Seen[s] == want[s].Color():
			have[s] = standing{want[s].Color(), want[s]}
		default:
			have[s] = standing{color: seen.Seen[s]}
		}
	}
	return have
}

// layoutSteps lists what to change to reach a layout: what leaves the board,
// what moves, in an order that keeps the way clear, and what comes on.
func layoutSteps(have [64]standing, want game.Board) []Step {
	var strays, gaps []game.Square
	for i, piece := range want {
		if have[i] == (standing{piece.Color(), piece}) {
			continue
		}
		if have[i].color != game.NoColor {
			strays = append(strays, game.Square(i))
		}
		if piece != 0 {
			gaps = append(gaps, game.Square(i))
		}
	}
	var takes, moves, puts []Step
	var carries []game.Move
	for _, gap := range gaps {
		i := slices.IndexFunc(strays, func(s game.Square) bool { return have[s].piece == want[gap] })
		if i < 0 && len(strays) == 1 && len(gaps) == 1 && have[strays[0]] == (standing{color: want[gap].Color()}) {
			i = 0 // one piece astray and one missing are surely the same
		}
		if i < 0 {
			puts = append(puts, Step{fmt.Sprintf("Put a %s on %s.", want[gap], gap), []game.Square{gap}})
			continue
		}
		carries = append(carries, game.Move{From: strays[i], To: gap})
		strays = slices.Delete(strays, i, i+1)
	}
	for _, s := range strays {
		takes = append(takes, takeStep(have[s].String(), s))
	}
	for len(carries) > 0 {
		// Pieces that change places have no clear order; any will do.
		i := max(0, slices.IndexFunc(carries, func(m game.Move) bool {
			return !slices.ContainsFunc(carries, func(other game.Move) bool { return other.From == m.To })
		}))
		moves = append(moves, moveStep(want[carries[i].To].String(), carries[i].From, carries[i].To))
		carries = slices.Delete(carries, i, i+1)
	}
	return slices.Concat(takes, moves, puts)
}
