package sim

// field describes a solid by the distance to its surface in millimetres, negative inside.
type field func(vec) float32

// blend joins two solids, with a fillet about filletMM wide.
func blend(a, b, filletMM float32) float32 {
	if a > b {
		a, b = b, a
	}
	if near := filletMM - (b - a); near > 0 {
		return a - near*near/(4*filletMM)
	}
	return a
}

// carve takes cut away from solid, rounding the new edge.
func carve(solid, cut, filletMM float32) float32 { return -blend(-solid, cut, filletMM) }

func ball(p, centre vec, radius float32) float32 { return p.sub(centre).length() - radius }

// box is centred on the origin, with rounded edges.
func box(p, half vec, rounding float32) float32 {
	x, y, z := abs(p.x)-half.x+rounding, abs(p.y)-half.y+rounding, abs(p.z)-half.z+rounding
	return vec{max(x, 0), max(y, 0), max(z, 0)}.length() + min(max(x, y, z), 0) - rounding
}

// joint is a ball at one end of a limb.
type joint struct {
	at     vec
	radius float32
}

// limb is the tapered rod between two joints.
func limb(p vec, a, b joint) float32 {
	t := p.nearestOn(a.at, b.at)
	return ball(p, a.at.towards(b.at, t), mix(a.radius, b.radius, t))
}

// slope points out of the solid.
func (f field) slope(p vec, stepMM float32) vec {
	var sum vec
	for _, corner := range [...]vec{{1, 1, 1}, {1, -1, -1}, {-1, 1, -1}, {-1, -1, 1}} {
		sum = sum.add(corner.scale(f(p.add(corner.scale(stepMM)))))
	}
	return sum.unit()
}

// openness is how much of the room a point on the surface sees: less in a crevice.
func (f field) openness(p, normal vec, reachMM float32) float32 {
	var open float32
	for _, share := range [...]float32{0.25, 0.55, 1} {
		open += clamp(f(p.add(normal.scale(share*reachMM))) / (share * reachMM))
	}
	return open * open / 9
}
