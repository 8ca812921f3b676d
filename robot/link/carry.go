package link

import (
	"fmt"
	"math"
	"time"

	"koi/robot"
)

// leg is a straight part of a carry.
type leg struct {
	to robot.Point
	// power is the magnet's, in percent.
	power int
}

// Carry is all that is sent to move a piece, when the carriage stands at from and Tune has been sent.
func (f Firmware) Carry(s Setup, from robot.Point, c robot.Carry) (steps []Step, err error) {
	if f.dialect == 0 || len(c.Path) < 2 {
		return nil, fmt.Errorf("%w: a carry needs a known firmware and a path of two spots or more", ErrUnfit)
	}
	g, legs := f.Geometry(s.Geometry), make([]leg, len(c.Path))
	for i, spot := range c.Path {
		legs[i] = leg{power: 100}
		if legs[i].to, err = reach(g, g.At(spot)); err != nil {
			return nil, err
		}
		if i > 0 && alongGridline(c.Path[i-1], spot) {
			legs[i].power = s.Tuning.GridPercent
		}
	}
	piece, legs := legs[0].to, legs[1:]
	switch f.dialect {
	case own:
		return ownPath(s.Tuning, from, piece, legs), ownCanCarry(s.Tuning, piece, legs)
	case chessGantry:
		if s.Tuning.Repel {
			return nil, fmt.Errorf("%w: chess_gantry holds pieces only by attracting them", ErrUnfit)
		}
		return gantryCarry(s, from, piece, legs), nil
	}
	return f.stockCarry(s, from, piece, legs), nil
}

// reach is the point to send for one that is wanted.
func reach(g robot.Geometry, p robot.Point) (robot.Point, error) {
	if !g.Reaches(p) {
		return p, fmt.Errorf("%w: %.1f, %.1f is outside the carriage's travel", ErrUnfit, p.X, p.Y)
	}
	return snap(p), nil
}

func alongGridline(a, b robot.Spot) bool {
	between := func(v float64) bool { return v-math.Floor(v) == 0.5 }
	return a.File == b.File && between(a.File) || a.Rank == b.Rank && between(a.Rank)
}

// heldTime is how long the coil holds the piece.
func heldTime(t robot.Tuning, from robot.Point, legs []leg) time.Duration {
	total := ms(t.GripMS)
	for _, l := range legs {
		total, from = total+robot.LegTime(from, l.to, t.Feed), l.to
	}
	return total
}

// release is the firmware's own set-down: a rest, the kick and the settle pause.
func release(t robot.Tuning) time.Duration {
	const restMS = 30
	return ms(restMS + t.KickMS + t.SettleMS)
}

// Settle is how long the carriage must stand after a set-down, however the piece was carried.
func (f Firmware) Settle(t robot.Tuning) time.Duration {
	if f.dialect == own {
		return ms(t.SettleMS)
	}
	return unkickedSettle(t)
}

// unkickedSettle makes up for a kick that the host cannot give: it has only full power, which
// would throw the piece. Without the kick, the rig needed 1,200 ms where it now has 1,000.
func unkickedSettle(t robot.Tuning) time.Duration {
	if t.KickDuty == 0 || t.KickMS == 0 {
		return ms(t.SettleMS)
	}
	return ms(t.SettleMS) * 6 / 5
}
