package vision

import (
	"errors"
	"fmt"
	"image"
	"math"
	"strconv"
	"strings"
	"unicode"
)

// Corners are the x and y, in pixels, of the playing area's outer corners at a1, h1, h8 and a8.
type Corners [4][2]float64

var cornerNames = [4]string{"a1", "h1", "h8", "a8"}

const (
	// minSide gives each square six pixels, below which a piece is a smudge.
	minSide = 48
	// minSine refuses a corner flatter than about 10 degrees, where the perspective blows up.
	minSine = 0.17
	// overhang is how far outside the picture a corner may lie, as a share of
	// its size: a board that fills the frame loses its very corners.
	overhang = 0.1
)

// ParseCorners reads eight numbers, separated by commas or spaces, and checks their shape.
func ParseCorners(text string) (Corners, error) {
	var c Corners
	fields := strings.FieldsFunc(text, func(r rune) bool { return unicode.IsSpace(r) || strings.ContainsRune(",;[]()", r) })
	if len(fields) != 8 {
		return c, fmt.Errorf("corners are 8 numbers (x,y at a1, h1, h8 and a8), not %d", len(fields))
	}
	for i, field := range fields {
		var err error
		if c[i/2][i%2], err = strconv.ParseFloat(field, 64); err != nil {
			return c, fmt.Errorf("the %s corner has %.20q where a number should be", cornerNames[i/2], field)
		}
	}
	return c, c.checkShape()
}

// Check reports why the corners cannot be those of a board in a picture of this size.
func (c Corners) Check(size image.Point) error {
	if err := c.checkShape(); err != nil {
		return err
	}
	for i, p := range c {
		if math.Abs(p[0]/float64(size.X)-0.5) > 0.5+overhang || math.Abs(p[1]/float64(size.Y)-0.5) > 0.5+overhang {
			return fmt.Errorf("the %s corner (%.0f, %.0f) lies outside the %dx%d picture", cornerNames[i], p[0], p[1], size.X, size.Y)
		}
	}
	return nil
}

func (c Corners) checkShape() error {
	for i, p := range c {
		if !(math.Abs(p[0]) < 1e6 && math.Abs(p[1]) < 1e6) { // also true of NaN
			return fmt.Errorf("the %s corner is not a place in a picture", cornerNames[i])
		}
	}
	clockwise, flat := 0, false
	for i, p := range c {
		q, r := c[(i+1)%4], c[(i+2)%4]
		side := math.Hypot(q[0]-p[0], q[1]-p[1])
		if side < minSide {
			return fmt.Errorf("the %s and %s corners are less than %d pixels apart", cornerNames[i], cornerNames[(i+1)%4], minSide)
		}
		sine := ((q[0]-p[0])*(r[1]-q[1]) - (q[1]-p[1])*(r[0]-q[0])) / side / math.Hypot(r[0]-q[0], r[1]-q[1])
		if sine > 0 {
			clockwise++
		}
		flat = flat || math.Abs(sine) < minSine
	}
	switch {
	case flat:
		return errors.New("three of the corners lie nearly in a line")
	case clockwise == 4:
		// A mirrored grid fits the initial position too, and would read e4 as d4.
		return errors.New("the corners are mirrored: a1, h1, h8 and a8 must run anticlockwise")
	case clockwise > 0:
		return errors.New("the corners are crossed: a1, h1, h8 and a8 must go round the board in that order")
	}
	return nil
}

// Outside lists the squares whose middles, where a piece stands, are not wholly in a picture of this size.
func (c Corners) Outside(size image.Point) (outside Squares) {
	const rim = 0.2
	h := c.homography()
	for i := range 4 * 64 {
		s := i / 4
		u, v := (float64(s%8)+rim+float64(i%2)*(1-2*rim))/8, (float64(s/8)+rim+float64(i/2%2)*(1-2*rim))/8
		if !h.shows(u, v, size) {
			outside |= 1 << s
		}
	}
	return outside
}

// Lean is how far from its base, in files and ranks, the top of a king seems to be when the camera is tilted.
func (c Corners) Lean() (lean [2]float64) {
	const kingHeight, leastDepth, step = 1.7, 0.03, 0.01
	h := c.homography()
	depth := math.Hypot(h[6], h[7]) // how much farther one side of the board is than the other
	if depth < leastDepth {
		return lean
	}
	away := [2]float64{h[6] / depth, h[7] / depth}
	x, y, _ := h.apply(0.5, 0.5)
	scale := func(u, v float64) float64 {
		x2, y2, _ := h.apply(0.5+step*u, 0.5+step*v)
		return math.Hypot(x2-x, y2-y)
	}
	tilt := math.Acos(min(scale(away[0], away[1])/scale(-away[1], away[0]), 1))
	return [2]float64{kingHeight * math.Tan(tilt) * away[0], kingHeight * math.Tan(tilt) * away[1]}
}

// Scaled gives the same corners in a picture resized from one size to another.
func (c Corners) Scaled(from, to image.Point) Corners {
	for i := range c {
		c[i][0] *= float64(to.X) / float64(from.X)
		c[i][1] *= float64(to.Y) / float64(from.Y)
	}
	return c
}
