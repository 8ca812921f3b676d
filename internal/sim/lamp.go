package sim

// lamp is the lighting: one distant lamp, and the room's even light.
type lamp struct {
	// direction points at the lamp, and halfway midway between it and the camera.
	direction, halfway, toCamera vec
	windowHalfway                vec
	// slant is how far a shadow falls aside for each millimetre of height.
	slant  vec
	colour rgb
	share  float32

	centreX, centreY, perRadius float32
	// fallX and fallY point across the picture towards the lamp.
	fallX, fallY float32
}

func newLamp(look Look, l *lens) *lamp {
	up, out := sincos(radians(look.LampElevationDegrees))
	direction := vec{out, 0, up}.turned(sincos(radians(look.LampBearingDegrees)))
	warmth := float32(look.Warmth)
	x, y := float32(l.frame.Dx())/2, float32(l.frame.Dy())/2
	return &lamp{
		direction: direction, halfway: direction.sub(l.forward).unit(), toCamera: l.eye.unit(),
		windowHalfway: vec{-direction.x, -direction.y, 0.1}.unit().sub(l.forward).unit(),
		slant:         vec{direction.x, direction.y, 0}.scale(-1 / up),
		colour:        rgb{1 + 0.14*warmth, 1, 1 - 0.22*warmth}.scale(float32(look.Brightness)),
		share:         float32(look.LampShare),
		centreX:       x, centreY: y, perRadius: 1 / hypot(x, y),
		fallX: direction.dot(l.right), fallY: direction.dot(l.down),
	}
}

// exposure is the lens's vignette and the lamp's fall-off at a pixel.
//
//go:norace
func (l *lamp) exposure(x, y float32) float32 {
	x, y = (x-l.centreX)*l.perRadius, (y-l.centreY)*l.perRadius
	return 1.03 * (1 + 0.3*clampSigned(x*l.fallX+y*l.fallY)) / (1 + 0.5*(x*x+y*y))
}

func clampSigned(x float32) float32 { return 2*clamp(x/2+0.5) - 1 }

// shadowDepth is the share of an encoded pixel's brightness that full shadow takes away.
func (l *lamp) shadowDepth() float32 { return 1 - sqrt(1-l.share) }

// finish is how a surface answers light.
type finish struct {
	colour rgb
	gloss  float32
	// glow is the light that scatters under the surface and out of its shaded side.
	glow rgb
}

// shine is the light that a surface sends to the camera, when lit of the lamp reaches it.
//
//go:norace
func (l *lamp) shine(f *finish, v *vertex, at, normal vec, lit float32) rgb {
	facing := clamp(normal.dot(l.toCamera))
	direct := clamp((normal.dot(l.direction)+0.08)/1.08) * lit
	// Near the board, a surface's view of the room is blocked.
	open := v.openness * mix(0.7, 1, clamp(at.z/16))
	room := (1 - l.share) * mix(0.22, 1, open) * (0.28 + 0.2*normal.z + 0.52*facing)
	key := l.share * direct / l.direction.z * mix(0.6, 1, v.openness)
	light := neutral.scale(room + key).add(f.glow.scale(1 - direct))

	h := clamp(normal.dot(l.halfway))
	h *= h
	h *= h
	h *= h
	broad := h * h
	h = broad * broad
	h *= h
	grazing := (1 - facing) * (1 - facing)
	// A window opposite the lamp shows in the polish, and picks out the shaded side of a dark piece.
	window := ramp(0.86, 0.99, normal.dot(l.windowHalfway))
	mirrored := f.gloss * (mix(0.25, 1, lit)*(0.9*h*h+0.13*broad) + open*(0.004+0.07*window+0.1*grazing*clamp(normal.z+0.6)))
	return f.colour.times(v.tint).times(light).add(neutral.scale(mirrored)).times(l.colour)
}
