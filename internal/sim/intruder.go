package sim

import (
	"fmt"
	"time"

	"koi/game"
)

// RestArm slides a second arm in from the nearest edge, to lie with its fingers
// on a square until LiftArm. It is no part of the queue, and State does not count it.
func (r *Rig) RestArm(over game.Square) error {
	if err := checkSquares(over); err != nil {
		return err
	}
	r.send(&r.idleArm, intrusion{over, 1})
	return nil
}

// LiftArm slides the resting arm out.
func (r *Rig) LiftArm() { r.send(&r.idleArm, intrusion{}) }

// Shade has someone lean in from the nearest edge until the shadow of their
// head lies on a square, where it takes away depth, from 0 to 1, of the
// picture's brightness. It stays until Unshade, and State does not count it.
func (r *Rig) Shade(over game.Square, depth float64) error {
	if !(depth >= 0 && depth <= 1) {
		return fmt.Errorf("a shadow's depth runs from 0 to 1, not %v", depth)
	}
	if err := checkSquares(over); err != nil {
		return err
	}
	r.send(&r.onlooker, intrusion{over, float32(depth)})
	return nil
}

// Unshade has them lean back.
func (r *Rig) Unshade() { r.send(&r.onlooker, intrusion{}) }

func (r *Rig) send(who *intruder, to intrusion) {
	r.mu.Lock()
	defer r.mu.Unlock()
	who.wanted = to
}

// intrusion is how far something reaches over the board, and how much light it stops: none if it is absent.
type intrusion struct {
	over  game.Square
	depth float32
}

// intrusionTime is how long an intruder takes to come or go.
const intrusionTime = 800 * time.Millisecond

// intruder comes in from the board's edge and stays. Sent elsewhere, it withdraws first.
type intruder struct {
	intrusion
	wanted intrusion
	// in runs from 0, away, to intrusionTime, arrived.
	in time.Duration
}

func (i *intruder) advance(by time.Duration) {
	if i.intrusion != i.wanted {
		if i.in -= by; i.in > 0 {
			return
		}
		i.intrusion, by, i.in = i.wanted, -i.in, 0
	}
	if i.depth > 0 {
		i.in = min(i.in+by, intrusionTime)
	}
}

func (i *intruder) progress() float32 { return float32(i.in) / float32(intrusionTime) }

// yaw points from the edge nearest to the square into the board, as a pose's does.
func (i *intruder) yaw() float32 {
	switch at := centreOf(i.over); {
	case at.x >= abs(at.y):
		return radians(90)
	case -at.x >= abs(at.y):
		return radians(270)
	case at.y > 0:
		return radians(180)
	}
	return 0
}

// arm is the intruder as a resting arm, or nil while it is away.
func (i *intruder) arm(l *lens) *pose {
	if i.in == 0 {
		return nil
	}
	const askewDegrees = 14 // a right arm comes from the right of where it points
	rest := pose{at: centreOf(i.over).add(vec{0, 0, 4}), yaw: i.yaw() + radians(askewDegrees), slump: 1}
	outside := rest
	outside.at.z = 40
	arm := (&stroke{from: outside.withdrawn(l), to: rest}).at(i.progress())
	return &arm
}

// Reaching reports whether the fingers of either arm are over the board or the graveyard at this moment.
func (r *Rig) Reaching() bool {
	r.mu.Lock()
	defer r.mu.Unlock()
	for _, hand := range (poses{r.idleArm.arm(r.lens), r.player.hand, r.player.otherHand()}) {
		if hand != nil && max(abs(hand.at.x), abs(hand.at.y)) < halfBoardMM+pitchMM {
			return true
		}
	}
	return false
}
