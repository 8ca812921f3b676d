package sim

import "image"

// shadow is how much one thing darkens the ground, on a grid coarser than the
// picture. Cell (i, j) lies on pixel (i, j) << shift.
type shadow struct {
	cells image.Rectangle
	shift uint
	// dark is in 256ths of a pixel's brightness.
	dark []uint8
	// shaded bounds the picture's columns that lie in shadow, from each row of cells to the next.
	shaded []span
}

func (s *shadow) reach() image.Rectangle {
	return image.Rectangle{s.cells.Min.Mul(1 << s.shift), s.cells.Max.Mul(1 << s.shift)}
}

// at is the darkness at a pixel.
//
//go:norace
func (s *shadow) at(x, y int) int32 {
	width := s.cells.Dx()
	i, j := x>>s.shift-s.cells.Min.X, y>>s.shift-s.cells.Min.Y
	if i < 0 || j < 0 || i >= width-1 || j >= s.cells.Dy()-1 {
		return 0
	}
	size := int32(1) << s.shift
	u, v := int32(x)&(size-1), int32(y)&(size-1)
	d := s.dark[j*width+i:]
	upper, lower := int32(d[0])*(size-u)+int32(d[1])*u, int32(d[width])*(size-u)+int32(d[width+1])*u
	return (upper*(size-v) + lower*v) >> (2 * s.shift)
}

// darken shades row, which holds the picture's row y from column left. A pixel
// above the ground takes the shadow from where its ray of light would land,
// driftPerMM 256ths of a pixel away for each millimetre of its height.
//
//go:norace
func (s *shadow) darken(row []pixel, left, y int, driftPerMM image.Point) {
	shaded := s.shadedIn(y)
	from, to := max(shaded.from-left, 0), min(shaded.to-left, len(row))
	if from < to {
		s.darkenGround(row[from:to], left+from, y)
	}
	for i := range row {
		if height := int(row[i].heightMM); height > 0 {
			if dark := s.at(left+i+height*driftPerMM.X>>8, y+height*driftPerMM.Y>>8); dark > 0 {
				row[i] = row[i].shaded(dark)
			}
		}
	}
}

// darkenGround is darken for the pixels at height 0, which share two rows of cells. All of row must lie within shadedIn.
//
//go:norace
func (s *shadow) darkenGround(row []pixel, left, y int) {
	shift, width := s.shift&7, s.cells.Dx()
	size := int32(1) << shift
	upper := s.dark[(y>>shift-s.cells.Min.Y)*width:]
	lower, v := upper[width:], int32(y)&(size-1)
	left -= s.cells.Min.X << shift
	for x := 0; x < len(row); {
		i, u := (left+x)>>shift, int32(left+x)&(size-1)
		here, next := int32(upper[i])*(size-v)+int32(lower[i])*v, int32(upper[i+1])*(size-v)+int32(lower[i+1])*v
		dark := here*size + (next-here)*u
		for end := min(x+int(size-u), len(row)); x < end; x, dark = x+1, dark+next-here {
			if p := &row[x]; p.heightMM == 0 {
				*p = p.shaded(dark >> (2 * shift))
			}
		}
	}
}

// shadedIn bounds the columns of the picture's row y that lie in shadow.
func (s *shadow) shadedIn(y int) span {
	if j := y>>s.shift - s.cells.Min.Y; j >= 0 && j < len(s.shaded) {
		return s.shaded[j]
	}
	return span{}
}

// measure sets shaded from dark.
//
//go:norace
func (s *shadow) measure() {
	width := s.cells.Dx()
	s.shaded = resized(s.shaded, max(s.cells.Dy()-1, 0))
	for j := range s.shaded {
		upper, lower := s.dark[j*width:][:width], s.dark[(j+1)*width:][:width]
		from, to := 0, width
		for from < to && upper[from]|lower[from] == 0 {
			from++
		}
		for from < to && upper[to-1]|lower[to-1] == 0 {
			to--
		}
		s.shaded[j] = span{}
		if from < to {
			s.shaded[j] = span{(s.cells.Min.X + max(from-1, 0)) << s.shift, (s.cells.Min.X + min(to, width-1)) << s.shift}
		}
	}
}

// fallsOn reports whether darken might change a pixel of a sprite.
func (s *shadow) fallsOn(thing *sprite, driftPerMM image.Point) bool {
	rays := thing.bounds.Union(thing.bounds.Add(driftPerMM.Mul(thing.topMM).Div(256))).Inset(-1).Intersect(s.reach())
	for y := rays.Min.Y; y < rays.Max.Y; y++ {
		if shaded := s.shadedIn(y); max(shaded.from, rays.Min.X) < min(shaded.to, rays.Max.X) {
			return true
		}
	}
	return false
}
