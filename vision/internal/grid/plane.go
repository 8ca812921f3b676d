package grid

// Plane is a grey picture, row by row with no padding, at least two pixels each way.
type Plane struct {
	Pixels        []byte
	Width, Height int
}

func blank(width, height int) Plane { return Plane{make([]byte, width*height), width, height} }

// at interpolates the level at a point counted from the picture's edge.
// Beyond the edge, the nearest pixel stands in.
//
//go:norace
func (p Plane) at(q point) float64 {
	x, fx := between(q.x, p.Width)
	y, fy := between(q.y, p.Height)
	i := y*p.Width + x
	upper := float64(p.Pixels[i])*(1-fx) + float64(p.Pixels[i+1])*fx
	lower := float64(p.Pixels[i+p.Width])*(1-fx) + float64(p.Pixels[i+p.Width+1])*fx
	return upper*(1-fy) + lower*fy
}

// between gives the pixel before a coordinate, and the share that the next one has in it.
func between(v float64, pixels int) (int, float64) {
	v -= 0.5
	if !(v > 0) { // also true of NaN
		return 0, 0
	}
	if v >= float64(pixels-1) {
		return pixels - 2, 1
	}
	return int(v), v - float64(int(v))
}

func (p Plane) holds(q point) bool {
	return q.x >= 0 && q.y >= 0 && q.x <= float64(p.Width) && q.y <= float64(p.Height)
}

//go:norace
func (p Plane) halved() Plane {
	half := blank(p.Width/2, p.Height/2)
	for y := range half.Height {
		upper, lower := p.Pixels[2*y*p.Width:], p.Pixels[(2*y+1)*p.Width:]
		for x := range half.Width {
			half.Pixels[y*half.Width+x] = byte((int(upper[2*x]) + int(upper[2*x+1]) + int(lower[2*x]) + int(lower[2*x+1]) + 2) / 4)
		}
	}
	return half
}

// warped is a square view whose points toPicture places in p. It averages four samples a pixel against noise.
//
//go:norace
func (p Plane) warped(toPicture projection, side int) Plane {
	view := blank(2*side, 2*side)
	for y := range view.Height {
		for x := range view.Width {
			view.Pixels[y*view.Width+x] = byte(p.at(toPicture.apply(point{float64(x)/2 + 0.25, float64(y)/2 + 0.25})) + 0.5)
		}
	}
	return view.halved()
}

// smoothed blurs over three pixels each way, keeping the fractions that a dark picture needs.
//
//go:norace
func (p Plane) smoothed() []float32 {
	levels := make([]float32, p.Width*p.Height)
	column := func(i int) int { return int(p.Pixels[i-p.Width]) + 2*int(p.Pixels[i]) + int(p.Pixels[i+p.Width]) }
	for i := p.Width + 1; i < len(levels)-p.Width-1; i++ {
		levels[i] = float32(column(i-1)+2*column(i)+column(i+1)) / 16
	}
	return levels
}
