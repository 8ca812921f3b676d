package vision

import (
	"cmp"
	"math"
	"slices"
)

// A base is found as a disc: edges run round it, it is filled with what is neither ground nor
// shadow, and on the camera's side nothing lies beyond it, since the rest of the piece leans away.
const (
	// Radii, in pixels of a plan, go from a quarter of a square across to four fifths.
	leastRadius, mostRadius = 4, 13
	// rimSamples is about one a pixel for the usual base.
	rimSamples = 32
	// softEdge is the step a pixel, in the log of brightness, at which an edge counts half. Shadows' are softer.
	softEdge = 0.035
	// shadowLevel is the share of the ground's brightness that a deep shadow leaves.
	shadowLevel = 0.6
	// heightInRadii is a king's height over the radius of its base.
	heightInRadii = 5
	// A disc that scores leastScore may be a base, and from sureScore it is one.
	leastScore, sureScore = 0.5, 0.75
	// locatedScore is where a disc that is on a piece is also on its base.
	locatedScore = 0.6
)

// relief is what a plan shows of pieces.
type relief struct {
	*plan
	// solid runs from 0, for the ground and shadows on it, to 1.
	solid []float32
	// edges has the direction of each pixel's edge, doubled so that light and dark sides count alike, up to 1 long.
	edges [][2]float32
}

// disc is where a piece's base may be.
type disc struct {
	pixel, radius int
	score         float64
}

func (d disc) at() point { return pointOfPixel(d.pixel) }

// newRelief judges each place against its own ground, given the level of a black piece.
func newRelief(p *plan, places []Place, black float32) *relief {
	r := &relief{p, make([]float32, len(p.pixels)), edgesOf(p)}
	for _, place := range places {
		t, corner := p.tile(place.At), cornerOf(place.At)
		ground := t.ground()
		under := ground.luma()
		dark := max((black+shadowLevel*under)/2, black+0.35*(under-black))
		for i, colour := range t {
			light, tint := departure(colour, ground)
			strength := max(light/markLight, tint/(markTint+shadeTint*max(light, -light)))
			if under > black && light < -2*markLight {
				strength = max(strength, 1+4*(dark-colour.luma())/(under-black+toe/3))
			}
			r.solid[corner+i/cropSide*planStride+i%cropSide] = unit(strength - 0.5)
		}
	}
	return r
}

//go:norace
func edgesOf(p *plan) [][2]float32 {
	edges := make([][2]float32, len(p.pixels))
	for i := planStride; i < len(edges)-planStride; i++ {
		var xx, yy, xy float32
		for c, v := range p.pixels[i] {
			dx := (p.pixels[i+1][c] - p.pixels[i-1][c]) / 2 / (v + toe)
			dy := (p.pixels[i+planStride][c] - p.pixels[i-planStride][c]) / 2 / (v + toe)
			xx, yy, xy = xx+dx*dx, yy+dy*dy, xy+dx*dy
		}
		size := xx + yy + 3*softEdge*softEdge
		edges[i] = [2]float32{(xx - yy) / size, 2 * xy / size}
		// A square's corner has two sides that would each touch a disc.
		if along := edges[i][0]; along > 0 && onGridline(i%planStride) || along < 0 && onGridline(i/planStride) {
			edges[i][0] = 0
		}
	}
	return edges
}

func onGridline(coordinate int) bool {
	const reach = 2
	return (coordinate+planMargin*cropSide+reach)%cropSide < 2*reach
}

// spoke is one direction from a disc's middle, with the offsets of pixels along it.
type spoke struct {
	inside, rim, beyond int
	way, doubled        [2]float32
}

var spokes = func() (all [mostRadius + 1][rimSamples]spoke) {
	for radius := range all {
		for i := range all[radius] {
			sin, cos := math.Sincos(2 * math.Pi * float64(i) / rimSamples)
			along := func(length float64) int { return int(math.Round(length*sin))*planStride + int(math.Round(length*cos)) }
			r := float64(radius)
			all[radius][i] = spoke{
				along((r - 1) * [...]float64{1, 0.7, 1, 0.35}[i%4]), along(r), along(r + 1.5),
				[2]float32{float32(cos), float32(sin)}, [2]float32{float32(cos*cos - sin*sin), float32(2 * sin * cos)},
			}
		}
	}
	return all
}()

// top is where the top of a king on this base would seem to be.
func (r *relief) top(d disc) point {
	return r.camera.top(d.at(), heightInRadii*float64(d.radius)/cropSide)
}

// leanAt is the way that a piece leans, and up to 1 long as it hides more of the far side of its base.
func (r *relief) leanAt(d disc) [2]float32 {
	at, top := d.at(), r.top(d)
	x, y := top[0]-at[0], top[1]-at[1]
	full := max(math.Hypot(x, y), 2*float64(d.radius)/cropSide)
	return [2]float32{float32(x / full), float32(y / full)}
}

//go:norace
func (r *relief) score(pixel, radius int, lean [2]float32) float64 {
	var sum float32
	for i := range spokes[radius] {
		s := &spokes[radius][i]
		edge := r.edges[pixel+s.rim]
		weight := 1 - 0.8*(lean[0]*s.way[0]+lean[1]*s.way[1])
		sum += weight*(edge[0]*s.doubled[0]+edge[1]*s.doubled[1]-r.solid[pixel+s.beyond]/2)*0.7 + r.solid[pixel+s.inside]/2
	}
	return float64(sum) / rimSamples
}

// bestIn is the best disc of a range of radii whose middle is in a block of pixels.
func (r *relief) bestIn(corner, side, step, least, most int) (best disc) {
	best = disc{corner, least, math.Inf(-1)}
	lean := r.leanAt(disc{pixel: corner + side/2*(planStride+1), radius: (least + most) / 2})
	for y := 0; y < side; y += step {
		for x := 0; x < side; x += step {
			for radius := least; radius <= most; radius++ {
				if score := r.score(corner+y*planStride+x, radius, lean); score > best.score {
					best = disc{corner + y*planStride + x, radius, score}
				}
			}
		}
	}
	return best
}

// usualRadius is that of the bases on some places that hold pieces.
func (r *relief) usualRadius(occupied []point) int {
	const small, side = 6, cropSide / 2
	var radii []float64
	for _, at := range occupied {
		if d := r.bestIn(cornerOf(at)+side/2*(planStride+1), side, 2, leastRadius, mostRadius); d.score > leastScore {
			radii = append(radii, float64(d.radius))
		}
	}
	if radii == nil {
		return small
	}
	return int(median(radii) + 0.5)
}

// bases finds them anywhere on the places, the surest first.
func (r *relief) bases(places []Place, usual int) (found []disc) {
	const block = cropSide / 4
	least, most := max(usual*4/5, leastRadius), min((usual*4+2)/3, mostRadius)
	var likely []disc
	for _, place := range places {
		for i := range 16 {
			corner := cornerOf(place.At) + block*(i/4*planStride+i%4)
			if r.bestIn(corner, block, 2, least, most).score < leastScore/2 {
				continue
			}
			if d := r.bestIn(corner, block, 1, least, most); d.score > leastScore && r.shows(d.at()) {
				likely = append(likely, d)
			}
		}
	}
	slices.SortStableFunc(likely, func(a, b disc) int { return cmp.Compare(b.score, a.score) })
	for _, d := range likely {
		if !slices.ContainsFunc(found, func(other disc) bool { return r.samePiece(d, other) }) {
			found = append(found, d)
		}
	}
	return found
}

// samePiece reports that one of two discs could be a part of the other's piece.
func (r *relief) samePiece(a, b disc) bool {
	// Discs on neighbouring places are two pieces, however far one leans, and so are sure ones of unlike levels.
	const neighbours, unlike = 0.85, 0.25
	reach, apart, levels := float64(a.radius+b.radius-1)/cropSide, distanceOf(a.at(), b.at()), r.level(a)-r.level(b)
	if apart > neighbours || apart > reach && min(a.score, b.score) >= sureScore && max(levels, -levels) > unlike {
		return false
	}
	return min(fromSegment(a.at(), b.at(), r.top(b)), fromSegment(b.at(), a.at(), r.top(a))) < reach
}

func distanceOf(a, b point) float64 { return math.Hypot(a[0]-b[0], a[1]-b[1]) }

// level is the usual brightness within a disc.
func (r *relief) level(d disc) float32 {
	var levels [rimSamples]float32
	for i, s := range spokes[d.radius] {
		levels[i] = r.pixels[d.pixel+s.inside].luma()
	}
	return median(levels[:])
}
