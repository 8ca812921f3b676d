// Package judge says what serial commands would do to the pieces on a gantry, and how long they would take.
// It imports nothing of koi's, so that a mistake in the planner, the link or their geometry cannot hide in it.
package judge

import (
	"fmt"
	"math"
	"slices"
	"time"
)

// XY is in the machine's millimetres.
type XY struct{ X, Y float64 }

func (a XY) to(b XY) float64 { return math.Hypot(a.X-b.X, a.Y-b.Y) }

// Rig is the machine and its pieces.
type Rig struct {
	Pitch            float64
	Middle, Min, Max XY
	// Turns is how many quarter turns clockwise the board is from having h1 by the origin.
	Turns int
	// Grip and Settle are the pauses that the pieces need.
	Grip, Settle time.Duration
	// Repel is for pieces that are held by repelling.
	Repel bool
}

// At is where a file and a rank are, counted from 0.
func (r Rig) At(file, rank float64) XY {
	x, y := (file-3.5)*r.Pitch, (rank-3.5)*r.Pitch
	for range r.Turns {
		x, y = y, -x
	}
	return XY{r.Middle.X + x, r.Middle.Y + y}
}

// Cell is the file and rank of a square, from 0 to 63, or of a slot, from 64.
func Cell(place int) (file, rank float64) {
	switch n := float64(place - 64); {
	case n < 0:
		return float64(place % 8), float64(place / 8)
	case n < 8:
		return n, -1
	case n < 16:
		return 8, n - 8
	case n < 24:
		return 23 - n, 8
	default:
		return -1, 31 - n
	}
}

// Stranger is a piece that the robot knows nothing of, and must not pick up.
const Stranger = '?'

// slack is what rounding to a tenth of a millimetre on each axis can cost, at both a piece and a route.
const slack = 0.15

// Piece is a FEN letter, or Stranger, and where it stands.
type Piece struct {
	Letter byte
	At     XY
}

// Gantry is a machine in use. Make one with New.
type Gantry struct {
	Rig
	Pieces   []Piece
	Carriage XY
	// Clock is the time that has passed, and SetDown what it was when the magnet last let a piece go.
	Clock, SetDown time.Duration
	// Faults is all that went wrong.
	Faults []string

	firmware
	line string
	// held is the index of the piece on the magnet, or -1.
	held int
	// stillUntil is when the carriage may move without losing or towing a piece.
	stillUntil time.Duration
}

// New is a parked gantry, just reset, with nothing on it.
func New(r Rig) *Gantry { return &Gantry{Rig: r, firmware: defaults(), held: -1} }

func (g *Gantry) fault(format string, args ...any) {
	g.Faults = append(g.Faults, g.line+": "+fmt.Sprintf(format, args...))
}

// Wait is a pause that the host makes.
func (g *Gantry) Wait(d time.Duration) { g.Clock += d }

// Resting reports whether the magnet is off and the last piece has settled.
func (g *Gantry) Resting() bool { return g.held < 0 && g.Clock >= g.stillUntil }

// On is the index of the piece that stands within a place, or -1.
func (g *Gantry) On(place int) int {
	return slices.IndexFunc(g.Pieces, func(p Piece) bool { return g.placeOf(p.At) == place })
}

// Put is a hand standing a piece at the centre of an empty place.
func (g *Gantry) Put(place int, letter byte) {
	if g.line = "a hand"; g.On(place) >= 0 {
		g.fault("place %d is taken", place)
	}
	g.Pieces = append(g.Pieces, Piece{letter, g.At(Cell(place))})
}

// Take is a hand lifting what is on a place. It returns 0 for nothing.
func (g *Gantry) Take(place int) (letter byte) {
	if i := g.On(place); i >= 0 {
		letter = g.Pieces[i].Letter
		g.Pieces = slices.Delete(g.Pieces, i, i+1)
	}
	return letter
}

func (g *Gantry) magnetOn(repel bool) {
	if repel != g.Repel {
		g.fault("the magnet pushes the piece away")
	}
	if g.held >= 0 {
		return
	}
	g.held = slices.IndexFunc(g.Pieces, func(p Piece) bool { return p.At.to(g.Carriage) <= slack })
	g.stillUntil = g.Clock + g.Grip
	if g.held < 0 || g.Pieces[g.held].Letter == Stranger {
		g.fault("no known piece stands at %v", g.Carriage)
	}
}

func (g *Gantry) magnetOff() {
	if g.held >= 0 {
		g.held, g.SetDown, g.stillUntil = -1, g.Clock, g.Clock+g.Settle
	}
}

const legOverhead = 60 * time.Millisecond

func (g *Gantry) leg(to XY, feed float64) {
	from := g.Carriage
	if to.X < g.Min.X-1e-6 || to.X > g.Max.X+1e-6 || to.Y < g.Min.Y-1e-6 || to.Y > g.Max.Y+1e-6 {
		g.fault("%v is outside the travel", to)
	}
	if g.Clock < g.stillUntil && to != from {
		g.fault("it leaves %v too soon", g.stillUntil-g.Clock)
	}
	if g.held >= 0 {
		for i, p := range g.Pieces {
			if gap := distance(p.At, from, to); i != g.held && gap < g.Pitch/2-slack {
				g.fault("it passes %.1f mm from the %c at %v", gap, p.Letter, p.At)
			}
		}
		g.Pieces[g.held].At = to
	}
	g.Carriage = to
	g.Clock += time.Duration((math.Abs(to.X-from.X)+math.Abs(to.Y-from.Y))/feed*float64(time.Second)) + legOverhead
}

// distance is from a point to a segment: the height of their triangle if its foot is on the segment, else to the nearer end.
func distance(p, a, b XY) float64 {
	square := func(u, v XY) float64 { return (u.X-v.X)*(u.X-v.X) + (u.Y-v.Y)*(u.Y-v.Y) }
	pa, pb, ab := square(p, a), square(p, b), square(a, b)
	if pa >= pb+ab || pb >= pa+ab {
		return math.Sqrt(min(pa, pb))
	}
	return math.Abs((b.X-a.X)*(p.Y-a.Y)-(b.Y-a.Y)*(p.X-a.X)) / math.Sqrt(ab)
}

// Places is the piece within each square and slot.
func (g *Gantry) Places() (found [64 + 32]Piece, err error) {
	for _, p := range g.Pieces {
		place := g.placeOf(p.At)
		if place < 0 || found[place].Letter != 0 {
			return found, fmt.Errorf("the %c at %v has no place to itself", p.Letter, p.At)
		}
		found[place] = p
	}
	return found, nil
}

func (r Rig) placeOf(p XY) int {
	x, y := p.X-r.Middle.X, p.Y-r.Middle.Y
	for range r.Turns {
		x, y = -y, x
	}
	file, rank := math.Round(x/r.Pitch+3.5), math.Round(y/r.Pitch+3.5)
	if min(file, rank) >= 0 && max(file, rank) <= 7 {
		return int(rank*8 + file)
	}
	for slot := 64; slot < 64+32; slot++ {
		if f, r := Cell(slot); f == file && r == rank {
			return slot
		}
	}
	return -1
}
