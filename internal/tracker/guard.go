package tracker

import (
	"context"
	"time"

	"koi/robot"
	"koi/stream"
	"koi/vision"
)

// guardWait is the longest that the robot moves unwatched. A busy machine can hold frames up for half as long.
const guardWait = 2 * time.Second

// Guard watches for a hand during one motion of the gantry.
type Guard struct {
	path [][2]float64
	// start is the panel in the first frame.
	start *vision.Panel
}

// NewGuard allows for a piece that glides along a path. Empty travel has none.
func NewGuard(path []robot.Spot) *Guard {
	g := &Guard{}
	for _, spot := range path {
		g.path = append(g.path, [2]float64{spot.File, spot.Rank})
	}
	return g
}

// Step takes the next frame. It fails with ErrHand or ErrNoBoard if the robot must stop.
func (g *Guard) Step(t *Tracker, f stream.Frame) error {
	panel, err := t.panel(f)
	switch {
	case err != nil:
		return err
	case g.start == nil:
		if g.start = panel; panel.Covered(t.surveyor.graveyard, nil) {
			return ErrHand
		}
	case panel.Reached(g.start, g.path):
		return ErrHand
	}
	return nil
}

// Guard blocks while a piece glides along a path, or with no path while the carriage travels empty. It returns
// ErrHand, ErrNoBoard or ErrNoPicture as soon as the robot must stop, and ctx's error once that ends. It is never nil.
func (l *Live) Guard(ctx context.Context, path []robot.Spot) error {
	g := NewGuard(path)
	return l.attend(ctx, guardWait, func(t *Tracker, f stream.Frame) (bool, error) {
		err := g.Step(t, f)
		return err != nil, err
	})
}
