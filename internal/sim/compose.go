package sim

import "image"

// region is a set of pixels: a span of each pair of rows, since chroma is shared
// by two. A slanting arm fills little of the rectangle round it.
type region []span

func (r region) addRow(y int, s span) {
	if y >= 0 && y/2 < len(r) {
		r[y/2] = r[y/2].union(s)
	}
}

func (r region) addRectangle(area image.Rectangle) {
	for y := area.Min.Y &^ 1; y < area.Max.Y; y += 2 {
		r.addRow(y, span{area.Min.X, area.Max.X})
	}
}

// compose writes what is stale to the picture. Arms reach down from above, so they are simply laid over the pieces.
//
//go:norace
func (s *scene) compose() {
	for pair, stale := range s.stale {
		left, right, y := max(stale.from, 0)&^1, (min(stale.to, s.lens.frame.Dx())+1)&^1, 2*pair
		if left >= right {
			continue
		}
		upper, lower := s.rows[0][:right-left], s.rows[1][:right-left]
		for i, row := range [...][]pixel{upper, lower} {
			copy(row, s.still[(y+i)*s.lens.frame.Dx()+left:])
			for j := range s.arms {
				if arm := &s.arms[j]; arm.shown {
					arm.shadow.darken(row, left, y+i, s.drift)
					arm.overlay(row, left, y+i)
				}
			}
			if s.lean.depth > 0 {
				s.leanShadow.darken(row, left, y+i, s.drift)
			}
		}
		luma, chroma := s.picture.YOffset(left, y), s.picture.COffset(left, y)
		upperY, lowerY := s.picture.Y[luma:][:len(upper)], s.picture.Y[luma+s.picture.YStride:][:len(upper)]
		cb, cr := s.picture.Cb[chroma:], s.picture.Cr[chroma:]
		for x := 0; x < len(upper)-1; x += 2 {
			a, b, c, d := upper[x], upper[x+1], lower[x], lower[x+1]
			upperY[x], upperY[x+1], lowerY[x], lowerY[x+1] = headroom(a.y), headroom(b.y), headroom(c.y), headroom(d.y)
			cb[x>>1] = uint8((int(a.cb) + int(b.cb) + int(c.cb) + int(d.cb) + 2) >> 2)
			cr[x>>1] = uint8((int(a.cr) + int(b.cr) + int(c.cr) + int(d.cr) + 2) >> 2)
		}
	}
	clear(s.stale)
}
