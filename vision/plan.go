package vision

import (
	"errors"
	"image"
	"math"
	"slices"
)

const (
	// planMargin, in squares, holds the ring and what leans out from it.
	planMargin = 1.5
	planSide   = boardSide + 2*planMargin*cropSide
	planStride = int(planSide)
)

// plan is the board and its ring at the classifier's scale, row by row from beyond rank 1.
type plan struct {
	pixels [planStride * planStride]rgb
	camera viewpoint
	// shows reports whether a point is in the picture.
	shows func(point) bool
}

func (r *rectifier) plan(frame *image.YCbCr, corners Corners) (*plan, error) {
	const half = planStride / 2
	y, cb, cr := make([]byte, planStride*planStride), make([]byte, half*half), make([]byte, half*half)
	size, h := frame.Rect.Size(), corners.homography()
	if err := errors.Join(
		r.warp(y, planStride, 2, planMargin, lumaOf(frame), corners),
		r.warp(cb, half, 2, planMargin, plane{frame.Cb, size.Div(2), 2}, corners),
		r.warp(cr, half, 2, planMargin, plane{frame.Cr, size.Div(2), 2}, corners),
	); err != nil {
		return nil, err
	}
	p := &plan{camera: corners.viewpoint(size), shows: func(at point) bool { return h.shows((at[0]+0.5)/8, (at[1]+0.5)/8, size) }}
	for i, luma := range y {
		at := i/planStride/2*half + i%planStride/2
		p.pixels[i] = rgbOf(luma, cb[at], cr[at])
	}
	var board picture
	for s := range 64 {
		board.paste(s, p.tile(point{float64(s % 8), float64(s / 8)}))
	}
	amplify(p.pixels[:], board.lightGain())
	return p, nil
}

// pointOfPixel is the middle of one of a plan's pixels.
func pointOfPixel(i int) point {
	return point{(float64(i%planStride)+0.5)/cropSide - planMargin - 0.5, (float64(i/planStride)+0.5)/cropSide - planMargin - 0.5}
}

// cornerOf is the first pixel of the place with this middle.
func cornerOf(middle point) int {
	return int(math.Round((middle[1]+planMargin)*cropSide))*planStride + int(math.Round((middle[0]+planMargin)*cropSide))
}

// inSight reports that all of a place is in the picture, but for a rim where no piece belongs.
func (p *plan) inSight(middle point) bool {
	const reach = 0.35
	for i := range 4 {
		if !p.shows(point{middle[0] + reach*float64(i%2*2-1), middle[1] + reach*float64(i/2*2-1)}) {
			return false
		}
	}
	return true
}

// tile is the pixels of one place.
type tile [cropSide * cropSide]rgb

func (p *plan) tile(middle point) *tile {
	var t tile
	for y, corner := 0, cornerOf(middle); y < cropSide; y++ {
		copy(t[y*cropSide:][:cropSide], p.pixels[corner+y*planStride:])
	}
	return &t
}

func (p *plan) paste(middle point, t *tile) {
	for y, corner := 0, cornerOf(middle); y < cropSide; y++ {
		copy(p.pixels[corner+y*planStride:], t[y*cropSide:][:cropSide])
	}
}

func (p *picture) paste(square int, t *tile) {
	for y := range cropSide {
		copy(p.row(square, y), t[y*cropSide:])
	}
}

// fromMiddle is how far a tile's pixel is from its middle, in squares.
func fromMiddle(i int) float64 {
	x, y := float64(i%cropSide)-(cropSide-1)/2.0, float64(i/cropSide)-(cropSide-1)/2.0
	return math.Sqrt(x*x+y*y) / cropSide
}

// ground is the colour of the place itself: that of its outskirts, short of the edge, which may be a neighbour's.
func (t *tile) ground() rgb {
	const edge, outskirts = 2, 0.36
	colours := make([]rgb, 0, len(t)/2)
	for i, colour := range t {
		if x, y := i%cropSide, i/cropSide; min(x, y, cropSide-1-x, cropSide-1-y) >= edge && fromMiddle(i) > outskirts {
			colours = append(colours, colour)
		}
	}
	return medianColour(colours)
}

// darkest is the level of a black piece that stands there, however small it is.
func (t *tile) darkest() float32 {
	const leastPixels = 30
	levels := make([]float32, len(t))
	for i, colour := range t {
		levels[i] = colour.luma()
	}
	slices.Sort(levels)
	return levels[leastPixels]
}

// cells is the tile at a View's coarser scale.
func (t *tile) cells() (c cells) {
	for i, colour := range t {
		for channel, v := range colour {
			c[i/cropSide/cellSide*cellsAcross+i%cropSide/cellSide][channel] += v / (cellSide * cellSide)
		}
	}
	return c
}

// departure is how a colour differs from the ground's: in the log of its brightness, and in hue beyond what a shadow would do.
func departure(colour, ground rgb) (light, tint float32) {
	level, under := colour.luma(), ground.luma()
	dimmer := min(level, under)
	a, b := dimmer/max(level, 1e-3)/(dimmer+toe), dimmer/max(under, 1e-3)/(dimmer+toe)
	red, blue := a*colour[0]-b*ground[0], a*colour[2]-b*ground[2]
	return float32(math.Log(float64((level + toe) / (under + toe)))), float32(math.Sqrt(float64(red*red+blue*blue))) / 2
}
