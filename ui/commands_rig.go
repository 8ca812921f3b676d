package ui

import (
	"errors"

	"koi/game"
	"koi/internal/tracker"
	"koi/ui/internal/wire"
	"koi/vision"
)

func cornersOf(c *wire.Corners) *vision.Corners {
	if c == nil {
		return nil
	}
	return &vision.Corners{c.A1, c.H1, c.H8, c.A8}
}

func (c call) snap() error {
	proposed, err := c.Tracker.Snap(c.ctx, cornersOf(c.Corners))
	c.reply.Corners = wireCorners(proposed)
	return err
}

func (c call) calibrate() error {
	if c.Corners == nil {
		return errors.New("calibrate needs corners")
	}
	return c.Table.Calibrate(c.ctx, *cornersOf(c.Corners))
}

func (c call) dismiss() error { return c.Table.Dismiss(c.ctx, tracker.ProblemKind(c.Problem)) }

func (c call) sensitivity() error {
	sensitivity, err := game.ParseSensitivity(c.Sensitivity)
	if err != nil {
		return err
	}
	return c.Table.SetSensitivity(c.ctx, sensitivity)
}

var errNoSimulator = errors.New("that works only on the simulated rig")

func (c call) demoMove() error {
	if c.Hands == nil {
		return errNoSimulator
	}
	return c.Hands.Move(c.Move)
}

func (c call) demoSetUp() error {
	if c.Hands == nil {
		return errNoSimulator
	}
	c.Hands.SetUp()
	return nil
}
