package sim

// poses are the arms in sight, lowest first, with nil for one that is not.
type poses [3]*pose

// arm is an arm as it was last drawn.
type arm struct {
	shown bool
	pose  pose
	sprite
}

// slumpSlope is how much less a forearm rises, for each millimetre of its length, when it lies on the table.
const slumpSlope = 0.14

// drawArm redraws a only if it has moved, so that one at rest costs nothing.
func (s *scene) drawArm(a *arm, p *pose) {
	if p == nil && !a.shown || p != nil && a.shown && *p == a.pose {
		return
	}
	if a.shown {
		s.spoil(a)
	}
	if a.shown = p != nil; !a.shown {
		return
	}
	a.pose = *p
	s.shoot(&model{
		parts: s.armParts, at: p.at, yaw: p.yaw, scale: handScale, flex: p.flex, slump: p.slump,
		lengthMM: s.inSight(p, false), shadowLengthMM: s.inSight(p, true),
		shadowShift: s.shadowShift + 1, shadowFade: p.away,
	}, &a.sprite)
	s.spoil(a)
}

// inSight is the length of an arm, in its mesh's millimetres, beyond which it, or else its shadow, is out of the picture.
func (s *scene) inSight(p *pose, shadow bool) (lengthMM float32) {
	const stepMM, radiusMM = 20, 80 // the sleeve's, with room for a penumbra and for a triangle at the cut
	sin, cos := sincos(p.yaw)
	for along := float32(sleeveEndMM); along > 0; along -= stepMM {
		own := roll(wrist.add(forearmAxis.scale(along)))
		at := own.scale(handScale).turned(sin, cos).add(p.at)
		at.z += p.slump * slumpSlope * own.y * handScale
		if shadow {
			at = vec{at.x, at.y, 0}.add(s.lamp.slant.scale(at.z))
		}
		if !s.lens.misses(at, radiusMM) {
			return stepMM - own.y
		}
	}
	return -wrist.y + cuffEndMM
}

// spoil makes stale every pixel that an arm covers or shades.
func (s *scene) spoil(a *arm) {
	for y, drawn := range a.spans {
		s.stale.addRow(a.bounds.Min.Y+y, span{a.bounds.Min.X + drawn.from, a.bounds.Min.X + drawn.to})
	}
	reach := a.shadow.reach()
	for y := reach.Min.Y; y < reach.Max.Y; y++ {
		s.stale.addRow(y, a.shadow.shadedIn(y))
	}
	// The shadow also falls on things that stand in its way to the ground.
	for _, f := range s.figures {
		if a.shadow.fallsOn(&f.sprite, s.drift) {
			s.stale.addRectangle(f.bounds)
		}
	}
	for i := range s.arms {
		if other := &s.arms[i]; other != a && other.shown && a.shadow.fallsOn(&other.sprite, s.drift) {
			s.stale.addRectangle(other.bounds)
		}
	}
}
