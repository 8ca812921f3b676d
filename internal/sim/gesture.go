package sim

import "time"

// pose is the hand at one moment.
type pose struct {
	// at is the point between thumb and fingers.
	at        vec
	yaw, flex float32
	// away is 1 out of the picture. A low lamp would still cast the hand's shadow into it, so that fades.
	away float32
	// slump is 1 for a forearm that lies on the table.
	slump float32
}

// stroke is one eased motion of the hand.
type stroke struct {
	from, to pose
	duration time.Duration
	// arcMM is how far the hand rises above the straight line.
	arcMM float32
	// tremorMM is how far it strays, when it means to hold still.
	tremorMM float32
	// carry, if any, is the errand whose piece goes with the hand, held gripMM above its base.
	carry  *errand
	gripMM float32
	// delivers marks the errand's last stroke.
	delivers bool
}

// at is the pose a share t of the way through the stroke's time.
func (s *stroke) at(t float32) pose {
	along := ramp(0, 1, t)
	// Rising before it travels, and arriving before it sinks, the hand clears the neighbours.
	rise := ramp(0, 0.42, t) * ramp(0, 0.42, 1-t)
	return pose{
		at:    s.from.at.towards(s.to.at, along).add(vec{0, 0, s.arcMM * rise}).add(s.tremor(t).scale(s.tremorMM)),
		yaw:   mix(s.from.yaw, s.to.yaw, along),
		flex:  mix(s.from.flex, s.to.flex, along),
		away:  ramp(0.6, 1, mix(s.from.away, s.to.away, along)),
		slump: mix(s.from.slump, s.to.slump, along),
	}
}

// tremor is a slow sway with a fast shake on it, each part up to about 1, that dies away at the stroke's ends.
func (s *stroke) tremor(t float32) vec {
	const fadeSeconds, swayHertz, shakeHertz = 0.15, 1.7, 9
	length := float32(s.duration.Seconds())
	now := t * length
	wander := func(track float32) float32 {
		return 2*noise(now*swayHertz, track) - 1 + 0.3*(2*noise(now*shakeHertz, track+50)-1)
	}
	// Each place has its own track, and a piece held on the board stays on it.
	track := s.to.at.x + s.to.at.y
	return vec{wander(track), wander(track + 100), 0}.scale(ramp(0, fadeSeconds, now) * ramp(0, fadeSeconds, length-now))
}

// withdrawn draws the arm straight back until the hand is out of the picture.
func (p pose) withdrawn(l *lens) pose {
	const stepMM, mostSteps = 10, 200
	back := vec{0, -stepMM, 0}.turned(sincos(p.yaw))
	for i := 0; i < mostSteps && !l.misses(p.at, handRadiusMM); i++ {
		p.at = p.at.add(back)
	}
	p.away = 1
	return p
}

// handRadiusMM bounds the fingers and a carried piece, about the point of the pinch.
const handRadiusMM = 90
