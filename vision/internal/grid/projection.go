package grid

import "math"

type point struct{ x, y float64 }

func (p point) plus(q point) point    { return point{p.x + q.x, p.y + q.y} }
func (p point) minus(q point) point   { return point{p.x - q.x, p.y - q.y} }
func (p point) times(k float64) point { return point{k * p.x, k * p.y} }
func (p point) dot(q point) float64   { return p.x*q.x + p.y*q.y }
func (p point) cross(q point) float64 { return p.x*q.y - p.y*q.x }
func (p point) length() float64       { return math.Sqrt(p.dot(p)) }

// projection is a perspective map, row by row. A board's own coordinates count
// squares from its centre, so its corners are at plus and minus 4.
type projection [9]float64

//go:norace
func (h *projection) apply(p point) point {
	k := 1 / (h[6]*p.x + h[7]*p.y + h[8])
	return point{k * (h[0]*p.x + h[1]*p.y + h[2]), k * (h[3]*p.x + h[4]*p.y + h[5])}
}

// after is the map that applies first, then h.
func (h projection) after(first projection) (product projection) {
	for i := range product {
		for k := range 3 {
			product[i] += h[i/3*3+k] * first[k*3+i%3]
		}
	}
	return product
}

func (h projection) shifted(by point) projection {
	return h.after(projection{1, 0, by.x, 0, 1, by.y, 0, 0, 1})
}

// inverse is the adjugate, since a projection's scale does not matter.
func (h projection) inverse() (adjugate projection) {
	at := func(row, column int) float64 { return h[row%3*3+column%3] }
	for i := range adjugate {
		row, column := i%3, i/3
		adjugate[i] = at(row+1, column+1)*at(row+2, column+2) - at(row+1, column+2)*at(row+2, column+1)
	}
	return adjugate
}

// Quad is the x and y of a board's corners, counted from the picture's edge and running anticlockwise.
type Quad [4][2]float64

func (h projection) quad() (q Quad) {
	for i, corner := range [4]point{{-4, -4}, {4, -4}, {4, 4}, {-4, 4}} {
		p := h.apply(corner)
		q[i] = [2]float64{p.x, p.y}
	}
	return q
}

func (q Quad) corner(i int) point { return point{q[i%4][0], q[i%4][1]} }

func (q Quad) projection() projection {
	origin := q.corner(0)
	right, far, up := q.corner(1).minus(origin), q.corner(2).minus(origin), q.corner(3).minus(origin)
	// With far = a*right + b*up, the corners' depths follow from a and b.
	a, b := far.cross(up)/right.cross(up), right.cross(far)/right.cross(up)
	depth := a + b - 1
	unit := projection{a * right.x, b * up.x, 0, a * right.y, b * up.y, 0, a - depth, b - depth, depth}
	return projection{1, 0, origin.x, 0, 1, origin.y, 0, 0, 1}.after(unit).after(projection{0.125, 0, 0.5, 0, 0.125, 0.5, 0, 0, 1})
}

// side is the mean width of a square, in pixels.
func (q Quad) side() (side float64) {
	for i := range q {
		side += q.corner(i+1).minus(q.corner(i)).length() / 32
	}
	return side
}

// Distance is how far apart the worst pair of corners is, in squares.
func (q Quad) Distance(other Quad) (worst float64) {
	for i := range q {
		worst = max(worst, q.corner(i).minus(other.corner(i)).length())
	}
	return worst / q.side()
}

// Turned is the same outline, starting from its next corner.
func (q Quad) Turned() Quad { return Quad{q[1], q[2], q[3], q[0]} }

// TurnedLike is the turn of q that points most nearly the way other does, wherever each lies.
func (q Quad) TurnedLike(other Quad) Quad {
	best, bestAgreement := q, math.Inf(-1)
	for range 4 {
		agreement := 0.0
		for i := range 2 {
			agreement += q.corner(i + 2).minus(q.corner(i)).dot(other.corner(i + 2).minus(other.corner(i)))
		}
		if agreement > bestAgreement {
			best, bestAgreement = q, agreement
		}
		q = q.Turned()
	}
	return best
}
