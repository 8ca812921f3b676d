package gantry

import (
	"context"
	"strings"
	"time"

	"koi/robot"
	"koi/robot/link"
)

// Carry moves one piece, and returns after the settle pause. Any failure or cancellation on the way drops the coil
// and halts. A path that leaves the travel is refused with link.ErrUnfit before anything moves, and does not halt.
func (g *Gantry) Carry(ctx context.Context, c robot.Carry) error {
	return g.move(ctx, func(j *job) error { return j.link.Carry(j.ctx, j.setup, c) })
}

// Jog moves the empty carriage along the machine's axes.
func (g *Gantry) Jog(ctx context.Context, by robot.Point) error {
	return g.move(ctx, func(j *job) error {
		at := j.link.Position()
		return j.link.Travel(j.ctx, j.setup, robot.Point{X: at.X + by.X, Y: at.Y + by.Y})
	})
}

// Console sends a line as it was typed, and returns the reply, even if that is an ERR.
// Questions need only a connection. A coil that the line switches on is off again before Console
// returns, and tuning that it changes lasts until koi next moves the carriage itself.
func (g *Gantry) Console(ctx context.Context, line string) (reply string, err error) {
	if line = strings.TrimSpace(line); line == "!" {
		g.Halt("it was stopped from the console")
		return "halted", nil
	}
	c := chore{ctx: ctx, needs: g.refusal, moves: true}
	if link.Asks(line) {
		c.moves, c.needs = false, func() error {
			if g.live() == nil {
				return g.notConnected()
			}
			return nil
		}
	}
	j, err := g.begin(c)
	if err != nil {
		return "", err
	}
	defer g.end(j)
	reply, err = j.link.Console(j.ctx, j.setup, line)
	return reply, g.judge(j, err)
}

// Walk visits every square and slot with the magnet off, and stands under each for the settle pause.
func (g *Gantry) Walk(ctx context.Context) error {
	return g.move(ctx, func(j *job) error {
		geometry := j.link.Firmware().Geometry(j.setup.Geometry)
		places := tour(geometry.Graveyard)
		for i, p := range places {
			g.update(func() { j.walk = &Progress{To: p, Done: i, Total: len(places)} })
			if err := j.link.Travel(j.ctx, j.setup, geometry.At(p.Spot())); err != nil {
				return err
			}
			select {
			case <-time.After(time.Duration(j.setup.Tuning.SettleMS) * time.Millisecond):
			case <-j.ctx.Done():
				return j.ctx.Err()
			}
		}
		return nil
	})
}

// tour winds along the ranks from h1 to h8, and goes on round the ring from the slot beyond h8.
func tour(graveyard bool) []robot.Place {
	const beyondH8 = 16
	var places []robot.Place
	for square := range robot.Place(64) {
		if square/8%2 == 0 {
			square ^= 7
		}
		places = append(places, square)
	}
	for n := 0; graveyard && n < robot.Slots; n++ {
		places = append(places, robot.Slot((beyondH8+n)%robot.Slots))
	}
	return places
}
