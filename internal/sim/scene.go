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
	arm                  []part
	shadowShift          uint
	// drift is shadow.darken's driftPerMM.
	drift image.Point

	// Three layers: the ground; that with the pieces; that with the hand.
	ground, still []pixel
	picture       *image.YCbCr

	// figures are the pieces drawn in still, farthest first.
	figures []*figure
	hand    sprite
	// stale is the part of picture that differs from still.
	stale image.Rectangle
	rows  [2][]pixel
}

// figure is a piece as it was last drawn.
type figure struct {
	piece *piece
	at    vec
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
		arm: []part{
			{handMesh(), finish{linear(look.Skin), 0.1, rgb{0.13, 0.035, 0.02}}},
			{sleeveMesh(), finish{colour: linear(look.Sleeve)}},
		},
		ground:  newGround(look, l, lamp, seed).paint(l, lamp),
		picture: image.NewYCbCr(l.frame, image.YCbCrSubsampleRatio420),
		stale:   l.frame,
		rows:    [2][]pixel{make([]pixel, l.frame.Dx()), make([]pixel, l.frame.Dx())},
	}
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

// draw shows the pieces, and the hand unless it is nil. The picture is valid until the next call.
func (s *scene) draw(pieces []*piece, hand *pose) *image.YCbCr {
	s.drawPieces(pieces)
	var handReach image.Rectangle
	if hand != nil {
		s.shoot(&model{
			parts: s.arm, at: hand.at, yaw: hand.yaw, scale: handScale, flex: hand.flex,
			shadowShift: s.shadowShift + 1, shadowFade: hand.away,
		}, &s.hand)
		const highestPieceMM = 200 // a carried king's cross
		onPieces := s.hand.shadow.reach().Sub(s.drift.Mul(highestPieceMM).Div(256))
		handReach = s.hand.reach().Union(onPieces)
	}
	s.compose(evenBounds(s.stale.Union(handReach)).Intersect(s.lens.frame), hand != nil)
	s.stale = handReach
	return s.picture
}

// drawPieces brings the still layer into line with pieces.
func (s *scene) drawPieces(pieces []*piece) {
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
		} else if s.figures[i].at == p.at {
			continue
		}
		f := s.figures[i]
		before := f.reach()
		f.at = p.at
		s.shoot(s.modelOf(p), &f.sprite)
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

func (s *scene) modelOf(p *piece) *model {
	wood := s.whiteWood
	if p.Color() == game.Black {
		wood = s.blackWood
	}
	return &model{
		parts: []part{{pieceMeshes()[p.Kind()], wood}}, at: p.at, yaw: p.yaw, scale: s.pieceScale,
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
	s.stale = s.stale.Union(area)
}

func (s *scene) rowOf(layer []pixel, area image.Rectangle, y int) []pixel {
	return layer[y*s.lens.frame.Dx():][area.Min.X:area.Max.X]
}

// compose writes an area with even edges to the picture. The hand reaches down
// from above, so it is simply laid over the pieces.
//
//go:norace
func (s *scene) compose(area image.Rectangle, withHand bool) {
	upper, lower := s.rows[0][:area.Dx()], s.rows[1][:area.Dx()]
	for y := area.Min.Y; y < area.Max.Y; y += 2 {
		for i, row := range [...][]pixel{upper, lower} {
			copy(row, s.rowOf(s.still, area, y+i))
			if withHand {
				s.hand.shadow.darken(row, area.Min.X, y+i, s.drift)
				s.hand.overlay(row, area.Min.X, y+i)
			}
		}
		luma, chroma := s.picture.YOffset(area.Min.X, y), s.picture.COffset(area.Min.X, y)
		upperY, lowerY := s.picture.Y[luma:], s.picture.Y[luma+s.picture.YStride:]
		cb, cr := s.picture.Cb[chroma:], s.picture.Cr[chroma:]
		for x := 0; x < len(upper); x += 2 {
			a, b, c, d := upper[x], upper[x+1], lower[x], lower[x+1]
			upperY[x], upperY[x+1], lowerY[x], lowerY[x+1] = headroom(a.y), headroom(b.y), headroom(c.y), headroom(d.y)
			cb[x/2] = uint8((int(a.cb) + int(b.cb) + int(c.cb) + int(d.cb) + 2) >> 2)
			cr[x/2] = uint8((int(a.cr) + int(b.cr) + int(c.cr) + int(d.cr) + 2) >> 2)
		}
	}
}
