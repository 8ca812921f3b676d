package vision

import (
	"image"
	"math"
)

// viewpoint is where the camera is, in squares: over a point that is counted from the middle of a1, and at a height.
type viewpoint struct {
	over   point
	height float64
}

// viewpoint takes the lens to be centred. From straight above the corners say nothing of its focal length, so a usual one is favoured.
func (c Corners) viewpoint(size image.Point) (best viewpoint) {
	// Focal lengths are in widths of the picture. The favour is worth about the error of well found corners.
	const usual, shortest, longest, favour = 1.0, 0.5, 4, 0.01
	width := float64(max(size.X, size.Y))
	h := homography{1, 0, -float64(size.X) / 2, 0, 1, -float64(size.Y) / 2, 0, 0, 1}.times(c.homography()).times(scaling(1.0/8, 1.0/16))
	least := math.Inf(1)
	for focal := shortest; focal < longest; focal *= 1.05 {
		column := func(i int) [3]float64 { return [3]float64{h[i] / focal / width, h[3+i] / focal / width, h[6+i]} }
		dot := func(a, b [3]float64) float64 { return a[0]*b[0] + a[1]*b[1] + a[2]*b[2] }
		files, ranks, origin := column(0), column(1), column(2)
		scale := (dot(files, files) + dot(ranks, ranks)) / 2
		// Under the right focal length, a square's sides are equal and at right angles.
		skew := math.Hypot((dot(files, files)-dot(ranks, ranks))/2, dot(files, ranks)) / scale
		if cost := math.Hypot(skew, favour*math.Log(focal/usual)); cost < least {
			over := point{-dot(files, origin) / scale, -dot(ranks, origin) / scale}
			least, best = cost, viewpoint{over, math.Sqrt(max(dot(origin, origin)/scale-over[0]*over[0]-over[1]*over[1], 1))}
		}
	}
	return best
}

// top is where the top of something of a height, in squares, seems to lie.
func (v viewpoint) top(base point, height float64) point {
	k := height / max(v.height-height, 1)
	return point{base[0] + k*(base[0]-v.over[0]), base[1] + k*(base[1]-v.over[1])}
}

// fromSegment is the distance from p to the nearest point between a and b.
func fromSegment(p, a, b point) float64 {
	dx, dy, px, py := b[0]-a[0], b[1]-a[1], p[0]-a[0], p[1]-a[1]
	t := min(max((px*dx+py*dy)/(dx*dx+dy*dy+1e-9), 0), 1)
	return math.Sqrt((px-t*dx)*(px-t*dx) + (py-t*dy)*(py-t*dy))
}

// point is in squares from the middle of a1.
type point = [2]float64
