package sim

import (
	"math"
	"sync"

	"koi/game"
)

// pattern is the design of one kind of piece, at PieceScale 1.
type pattern struct {
	baseRadiusMM, heightMM float32
	// Fingers hold it at this height, where it has this radius.
	gripHeightMM, gripRadiusMM float32
	// solid builds the shape above a foot of the given radius.
	solid func(baseRadiusMM float32) field
}

var patterns = map[game.Kind]pattern{
	game.Pawn:   {13.5, 47, 39, 8, pawnSolid},
	game.Rook:   {16, 53, 47, 12, rookSolid},
	game.Knight: {16, 62, 50, 9, knightSolid},
	game.Bishop: {15.5, 67, 53, 8.5, bishopSolid},
	game.Queen:  {17.5, 76, 66, 11, queenSolid},
	game.King:   {18, 88, 66, 11, kingSolid},
}

// pieceShapes are built once and shared, read-only, by every rig.
var pieceShapes = sync.OnceValue(func() map[game.Kind]*shape {
	const stepMM = 0.9 // a little over a pixel
	shapes := map[game.Kind]*shape{}
	for kind, p := range patterns {
		reach := p.baseRadiusMM + 2
		if kind == game.Knight {
			reach += 7 // the muzzle overhangs the base
		}
		m := meshOf(p.solid(p.baseRadiusMM), vec{-reach, -reach, -0.7}, vec{reach, reach, p.heightMM + 2}, stepMM)
		for i := range m.vertices {
			v := &m.vertices[i]
			v.tint = grainTint(0.16 * (noise(v.at.x*0.55+v.at.y*0.3, v.at.z*0.05+v.at.y*0.12) - 0.5))
		}
		shapes[kind] = newShape(m)
	}
	return shapes
})

// onFoot turns a profile that starts at the stem, above the moulded foot that all pieces share.
func onFoot(r float32, stem curve) field {
	foot := curve{
		{0, -3}, {r, -3}, {r, -3}, {r, 2}, {r + 0.3, 4}, {r - 0.6, 5.6}, {r - 2, 6}, {r - 2, 6},
		{r - 1.4, 7.6}, {r - 2.6, 10}, {0.62 * r, 11.6}, {0.62 * r, 11.6}, {0.64 * r, 13.2}, {0.52 * r, 14},
	}
	return lathe(append(foot, stem...))
}

func pawnSolid(base float32) field {
	body := onFoot(base, curve{
		{5, 18}, {3.8, 25}, {3.8, 28}, {3.8, 28}, {8.6, 29}, {9, 30.6}, {4, 32.4}, {0, 33},
	})
	return func(p vec) float32 { return blend(body(p), ball(p, vec{0, 0, 39}, 7.6), 0.6) }
}

func rookSolid(base float32) field {
	body := onFoot(base, curve{
		{9.2, 17}, {8, 27}, {8, 36}, {8, 36}, {10.6, 37}, {10.6, 39}, {10, 39.6}, {12, 41}, {12, 41},
		{12.6, 53}, {12.6, 53}, {8.2, 53}, {8.2, 53}, {7.8, 46}, {7.8, 46}, {0, 46},
	})
	return func(p vec) float32 {
		crenel := max(abs(spoke(p, 6).y)-1.9, 47.5-p.z)
		return carve(body(p), crenel, 0.7)
	}
}

func bishopSolid(base float32) field {
	body := onFoot(base, curve{
		{5.6, 19}, {4, 29}, {4, 36}, {4, 36}, {10, 37}, {10.4, 38.8}, {6, 40.2}, {6, 40.2}, {7.4, 41.4}, {5, 43}, {5, 43},
		{8.2, 46}, {9, 51}, {6.6, 57}, {2, 62.4}, {0, 62.6},
	})
	return func(p vec) float32 {
		mitre := max(abs(0.8*p.x-0.6*(p.z-53))-1.1, 52-p.z)
		return blend(carve(body(p), mitre, 0.5), ball(p, vec{0, 0, 64}, 2.9), 0.6)
	}
}

func queenSolid(base float32) field {
	body := onFoot(base, curve{
		{6.6, 20}, {4.8, 33}, {4.8, 45}, {4.8, 45}, {11.4, 46}, {11.8, 48}, {7, 49.4}, {7, 49.4}, {8.8, 51}, {6, 52.6}, {6, 52.6},
		{6.6, 58}, {9, 64}, {12.4, 68.6}, {11, 69.8}, {8, 66.6}, {8, 66.6}, {6, 69.6}, {2, 71}, {0, 71},
	})
	return func(p vec) float32 {
		scallop := limb(spoke(p, 9), joint{vec{9.5, 0, 69.6}, 2.2}, joint{vec{14, 0, 68}, 3.9})
		return blend(carve(body(p), scallop, 0.5), ball(p, vec{0, 0, 73}, 3), 0.6)
	}
}

func kingSolid(base float32) field {
	body := onFoot(base, curve{
		{7, 20}, {5.2, 34}, {5.2, 46}, {5.2, 46}, {12, 47}, {12.4, 49}, {7.4, 50.4}, {7.4, 50.4}, {9.2, 52}, {6.4, 53.6}, {6.4, 53.6},
		{7, 58}, {9.4, 64}, {11.4, 66.4}, {10, 67.8}, {8, 68}, {8, 68}, {6, 70.6}, {0, 72},
	})
	return func(p vec) float32 {
		upright := box(p.sub(vec{0, 0, 79.5}), vec{2.2, 1.6, 8.5}, 0.7)
		bar := box(p.sub(vec{0, 0, 80.5}), vec{8, 1.6, 2}, 0.7)
		return min(body(p), upright, bar)
	}
}

// knightSolid faces +x: a horse's profile, carved thinner towards the muzzle and the crest.
func knightSolid(base float32) field {
	foot := onFoot(base, curve{{0, 14}})
	profile := newOutline(curve{
		{-10, 10}, {11, 10}, {13, 18}, {10, 26}, {3, 34}, {1.5, 38}, {1.5, 38}, {7, 37}, {12, 35}, {16, 31.5}, {19.5, 32},
		{22.5, 36}, {21, 40}, {14, 47}, {9, 53}, {3, 56.5}, {-4, 56}, {-11, 49}, {-14, 37}, {-13, 22}, {-10, 10},
	})
	return func(p vec) float32 {
		p.y = abs(p.y)
		side := profile.distance(p.x, p.z)
		halfWidth := mix(9, 6.4, ramp(12, 48, p.z)) - 2.2*ramp(6, 20, p.x)*ramp(26, 34, p.z)
		head := carve(side, halfWidth-p.y, 5)
		head = blend(head, ball(p, vec{4.5, 1.6, 43.5}, 6), 1.2) // cheek
		head = blend(head, limb(p, joint{vec{1.5, 3.2, 53}, 2.7}, joint{vec{3, 4.2, 61}, 0.9}), 1.2)
		head = carve(head, ball(p, vec{9, 6, 48.6}, 2), 0.8)                 // eye
		head = carve(head, ball(p, vec{19.6, 3, 38.4}, 1.4), 0.6)            // nostril
		head = carve(head, max(abs(p.z-35.6+0.5*(p.x-17))-0.6, 15-p.x), 0.5) // mouth
		mane := max(side-2.2-0.6*sin(1.5*(p.z+0.9*p.x)), p.y-2.3, p.x+1, 16-p.z)
		return blend(foot(p), blend(head, mane, 0.6), 1.5)
	}
}

// spoke turns p about the vertical to lie by the +x axis, repeating a shape there n times round.
func spoke(p vec, n float32) vec {
	sector := 2 * math.Pi / n
	return p.turned(sincos(-sector * float32(floor(atan2(p.y, p.x)/sector+0.5))))
}
