package yuv

import (
	"image"
	"math"
	"slices"
)

// Grey is the luma of whatever a Mask hides.
const Grey = 48

// Mask is the inside of a polygon within a window. It is made of whole 2x2
// blocks, so that no colour from outside comes along in a chroma sample.
type Mask struct {
	window image.Rectangle
	rows   [][]span // one for each row of blocks
}

// span is a run of blocks, counted from the window's left edge.
type span struct{ from, to int }

// NewMask takes a window with even corners. A pixel is inside if its centre is, by the even-odd rule.
func NewMask(polygon []image.Point, window image.Rectangle) Mask {
	m := Mask{window: window, rows: make([][]span, window.Dy()/2)}
	for i := range m.rows {
		y := window.Min.Y + 2*i
		lower := spans(polygon, window, y+1)
		for _, a := range spans(polygon, window, y) {
			for _, b := range lower {
				if both := (span{max(a.from, b.from), min(a.to, b.to)}); both.from < both.to {
					m.rows[i] = append(m.rows[i], both)
				}
			}
		}
	}
	return m
}

// spans lists the blocks that are inside along one row of pixels.
func spans(polygon []image.Point, window image.Rectangle, y int) []span {
	var crossings []float64
	for i, a := range polygon {
		if b := polygon[(i+1)%len(polygon)]; (a.Y <= y) != (b.Y <= y) {
			along := (float64(y) + 0.5 - float64(a.Y)) / (float64(b.Y) - float64(a.Y))
			x := float64(a.X) + along*(float64(b.X)-float64(a.X)) - float64(window.Min.X)
			crossings = append(crossings, min(max(x, 0), float64(window.Dx())))
		}
	}
	slices.Sort(crossings)
	var inside []span
	for i := 0; i+1 < len(crossings); i += 2 {
		inside = append(inside, span{int(math.Ceil(crossings[i] / 2)), int(crossings[i+1] / 2)})
	}
	return inside
}

// Cut copies the window out of src, which is in this package's layout and
// holds it, with flat grey outside the polygon.
func (m Mask) Cut(dst, src *image.YCbCr) *image.YCbCr {
	dst = sized(dst, m.window.Dx(), m.window.Dy())
	for i, inside := range m.rows {
		x, y := m.window.Min.X, m.window.Min.Y+2*i
		cutRow(row(dst.Y, dst.YStride, 2*i), src.Y[src.YOffset(x, y):], inside, 2, Grey)
		cutRow(row(dst.Y, dst.YStride, 2*i+1), src.Y[src.YOffset(x, y+1):], inside, 2, Grey)
		cutRow(row(dst.Cb, dst.CStride, i), src.Cb[src.COffset(x, y):], inside, 1, Neutral)
		cutRow(row(dst.Cr, dst.CStride, i), src.Cr[src.COffset(x, y):], inside, 1, Neutral)
	}
	return dst
}

func cutRow(dst, src []byte, inside []span, blockWidth int, flat byte) {
	done := 0
	for _, s := range inside {
		from, to := s.from*blockWidth, s.to*blockWidth
		fill(dst[done:from], flat)
		copy(dst[from:to], src[from:to])
		done = to
	}
	fill(dst[done:], flat)
}

// Blank returns a picture that is all hidden.
func Blank(size image.Point) *image.YCbCr {
	dst := sized(nil, size.X, size.Y)
	fill(dst.Y, Grey)
	fill(dst.Cb, Neutral)
	fill(dst.Cr, Neutral)
	return dst
}

// fill doubles what it has written, since copy is far quicker than a loop.
func fill(b []byte, v byte) {
	if len(b) == 0 {
		return
	}
	b[0] = v
	for n := 1; n < len(b); n *= 2 {
		copy(b[n:], b[:n])
	}
}
