package sim

import (
	"math"
	"sync"
)

// The hand is a right hand reaching towards +y, with the point that it pinches at the origin.

// digit is a finger or the thumb, from inside the palm to the tip.
type digit [5]joint

// handScale sizes the measurements below to a hand 80 mm across the knuckles.
const handScale = 0.92

// Half the gap between thumb and fingers, in the two poses below.
const (
	openGapMM   = 21
	closedGapMM = 6
)

var (
	openHand = [5]digit{
		{{vec{30, -132, 64}, 16}, {vec{10, -112, 56}, 16}, {vec{-19, -76, 42}, 12.5}, {vec{-30, -45, 26}, 10.6}, {vec{-27, -19, 10}, 8.6}},
		{{vec{30, -132, 72}, 15}, {vec{10, -58, 68}, 12.6}, {vec{7, -14, 60}, 10}, {vec{7, 9, 43}, 8.6}, {vec{8, 23, 23}, 7.4}},
		{{vec{39, -132, 73}, 15}, {vec{32, -54, 68}, 12.8}, {vec{31, -6, 58}, 10.2}, {vec{29, 18, 39}, 8.8}, {vec{26, 28, 16}, 7.6}},
		{{vec{47, -132, 70}, 14}, {vec{52, -58, 62}, 12}, {vec{55, -14, 55}, 9.6}, {vec{54, 9, 39}, 8.3}, {vec{51, 20, 19}, 7.2}},
		{{vec{53, -134, 66}, 14}, {vec{69, -68, 53}, 11.4}, {vec{78, -35, 50}, 8.6}, {vec{80, -16, 41}, 7.5}, {vec{80, -3, 27}, 6.6}},
	}
	// closedHand gives the last three joints of each digit in a pinch.
	closedHand = [5][3]vec{
		{{-15, -72, 41}, {-19, -38, 22}, {-9, -12, 4}},
		{{5, -15, 56}, {3, 4, 35}, {1, 12, 11}},
		{{28, -7, 54}, {22, 11, 30}, {14, 9, 6}},
		{{51, -15, 51}, {47, 3, 30}, {41, 5, 11}},
		{{75, -36, 47}, {75, -19, 35}, {72, -10, 19}},
	}
	// The forearm runs from the wrist along forearmAxis.
	wrist       = vec{42, -142, 71}
	forearmAxis = vec{0.06, -1, 0.2}.unit()
)

func handSolid(p vec) float32 {
	elbow := wrist.add(forearmAxis.scale(42))
	across := vec{9, 0, -2}
	palm := blend(
		limb(p, joint{wrist.sub(across), 17}, joint{elbow.sub(across), 19}),
		limb(p, joint{wrist.add(across), 17}, joint{elbow.add(across), 19}), 8)
	fingers := float32(farthest)
	for i := range openHand {
		d := &openHand[i]
		palm = blend(palm, limb(p, d[0], d[1]), 7)
		fingers = min(fingers, limb(p, d[1], d[2]), limb(p, d[2], d[3]), limb(p, d[3], d[4]))
	}
	web := limb(p, joint{vec{14, -100, 60}, 14}, joint{vec{-2, -78, 52}, 9})
	return blend(blend(palm, web, 10), fingers, 5)
}

// handShape is built once and shared, read-only, by every rig.
var handShape = sync.OnceValue(func() *shape {
	m := meshOf(handSolid, vec{-46, -210, -4}, vec{94, 42, 108}, 2.5)
	for i := range m.vertices {
		v := &m.vertices[i]
		v.flex, v.tint = flexAt(v.at), skinTint(v.at, v.normal)
	}
	return newShape(rolled(m).sorted())
})

var sinRoll, cosRoll = sincos(radians(20))

// roll tips the arm towards its little finger, as people do, which lets the camera see into the pinch.
func roll(p vec) vec { return vec{p.x*cosRoll + p.z*sinRoll, p.y, p.z*cosRoll - p.x*sinRoll} }

func rolled(m *mesh) *mesh {
	for i := range m.vertices {
		v := &m.vertices[i]
		v.at, v.normal, v.flex = roll(v.at), roll(v.normal), roll(v.flex)
	}
	return m
}

// flexAt moves the skin with the bones nearest to it.
func flexAt(p vec) vec {
	var sum vec
	var total float32
	for i, d := range openHand {
		var moves [len(d)]vec
		for j, closed := range closedHand[i] {
			moves[j+2] = closed.sub(d[j+2].at)
		}
		for j := range len(d) - 1 {
			weight := float32(math.Exp(float64(-limb(p, d[j], d[j+1]) / 1.5)))
			sum = sum.add(moves[j].towards(moves[j+1], p.nearestOn(d[j].at, d[j+1].at)).scale(weight))
			total += weight
		}
	}
	return sum.scale(1 / (total + 1e-9))
}

// skinTint mottles the skin, reddens and creases the knuckles, and paints the nails.
func skinTint(p, normal vec) rgb {
	flushed, nailColour := rgb{0.97, 0.8, 0.78}, rgb{1.2, 1.16, 1.3}
	tint := neutral.towards(flushed, 0.4*noise(p.x*0.07, p.y*0.05)).scale(0.97 + 0.06*noise(p.x*0.35, p.y*0.35))
	for i, d := range openHand {
		for j := 1; j < len(d); j++ {
			near := 1 - ramp(0, 7, ball(p, d[j].at, d[j].radius))
			tint = tint.times(neutral.towards(flushed, 0.45*near))
			if j == 2 || j == 3 {
				along := p.sub(d[j].at).dot(d[j+1].at.sub(d[j-1].at).unit())
				tint = tint.scale(1 - 0.13*near*(1-ramp(0.5, 3.5, abs(along))))
			}
		}
		tip, bone := d[4], d[4].at.sub(d[3].at).unit()
		back := vec{0, 0.5, 1}
		if i == 0 {
			back = vec{-0.7, 0, 1}
		}
		back = back.sub(bone.scale(back.dot(bone))).unit()
		nail := (1 - ramp(5.5, 7.5, ball(p, tip.at.add(back.scale(tip.radius)).sub(bone.scale(1.5)), 0))) * ramp(0.5, 0.75, normal.dot(back))
		tint = tint.towards(nailColour, nail)
	}
	return tint
}
