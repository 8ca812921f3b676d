package sim

import (
	"math"
	"math/rand/v2"
	"slices"

	"koi/game"
	"koi/robot"
)

const (
	pitchMM     = 50.0
	halfBoardMM = 4 * pitchMM
	// panelBorderMM is the border of a gantry's 570 mm panel.
	panelBorderMM = 85
)

// boardCorners are the playing area's outer corners at a1, h1, h8 and a8.
var boardCorners = [4]vec{
	{-halfBoardMM, -halfBoardMM, 0}, {halfBoardMM, -halfBoardMM, 0}, {halfBoardMM, halfBoardMM, 0}, {-halfBoardMM, halfBoardMM, 0},
}

func centreOf(s game.Square) vec {
	return vec{(float32(s.File()) - 3.5) * pitchMM, (float32(s.Rank()) - 3.5) * pitchMM, 0}
}

func pointOf(s robot.Spot) vec {
	return vec{(float32(s.File) - 3.5) * pitchMM, (float32(s.Rank) - 3.5) * pitchMM, 0}
}

// piece is one physical piece. It may be anywhere, the air included: only a layout knows of squares.
type piece struct {
	game.Piece
	at  vec
	yaw float32
}

// Captured pieces stand in two columns on their captor's right.
const (
	spotsPerColumn = 9
	spotsPerSide   = 2 * spotsPerColumn
	spotPitchMM    = 43
)

// layout is where each piece belongs, once all the work so far is done.
type layout struct {
	// places are the squares, then the graveyard's slots.
	places [robot.Places]*piece
	// aside holds White's lost pieces, then Black's.
	aside [2 * spotsPerSide]*piece

	asideMM, offCentreMM float32
	graveyard            bool
	dice                 *rand.Rand
}

func newLayout(look Look, seed uint64) *layout {
	// Far enough out that no piece leans over the squares: on a wide border, or else past it.
	asideMM := halfBoardMM + max(look.BorderMM+28, 60)
	if look.Graveyard {
		asideMM = halfBoardMM + panelBorderMM + 28
	} else if look.BorderMM >= panelBorderMM {
		asideMM = halfBoardMM + 62
	}
	return &layout{
		asideMM: float32(asideMM), offCentreMM: float32(look.OffCentreMM), graveyard: look.Graveyard,
		dice: rand.New(rand.NewPCG(seed, placementStream)),
	}
}

func (l *layout) board() (b game.Board) {
	for s, p := range l.places[:64] {
		if p != nil {
			b[s] = p.Piece
		}
	}
	return b
}

// inPlay reports that a point is no farther to the side than the squares and slots go.
func (l *layout) inPlay(at vec) bool {
	return abs(at.x) < halfBoardMM || l.graveyard && abs(at.x) < halfBoardMM+pitchMM
}

// near is where a person who aims at a point puts a piece.
func (l *layout) near(aim vec) vec {
	return aim.add(vec{l.offCentreMM * l.dice.Float32(), 0, 0}.turned(sincos(2 * math.Pi * l.dice.Float32())))
}

// newPiece makes a piece that will stand at a point.
func (l *layout) newPiece(kind game.Piece, at vec) *piece {
	yaw := 0.7 * (l.dice.Float32() - 0.5)
	if at.x > 0 {
		yaw += math.Pi // knights look inwards, and so show their profile
	}
	return &piece{kind, at, yaw}
}

// freeSpot is the index in aside of the next place for a lost piece, or -1 if there is none.
func (l *layout) freeSpot(c game.Color) int {
	first := 0
	if c == game.Black {
		first = spotsPerSide
	}
	if i := slices.Index(l.aside[first:first+spotsPerSide], nil); i >= 0 {
		return first + i
	}
	return -1
}

func (l *layout) spotAt(spot int) vec {
	column, row := float32(spot%spotsPerSide/spotsPerColumn), spot%spotsPerColumn
	// A column fills from the middle outwards, so that the first captures are a short carry.
	fromMiddle := (row + 1) / 2 * (1 - row%2*2)
	at := vec{l.asideMM + column*spotPitchMM, (float32(fromMiddle) + column/2) * spotPitchMM, 0}
	if spot < spotsPerSide {
		at = at.scale(-1)
	}
	return l.near(at)
}

// fullSet is a box of pieces, in the order that unused ones are stood aside.
const fullSet = "QRRBBNNPPPPPPPPKqrrbbnnppppppppk"

// arrange lays out want, with the rest of the set beside the board, and returns
// every piece. Any of the present pieces that already stands right is kept.
func (l *layout) arrange(want []game.Piece, present []*piece) []*piece {
	unused := []game.Piece(fullSet)
	use := func(kind game.Piece) bool {
		i := slices.Index(unused, kind)
		if i >= 0 {
			unused = slices.Delete(unused, i, i+1)
		}
		return i >= 0
	}
	clear(l.places[:])
	for s, kind := range want {
		if _, known := patterns[kind.Kind()]; !known {
			continue
		}
		use(kind)
		centre := pointOf(robot.Place(s).Spot())
		if i := slices.IndexFunc(present, func(p *piece) bool {
			return p.Piece == kind && p.at.z == 0 && max(abs(p.at.x-centre.x), abs(p.at.y-centre.y)) < pitchMM/2
		}); i >= 0 {
			l.places[s] = present[i]
		} else {
			l.places[s] = l.newPiece(kind, l.near(centre))
		}
	}
	for spot, p := range l.aside {
		// A piece that the hand had yet to bring here is not standing aside.
		if p != nil && (p.at.z != 0 || l.inPlay(p.at) || !use(p.Piece)) {
			l.aside[spot] = nil
		}
	}
	for _, kind := range unused {
		spot := l.freeSpot(kind.Color()) // a side has more spots than pieces
		l.aside[spot] = l.newPiece(kind, l.spotAt(spot))
	}
	return slices.DeleteFunc(slices.Concat(l.places[:], l.aside[:]), func(p *piece) bool { return p == nil })
}
