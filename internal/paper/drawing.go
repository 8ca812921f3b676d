// Package paper draws the board for printing, from the geometry that the robot moves by.
package paper

import (
	"image/color"
	"math"
	"strconv"

	"koi/robot"
)

// point is in millimetres, right and down from the top left corner.
type point struct{ x, y float64 }

// drawing is a square picture. Its shapes are painted in order.
type drawing struct {
	side   float64
	shapes []shape
}

// shape can put itself in both formats.
type shape interface {
	svg() string
	pdf(*document)
}

type (
	rectangle struct {
		from, to point
		fill     color.RGBA
	}
	triangle struct {
		corners [3]point
		fill    color.RGBA
	}
	circle struct {
		centre        point
		radius, width float64
		stroke        color.RGBA
	}
	line struct {
		from, to point
		width    float64
		stroke   color.RGBA
	}
	label struct {
		centre point
		size   float64
		text   string
		fill   color.RGBA
	}
)

// baseline centres digits and capitals, which in Helvetica are 0.72 of its size high.
func (l label) baseline() float64 { return l.centre.y + 0.36*l.size }

// Whatever a piece stands on is a cool mid tone, so that ivory, boxwood and black pieces all stand out.
var (
	lightSquare = color.RGBA{0x9c, 0xb4, 0xac, 0xff}
	darkSquare  = color.RGBA{0x54, 0x7a, 0x72, 0xff}
	ground      = color.RGBA{0x86, 0x94, 0x98, 0xff}
	// slotMark is so near the ground that an empty slot looks plain to the camera.
	slotMark = color.RGBA{0x9a, 0xa8, 0xac, 0xff}
	ink      = color.RGBA{0x26, 0x32, 0x36, 0xff}
)

// Sizes are in squares, so that the whole design follows the pitch.
const (
	// border makes the V2's ten squares of 50 mm a panel of 570.
	border = 0.7
	// slotRadius leaves the circle in view round a piece that is well centred.
	slotRadius = 0.36
	markWidth  = 0.016
	middle     = 3.5
)

// sticker lays spots of the panel out on a drawing, with White at the bottom.
type sticker struct {
	drawing
	pitch float64
	// reach is from the middle to the outer edge of the squares, or of the ring.
	reach float64
}

// Check says why a board cannot be drawn, if it cannot. One may be printed for the camera alone, so the carriage's travel is no limit.
func Check(g robot.Geometry) error {
	const far = 500
	return robot.Geometry{Pitch: g.Pitch, Seating: g.Seating, Min: robot.Point{X: -far, Y: -far}, Max: robot.Point{X: far, Y: far}}.Check()
}

func draw(g robot.Geometry) (drawing, error) {
	if err := Check(g); err != nil {
		return drawing{}, err
	}
	s := sticker{pitch: float64(g.Pitch), reach: 4}
	if g.Graveyard {
		s.reach++
	}
	s.side = 2 * (s.reach + border) * s.pitch
	s.add(rectangle{point{}, point{s.side, s.side}, ground})
	s.squares()
	s.coordinates()
	if g.Graveyard {
		s.slots()
	}
	s.parking(g)
	return s.drawing, nil
}

func (s *sticker) add(shapes ...shape) { s.shapes = append(s.shapes, shapes...) }

// at is a point given in squares from the middle, towards the h-file and the eighth rank.
func (s *sticker) at(file, rank float64) point {
	return point{s.side/2 + file*s.pitch, s.side/2 - rank*s.pitch}
}

func fromMiddle(s robot.Spot) (file, rank float64) { return s.File - middle, s.Rank - middle }

// squares lays the dark ones on one light field, so that no hairline shows between them.
func (s *sticker) squares() {
	s.add(rectangle{s.at(-4, 4), s.at(4, -4), lightSquare})
	for place := range robot.Place(64) {
		if square, _ := place.Square(); (square.File()+square.Rank())%2 == 0 {
			file, rank := fromMiddle(place.Spot())
			s.add(rectangle{s.at(file-0.5, rank+0.5), s.at(file+0.5, rank-0.5), darkSquare})
		}
	}
}

func (s *sticker) coordinates() {
	const out, size = 0.44, 0.24
	for i := range 8 {
		for _, edge := range []float64{-s.reach - out, s.reach + out} {
			s.add(label{s.at(float64(i)-middle, edge), size * s.pitch, string(rune('a' + i)), ink},
				label{s.at(edge, float64(i)-middle), size * s.pitch, string(rune('1' + i)), ink})
		}
	}
}

// slots have their numbers just outside them, where no piece hides one and the camera takes none for a piece.
func (s *sticker) slots() {
	const out, size = 0.12, 0.14
	for n := range robot.Slots {
		file, rank := fromMiddle(robot.Slot(n).Spot())
		s.add(circle{s.at(file, rank), slotRadius * s.pitch, markWidth * s.pitch, slotMark})
		if math.Abs(file) > math.Abs(rank) {
			file = math.Copysign(s.reach+out, file)
		} else {
			rank = math.Copysign(s.reach+out, rank)
		}
		s.add(label{s.at(file, rank), size * s.pitch, strconv.Itoa(n), ink})
	}
}

// parking marks the seating's corner, and the very point above the parked magnet if there is room for it there.
func (s *sticker) parking(g robot.Geometry) {
	const leg, inset, size, arm = 0.3, 0.36, 0.13, 0.1
	right, up := 1.0, 1.0
	if g.Seating[0] == 'a' {
		right = -1
	}
	if g.Seating[1] == '1' {
		up = -1
	}
	edge := s.reach + border
	corner := func(across, along float64) point { return s.at(right*(edge-across), up*(edge-along)) }
	s.add(triangle{[3]point{corner(0, 0), corner(leg, 0), corner(0, leg)}, ink}, label{corner(inset, inset), size * s.pitch, "PARK", ink})

	file, rank := fromMiddle(g.Over(robot.Point{}))
	if min(right*file, up*rank) > 4+arm && max(right*file, up*rank) < edge-inset-size-arm {
		width := markWidth * s.pitch
		s.add(line{s.at(file-arm, rank), s.at(file+arm, rank), width, ink}, line{s.at(file, rank-arm), s.at(file, rank+arm), width, ink})
	}
}
