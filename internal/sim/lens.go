package sim

import "image"

// lens is a pinhole camera. Pixel (i, j) covers i..i+1 and j..j+1.
type lens struct {
	frame                     image.Rectangle
	eye, right, down, forward vec
	focalPx, centreX, centreY float32
}

// newLens aims at the board and zooms until it spans look.Fill of the frame.
func newLens(look Look) *lens {
	sinTilt, cosTilt := sincos(radians(look.TiltDegrees))
	sinTurn, cosTurn := sincos(radians(look.TurnDegrees))
	l := &lens{
		frame:   image.Rect(0, 0, look.Width&^1, look.Height&^1),
		forward: vec{0, sinTilt, -cosTilt}.turned(sinTurn, cosTurn),
		right:   vec{1, 0, 0}.turned(sinTurn, cosTurn),
		focalPx: 1,
	}
	l.down = l.forward.cross(l.right)
	l.eye = l.forward.scale(-float32(look.DistanceMM))

	const framedMM = halfBoardMM + 36 // a wider border may run out of the picture
	framed := float32(framedMM / halfBoardMM)
	if look.Graveyard {
		framed = (halfBoardMM + panelBorderMM) / halfBoardMM
	}
	var left, top, right, bottom float32
	for _, corner := range boardCorners {
		x, y := l.project(corner.scale(framed))
		left, top, right, bottom = min(left, x), min(top, y), max(right, x), max(bottom, y)
	}
	width, height := float32(l.frame.Dx()), float32(l.frame.Dy())
	l.focalPx = float32(look.Fill) * min(width/(right-left), height/(bottom-top))
	l.centreX = (width - l.focalPx*(left+right)) / 2
	l.centreY = (height - l.focalPx*(top+bottom)) / 2
	return l
}

// knocked is the lens that sees the board moved by slide and then turned about its centre.
func (l *lens) knocked(slide vec, turn float32) *lens {
	sin, cos := sincos(-turn)
	k := *l
	k.eye = l.eye.sub(slide).turned(sin, cos)
	k.right, k.down, k.forward = l.right.turned(sin, cos), l.down.turned(sin, cos), l.forward.turned(sin, cos)
	return &k
}

// nearestMM keeps the far end of a sleeve, which may pass behind a low camera,
// from being projected back into the picture.
const nearestMM = 100

//go:norace
func (l *lens) project(p vec) (x, y float32) {
	p = p.sub(l.eye)
	depth := p.dot(l.forward)
	if depth < nearestMM {
		depth = nearestMM
	}
	zoom := l.focalPx / depth
	return l.centreX + zoom*p.dot(l.right), l.centreY + zoom*p.dot(l.down)
}

// onTable is the point at height 0 that shows at (x, y).
//
//go:norace
func (l *lens) onTable(x, y float32) vec {
	ray := l.forward.scale(l.focalPx).add(l.right.scale(x - l.centreX)).add(l.down.scale(y - l.centreY))
	return l.eye.sub(ray.scale(l.eye.z / ray.z))
}

// pixelsPerMM is the scale at the board's centre.
func (l *lens) pixelsPerMM() float32 { return l.focalPx / l.eye.length() }

// misses reports whether a ball at p lies wholly outside the picture.
func (l *lens) misses(p vec, radiusMM float32) bool {
	x, y := l.project(p)
	radiusPx := radiusMM * l.focalPx / max(p.sub(l.eye).dot(l.forward), nearestMM)
	return !image.Pt(floor(x), floor(y)).In(l.frame.Inset(-ceil(radiusPx)))
}
