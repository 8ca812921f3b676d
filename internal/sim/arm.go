package sim

// poses are the arms in sight, lowest first, with nil for one that is not.
type poses [3]*pose

// arm is an arm as it was last drawn.
type arm struct {
	shown bool
	pose  pose
	sprite
}

// armEdgePx is the size of an arm's triangles. Skin and cloth are smooth, and hold no finer detail.
const armEdgePx = 3.6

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
		edgePx: armEdgePx, shadowShift: s.shadowShift + 1, shadowFade: p.away,
	}, &a.sprite)
	s.spoil(a)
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
