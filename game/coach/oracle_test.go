package coach

import (
	"slices"
	"strings"

	"github.com/notnil/chess"
)

// oracle answers questions about a position by playing moves out with notnil/chess, and shares no code with the
// detectors. It accepts either side to move, even with the other in check.
type oracle struct{ *chess.Position }

func oracleOf(fen string) oracle {
	p := new(chess.Position)
	if err := p.UnmarshalText([]byte(fen)); err != nil {
		panic(err)
	}
	return oracle{p}
}

var (
	kinds = map[string]chess.PieceType{"pawn": chess.Pawn, "knight": chess.Knight, "bishop": chess.Bishop, "rook": chess.Rook, "queen": chess.Queen, "king": chess.King}
	worth = map[chess.PieceType]int{chess.Pawn: 1, chess.Knight: 3, chess.Bishop: 3, chess.Rook: 5, chess.Queen: 9, chess.King: 100}
)

func square(name string) chess.Square {
	return chess.NewSquare(chess.File(name[0]-'a'), chess.Rank(name[1]-'1'))
}

func (o oracle) on(s chess.Square) chess.Piece { return o.Board().Piece(s) }

func (o oracle) then(m *chess.Move) oracle { return oracle{o.Update(m)} }

// passed hands the move to the other side, with the pieces on some squares lifted off.
func (o oracle) passed(lifted ...chess.Square) oracle {
	pieces, castling := o.Board().SquareMap(), o.CastleRights().String()
	for _, s := range lifted {
		delete(pieces, s)
		castling = "-"
	}
	return oracleOf(strings.Join([]string{chess.NewBoard(pieces).String(), o.Turn().Other().String(), castling, "- 0 1"}, " "))
}

func (o oracle) any(is func(*chess.Move) bool) bool { return slices.ContainsFunc(o.ValidMoves(), is) }

func (o oracle) move(from, to chess.Square) *chess.Move {
	for _, m := range o.ValidMoves() {
		if m.S1() == from && m.S2() == to && (m.Promo() == chess.NoPieceType || m.Promo() == chess.Queen) {
			return m
		}
	}
	return nil
}

// named finds a move by its SAN or UCI, or gives nil.
func (o oracle) named(name string) *chess.Move {
	for _, m := range o.ValidMoves() {
		if m.String() == name || strings.Contains(name, m.S2().String()) || name[0] == 'O' {
			if m.String() == name || (chess.AlgebraicNotation{}).Encode(o.Position, m) == name {
				return m
			}
		}
	}
	return nil
}

func (o oracle) mated() bool { return o.Status() == chess.Checkmate }

// matesIn tries every line.
func (o oracle) matesIn(moves int) bool {
	return o.any(func(m *chess.Move) bool { return (moves > 1 || m.HasTag(chess.Check)) && o.then(m).matedIn(moves-1) })
}

func (o oracle) matedIn(moves int) bool {
	if moves == 0 || len(o.ValidMoves()) == 0 {
		return o.mated()
	}
	return !o.any(func(m *chess.Move) bool { return !o.then(m).matesIn(moves) })
}

// removes reports that m takes whatever stands on s.
func (o oracle) removes(m *chess.Move, s chess.Square) bool {
	return o.on(s).Color() == o.Turn().Other() && o.then(m).on(s) != o.on(s)
}

func (o oracle) canTake(s chess.Square) bool {
	return o.any(func(m *chess.Move) bool { return o.removes(m, s) })
}

func (o oracle) lead(c chess.Color) (pawns int) {
	for s := range chess.Square(64) {
		if piece := o.on(s); piece.Color() == c {
			pawns += worth[piece.Type()]
		} else {
			pawns -= worth[piece.Type()]
		}
	}
	return pawns
}

// net is what m gains after the best run of captures on its square.
func (o oracle) net(m *chess.Move) int {
	next, back := o.then(m), 0
	for _, reply := range next.ValidMoves() {
		if next.removes(reply, m.S2()) {
			back = max(back, next.net(reply))
		}
	}
	return next.lead(o.Turn()) - o.lead(o.Turn()) - back
}

// takesFor reports that the side to move can take what is on s and gain at least so much.
func (o oracle) takesFor(s chess.Square, least int) bool {
	return o.any(func(m *chess.Move) bool { return o.removes(m, s) && o.net(m) >= least })
}

// aims reports that the piece on from could go to the square, were there no king of its own to look after.
func (o oracle) aims(from, to chess.Square) bool {
	pieces, mover := o.Board().SquareMap(), o.on(from)
	for s, piece := range pieces {
		if piece == chess.NewPiece(chess.King, mover.Color()) && s != from {
			pieces[s] = chess.NewPiece(chess.Knight, mover.Color())
		}
	}
	return oracleOf(chess.NewBoard(pieces).String()+" "+mover.Color().String()+" - - 0 1").move(from, to) != nil
}

// threat reports that the side to move checks on to from there, or gains by taking.
func (o oracle) threat(from, to chess.Square) bool {
	if o.on(to).Type() == chess.King {
		return o.on(from).Color() == o.Turn() && o.aims(from, to)
	}
	m := o.move(from, to)
	return m != nil && o.net(m) > 0
}

// where lists the squares of a side's pieces, of one kind or of all.
func (o oracle) where(c chess.Color, kind string) (squares []chess.Square) {
	for s := range chess.Square(64) {
		if o.on(s).Color() == c && (kind == "" || o.on(s).Type() == kinds[kind]) {
			squares = append(squares, s)
		}
	}
	return squares
}
