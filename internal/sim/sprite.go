package sim

import "image"

// sprite is the picture of one thing where it now is, and of its shadow.
type sprite struct {
	bounds image.Rectangle
	// spans bound each row's valid texels, counted from its left end.
	spans  []span
	texels []texel
	// topMM is the height of its highest texel.
	topMM  int
	shadow shadow
}

type texel struct {
	pixel
	// quarters is how much of the pixel is covered, from 0 to 4.
	quarters uint8
}

// reach is every pixel that the sprite or its shadow touches.
func (s *sprite) reach() image.Rectangle { return s.bounds.Union(s.shadow.reach()) }

// resolve averages a canvas of two by two samples to a pixel.
//
//go:norace
func (s *sprite) resolve(c *canvas) {
	s.bounds = image.Rectangle{c.bounds.Min.Div(2), c.bounds.Max.Div(2)}
	width := s.bounds.Dx()
	s.spans, s.texels = resized(s.spans, s.bounds.Dy()), resized(s.texels, width*s.bounds.Dy())
	s.topMM = 0
	const highBytes = 0x00ff00ff00ff00ff
	share := [...]sample{0, 240, 120, 80, 60} // of 240, so that thirds are exact
	for y := range s.spans {
		a, b := c.drawn[2*y], c.drawn[2*y+1]
		drawn := span{min(a.from, b.from) / 2, (max(a.to, b.to) + 1) / 2}
		s.spans[y] = drawn
		upper, lower, out := c.row(2*y), c.row(2*y+1), s.texels[y*width:]
		for x := drawn.from; x < drawn.to; x++ {
			p, q, r, t := upper[2*x], upper[2*x+1], lower[2*x], lower[2*x+1]
			quarters := min(p, 1) + min(q, 1) + min(r, 1) + min(t, 1)
			sum := (p>>8&highBytes + q>>8&highBytes + r>>8&highBytes + t>>8&highBytes) * share[quarters]
			heightMM := min(max(int(max(p, q, r, t)>>48)/heightUnitsPerMM-basementMM, 0), 255)
			s.topMM = max(s.topMM, heightMM)
			out[x] = texel{pixel{uint8(uint16(sum>>32) / 240), uint8(uint16(sum>>16) / 240), uint8(uint16(sum) / 240), uint8(heightMM)}, uint8(quarters)}
		}
	}
}

// overlay lays the sprite over row, which holds the picture's row y from column left.
//
//go:norace
func (s *sprite) overlay(row []pixel, left, y int) {
	if y < s.bounds.Min.Y || y >= s.bounds.Max.Y {
		return
	}
	y -= s.bounds.Min.Y
	shift := s.bounds.Min.X - left
	texels := s.texels[y*s.bounds.Dx():]
	for x, end := max(s.spans[y].from, -shift), min(s.spans[y].to, len(row)-shift); x < end; x++ {
		if t := texels[x]; t.quarters == 4 {
			row[x+shift] = t.pixel
		} else if t.quarters > 0 {
			row[x+shift] = row[x+shift].under(t.pixel, 64*int32(t.quarters))
		}
	}
}
