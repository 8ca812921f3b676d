package porter

import (
	"context"
	"errors"
	"fmt"
	"time"

	"koi/internal/gantry"
	"koi/internal/tracker"
	"koi/robot"
	"koi/robot/plan"
)

// landing is a carry that the camera has yet to check.
type landing struct {
	trip
	before plan.Panel
	// confirmations is the porter's count at the set-down.
	confirmations int
	// handled means that a hand has been there since.
	handled bool
	// recheckAt is set once a survey has found fault.
	recheckAt time.Time
}

const (
	// farthestLanding, in squares, is where the magnet's face would no longer find the piece.
	farthestLanding = 0.3
	// secondLook gives the tracker time to explain a difference by the player's quick answer.
	secondLook = 1200 * time.Millisecond
)

// verify halts the gantry unless the piece is where it was put. Lost steps look like a dropped piece, so it must then be parked.
func (p *Porter) verify(ctx context.Context, g *gantry.Status, now situation) time.Duration {
	l := p.landing
	if wait := time.Until(l.recheckAt); wait > 0 {
		return wait
	}
	survey, err := p.look(ctx, g, now)
	if errors.Is(err, tracker.ErrHand) || errors.Is(err, tracker.ErrMoving) {
		l.handled = true
		return atOnce
	}
	if err != nil {
		if p.landing = nil; ctx.Err() == nil {
			p.gantry.Halt(err.Error() + ", so the robot's move could not be checked")
		}
		return atOnce
	}
	fault := ""
	if !p.commit(now, func() {
		confirmed := p.confirmations != l.confirmations
		if fault = l.fault(survey, now.ledger.Panel, confirmed); fault != "" && l.doubted() && !confirmed {
			p.ledger.Panel, p.ledger.Trip = l.before, l.trip
			p.ledger.interrupt()
		}
	}) {
		return atOnce
	}
	switch {
	case fault == "":
		if p.landing = nil; !l.handled && survey[l.To].Located {
			p.drift.note(offsetOf(survey, l.To))
		}
	case l.doubted():
		p.landing = nil
		p.gantry.HaltAndUnpark(fault)
	default:
		l.recheckAt = time.Now().Add(secondLook)
	}
	return atOnce
}

func (l *landing) doubted() bool { return !l.recheckAt.IsZero() }

// fault says how a survey differs from the panel after the carry, if it does. Once the board has been confirmed, only the aim is in question.
func (l *landing) fault(s *tracker.Survey, panel plan.Panel, confirmed bool) string {
	switch {
	case !confirmed && (contradicts(s, panel, l.To) || contradicts(s, panel, l.From)):
		return fmt.Sprintf("the %s did not get from %s to %s", l.Piece, l.From, l.To)
	case l.handled:
		return ""
	case s[l.To].Located && offsetOf(s, l.To).size() > farthestLanding:
		return fmt.Sprintf("the %s landed well off the centre of %s", l.Piece, l.To)
	}
	for place := range robot.Place(robot.Places) {
		if !confirmed && contradicts(s, panel, place) {
			return fmt.Sprintf("%s changed while the %s went from %s to %s", place, l.Piece, l.From, l.To)
		}
	}
	return ""
}
