package sim

import (
	"time"

	"koi/game"
)

// pose is the hand at one moment.
type pose struct {
	// at is the point between thumb and fingers.
	at        vec
	yaw, flex float32
	// away is 1 out of the picture. A low lamp would still cast the hand's shadow into it, so that fades.
	away float32
}

// stroke is one eased motion of the hand.
type stroke struct {
	from, to pose
	duration time.Duration
	// arcMM is how far the hand rises above the straight line.
	arcMM float32
	// carry, if any, is the errand whose piece goes with the hand, held gripMM above its base.
	carry  *errand
	gripMM float32
}

// at is the pose a share t of the way through the stroke's time.
func (s *stroke) at(t float32) pose {
	along := ramp(0, 1, t)
	// Rising before it travels, and arriving before it sinks, the hand clears the neighbours.
	rise := ramp(0, 0.42, t) * ramp(0, 0.42, 1-t)
	return pose{
		at:   s.from.at.towards(s.to.at, along).add(vec{0, 0, s.arcMM * rise}),
		yaw:  mix(s.from.yaw, s.to.yaw, along),
		flex: mix(s.from.flex, s.to.flex, along),
		away: ramp(0.6, 1, mix(s.from.away, s.to.away, along)),
	}
}

const (
	pinchTime = 100 * time.Millisecond
	// A reach takes a fixed time and a little more for each millimetre, as people's do.
	reachTime      = 270 * time.Millisecond
	reachTimePerMM = 480 * time.Microsecond
	// hoverMM is the height at which the hand enters and leaves.
	hoverMM = 115
	// handRadiusMM bounds the fingers and a carried piece, about the point of the pinch.
	handRadiusMM = 90
)

// choreographer plans one visit of a player's hand.
type choreographer struct {
	lens       *lens
	pieceScale float32
	player     game.Color
	// standing are the pieces that a carried one must clear.
	standing []*piece

	strokes []stroke
	hand    pose
}

// perform gives the strokes that run errands, from entering the picture to leaving it.
func (c *choreographer) perform(errands []errand) []stroke {
	c.hand = c.exitFrom(errands[0].piece.at)
	for i := range errands {
		e := &errands[i]
		design := patterns[e.piece.Kind()]
		grip := vec{0, 0, design.gripHeightMM * c.pieceScale}
		pinch := (openGapMM - design.gripRadiusMM*c.pieceScale/handScale) / (openGapMM - closedGapMM)
		if e.fetch {
			c.hand = c.exitFrom(e.to)
			c.hand.flex = pinch
		} else {
			c.reach(c.poseAt(e.piece.at.add(grip), 0), 32)
			c.pinch(pinch)
		}

		end, arcMM := c.poseAt(e.to.add(grip), pinch), c.clearance(e)
		if e.discard {
			end = c.exitFrom(c.hand.at)
			end.flex = pinch
		}
		carry := c.reach(end, arcMM)
		carry.carry, carry.gripMM = e, grip.z
		c.pinch(0)
	}
	c.reach(c.exitFrom(c.hand.at), 32)
	return c.strokes
}

func (c *choreographer) reach(to pose, arcMM float32) *stroke {
	distance := to.at.sub(c.hand.at).length() + arcMM
	return c.add(stroke{to: to, arcMM: arcMM, duration: reachTime + time.Duration(distance)*reachTimePerMM})
}

func (c *choreographer) pinch(flex float32) {
	to := c.hand
	to.flex = flex
	c.add(stroke{to: to, duration: pinchTime})
}

func (c *choreographer) add(s stroke) *stroke {
	s.from, c.hand = c.hand, s.to
	c.strokes = append(c.strokes, s)
	return &c.strokes[len(c.strokes)-1]
}

// clearance is how high a piece must be lifted to pass over those in its way.
func (c *choreographer) clearance(e *errand) float32 {
	const leastMM, marginMM, inTheWayMM = 20, 8, 32
	if e.fetch || e.discard {
		return 50
	}
	lift := float32(leastMM)
	for _, p := range c.standing {
		t := p.at.nearestOn(e.piece.at, e.to)
		if t > 0.1 && t < 0.9 && ball(p.at, e.piece.at.towards(e.to, t), inTheWayMM) < 0 {
			lift = max(lift, patterns[p.Kind()].heightMM*c.pieceScale+marginMM)
		}
	}
	return lift
}

// poseAt points the arm from the player's right shoulder.
func (c *choreographer) poseAt(at vec, flex float32) pose {
	const shoulderX, shoulderY = 230, -900
	if c.player == game.Black {
		return pose{at: at, flex: flex, yaw: radians(180) + atan2(shoulderX+at.x, -at.y-shoulderY)}
	}
	return pose{at: at, flex: flex, yaw: atan2(shoulderX-at.x, at.y-shoulderY)}
}

// exitFrom draws the arm straight back until the hand is out of the picture.
func (c *choreographer) exitFrom(at vec) pose {
	const stepMM, mostSteps = 10, 100
	p := c.poseAt(vec{at.x, at.y, hoverMM}, 0.4)
	back := vec{0, -stepMM, 0}.turned(sincos(p.yaw))
	for i := 0; i < mostSteps && !c.lens.misses(p.at, handRadiusMM); i++ {
		p.at = p.at.add(back)
	}
	p.away = 1
	return p
}
