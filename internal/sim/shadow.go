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
	for i, p := range row {
		x := left + i
		if p.heightMM == 0 && (x < shaded.from || x >= shaded.to) {
			continue
		}
		height := int(p.heightMM)
		if dark := s.at(x+height*driftPerMM.X>>8, y+height*driftPerMM.Y>>8); dark > 0 {
			row[i] = p.shaded(dark)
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

// penumbra softens a hard shadow, the more the higher its caster, as a lamp's width does.
type penumbra struct{ sharp, soft, scratch, sums []float32 }

const (
	softRadiusCells = 3
	// penumbraCells is the margin that two passes of blur spread into.
	penumbraCells = 2*softRadiusCells + 1
	// softHeightMM is the height from which a caster's shadow is wholly soft.
	softHeightMM = 95
)

// of gives each cell's cover, from 0 to 1, for a canvas of the casters' heights.
// The result is valid until the next call.
//
//go:norace
func (p *penumbra) of(heights *canvas) []float32 {
	n, width := len(heights.samples), heights.bounds.Dx()
	p.sharp, p.soft, p.scratch, p.sums = resized(p.sharp, n), resized(p.soft, n), resized(p.scratch, n), resized(p.sums, width)
	for i, s := range heights.samples {
		p.sharp[i], p.soft[i] = 0, 0
		if s != 0 {
			p.soft[i] = clamp(heightOf(s) / softHeightMM)
			p.sharp[i] = 1 - p.soft[i]
		}
	}
	p.blur(p.sharp, width, 1)
	p.blur(p.soft, width, softRadiusCells)
	p.blur(p.soft, width, softRadiusCells-1)
	for i, sharp := range p.sharp {
		p.soft[i] = clamp(p.soft[i] + sharp)
	}
	return p.soft
}

// blur is a box filter, in place.
//
//go:norace
func (p *penumbra) blur(cells []float32, width, radius int) {
	rows := len(cells) / width
	for y := range rows {
		in, out := cells[y*width:][:width], p.scratch[y*width:][:width]
		var sum float32
		for x := -radius; x < width; x++ {
			if x+radius < width {
				sum += in[x+radius]
			}
			if x >= 0 {
				out[x] = sum
			}
			if x >= radius {
				sum -= in[x-radius]
			}
		}
	}
	clear(p.sums)
	mean := 1 / float32((2*radius+1)*(2*radius+1))
	for y := -radius; y < rows; y++ {
		for x, sum := range p.sums {
			if y+radius < rows {
				sum += p.scratch[(y+radius)*width+x]
			}
			if y >= 0 {
				cells[y*width+x] = sum * mean
			}
			if y >= radius {
				sum -= p.scratch[(y-radius)*width+x]
			}
			p.sums[x] = sum
		}
	}
}
