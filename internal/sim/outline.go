package sim

// curve is a flat line through x, y pairs.
type curve [][2]float32

// rounded cuts the curve's corners and keeps its ends. A point given twice stays sharp.
func (c curve) rounded() curve {
	for range 2 {
		cut := curve{c[0]}
		for i, b := range c[1:] {
			a := c[i]
			if a == b {
				cut = append(cut, a, a)
				continue
			}
			cut = append(cut,
				[2]float32{mix(a[0], b[0], 0.25), mix(a[1], b[1], 0.25)},
				[2]float32{mix(a[0], b[0], 0.75), mix(a[1], b[1], 0.75)})
		}
		c = append(cut, c[len(c)-1])
	}
	return c
}

// measure gives the distance from (x, y) to the curve, and whether the curve
// passes to its right an odd number of times: that is, encloses it.
//
//go:norace
func (c curve) measure(x, y float32) (distance float32, enclosed bool) {
	nearest := float32(farthest)
	for i, b := range c[1:] {
		a := c[i]
		if a == b {
			continue
		}
		dx, dy, px, py := b[0]-a[0], b[1]-a[1], x-a[0], y-a[1]
		t := clamp((px*dx + py*dy) / (dx*dx + dy*dy))
		if squared := (px-t*dx)*(px-t*dx) + (py-t*dy)*(py-t*dy); squared < nearest {
			nearest = squared
		}
		if (a[1] > y) != (b[1] > y) && px < dx*py/dy {
			enclosed = !enclosed
		}
	}
	return sqrt(nearest), enclosed
}

// outline is a table of signed distances to a curve, since measuring each time is slow.
type outline struct {
	left, bottom  float32
	columns, rows int
	distances     []float32
}

const (
	outlineStepMM   = 0.5
	outlineMarginMM = 4
)

func newOutline(c curve) *outline {
	left, bottom, right, top := c[0][0], c[0][1], c[0][0], c[0][1]
	for _, p := range c {
		left, bottom, right, top = min(left, p[0]), min(bottom, p[1]), max(right, p[0]), max(top, p[1])
	}
	o := &outline{left: left - outlineMarginMM, bottom: bottom - outlineMarginMM}
	o.columns = ceil((right + outlineMarginMM - o.left) / outlineStepMM)
	o.rows = ceil((top + outlineMarginMM - o.bottom) / outlineStepMM)
	c = c.rounded()
	for row := range o.rows {
		for column := range o.columns {
			distance, enclosed := c.measure(o.left+float32(column)*outlineStepMM, o.bottom+float32(row)*outlineStepMM)
			if enclosed {
				distance = -distance
			}
			o.distances = append(o.distances, distance)
		}
	}
	return o
}

//go:norace
func (o *outline) distance(x, y float32) float32 {
	x, y = (x-o.left)/outlineStepMM, (y-o.bottom)/outlineStepMM
	column, row := min(max(floor(x), 0), o.columns-2), min(max(floor(y), 0), o.rows-2)
	x, y = x-float32(column), y-float32(row)
	u, v := clamp(x), clamp(y)
	d := o.distances[row*o.columns+column:]
	return mix(mix(d[0], d[1], u), mix(d[o.columns], d[o.columns+1], u), v) + 0.7*outlineStepMM*hypot(x-u, y-v)
}

// lathe turns a profile of radius, height pairs about the vertical.
func lathe(profile curve) field {
	o := newOutline(profile)
	return func(p vec) float32 { return o.distance(hypot(p.x, p.y), p.z) }
}
