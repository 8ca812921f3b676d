package grid

import (
	"math"
	"slices"
)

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

// miss is the offset that is left after a correction.
//
//go:norace
func (s sighting) miss(c *correction) float64 {
	miss := s.offset
	for i, term := range s.terms() {
		miss -= term * c[i]
	}
	return miss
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

const (
	// reweighings is how many times a robust fit narrows its tolerance.
	reweighings = 6
	// trueSpread is the tolerance, in median misses, that keeps nearly all of a normal spread of them.
	trueSpread = 7
	// finestTolerance, in squares, allows for how well an edge can be placed at all.
	finestTolerance = 0.03
)

// robustFit finds the correction that most sightings agree on, ignoring those
// that miss it by a tolerance which shrinks from wide to narrow. It also
// returns how many agree.
func robustFit(seen []sighting, wide, narrow float64) (c correction, agreeing float64) {
	for round := range reweighings {
		c, agreeing = reweigh(seen, c, wide*math.Pow(narrow/wide, float64(round)/(reweighings-1)))
	}
	return c, agreeing
}

// tightened refits with as little tolerance as the board's own straightness
// allows, which sheds the rims of pieces and arms that lie close to an edge.
func tightened(seen []sighting, c correction, tolerance float64) correction {
	misses := make([]float64, 0, len(seen))
	for range reweighings {
		misses = misses[:0]
		for _, s := range seen {
			if miss := abs(s.miss(&c)); miss < tolerance {
				misses = append(misses, miss)
			}
		}
		if len(misses) == 0 {
			break
		}
		slices.Sort(misses)
		c, _ = reweigh(seen, c, min(max(trueSpread*misses[len(misses)/2], finestTolerance), tolerance))
	}
	return c
}

// reweigh fits the sightings again, trusting each by how near it is to the last fit.
//
//go:norace
func reweigh(seen []sighting, last correction, tolerance float64) (c correction, agreeing float64) {
	var f fit
	for _, s := range seen {
		if miss := s.miss(&last) / tolerance; abs(miss) < 1 {
			trust := s.weight * (1 - miss*miss) * (1 - miss*miss)
			f.add(s.terms(), s.offset, trust)
			agreeing += trust
		}
	}
	return f.solve(), agreeing
}

// scatter is the root mean square of what a correction leaves unexplained, among the sightings that agree with it.
func scatter(seen []sighting, c correction, tolerance float64) float64 {
	var sum, weight float64
	for _, s := range seen {
		if miss := s.miss(&c); abs(miss) < tolerance {
			sum, weight = sum+s.weight*miss*miss, weight+s.weight
		}
	}
	return math.Sqrt(sum / weight)
}
