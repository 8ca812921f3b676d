package sim

import "image"

// model is one or more meshes, placed in the world.
type model struct {
	parts      []part
	at         vec
	yaw, scale float32
	// flex runs from 0, an open hand, to 1, a closed one.
	flex float32

	// shadowShift sets the shadow's grid, and so its softness.
	shadowShift uint
	// shadowFade runs from 0, a full shadow, to 1, none.
	shadowFade float32
	// footRadiusMM sizes the contact shadow.
	footRadiusMM float32
}

type part struct {
	mesh   *mesh
	finish finish
}

// studio turns models into sprites, reusing its buffers.
type studio struct {
	lens *lens
	lamp *lamp

	fromLamp, fromCamera canvas
	penumbra             penumbra
	// Each vertex of the model: in the world, cast on the ground, and in the picture.
	placed     []vec
	cast, seen []corner
}

func (s *studio) shoot(m *model, out *sprite) {
	s.place(m)
	cells := image.Rectangle{Max: s.lens.frame.Max.Div(1 << m.shadowShift)}.Inset(-2 * penumbraCells)
	s.fromLamp.reset(boundsOf(s.cast).Inset(-penumbraCells).Intersect(cells))
	drawParts(&s.fromLamp, m.parts, s.cast)
	s.castShadow(m, &out.shadow)

	s.light(m)
	s.fromCamera.reset(evenBounds(boundsOf(s.seen)).Intersect(image.Rectangle{Max: s.lens.frame.Max.Mul(2)}))
	drawParts(&s.fromCamera, m.parts, s.seen)
	out.resolve(&s.fromCamera)
}

func drawParts(c *canvas, parts []part, corners []corner) {
	for _, p := range parts {
		c.draw(p.mesh.triangles, corners)
		corners = corners[len(p.mesh.vertices):]
	}
}

// evenBounds grows r until its edges are even.
func evenBounds(r image.Rectangle) image.Rectangle {
	return image.Rect(r.Min.X&^1, r.Min.Y&^1, (r.Max.X+1)&^1, (r.Max.Y+1)&^1)
}

//go:norace
func (s *studio) place(m *model) {
	n := 0
	for _, p := range m.parts {
		n += len(p.mesh.vertices)
	}
	s.placed, s.cast, s.seen = resized(s.placed, n), resized(s.cast, n), resized(s.seen, n)
	sinYaw, cosYaw := sincos(m.yaw)
	perCell := 1 / float32(int(1)<<m.shadowShift)
	i := 0
	for _, p := range m.parts {
		for j := range p.mesh.vertices {
			v := &p.mesh.vertices[j]
			at := v.at.add(v.flex.scale(m.flex)).scale(m.scale).turned(sinYaw, cosYaw).add(m.at)
			// The colours are mid-range until lit, so that rounding never borrows from the height.
			values := [4]float32{(at.z + basementMM) * heightUnitsPerMM, grey << 8, grey << 8, grey << 8}
			x, y := s.lens.project(vec{at.x, at.y, 0}.add(s.lamp.slant.scale(at.z)))
			s.cast[i] = corner{(x - 0.5) * perCell, (y - 0.5) * perCell, values}
			x, y = s.lens.project(at)
			s.seen[i] = corner{2*x - 0.5, 2*y - 0.5, values}
			s.placed[i] = at
			i++
		}
	}
}

// light colours the vertices that the camera may see.
//
//go:norace
func (s *studio) light(m *model) {
	const turnedAway = -0.65 // no triangle that faces the camera has such a corner
	sinYaw, cosYaw := sincos(m.yaw)
	cellMM := float32(int(1)<<m.shadowShift) / s.lens.pixelsPerMM()
	i := -1
	for k := range m.parts {
		p := &m.parts[k]
		for j := range p.mesh.vertices {
			i++
			v, seen := &p.mesh.vertices[j], &s.seen[i]
			normal := v.normal.turned(sinYaw, cosYaw)
			if normal.dot(s.lamp.toCamera) < turnedAway {
				seen.values[1] = (black + 20) << 8
				continue
			}
			lit := s.lampReaches(&s.cast[i], s.placed[i].z, cellMM)
			y, cb, cr := s.lamp.shine(&p.finish, v, s.placed[i], normal, lit).scale(s.lamp.exposure(seen.x/2, seen.y/2)).video()
			seen.values[1], seen.values[2], seen.values[3] = (y+0.5)*256, (cb+0.5)*256, (cr+0.5)*256
		}
	}
}

// lampReaches is 0 where the model shades its own vertex, and 1 where it does not.
//
//go:norace
func (s *studio) lampReaches(cast *corner, heightMM, cellMM float32) float32 {
	c := &s.fromLamp
	i, j := floor(cast.x), floor(cast.y)
	if i < c.bounds.Min.X || j < c.bounds.Min.Y || i >= c.bounds.Max.X-1 || j >= c.bounds.Max.Y-1 {
		return 1
	}
	width := c.bounds.Dx()
	above := c.samples[(j-c.bounds.Min.Y)*width+i-c.bounds.Min.X:]
	// A sloping surface rises a cell or two's width between samples without shading itself.
	clearMM, perMM := heightMM+5*cellMM, 1/(3.5*cellMM)
	u, v := cast.x-float32(i), cast.y-float32(j)
	return mix(
		mix(clamp((clearMM-heightOf(above[0]))*perMM), clamp((clearMM-heightOf(above[1]))*perMM), u),
		mix(clamp((clearMM-heightOf(above[width]))*perMM), clamp((clearMM-heightOf(above[width+1]))*perMM), u), v)
}

//go:norace
func (s *studio) castShadow(m *model, out *shadow) {
	out.cells, out.shift = s.fromLamp.bounds, m.shadowShift
	if out.cells.Empty() {
		return
	}
	cover := s.penumbra.of(&s.fromLamp)
	out.dark = resized(out.dark, len(cover))
	depth := s.lamp.shadowDepth() * (1 - m.shadowFade)
	var contact float32
	if m.footRadiusMM > 0 {
		contact = 0.5 * (1 - ramp(0, 10, m.at.z))
	}
	width := out.cells.Dx()
	for i, covered := range cover {
		kept := 1 - depth*covered
		if contact > 0 {
			x, y := (out.cells.Min.X+i%width)<<out.shift, (out.cells.Min.Y+i/width)<<out.shift
			p := s.lens.onTable(float32(x)+0.5, float32(y)+0.5).sub(m.at)
			near := 1 - clamp((hypot(p.x, p.y)-m.footRadiusMM+1)/8)
			kept *= 1 - contact*near*near*near
		}
		out.dark[i] = uint8(255 * (1 - kept))
	}
}
