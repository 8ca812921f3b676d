package sim

import (
	"slices"
	"time"

	"koi/game"
)

const (
	pinchTime = 100 * time.Millisecond
	// A reach takes a fixed time and a little more for each millimetre, as people's do.
	reachTime      = 270 * time.Millisecond
	reachTimePerMM = 480 * time.Microsecond
	// slideTimePerMM is added for a dragged piece, which would topple at the speed of a carried one.
	slideTimePerMM = 1500 * time.Microsecond
	// hoverMM is the height at which the hand enters and leaves.
	hoverMM = 115
	// reachArcMM is how far an empty hand rises on its way.
	reachArcMM = 32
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

// perform gives a visit's strokes, the last of which leaves the picture. The hand starts at start, or outside if that is nil.
func (c *choreographer) perform(v visit, start *pose) []stroke {
	switch {
	case start != nil:
		c.hand = *start
	case len(v.errands) == 0:
		c.hand = c.exitFrom(centreOf(v.over))
	default:
		c.hand = c.exitFrom(v.errands[0].piece.at)
	}
	if len(v.errands) == 0 {
		const heightMM, tremorMM = 85, 4 // just over the pieces, with nothing to steady it
		c.reach(c.poseAt(centreOf(v.over).add(vec{0, 0, heightMM}), 0.2), 0)
		c.add(stroke{to: c.hand, duration: v.hover, tremorMM: tremorMM})
	}
	for i := range v.errands {
		c.run(&v.errands[i])
	}
	c.reach(c.exitFrom(c.hand.at), reachArcMM)
	return c.strokes
}

// run takes hold of an errand's piece, carries it, and lets go.
func (c *choreographer) run(e *errand) {
	c.standing = slices.DeleteFunc(slices.Clone(c.standing), func(p *piece) bool { return p == e.piece })
	design := patterns[e.piece.Kind()]
	grip := vec{0, 0, design.gripHeightMM * c.pieceScale}
	pinch := (openGapMM - design.gripRadiusMM*c.pieceScale/handScale) / (openGapMM - closedGapMM)
	if e.fetch {
		c.hand = c.exitFrom(e.to)
		c.hand.flex = pinch
	} else {
		c.reach(c.poseAt(e.piece.at.add(grip), 0), reachArcMM)
		c.pinch(pinch)
	}

	held := len(c.strokes)
	for _, s := range e.way.Via {
		at, tremorMM := c.stopAt(s, e.way.Slide)
		c.carryTo(at, grip, e.way.Slide)
		c.add(stroke{to: c.hand, duration: e.way.Dwell, tremorMM: tremorMM})
	}
	const overEverythingMM = 50 // with the rise to hoverMM
	switch {
	case e.discard:
		end := c.exitFrom(c.hand.at)
		end.flex = pinch
		c.reach(end, overEverythingMM)
	case e.fetch:
		c.reach(c.poseAt(e.to.add(grip), pinch), overEverythingMM)
	default:
		c.carryTo(e.to, grip, e.way.Slide)
	}
	for i := held; i < len(c.strokes); i++ {
		c.strokes[i].carry, c.strokes[i].gripMM = e, grip.z
	}
	c.strokes[len(c.strokes)-1].delivers = true
	c.pinch(0)
}

// stopAt is where a piece's base is held at a square on its way, and how steadily.
func (c *choreographer) stopAt(s game.Square, slide bool) (at vec, tremorMM float32) {
	const justAboveMM, inAirMM, onBoardMM = 8, 1.2, 0.4
	at = centreOf(s)
	for _, p := range c.standing {
		if ball(p.at, centreOf(s), touchingMM) < 0 {
			at.z = max(at.z, c.heightOf(p))
		}
	}
	if slide && at.z == 0 {
		return at, onBoardMM
	}
	return at.add(vec{0, 0, justAboveMM}), inAirMM
}

// Another piece is in the way if its centre is this near: a slide may brush past what a carry gives room to.
const (
	touchingMM = 26
	inTheWayMM = 32
)

// carryTo takes the held piece's base to a point.
func (c *choreographer) carryTo(to, grip vec, slide bool) {
	const leastLiftMM = 20
	from, end := c.hand.at.sub(grip), c.poseAt(to.add(grip), c.hand.flex)
	if slide && max(from.z, to.z) == 0 && c.clearance(from, to, touchingMM) == 0 {
		c.reach(end, 0).duration += time.Duration(to.sub(from).length()) * slideTimePerMM
		return
	}
	c.reach(end, max(c.clearance(from, to, inTheWayMM)-min(from.z, to.z), leastLiftMM))
}

// clearance is how high a piece must be lifted to pass over those within nearMM of its path: 0 if there are none.
func (c *choreographer) clearance(from, to vec, nearMM float32) (liftMM float32) {
	const marginMM = 8
	from.z, to.z = 0, 0
	for _, p := range c.standing {
		t := p.at.nearestOn(from, to)
		if t > 0.1 && t < 0.9 && ball(p.at, from.towards(to, t), nearMM) < 0 {
			liftMM = max(liftMM, c.heightOf(p)+marginMM)
		}
	}
	return liftMM
}

func (c *choreographer) heightOf(p *piece) float32 { return patterns[p.Kind()].heightMM * c.pieceScale }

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

// poseAt points the arm from the player's right shoulder.
func (c *choreographer) poseAt(at vec, flex float32) pose {
	const shoulderX, shoulderY = 230, -900
	if c.player == game.Black {
		return pose{at: at, flex: flex, yaw: radians(180) + atan2(shoulderX+at.x, -at.y-shoulderY)}
	}
	return pose{at: at, flex: flex, yaw: atan2(shoulderX-at.x, at.y-shoulderY)}
}

// exitFrom is where the hand is out of the picture, on its way to or from a point.
func (c *choreographer) exitFrom(at vec) pose {
	return c.poseAt(vec{at.x, at.y, hoverMM}, 0.4).withdrawn(c.lens)
}
