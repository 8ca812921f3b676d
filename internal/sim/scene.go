package sim

import (
	"cmp"
	"image"
	"slices"

	"koi/game"
)

// scene keeps the noiseless picture up to date, redrawing only what has changed.
type scene struct {
	studio
	pieceScale           float32
	whiteWood, blackWood finish
	armParts             []part
	shadowShift          uint
	// drift is shadow.darken's driftPerMM.
	drift image.Point

	// Three layers: the ground; that with the pieces; that with the arms.
	ground, still []pixel
	picture       *image.YCbCr

	// figures are the pieces drawn in still, farthest first.
	figures    []*figure
	arms       [len(poses{})]arm
	lean       lean
	leanShadow shadow
	// stale is the part of picture that is out of date.
	stale region
	rows  [2][]pixel
}

// figure is a piece as it was last drawn.
type figure struct {
	piece   *piece
	at      vec
	carried bool
	sprite
}

func newScene(look Look, l *lens, seed uint64) *scene {
	lamp := newLamp(look, l)
	gloss := float32(look.Gloss)
	s := &scene{
		studio:     studio{lens: l, lamp: lamp},
		pieceScale: float32(look.PieceScale),
		whiteWood:  finish{linear(look.WhitePiece), gloss, rgb{0.07, 0.04, 0.01}},
		blackWood:  finish{linear(look.BlackPiece), gloss, rgb{0.1, 0.05, 0.03}},
		armParts: []part{
			{handShape(), finish{linear(look.Skin), 0.1, rgb{0.13, 0.035, 0.02}}, handEdgePx},
			{sleeveShape(), finish{colour: linear(look.Sleeve)}, sleeveEdgePx},
		},
		ground:  newGround(look, l, lamp, seed).paint(l, lamp),
		picture: image.NewYCbCr(l.frame, image.YCbCrSubsampleRatio420),
		stale:   make(region, l.frame.Dy()/2),
		rows:    [2][]pixel{make([]pixel, l.frame.Dx()), make([]pixel, l.frame.Dx())},
	}
	s.stale.addRectangle(l.frame)
	s.still = slices.Clone(s.ground)
	// Shadow cells stay near a millimetre wide, whatever the frame's size.
	for cellMM := 1 / l.pixelsPerMM(); cellMM < 0.95; cellMM *= 2 {
		s.shadowShift++
	}
	x, y := l.project(vec{0, 0, 1})
	landX, landY := l.project(lamp.slant)
	s.drift = image.Pt(int(256*(landX-x)), int(256*(landY-y)))
	return s
}

// stage is everything that stands or moves in front of the camera.
type stage struct {
	pieces []*piece
	// carried is the one of them that is in a hand, if any.
	carried *piece
	arms    poses
	lean    lean
}

// draw shows a stage. The picture is valid until the next call.
func (s *scene) draw(now stage) *image.YCbCr {
	s.drawPieces(now.pieces, now.carried)
	for i, p := range now.arms {
		s.drawArm(&s.arms[i], p)
	}
	if now.lean != s.lean {
		s.lean = now.lean
		s.lean.cast(s.lens, &s.leanShadow)
		s.stale.addRectangle(s.lens.frame)
	}
	s.compose()
	return s.picture
}

// drawPieces brings the still layer into line with pieces.
func (s *scene) drawPieces(pieces []*piece, carried *piece) {
	var damage []image.Rectangle
	s.figures = slices.DeleteFunc(s.figures, func(f *figure) bool {
		gone := !slices.Contains(pieces, f.piece)
		if gone {
			damage = append(damage, f.reach())
		}
		return gone
	})
	for _, p := range pieces {
		i := slices.IndexFunc(s.figures, func(f *figure) bool { return f.piece == p })
		if i < 0 {
			i, s.figures = len(s.figures), append(s.figures, &figure{piece: p})
		} else if s.figures[i].at == p.at && s.figures[i].carried == (p == carried) {
			continue
		}
		f := s.figures[i]
		before := f.reach()
		f.at, f.carried = p.at, p == carried
		s.shoot(s.modelOf(p, f.carried), &f.sprite)
		damage = append(damage, before.Union(f.reach()))
	}
	if len(damage) == 0 {
		return
	}
	slices.SortStableFunc(s.figures, func(a, b *figure) int {
		return cmp.Compare(b.at.sub(s.lens.eye).length(), a.at.sub(s.lens.eye).length())
	})
	for _, area := range damage {
		s.repair(area.Intersect(s.lens.frame))
	}
}

func (s *scene) modelOf(p *piece, carried bool) *model {
	var edgePx float32 // a standing piece is drawn only once, so in full
	if carried {
		edgePx = carriedEdgePx
	}
	wood := s.whiteWood
	if p.Color() == game.Black {
		wood = s.blackWood
	}
	return &model{
		parts: []part{{pieceShapes()[p.Kind()], wood, edgePx}}, at: p.at, yaw: p.yaw, scale: s.pieceScale,
		shadowShift: s.shadowShift, footRadiusMM: patterns[p.Kind()].baseRadiusMM * s.pieceScale,
	}
}

// repair redraws an area of the still layer: the ground, then every shadow, then every piece.
func (s *scene) repair(area image.Rectangle) {
	for y := area.Min.Y; y < area.Max.Y; y++ {
		copy(s.rowOf(s.still, area, y), s.rowOf(s.ground, area, y))
	}
	for _, f := range s.figures {
		shaded := f.shadow.reach().Intersect(area)
		for y := shaded.Min.Y; y < shaded.Max.Y; y++ {
			f.shadow.darken(s.rowOf(s.still, shaded, y), shaded.Min.X, y, s.drift)
		}
	}
	for _, f := range s.figures {
		covered := f.bounds.Intersect(area)
		for y := covered.Min.Y; y < covered.Max.Y; y++ {
			f.overlay(s.rowOf(s.still, covered, y), covered.Min.X, y)
		}
	}
	s.stale.addRectangle(area)
}

func (s *scene) rowOf(layer []pixel, area image.Rectangle, y int) []pixel {
	return layer[y*s.lens.frame.Dx():][area.Min.X:area.Max.X]
}
