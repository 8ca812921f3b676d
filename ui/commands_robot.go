package ui

import (
	"context"
	"errors"
	"time"

	"koi/internal/gantry"
	"koi/internal/table"
	"koi/robot"
	"koi/ui/internal/wire"
)

func withRobot(run func(call) error) func(call) error {
	return func(c call) error {
		if c.Gantry == nil {
			return table.ErrNoRobot
		}
		defer c.show()
		return run(c)
	}
}

// motionWait is less than a page waits for a reply. refusalWait is enough for a motion to be refused.
const motionWait, refusalWait = 6 * time.Second, 300 * time.Millisecond

// begin waits a while for a motion, which then goes on by itself, even if the page goes. A fault after that shows as a halt.
func (c call) begin(wait time.Duration, motion func(context.Context) (string, error)) error {
	if c.Table.Snapshot().Robot.AtWork {
		return gantry.ErrBusy
	}
	var line string
	result := make(chan error, 1)
	go func() {
		var err error
		line, err = motion(context.WithoutCancel(c.ctx))
		result <- err
	}()
	select {
	case err := <-result:
		c.reply.Line = line
		return err
	case <-time.After(wait):
		return nil
	}
}

func (c call) parked() error {
	return c.begin(motionWait, func(ctx context.Context) (string, error) {
		if c.Hands != nil {
			c.Hands.Park()
		}
		return "", c.Gantry.ConfirmParked(ctx)
	})
}

func (c call) jog() error {
	if c.By == nil {
		return errors.New("robot_jog needs by: x and y in mm")
	}
	return c.begin(motionWait, func(ctx context.Context) (string, error) { return "", c.Gantry.Jog(ctx, point(*c.By)) })
}

func (c call) console() error {
	return c.begin(motionWait, func(ctx context.Context) (string, error) { return c.Gantry.Console(ctx, c.Line) })
}

func (c call) walk() error {
	return c.begin(refusalWait, func(ctx context.Context) (string, error) { return "", c.Gantry.Walk(ctx) })
}

func (c call) robotSettings() error {
	s := c.Robot
	if s == nil {
		return errors.New("robot_settings needs robot: all the settings")
	}
	return c.Gantry.Configure(gantry.Settings{
		Tuning: robot.Tuning{
			Feed: s.Feed, TravelFeed: s.TravelFeed, GripMS: s.GripMS, SettleMS: s.SettleMS, Repel: s.Repel,
			GridPercent: s.GridPercent, KickDuty: s.KickDuty, KickMS: s.KickMS,
		},
		Geometry: robot.Geometry{
			Seating: s.Seating, Pitch: robot.Millimetres(s.Pitch), Graveyard: s.Graveyard, Middle: point(s.Middle), Min: point(s.Min), Max: point(s.Max),
		},
		HaltVerified: s.HaltVerified,
	})
}

func wireSettings(s gantry.Settings) wire.RobotSettings {
	t, g := s.Tuning, s.Geometry
	return wire.RobotSettings{
		Feed: t.Feed, TravelFeed: t.TravelFeed, GripMS: t.GripMS, SettleMS: t.SettleMS, Repel: t.Repel,
		GridPercent: t.GridPercent, KickDuty: t.KickDuty, KickMS: t.KickMS,
		Seating: g.Seating, Pitch: float64(g.Pitch), Graveyard: g.Graveyard, Middle: pair(g.Middle), Min: pair(g.Min), Max: pair(g.Max),
		HaltVerified: s.HaltVerified,
	}
}

func point(p [2]float64) robot.Point {
	return robot.Point{X: robot.Millimetres(p[0]), Y: robot.Millimetres(p[1])}
}

func pair(p robot.Point) [2]float64 { return [2]float64{float64(p.X), float64(p.Y)} }
