package link

import (
	"fmt"
	"math"
	"slices"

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

func (f Firmware) stockCarry(s Setup, from, piece robot.Point, legs []leg) (steps []Step) {
	t := s.Tuning
	native, isNative := f.native(s.Geometry, piece, legs)
	if from != piece && (!isNative || t.TravelFeed != t.Feed) {
		steps, from = stockTravel(t, from, piece), piece
	}
	if isNative {
		native.takes = robot.LegTime(from, piece, t.Feed) + heldTime(t, piece, legs) + release(t)
		if f.revision >= withKick {
			return append(steps, native)
		}
		return append(steps, native.then(unkickedSettle(t)-ms(t.SettleMS)))
	}
	hold := echoed("MAG 1")
	if t.Repel {
		hold = echoed("MAG 2")
	}
	steps = append(steps, hold.then(ms(t.GripMS)))
	for _, l := range legs {
		steps, piece = append(steps, stockLeg(piece, l.to, t.Feed)), l.to
	}
	return append(steps, echoed("MAG 0").then(unkickedSettle(t)))
}

// native is the firmware's own command for a carry, if it has one that takes the very same path. That is
// worth having: only these give the kick, and they put the piece down even if the host dies meanwhile.
func (f Firmware) native(g robot.Geometry, piece robot.Point, legs []leg) (Step, bool) {
	flashed := robot.V2() // the squares that are compiled in, however the board is seated
	if g.Pitch != flashed.Pitch || g.Middle != flashed.Middle {
		return Step{}, false
	}
	path := []robot.Spot{flashed.Over(piece)}
	for _, l := range legs {
		path = append(path, flashed.Over(l.to))
	}
	path = corners(path)
	first, last := path[0], path[len(path)-1]
	from, fromSquare := squareAt(first)
	to, toSquare := squareAt(last)
	switch {
	case !fromSquare:
	case toSquare && len(path) == 2:
		return echoed("MOVE %s%s", from, to), true
	case f.revision < withGrid: // how r7 weaves is not known
	case toSquare && slices.Equal(path, knightPath(first, last)):
		return echoed("KNIGHT %s%s", from, to), true
	case slices.Equal(path, buryPath(first, last)):
		return Step{Line: fmt.Sprintf("BURY %s %s", from, xy(flashed.At(last))), want: fmt.Sprint("OK BURY ", from)}, true
	}
	return Step{}, false
}

func squareAt(s robot.Spot) (game.Square, bool) {
	return game.Square(int(s.Rank)*8 + int(s.File)), onCentreLine(s.File) && onCentreLine(s.Rank)
}

func onCentreLine(v float64) bool { return v >= 0 && v <= 7 && v == math.Trunc(v) }

// corners leaves out the spots at which a path does not turn.
func corners(path []robot.Spot) (kept []robot.Spot) {
	for _, c := range slices.Compact(path) {
		if n := len(kept); n >= 2 {
			a, b := kept[n-2], kept[n-1]
			inFile, inRank, outFile, outRank := b.File-a.File, b.Rank-a.Rank, c.File-b.File, c.Rank-b.Rank
			if inFile*outRank == inRank*outFile && inFile*outFile+inRank*outRank > 0 {
				kept = kept[:n-1]
			}
		}
		kept = append(kept, c)
	}
	return kept
}

// knightPath is nil for anything but a knight's leap: along a rank, KNIGHT runs over the king.
func knightPath(from, to robot.Spot) []robot.Spot {
	files, ranks := to.File-from.File, to.Rank-from.Rank
	switch {
	case math.Abs(files) == 1 && math.Abs(ranks) == 2:
		return []robot.Spot{from, {File: from.File + files/2, Rank: from.Rank}, {File: from.File + files/2, Rank: to.Rank}, to}
	case math.Abs(files) == 2 && math.Abs(ranks) == 1:
		return []robot.Spot{from, {File: from.File, Rank: from.Rank + ranks/2}, {File: to.File, Rank: from.Rank + ranks/2}, to}
	}
	return nil
}

// buryPath is nil unless to is a slot to which one of the two gridlines is nearer.
func buryPath(from, to robot.Spot) []robot.Spot {
	ring := func(v float64) bool { return v == -1 || v == 8 }
	edge := func(v float64) float64 { return min(max(v, -0.5), 7.5) }
	switch {
	case ring(to.Rank) && onCentreLine(to.File) && to.File != from.File:
		line, out := from.File+math.Copysign(0.5, to.File-from.File), edge(to.Rank)
		return []robot.Spot{from, {File: line, Rank: from.Rank}, {File: line, Rank: out}, {File: to.File, Rank: out}, to}
	case ring(to.File) && onCentreLine(to.Rank) && to.Rank != from.Rank:
		line, out := from.Rank+math.Copysign(0.5, to.Rank-from.Rank), edge(to.File)
		return []robot.Spot{from, {File: from.File, Rank: line}, {File: out, Rank: line}, {File: out, Rank: to.Rank}, to}
	}
	return nil
}
