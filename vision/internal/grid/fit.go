package grid

import "math"

// sighting says where a line of the grid was seen, in a board's own coordinates.
type sighting struct {
	// at is where the line was expected, and across is the axis that crosses it.
	at, across point
	// offset is how far along that axis it was seen.
	offset float64
	// rise is 1 if the axis leads from a dark square to a light one, and -1 if the other way.
	rise   float64
	weight float64
}

// correction is a small change to a grid: the eight entries of a projection,
// then how far the light squares spill over the dark, as glare and inlay make them.
type correction [9]float64

// terms is how far each part of a correction would move the line.
func (s sighting) terms() correction {
	a, p := s.across, s.at
	return correction{a.x * p.x, a.x * p.y, a.x, a.y * p.x, a.y * p.y, a.y, -a.dot(p) * p.x, -a.dot(p) * p.y, s.rise}
}

func (c correction) projection() projection {
	return projection{1 + c[0], c[1], c[2], c[3], 1 + c[4], c[5], c[6], c[7], 1}
}

//go:norace
func (c *correction) dot(d *correction) (sum float64) {
	for i, v := range c {
		sum += v * d[i]
	}
	return sum
}

// reluctance holds back what few sightings leave open, above all the perspective of a small patch.
var reluctance = correction{0.01, 0.01, 0.01, 0.01, 0.01, 0.01, 10, 10, 1}

// fit gathers the normal equations of a weighted least squares correction.
type fit struct {
	matrix [len(correction{})]correction
	target correction
}

//go:norace
func (f *fit) add(terms correction, offset, weight float64) {
	for i, t := range terms {
		if t == 0 {
			continue
		}
		f.target[i] += weight * t * offset
		for j, u := range terms {
			f.matrix[i][j] += weight * t * u
		}
	}
}

// solve needs no pivoting, since reluctance makes the matrix positive definite.
//
//go:norace
func (f fit) solve() correction {
	for i, r := range reluctance {
		f.matrix[i][i] += r
	}
	for i := range f.matrix {
		for row := range f.matrix {
			if row != i {
				k := f.matrix[row][i] / f.matrix[i][i]
				for j := range f.matrix[row] {
					f.matrix[row][j] -= k * f.matrix[i][j]
				}
				f.target[row] -= k * f.target[i]
			}
		}
	}
	for i := range f.target {
		f.target[i] /= f.matrix[i][i]
	}
	return f.target
}

// reweighings is how many times a robust fit narrows its tolerance.
const reweighings = 6

// robustFit finds the correction that most sightings agree on, ignoring those
// that miss it by a tolerance which shrinks from wide to narrow. It also
// returns how many agree.
func robustFit(seen []sighting, wide, narrow float64) (c correction, agreeing float64) {
	for round := range reweighings {
		tolerance := wide * math.Pow(narrow/wide, float64(round)/(reweighings-1))
		var f fit
		agreeing = 0
		for _, s := range seen {
			terms := s.terms()
			if miss := (s.offset - terms.dot(&c)) / tolerance; math.Abs(miss) < 1 {
				trust := (1 - miss*miss) * (1 - miss*miss)
				f.add(terms, s.offset, s.weight*trust)
				agreeing += s.weight * trust
			}
		}
		c = f.solve()
	}
	return c, agreeing
}
