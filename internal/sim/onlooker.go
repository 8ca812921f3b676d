package sim

import "image"

// lean is where the shadow of an onlooker's head lies, and how dark it is. The zero value is no shadow.
type lean struct {
	head       vec
	yaw, depth float32
}

// lean is the intruder as an onlooker, whose shadow deepens as it slides in.
func (i *intruder) lean() lean {
	if i.in == 0 {
		return lean{}
	}
	const travelMM = 260
	along := ramp(0, 1, i.progress())
	back := vec{0, -travelMM * (1 - along), 0}.turned(sincos(i.yaw()))
	return lean{centreOf(i.over).add(back), i.yaw(), i.depth * along}
}

// cast draws the shadow of a head and shoulders over the whole picture.
func (n lean) cast(l *lens, out *shadow) {
	const (
		// So far above the table, a body's shadow has a wide penumbra, which coarse cells can hold.
		softMM    = 38
		cellShift = 3
	)
	out.shift, out.cells = cellShift, image.Rectangle{}
	if n.depth > 0 {
		out.cells.Max = l.frame.Max.Div(1 << cellShift).Add(image.Pt(2, 2))
	}
	width := out.cells.Dx()
	out.dark = resized(out.dark, width*out.cells.Dy())
	sin, cos := sincos(-n.yaw)
	for i := range out.dark {
		p := l.onTable(float32(i%width<<cellShift), float32(i/width<<cellShift)).sub(n.head).turned(sin, cos)
		head := limb(p, joint{vec{0, 10, 0}, 82}, joint{vec{0, -90, 0}, 62})
		body := box(p.sub(vec{0, -640, 0}), vec{220, 500, 200}, 110)
		out.dark[i] = uint8(255 * n.depth * (1 - ramp(-softMM, softMM, blend(head, body, 50))))
	}
	out.measure()
}
