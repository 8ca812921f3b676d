package sim

import "image"

// model is one or more shapes, placed in the world.
type model struct {
	parts      []part
	at         vec
	yaw, scale float32
	// flex runs from 0, an open hand, to 1, a closed one.
	flex float32
	// slump runs from 0 to 1, where a forearm has sunk to the table.
	slump float32
	// lengthMM and shadowLengthMM, unless 0, are how much of an arm can show, and how much can shade the picture.
	lengthMM, shadowLengthMM float32

	// shadowShift sets the shadow's grid, and so its softness.
	shadowShift uint
	// shadowFade runs from 0, a full shadow, to 1, none.
	shadowFade float32
	// footRadiusMM sizes the contact shadow.
	footRadiusMM float32
}

type part struct {
	shape  *shape
	finish finish
	// edgePx is how large its triangles may be in the picture: 0 for every detail.
	edgePx float32
}

// studio turns models into sprites, reusing its buffers.
type studio struct {
	lens *lens
	lamp *lamp

	fromLamp, fromCamera canvas
	penumbra             penumbra
	// meshes are the model's parts, at the detail being drawn.
	meshes []mesh
	// Each of their vertices: in the world, cast on the ground, and in the picture.
	placed     []vec
	cast, seen []corner
}

// shadowCoarseness is how much larger triangles may be in a shadow, which is blurred and has only an outline.
const shadowCoarseness = 2

func (s *studio) shoot(m *model, out *sprite) {
	s.place(m, shadowCoarseness, m.shadowLengthMM)
	s.castVertices(m)
	cells := image.Rectangle{Max: s.lens.frame.Max.Div(1 << m.shadowShift)}.Inset(-2 * penumbraCells)
	s.fromLamp.reset(boundsOf(s.cast).Inset(-penumbraCells).Intersect(cells))
	s.drawMeshes(&s.fromLamp, s.cast)
	s.castShadow(m, &out.shadow)
	out.shadow.measure()

	s.place(m, 1, m.lengthMM)
	s.light(m)
	s.fromCamera.reset(evenBounds(boundsOf(s.seen)).Intersect(image.Rectangle{Max: s.lens.frame.Max.Mul(2)}))
	s.drawMeshes(&s.fromCamera, s.seen)
	out.resolve(&s.fromCamera)
}

func (s *studio) drawMeshes(c *canvas, corners []corner) {
	for _, m := range s.meshes {
		c.draw(m.triangles, corners)
		corners = corners[len(m.vertices):]
	}
}

// evenBounds grows r until its edges are even.
func evenBounds(r image.Rectangle) image.Rectangle {
	return image.Rect(r.Min.X&^1, r.Min.Y&^1, (r.Max.X+1)&^1, (r.Max.Y+1)&^1)
}

// place chooses the model's meshes and puts their vertices in the world.
//
//go:norace
func (s *studio) place(m *model, coarseness, lengthMM float32) {
	s.meshes, s.placed = s.meshes[:0], s.placed[:0]
	sinYaw, cosYaw := sincos(m.yaw)
	for _, p := range m.parts {
		mesh := *p.shape.within(coarseness * p.edgePx / (s.lens.pixelsPerMM() * m.scale))
		if lengthMM > 0 {
			mesh = mesh.cut(lengthMM)
		}
		s.meshes = append(s.meshes, mesh)
		for j := range mesh.vertices {
			v := &mesh.vertices[j]
			own := v.at.add(v.flex.scale(m.flex)).scale(m.scale)
			at := own.turned(sinYaw, cosYaw).add(m.at)
			if m.slump > 0 {
				at.z = max(at.z+m.slump*slumpSlope*own.y, 0)
			}
			s.placed = append(s.placed, at)
		}
	}
}

// cornerAt has mid-range colours until it is lit, so that rounding never borrows from the height.
func cornerAt(x, y, heightMM float32) corner {
	return corner{x, y, [4]float32{(heightMM + basementMM) * heightUnitsPerMM, grey << 8, grey << 8, grey << 8}}
}

//go:norace
func (s *studio) castVertices(m *model) {
	s.cast = resized(s.cast, len(s.placed))
	for i, at := range s.placed {
		x, y := s.cellUnder(at, m.shadowShift)
		s.cast[i] = cornerAt(x, y, at.z)
	}
}

// cellUnder is where a point's shadow falls, on a shadow's grid.
//
//go:norace
func (s *studio) cellUnder(at vec, shift uint) (x, y float32) {
	perCell := 1 / float32(int(1)<<shift)
	x, y = s.lens.project(vec{at.x, at.y, 0}.add(s.lamp.slant.scale(at.z)))
	return (x - 0.5) * perCell, (y - 0.5) * perCell
}

// light puts the vertices in the picture, and colours those that the camera may see.
//
//go:norace
func (s *studio) light(m *model) {
	const (
		// No triangle that shows has a corner turned so far away, or so far out of the frame.
		turnedAway = -0.65
		outsideMM  = 30
	)
	s.seen = resized(s.seen, len(s.placed))
	sinYaw, cosYaw := sincos(m.yaw)
	cellMM := float32(int(1)<<m.shadowShift) / s.lens.pixelsPerMM()
	near := s.lens.frame.Inset(-ceil(outsideMM * s.lens.pixelsPerMM()))
	i := -1
	for k, mesh := range s.meshes {
		for j := range mesh.vertices {
			i++
			v, at, seen := &mesh.vertices[j], s.placed[i], &s.seen[i]
			x, y := s.lens.project(at)
			*seen = cornerAt(2*x-0.5, 2*y-0.5, at.z)
			normal := v.normal.turned(sinYaw, cosYaw)
			if normal.dot(s.lamp.toCamera) < turnedAway || !image.Pt(int(x), int(y)).In(near) {
				seen.values[1] = (black + 20) << 8
				continue
			}
			cellX, cellY := s.cellUnder(at, m.shadowShift)
			lit := s.lampReaches(cellX, cellY, at.z, cellMM)
			luma, cb, cr := s.lamp.shine(&m.parts[k].finish, v, at, normal, lit).scale(s.lamp.exposure(x, y)).video()
			seen.values[1], seen.values[2], seen.values[3] = (luma+0.5)*256, (cb+0.5)*256, (cr+0.5)*256
		}
	}
}

// lampReaches is 0 where the model shades its own vertex, and 1 where it does not.
//
//go:norace
func (s *studio) lampReaches(x, y, heightMM, cellMM float32) float32 {
	c := &s.fromLamp
	i, j := floor(x), floor(y)
	if i < c.bounds.Min.X || j < c.bounds.Min.Y || i >= c.bounds.Max.X-1 || j >= c.bounds.Max.Y-1 {
		return 1
	}
	width := c.bounds.Dx()
	above := c.samples[(j-c.bounds.Min.Y)*width+i-c.bounds.Min.X:]
	// A sloping surface rises a cell or two's width between samples without shading itself.
	clearMM, perMM := heightMM+5*cellMM, 1/(3.5*cellMM)
	u, v := x-float32(i), y-float32(j)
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
	depth := s.lamp.shadowDepth() * (1 - m.shadowFade) / fullCover
	var contact float32
	if m.footRadiusMM > 0 {
		contact = 0.5 * (1 - ramp(0, 10, m.at.z))
	}
	width := out.cells.Dx()
	for i, covered := range cover {
		kept := 1 - depth*float32(covered)
		if contact > 0 {
			x, y := (out.cells.Min.X+i%width)<<out.shift, (out.cells.Min.Y+i/width)<<out.shift
			p := s.lens.onTable(float32(x)+0.5, float32(y)+0.5).sub(m.at)
			near := 1 - clamp((hypot(p.x, p.y)-m.footRadiusMM+1)/8)
			kept *= 1 - contact*near*near*near
		}
		out.dark[i] = uint8(255 * (1 - kept))
	}
}
