package sim

// ground is the empty board on its table. Both are drawn in the plane z = 0,
// and the board's thickness is only painted.
type ground struct {
	light, dark, border, ink, table rgb
	vinyl, cloth, graveyard         bool
	borderMM, edgeMM                float32
	// flank is where the foot of the board's side shows, and shade where its shadow ends, from the top edge.
	flank, shade vec
	// timber picks the planks that this board is cut from.
	timber int
	// glare is Look.Glare, and lampward points along the table at the lamp.
	glare    float32
	lampward vec
}

// Parts of the ground, after the 64 squares. Where two meet, the picture is anti-aliased.
const (
	partInlay = 64 + iota
	partRanksRail
	partFilesRail
	partFlank
	partTable
)

func newGround(look Look, l *lens, lamp *lamp, seed uint64) *ground {
	g := &ground{
		light: linear(look.LightSquare), dark: linear(look.DarkSquare), border: linear(look.Border), table: linear(look.Table),
		vinyl: look.Vinyl, cloth: look.Cloth, graveyard: look.Graveyard,
		borderMM: float32(look.BorderMM), edgeMM: halfBoardMM + float32(look.BorderMM),
		timber: int(seed%1000) * 100,
		glare:  float32(look.Glare), lampward: vec{1, 0, 0}.turned(sincos(radians(look.LampBearingDegrees))),
	}
	g.ink = g.light
	if g.border.g > g.light.g/2 {
		g.ink = g.dark.scale(0.6)
	}
	thicknessMM := float32(16)
	if look.Vinyl {
		thicknessMM = 1.5
	}
	g.flank = vec{l.eye.x, l.eye.y, 0}.scale(thicknessMM / l.eye.z)
	g.shade = g.flank.add(lamp.slant.scale(thicknessMM))
	return g
}

// paint draws the ground as the lens sees it.
//
//go:norace
func (g *ground) paint(l *lens, lamp *lamp) []pixel {
	width, height := l.frame.Dx(), l.frame.Dy()
	pixels, parts := make([]pixel, width*height), make([]uint8, width*height)
	expose := func(c rgb, x, y int) {
		c = c.times(lamp.colour).scale(lamp.exposure(float32(x), float32(y)))
		if g.glare > 0 {
			c = c.add(neutral.scale(g.glareAt(l.onTable(float32(x), float32(y)))))
		}
		luma, cb, cr := c.video()
		pixels[y*width+x] = pixel{y: uint8(luma + 0.5), cb: uint8(cb + 0.5), cr: uint8(cr + 0.5)}
	}
	for y := range height {
		for x := range width {
			var c rgb
			c, parts[y*width+x] = g.at(l.onTable(float32(x)+0.5, float32(y)+0.5))
			expose(c, x, y)
		}
	}
	for y := 1; y < height-1; y++ {
		for x := 1; x < width-1; x++ {
			i := y*width + x
			if part := parts[i]; part == parts[i-1] && part == parts[i+1] && part == parts[i-width] && part == parts[i+width] {
				continue
			}
			// Eight samples, no two in one row or column, spread a little wider than the pixel as a lens would.
			var sum rgb
			for s := range 8 {
				c, _ := g.at(l.onTable(float32(x)+0.5+(float32(s)-3.5)/6, float32(y)+0.5+(float32((s*3+1)%8)-3.5)/6))
				sum = sum.add(c)
			}
			expose(sum.scale(1.0/8), x, y)
		}
	}
	return pixels
}

//go:norace
func (g *ground) at(p vec) (colour rgb, part uint8) {
	switch out := max(abs(p.x), abs(p.y)); {
	case out < halfBoardMM:
		return g.squareAt(p)
	case out < g.edgeMM:
		return g.borderAt(p, out-halfBoardMM)
	case g.beyondEdge(p.sub(g.flank)) < 0:
		return g.border.scale(0.3).times(wood(p.x, p.y*3, g.timber, 0.6)), partFlank
	}
	return g.tableAt(p), partTable
}

// glareAt is the light that the board's polish mirrors: a patch on the lamp's side, drawn out towards it.
func (g *ground) glareAt(p vec) float32 {
	const fromCentreMM, halfLengthMM, halfWidthMM, core, veil = 85, 230, 170, 4, 0.5
	if g.beyondEdge(p) > 0 {
		return 0
	}
	along, across := (p.dot(g.lampward)-fromCentreMM)/halfLengthMM, p.cross(g.lampward).z/halfWidthMM
	near := clamp(1 - (along*along+across*across)/g.glare)
	near *= near
	sharp := near * near
	return core*sharp*sharp + veil*near
}

// beyondEdge is the distance from the board's outline, negative within it.
func (g *ground) beyondEdge(p vec) float32 {
	x, y := abs(p.x)-g.edgeMM, abs(p.y)-g.edgeMM
	if x > 0 && y > 0 {
		return hypot(x, y)
	}
	return max(x, y)
}

//go:norace
func (g *ground) squareAt(p vec) (rgb, uint8) {
	file, rank := min(floor((p.x+halfBoardMM)/pitchMM), 7), min(floor((p.y+halfBoardMM)/pitchMM), 7)
	square := rank*8 + file
	colour, along, across, contrast := g.light, p.x, p.y, float32(0.26)
	if (file+rank)%2 == 0 {
		colour, along, across, contrast = g.dark, p.y, p.x, 0.55
	}
	if g.vinyl {
		return colour.times(ripple(p)), uint8(square)
	}
	return colour.times(wood(along, across, g.timber+square, contrast)), uint8(square)
}

// ripple is the sheen of a mat that has been rolled up.
func ripple(p vec) rgb { return neutral.scale(0.95 + 0.1*noise(p.x*0.004, p.y*0.022)) }

//go:norace
func (g *ground) borderAt(p vec, outMM float32) (rgb, uint8) {
	ink := g.inkAt(p)
	if g.vinyl {
		if outMM < 1.5 {
			return g.dark, partInlay
		}
		return g.border.towards(g.ink, ink).times(ripple(p)), partFilesRail
	}
	part, along, across, outward := uint8(partFilesRail), p.x, p.y, vec{0, p.y, 0}
	if abs(p.x) > abs(p.y) {
		part, along, across, outward = partRanksRail, p.y, p.x, vec{p.x, 0, 0}
	}
	if outMM > 2.4 && outMM < 4.2 {
		return g.ink.scale(0.8), partInlay
	}
	colour := g.border.times(wood(along, across, g.timber+int(part), 0.8)).towards(g.ink.scale(0.85), ink)
	if bevel := ramp(g.borderMM-4.5, g.borderMM-2, outMM); bevel > 0 {
		facingLamp := -outward.unit().dot(g.shade.sub(g.flank).unit())
		colour = colour.scale(1 + bevel*(0.35+0.85*facingLamp))
	}
	return colour, part
}

func (g *ground) inkAt(p vec) float32 {
	if g.graveyard {
		return max(slotInkAt(p), letteringAt(p.x, p.y, pitchMM+16))
	}
	return letteringAt(p.x, p.y, min(g.borderMM/2+1, 17))
}

//go:norace
func (g *ground) tableAt(p vec) rgb {
	var tint rgb
	if g.cloth {
		tint = linen(p.x, p.y)
	} else {
		const plankMM = 140
		plank := floor(p.y / plankMM)
		seam := plankMM/2 - abs(p.y-(float32(plank)+0.5)*plankMM)
		tint = wood(p.x*0.6, p.y*0.7, g.timber+plank+80, 0.5).scale(mix(0.55, 1, ramp(0, 1.5, seam)))
	}
	softMM := 1 + g.shade.length()/2
	cast := 1 - ramp(-softMM, softMM, g.beyondEdge(p.sub(g.shade)))
	contact := 1 - ramp(-softMM, 2.5*softMM, g.beyondEdge(p.sub(g.flank)))
	return g.table.times(tint).scale((1 - 0.55*cast) * (1 - 0.55*contact))
}
