package link

import (
	"math"
	"time"

	"koi/game"
	"koi/robot"
)

func stockLeg(from, to robot.Point, feed int) Step {
	return echoed("MM %s", xy(to)).taking(robot.LegTime(from, to, feed))
}

// stockTravel leaves the device at the feed for carrying, as Tune does.
func stockTravel(t robot.Tuning, from, to robot.Point) []Step {
	if t.TravelFeed == t.Feed {
		return []Step{stockLeg(from, to, t.Feed)}
	}
	return []Step{echoed("SPEED %d", t.TravelFeed), stockLeg(from, to, t.TravelFeed), echoed("SPEED %d", t.Feed)}
}

func (f Firmware) stockCarry(s Setup, from, piece robot.Point, legs []leg) (steps []Step, after time.Duration) {
	t := s.Tuning
	move, slides := slide(s.Geometry, piece, legs)
	if from != piece && (!slides || t.TravelFeed != t.Feed) {
		steps, from = stockTravel(t, from, piece), piece
	}
	if slides {
		move.takes = robot.LegTime(from, piece, t.Feed) + heldTime(t, piece, legs) + release(t)
		if f.revision >= withKick {
			return append(steps, move), release(t)
		}
		return append(steps, move.then(unkickedSettle(t)-ms(t.SettleMS))), unkickedSettle(t)
	}
	hold := echoed("MAG 1")
	if t.Repel {
		hold = echoed("MAG 2")
	}
	steps = append(steps, hold.then(ms(t.GripMS)))
	for _, l := range legs {
		steps, piece = append(steps, stockLeg(piece, l.to, t.Feed)), l.to
	}
	return append(steps, echoed("MAG 0").then(unkickedSettle(t))), unkickedSettle(t)
}

// slide is MOVE, if that takes the very same path. Only the firmware's own carries give the kick, and put
// the piece down even if the host dies meanwhile. KNIGHT and BURY are not used: the planner's routes are not theirs.
func slide(g robot.Geometry, piece robot.Point, legs []leg) (Step, bool) {
	flashed := robot.V2() // the squares that are compiled in, however the board is seated
	if len(legs) != 1 || g.Pitch != flashed.Pitch || g.Middle != flashed.Middle {
		return Step{}, false
	}
	from, fromSquare := squareAt(flashed.Over(piece))
	to, toSquare := squareAt(flashed.Over(legs[0].to))
	if !fromSquare || !toSquare || from == to {
		return Step{}, false
	}
	return echoed("MOVE %s%s", from, to), true
}

func squareAt(s robot.Spot) (game.Square, bool) {
	centred := func(v float64) bool { return v >= 0 && v <= 7 && v == math.Trunc(v) }
	return game.Square(int(s.Rank)*8 + int(s.File)), centred(s.File) && centred(s.Rank)
}
