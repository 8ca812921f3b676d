package sim

import "image"

// A sample packs height, Y, Cb and Cr into 16 bits each, from the top. From
// above, higher is nearer, so the depth test is a max; and one addition steps
// all four across a triangle. Zero is empty.
type sample = uint64

const (
	heightUnitsPerMM = 64
	// basementMM is added to heights, so that a sample on the board is not zero.
	basementMM = 8
)

func heightOf(s sample) float32 { return float32(s>>48)/heightUnitsPerMM - basementMM }

// corner is a vertex placed on a canvas.
type corner struct {
	x, y float32
	// values are height, Y, Cb and Cr in a sample's units.
	values [4]float32
}

// span is the columns from..to of a row, to excluded.
type span struct{ from, to int }

func (s span) union(t span) span {
	switch {
	case t.from >= t.to:
		return s
	case s.from >= s.to:
		return t
	}
	return span{min(s.from, t.from), max(s.to, t.to)}
}

// canvas is a reusable depth buffer. Sample (i, j) lies at exactly x = i, y = j.
type canvas struct {
	bounds  image.Rectangle
	samples []sample
	// drawn bounds each row's samples, counted from its left end, so that a slanting arm costs only its own area.
	drawn []span
}

// reset empties the canvas and moves it to bounds.
//
//go:norace
func (c *canvas) reset(bounds image.Rectangle) {
	for y, s := range c.drawn {
		if s.from < s.to {
			clear(c.row(y)[s.from:s.to])
		}
	}
	c.bounds = bounds
	c.samples, c.drawn = resized(c.samples, bounds.Dx()*bounds.Dy()), resized(c.drawn, bounds.Dy())
	for y := range c.drawn {
		c.drawn[y] = span{bounds.Dx(), 0}
	}
}

// resized gives a buffer of length n, reusing the old one and its contents if it is large enough.
func resized[T any](buffer []T, n int) []T {
	if n > cap(buffer) {
		return make([]T, n, n+n/4)
	}
	return buffer[:n]
}

// row counts y from the canvas's top.
func (c *canvas) row(y int) []sample { return c.samples[y*c.bounds.Dx():][:c.bounds.Dx()] }

// draw fills the triangles that face the viewer.
//
//go:norace
func (c *canvas) draw(triangles [][3]int32, corners []corner) {
	for _, t := range triangles {
		p, q, r := &corners[t[0]], &corners[t[1]], &corners[t[2]]
		if area := (q.x-p.x)*(r.y-p.y) - (r.x-p.x)*(q.y-p.y); area < -1e-3 {
			c.fill(p, q, r)
		}
	}
}

//go:norace
func (c *canvas) fill(top, middle, bottom *corner) {
	if top.y > middle.y {
		top, middle = middle, top
	}
	if middle.y > bottom.y {
		middle, bottom = bottom, middle
	}
	if top.y > middle.y {
		top, middle = middle, top
	}
	firstRow, endRow := max(ceil(top.y), c.bounds.Min.Y), min(ceil(bottom.y), c.bounds.Max.Y)
	if firstRow >= endRow {
		return
	}
	left, width := c.bounds.Min.X, c.bounds.Dx()
	if edge := float32(left); top.x < edge && middle.x < edge && bottom.x < edge {
		return
	}
	if edge := float32(left + width); top.x > edge && middle.x > edge && bottom.x > edge {
		return
	}
	mx, my, bx, by := middle.x-top.x, middle.y-top.y, bottom.x-top.x, bottom.y-top.y
	perArea := 1 / (mx*by - bx*my)
	anchor := floor(top.x)
	offX, offY := float32(anchor)-top.x, float32(firstRow)-top.y
	var start, stepX, stepY sample
	for i, value := range &top.values {
		m, b := middle.values[i]-value, bottom.values[i]-value
		perX, perY := (m*by-b*my)*perArea, (b*mx-m*bx)*perArea
		start = start<<16 + sample(int64(value+perX*offX+perY*offY))
		stepX = stepX<<16 + sample(int64(perX))
		stepY = stepY<<16 + sample(int64(perY))
	}

	// A level edge's slope is not finite, but no row uses it.
	long, upper, lower := bx/by, mx/my, (bottom.x-middle.x)/(bottom.y-middle.y)
	for y := firstRow; y < endRow; y, start = y+1, start+stepY {
		row := float32(y)
		a, b := top.x+long*(row-top.y), top.x+upper*(row-top.y)
		if row >= middle.y {
			b = middle.x + lower*(row-middle.y)
		}
		if perArea > 0 {
			a, b = b, a
		}
		from, to := max(ceil(b)-left, 0), min(ceil(a)-left, width)
		if from >= to {
			continue
		}
		drawn := &c.drawn[y-c.bounds.Min.Y]
		drawn.from, drawn.to = min(drawn.from, from), max(drawn.to, to)
		value := start + stepX*sample(from+left-anchor)
		run := c.samples[(y-c.bounds.Min.Y)*width:][from:to]
		for i, old := range run {
			run[i] = max(old, value)
			value += stepX
		}
	}
}

// boundsOf is the smallest rectangle that holds the corners.
//
//go:norace
func boundsOf(corners []corner) image.Rectangle {
	left, top, right, bottom := farthest, farthest, -farthest, -farthest
	for i := range corners {
		x, y := floor(corners[i].x), floor(corners[i].y)
		left, top, right, bottom = min(left, x), min(top, y), max(right, x), max(bottom, y)
	}
	return image.Rect(left, top, right+1, bottom+1)
}
