package table

import (
	"cmp"
	"slices"

	"koi/game"
)

// drift is a guess at the real position, once play has gone on from a move that
// the rules do not allow. The camera sees only colours, so it follows each piece from reading to reading.
type drift struct {
	board game.Board
	turn  game.Color
}

func driftOf(p *game.Position) drift { return drift{p.Board(), p.Turn()} }

// after is the position once pieces have been carried so as to show these colours, and how many were. It fails if a piece has come from nowhere.
func (d drift) after(seen [64]game.Color) (next drift, carried int, ok bool) {
	var left, reached []game.Square
	for s, color := range seen {
		if was := d.board[s].Color(); was != color {
			if was != game.NoColor {
				left = append(left, game.Square(s))
			}
			if color != game.NoColor {
				reached = append(reached, game.Square(s))
			}
		}
	}
	next = d
	for _, s := range left {
		next.board[s] = 0
	}
	// The likeliest pairs are matched first.
	var carries []game.Move
	for _, to := range reached {
		for _, from := range left {
			if d.board[from].Color() == seen[to] {
				carries = append(carries, game.Move{From: from, To: to})
			}
		}
	}
	slices.SortStableFunc(carries, func(a, b game.Move) int {
		return cmp.Compare(d.strain(a.From, a.To, seen), d.strain(b.From, b.To, seen))
	})
	var movers [3]int
	for len(carries) > 0 {
		m := carries[0]
		carries = slices.DeleteFunc(carries, func(other game.Move) bool { return other.From == m.From || other.To == m.To })
		if next.board[m.To] = d.board[m.From]; next.board[m.To].Kind() == game.Pawn && m.To.Rank()%7 == 0 {
			next.board[m.To] = game.Queen.Of(seen[m.To])
		}
		movers[seen[m.To]]++
	}
	if movers[game.White]+movers[game.Black] < len(reached) {
		return d, 0, false
	}
	if movers[d.turn] > 0 && movers[d.turn.Other()] == 0 {
		next.turn = d.turn.Other()
	}
	return next, len(reached), true
}

// strain is how unlikely it is that the piece on from was the one carried to a square.
func (d drift) strain(from, to game.Square, seen [64]game.Color) int {
	const captured, outOfCharacter = 20, 10
	files, ranks := max(from.File()-to.File(), to.File()-from.File()), max(from.Rank()-to.Rank(), to.Rank()-from.Rank())
	strain := max(files, ranks)
	if !map[game.Kind]bool{
		game.Pawn:   files == 0 && ranks <= 2 && d.board[to] == 0 || files == 1 && ranks == 1 && d.board[to] != 0,
		game.Knight: files*ranks == 2, game.Bishop: files == ranks,
		game.Rook: files*ranks == 0, game.Queen: files == ranks || files*ranks == 0, game.King: strain == 1,
	}[d.board[from].Kind()] {
		strain += outOfCharacter
	}
	if d.board[from].Kind() == game.King && ranks == 0 && files == 2 {
		strain = 0
	}
	if seen[from] != game.NoColor {
		strain += captured
	}
	return strain
}

// fen is "" if the position is impossible with either side to move.
func (d drift) fen() string {
	for _, turn := range []game.Color{d.turn, d.turn.Other()} {
		if p, err := game.ParseFEN(d.board.String() + " " + turn.String()[:1]); err == nil {
			return p.FEN()
		}
	}
	return ""
}

// followDrift takes in a flagged reading, and returns the FEN of what the board seems to show, or "".
func (t *Table) followDrift(seen [64]game.Color) string {
	start := driftOf(t.record.Game.Position())
	for _, from := range []drift{cmp.Or(t.drift, start), start} {
		if next, carried, ok := from.after(seen); ok {
			if carried > 0 { // a piece that is only in the air must not be lost
				t.drift = next
			}
			if next.board != start.board {
				return next.fen()
			}
		}
	}
	return ""
}
