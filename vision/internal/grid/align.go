package grid

import "math"

// pass is one search for the edges round a grid. All its figures are in squares.
type pass struct {
	// reach is how far to each side an edge is looked for.
	reach float64
	// tolerance is how far from the fitted grid an edge still counts as its own.
	tolerance float64
	edges     []edge
}

// passes close in on the edges. The last tolerance still allows for a bent board or lens.
// The outline joins in once the reach is too short to take a border's lines for it.
var passes = [...]pass{{0.45, 0.15, innerEdges}, {0.2, 0.12, allEdges}, {0.17, 0.1, allEdges}}

const (
	// stretches divides an edge, so that a piece that hides a part of it leaves the rest.
	stretches = 3
	// tracks is how many lines across a stretch are averaged against noise and grain.
	tracks = 3
	// profileSteps is the number of samples to each side of an edge.
	profileSteps = 10
	// faintestContrast, in levels, is the least that tells squares from rounding.
	faintestContrast = 1.5
	// fullStep is the share of the board's contrast at which an edge counts
	// fully, so that one in shadow weighs the same as one in the light.
	fullStep = 0.33
	// hopeless is the share of the edges, seen where a fit puts them, at which no further pass is worth its time.
	hopeless = 0.15
)

// align fits a grid to the edges near it.
func align(p Plane, start projection) (board, bool) {
	b := board{projection: start}
	seen := make([]sighting, 0, stretches*len(allEdges))
	for i, pass := range passes {
		if b.gauge(p); b.contrast < faintestContrast {
			return b, false
		}
		seen = seen[:0]
		for _, e := range pass.edges {
			for stretch := range stretches {
				if s, ok := b.sight(p, e, stretch, pass.reach); ok {
					seen = append(seen, s)
				}
			}
		}
		c, agreeing := robustFit(seen, 1.5*pass.reach, pass.tolerance)
		if i == len(passes)-1 {
			c = tightened(seen, c, pass.tolerance)
			b.scatter = scatter(seen, c, pass.tolerance)
		}
		b.projection = b.after(c.projection())
		if !(agreeing > hopeless*float64(stretches*len(pass.edges))) { // also true of NaN
			return b, false
		}
	}
	return b, true
}

// sight looks across one stretch of an edge for the steepest step of the right sign.
//
//go:norace
func (b *board) sight(p Plane, e edge, stretch int, reach float64) (sighting, bool) {
	// The ends of an edge are left out, where the next squares blur into it.
	const end = 0.06
	along := func(track float64) point {
		return e.at(end + (1-2*end)*(float64(stretch)+(track+0.5)/tracks)/stretches)
	}
	s := sighting{at: along((tracks - 1) / 2.0), across: axes[e.axis], rise: e.rise() * b.parity}
	if !p.holds(b.apply(s.at)) {
		return s, false
	}
	var profile [2*profileSteps + 1]float64
	spacing := reach / profileSteps
	for track := range tracks {
		at := along(float64(track))
		for i := range profile {
			profile[i] += p.at(b.apply(at.plus(s.across.times(float64(i-profileSteps) * spacing))))
		}
	}
	var slopes [len(profile) - 4]float64
	steepest := 0
	for i := range slopes {
		slopes[i] = s.rise * (profile[i+4] + profile[i+3] - profile[i+1] - profile[i]) / (2 * tracks)
		if slopes[i] > slopes[steepest] {
			steepest = i
		}
	}
	if steepest == 0 || steepest == len(slopes)-1 || slopes[steepest] <= 0 {
		return s, false
	}
	s.offset = spacing * (float64(steepest+2-profileSteps) + summit(slopes[steepest-1], slopes[steepest], slopes[steepest+1]))
	s.weight = math.Min(1, slopes[steepest]/(fullStep*b.contrast))
	return s, true
}
