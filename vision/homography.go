package vision

import "image"

// homography is a 3x3 perspective map, row by row.
type homography [9]float64

// homography maps the unit square onto the picture: (0, 0) to a1, (1, 0) to h1 and (0, 1) to a8.
func (c Corners) homography() homography {
	dx1, dy1 := c[1][0]-c[2][0], c[1][1]-c[2][1]
	dx2, dy2 := c[3][0]-c[2][0], c[3][1]-c[2][1]
	sx, sy := c[0][0]-c[1][0]+c[2][0]-c[3][0], c[0][1]-c[1][1]+c[2][1]-c[3][1]
	det := dx1*dy2 - dx2*dy1
	g, h := (sx*dy2-dx2*sy)/det, (dx1*sy-sx*dy1)/det
	return homography{
		c[1][0]*(1+g) - c[0][0], c[3][0]*(1+h) - c[0][0], c[0][0],
		c[1][1]*(1+g) - c[0][1], c[3][1]*(1+h) - c[0][1], c[0][1],
		g, h, 1,
	}
}

// apply maps a point. Beyond the horizon, w is negative.
func (a homography) apply(u, v float64) (x, y, w float64) {
	w = a[6]*u + a[7]*v + a[8]
	return (a[0]*u + a[1]*v + a[2]) / w, (a[3]*u + a[4]*v + a[5]) / w, w
}

// inverse is the adjugate, since a homography's scale does not matter.
func (a homography) inverse() (inverse homography) {
	for i := range inverse {
		row, column := i%3, i/3
		inverse[i] = a[(row+1)%3*3+(column+1)%3]*a[(row+2)%3*3+(column+2)%3] - a[(row+1)%3*3+(column+2)%3]*a[(row+2)%3*3+(column+1)%3]
	}
	return inverse
}

// shows reports whether a point is mapped into a picture of this size.
func (a homography) shows(u, v float64, size image.Point) bool {
	x, y, w := a.apply(u, v)
	return w > 0 && min(x, y) >= 0 && x <= float64(size.X) && y <= float64(size.Y)
}

func (a homography) times(b homography) (product homography) {
	for i := range product {
		for k := range 3 {
			product[i] += a[i/3*3+k] * b[k*3+i%3]
		}
	}
	return product
}

// scaling multiplies both coordinates by k and then adds shift.
func scaling(k, shift float64) homography { return homography{k, 0, shift, 0, k, shift, 0, 0, 1} }
