// Package board is a chess position made for searching: bitboards, a hash key, and moves that allocate nothing.
// It trusts its input, which has passed game.ParseFEN.
package board

import (
	"math/bits"
	"math/rand/v2"
	"strconv"
	"strings"

	"koi/game"
)

// Side is White or Black.
type Side uint8

// The sides.
const (
	White Side = iota
	Black
)

// Other is the opposing side.
func (s Side) Other() Side { return s ^ 1 }

// Kind is a piece without its colour.
type Kind uint8

// The kinds, from the least valuable.
const (
	None Kind = iota
	Pawn
	Knight
	Bishop
	Rook
	Queen
	King
)

// letters spells the kinds as game.Kind does.
const letters = "\x00pnbrqk"

// Set is a set of squares: bit 0 is a1 and bit 63 is h8.
type Set uint64

// Count is the number of squares.
func (s Set) Count() int { return bits.OnesCount64(uint64(s)) }

// First is the lowest square.
func (s Set) First() int { return bits.TrailingZeros64(uint64(s)) }

// Rest is the set without its lowest square.
func (s Set) Rest() Set { return s & (s - 1) }

// Board is a position. A copy is independent of the original, so there is no unmaking of moves.
type Board struct {
	Kinds [King + 1]Set
	Sides [2]Set
	At    [64]Kind
	// Key is equal for positions that count as a repetition.
	Key uint64
	// Quiet counts the plies since a capture or a pawn's move.
	Quiet int
	Turn  Side
	// castlers are the rooks that may still castle.
	castlers Set
	// passed is the square that a pawn has just skipped, if it can really be captured there.
	passed Set
}

// keys are Zobrist's. A square's own key stands for a castling right in a corner, and for en passant elsewhere.
var keys = func() (k struct {
	piece  [2][King + 1][64]uint64
	square [64]uint64
	turn   uint64
}) {
	random := rand.NewPCG(1, 1)
	for s := range 64 {
		for kind := Pawn; kind <= King; kind++ {
			k.piece[White][kind][s], k.piece[Black][kind][s] = random.Uint64(), random.Uint64()
		}
		k.square[s] = random.Uint64()
	}
	k.turn = random.Uint64()
	return k
}()

// From converts a position.
func From(p *game.Position) (b Board) {
	for s, piece := range p.Board() {
		if piece != 0 {
			b.put(Side(piece.Color()-game.White), Kind(strings.IndexByte(letters, byte(piece.Kind()))), s)
		}
	}
	if p.Turn() == game.Black {
		b.changeTurn()
	}
	// Only its FEN tells the rest, and koi wrote that itself.
	fields := strings.Fields(p.FEN())
	for i, rook := range [...]int{7, 0, 63, 56} {
		if strings.IndexByte(fields[2], "KQkq"[i]) >= 0 {
			b.castlers |= 1 << rook
			b.Key ^= keys.square[rook]
		}
	}
	if passed, err := game.ParseSquare(fields[3]); err == nil {
		b.offerEnPassant(int(passed))
	}
	b.Quiet, _ = strconv.Atoi(fields[4])
	return b
}

// Replay converts a game's present position, and gives the keys of those since it was set up, its own last.
func Replay(g game.Game) (b Board, history []uint64) {
	segments := g.Segments()
	segment := segments[len(segments)-1]
	b = From(segment.Start)
	history = append(history, b.Key)
	for _, ply := range segment.Plies {
		b.Play(MoveOf(ply.Move))
		history = append(history, b.Key)
	}
	return b, history
}

// Pieces is where a side's pieces of one kind stand.
func (b *Board) Pieces(side Side, kind Kind) Set { return b.Sides[side] & b.Kinds[kind] }

// Occupied is where all the pieces stand.
func (b *Board) Occupied() Set { return b.Sides[White] | b.Sides[Black] }

// Dead reports that no mate is possible: one knight at most, or only bishops on one colour.
func (b *Board) Dead() bool {
	const dark Set = 0xaa55aa55aa55aa55
	if b.Kinds[Pawn]|b.Kinds[Rook]|b.Kinds[Queen] != 0 {
		return false
	}
	if b.Kinds[Knight] != 0 {
		return (b.Kinds[Knight] | b.Kinds[Bishop]).Rest() == 0
	}
	return b.Kinds[Bishop]&dark == 0 || b.Kinds[Bishop]&^dark == 0
}

func (b *Board) put(side Side, kind Kind, s int) {
	b.Kinds[kind] |= 1 << s
	b.Sides[side] |= 1 << s
	b.At[s] = kind
	b.Key ^= keys.piece[side][kind][s]
}

func (b *Board) lift(side Side, s int) Kind {
	kind := b.At[s]
	b.Kinds[kind] &^= 1 << s
	b.Sides[side] &^= 1 << s
	b.At[s] = None
	b.Key ^= keys.piece[side][kind][s]
	return kind
}
