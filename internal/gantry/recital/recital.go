// Package recital plans whole games for a gantry without a camera, so that whatever would fail does so before anything moves.
package recital

import (
	"context"
	"errors"
	"fmt"

	"koi/game"
	"koi/internal/gantry"
	"koi/robot"
	"koi/robot/link"
	"koi/robot/plan"
)

// mostPlies is about a day of the robot's time.
const mostPlies = 5000

// ErrAlone is for games that need a person when there is none.
var ErrAlone = errors.New("there is no one to ask")

// Options say what is wanted beside the moves.
type Options struct {
	// Reset puts the pieces back as they first stood.
	Reset bool
	// Helped is whether a person can be asked. Without one, a pawn stands in for a piece that the graveyard lacks.
	Helped bool
}

// Act is a move, or the setting up of a position.
type Act struct {
	Name  string
	Steps []plan.Step
}

// Plan plays games in turn on a connected gantry, from a board that shows the start of the first and an empty graveyard.
func Plan(ctx context.Context, s *gantry.Status, games []game.Game, o Options) ([]Act, error) {
	plies := 0
	for _, g := range games {
		plies += len(g.Plies())
	}
	if len(games) == 0 || plies+len(games) > mostPlies {
		return nil, fmt.Errorf("the robot plays from one game to %d plies at a time", mostPlies)
	}
	first := games[0].Segments()[0].Start.Board()
	r := rehearsal{
		ctx: ctx, status: s, helped: o.Helped, panel: plan.Panel{}.Showing(first),
		planner: s.Planner(),
	}
	r.planner.StandIn = !o.Helped
	for i, g := range games {
		if i > 0 {
			r.setUp(fmt.Sprint("game ", i+1), g.Segments()[0].Start.Board())
		}
		for _, segment := range g.Segments() {
			r.play(segment)
		}
	}
	if o.Reset {
		r.setUp("reset", first)
	}
	return r.acts, r.err
}

// rehearsal does nothing after its first error.
type rehearsal struct {
	ctx      context.Context
	status   *gantry.Status
	helped   bool
	planner  plan.Planner
	panel    plan.Panel
	carriage robot.Point
	acts     []Act
	err      error
}

func (r *rehearsal) setUp(name string, board game.Board) {
	r.add(name, func() (plan.Plan, error) { return r.planner.Arrange(r.panel.WithoutStandIns(), board, r.carriage) })
}

func (r *rehearsal) play(segment game.Segment) {
	for _, ply := range segment.Plies {
		r.add(ply.Label(), func() (plan.Plan, error) { return r.planner.Move(r.panel, ply.Before, ply.Move, r.carriage) })
	}
}

func (r *rehearsal) add(name string, think func() (plan.Plan, error)) {
	if r.err != nil {
		return
	}
	p, err := think()
	if err == nil {
		err = r.check(p.Steps)
	}
	if err != nil {
		r.err = fmt.Errorf("nothing has moved, because of %s: %w", name, err)
		return
	}
	r.acts, r.panel, r.carriage = append(r.acts, Act{name, p.Steps}), p.Panel, p.Carriage
}

func (r *rehearsal) check(steps []plan.Step) error {
	setup := link.Setup{Geometry: r.status.Settings.Geometry, Tuning: r.status.Settings.Tuning}
	for _, step := range steps {
		if step.Carry != nil {
			if _, err := r.status.Firmware.Carry(setup, r.carriage, *step.Carry); err != nil {
				return err
			}
		} else if !r.helped {
			return fmt.Errorf("it needs a person (%s) and %w", step.Request, ErrAlone)
		}
	}
	return context.Cause(r.ctx)
}
