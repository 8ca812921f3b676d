package sim

import (
	"math"
	"sync"
)

const (
	cuffStartMM = 22 // from the wrist
	cuffEndMM   = 62
	// sleeveEndMM is longer than any arm, so that the end never comes into the picture.
	sleeveEndMM = 820
)

// sleeveShape is a jumper's sleeve, in the hand's coordinates.
var sleeveShape = sync.OnceValue(func() *shape {
	const around = 56
	m := &mesh{}
	for along := float32(cuffStartMM); along < sleeveEndMM; along += mix(2, 9, ramp(cuffEndMM, 400, along)) {
		ring := int32(len(m.vertices))
		for i := range int32(around) {
			angle := 2 * math.Pi * float32(i) / around
			at, fold := sleeveAt(along, angle)
			further, _ := sleeveAt(along+1, angle)
			beside, _ := sleeveAt(along, angle+0.03)
			shade := 0.92 + 0.16*noise(along*0.7, float32(i)*1.3)
			if along < cuffEndMM {
				shade = 0.7 + 0.3*float32(i%2) // ribbing
			}
			m.vertices = append(m.vertices, vertex{
				at: at, normal: further.sub(at).cross(beside.sub(at)).unit().scale(-1),
				tint: neutral.scale(shade), openness: 0.55 + 0.45*fold,
			})
			if next := (i + 1) % around; ring > 0 {
				m.addQuad(ring+i, ring-around+i, ring-around+next, ring+next)
			}
		}
	}
	return newShape(rolled(m).sorted())
})

// sleeveAt is a point of the cloth, and where it lies between a fold's trough, 0, and its crest, 1.
func sleeveAt(alongMM, angle float32) (at vec, fold float32) {
	side := forearmAxis.cross(vec{0, 0, 1}).unit()
	up := forearmAxis.cross(side)
	s, c := sincos(angle)
	loose := ramp(cuffEndMM-4, cuffEndMM+22, alongMM)
	fold = 0.6*noise((alongMM+26*c)*0.045, 1.3*s+c+7) + 0.4*noise((alongMM-34*c)*0.03+9, 1.8*c+s+3)
	radius := mix(19, 25, ramp(cuffStartMM-3, cuffStartMM+4, alongMM)) +
		loose*(5+15*(fold-0.5)) + 14*ramp(cuffEndMM, 330, alongMM)
	centre := wrist.add(forearmAxis.scale(alongMM))
	return centre.add(side.scale(c * (radius + 7))).add(up.scale(s * radius)), mix(0.7, fold, loose)
}
