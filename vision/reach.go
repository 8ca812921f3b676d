package vision

import "math"

const (
	patchSide    = 4
	surroundSide = 10 * patchSide

	// foreignShare of a patch is more than a captured piece or a leaning king takes up.
	foreignShare = 0.6
	// A shadow only darkens, by less than foreignShade, and changes the tint by less than foreignTint. All are logs of ratios.
	foreignLight, foreignShade, foreignTint = 0.2, -0.7, 0.12
)

// surround is the board and the ring of squares beyond its edge.
type surround [surroundSide * surroundSide]rgb

// patch is one square of that ring.
type patch [patchSide * patchSide]rgb

// beyond lists the patches that lie over the edge from a square.
func (around *surround) beyond(square int) (patches []patch) {
	for _, step := range [][2]int{{-1, 0}, {1, 0}, {0, -1}, {0, 1}} {
		if x, y := square%8+1+step[0], square/8+1+step[1]; x%9 == 0 || y%9 == 0 {
			var p patch
			for i := range p {
				p[i] = around[(y*patchSide+i/patchSide)*surroundSide+x*patchSide+i%patchSide]
			}
			patches = append(patches, p)
		}
	}
	return patches
}

// Reached lists the edge squares that have had something large come to lie just
// beyond them since an earlier view. It shows a hand that has only its fingers on the board.
func (v *View) Reached(since *View) (reached Squares) {
	for s, square := range v.squares {
		for side, now := range square.beyond {
			foreign := 0.0
			for i, was := range since.squares[s].beyond[side] {
				ratio := func(a, b float32) float64 { return math.Log((float64(a) + toe) / (float64(b) + toe)) }
				light, tint := ratio(now[i].luma(), was.luma()), ratio(now[i][0], was[0])-ratio(now[i][2], was[2])
				if light > foreignLight || light < foreignShade || math.Abs(tint) > foreignTint {
					foreign++
				}
			}
			if foreign >= foreignShare*float64(len(now)) {
				reached |= 1 << s
			}
		}
	}
	return reached
}
