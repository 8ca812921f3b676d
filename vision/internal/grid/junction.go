package grid

import (
	"cmp"
	"math"
	"slices"
)

// junction is a point where two light and two dark squares may meet.
type junction struct {
	point
	// strength is about half the squares' difference in level.
	strength float64
	// phase is the light diagonal's direction with its angle doubled, so that
	// it is the same either way along it and opposite at the next junction.
	phase point
}

const (
	// ringRadius is small enough to pass between the pieces on squares of a dozen pixels.
	ringRadius = 3
	// faintestJunction, in levels, is what rounding alone can make.
	faintestJunction = 0.5
	// maxJunctions bounds the work on a busy picture; a board has 49.
	maxJunctions = 1200
)

// halfRing goes half way round a point; the other half is its mirror image.
var halfRing = [8][2]int{{3, 0}, {3, 1}, {2, 2}, {1, 3}, {0, 3}, {-1, 3}, {-2, 2}, {-3, 1}}

// junctions lists the picture's junctions, strongest first.
//
//go:norace
func junctions(p Plane) []junction {
	levels, w := p.smoothed(), p.Width
	var ring [len(halfRing)]int
	for k, offset := range halfRing {
		ring[k] = offset[1]*w + offset[0]
	}
	const margin = ringRadius + 1
	strengths := make([]float32, len(levels))
	for y := margin; y < p.Height-margin; y++ {
		for i := y*w + margin; i < (y+1)*w-margin; i++ {
			if promising(levels, i, &ring) {
				strengths[i], _ = saddle(levels, i, &ring)
			}
		}
	}
	var found []junction
	for i, strength := range strengths {
		if strength > faintestJunction && highest(strengths, i, w) {
			_, phase := saddle(levels, i, &ring)
			x := float64(i%w) + 0.5 + summit(float64(strengths[i-1]), float64(strength), float64(strengths[i+1]))
			y := float64(i/w) + 0.5 + summit(float64(strengths[i-w]), float64(strength), float64(strengths[i+w]))
			found = append(found, junction{point{x, y}, float64(strength), phase})
		}
	}
	slices.SortStableFunc(found, func(a, b junction) int { return cmp.Compare(b.strength, a.strength) })
	return found[:min(len(found), maxJunctions)]
}

// promising rules out flat ground and plain edges from half of the ring, at a fraction of saddle's cost.
//
//go:norace
func promising(levels []float32, i int, ring *[len(halfRing)]int) bool {
	var turning, lopsided float64
	for k := 0; k < 4; k += 2 {
		a, b, c, d := levels[i+ring[k]], levels[i-ring[k]], levels[i+ring[k+4]], levels[i-ring[k+4]]
		turning += abs(float64(a + b - c - d))
		lopsided += abs(float64(a-b)) + abs(float64(c-d))
	}
	return turning > lopsided/2+2*faintestJunction
}

// saddle measures how the ring round pixel i goes light, dark, light, dark.
// An edge or a lone corner is marked down for differing across the centre, and
// a line for having a centre unlike its ring.
//
//go:norace
func saddle(levels []float32, i int, ring *[len(halfRing)]int) (strength float32, phase point) {
	var pairs [len(halfRing)]float32
	var sum, lopsided float64
	for k, offset := range ring {
		a, b := levels[i+offset], levels[i-offset]
		pairs[k] = a + b
		sum += float64(a + b)
		lopsided += abs(float64(a - b))
	}
	rising, falling := float64(pairs[1]-pairs[5]), float64(pairs[3]-pairs[7])
	phase = point{float64(pairs[0]-pairs[4]) + (rising-falling)/math.Sqrt2, float64(pairs[2]-pairs[6]) + (rising+falling)/math.Sqrt2}
	return float32(phase.length()/8 - lopsided/12 - abs(sum/16-float64(levels[i]))), phase
}

// highest reports whether nothing within two pixels beats pixel i; of equals, the first wins.
//
//go:norace
func highest(values []float32, i, width int) bool {
	for row := i - 2*width; row <= i+2*width; row += width {
		for j := row - 2; j <= row+2; j++ {
			if values[j] > values[i] || values[j] == values[i] && j < i {
				return false
			}
		}
	}
	return true
}

// summit is where a parabola through three values peaks, counted from the middle and highest one.
func summit(before, peak, after float64) float64 {
	if bend := 2*peak - before - after; bend > 0 {
		return (after - before) / (2 * bend)
	}
	return 0
}

// abs avoids math.Abs, whose pointer cast the race build checks on every pixel.
func abs(v float64) float64 { return max(v, -v) }
