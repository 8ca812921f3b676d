package route

import (
	"math"

	"koi/robot"
)

// Weave is the path of the stock firmware's own command between two places, if it has one and the way is clear:
// MOVE's straight line, KNIGHT's gridline, or BURY's way out by a gridline and the board's edge. None is longer than need be.
func (f *Field) Weave(from, to robot.Spot) []robot.Spot {
	if !onBoard(from) || from.File != math.Round(from.File) || from.Rank != math.Round(from.Rank) {
		return nil
	}
	if onBoard(to) && f.Clear(from, to) {
		return []robot.Spot{from, to}
	}
	path := weaveAlongFile(from, to)
	if path == nil {
		path = weaveAlongFile(flip(from), flip(to))
		for i := range path {
			path[i] = flip(path[i])
		}
	}
	for i := 1; i < len(path); i++ {
		if !f.Clear(path[i-1], path[i]) {
			return nil
		}
	}
	return path
}

func weaveAlongFile(from, to robot.Spot) []robot.Spot {
	files, ranks := to.File-from.File, to.Rank-from.Rank
	line, edge := from.File+math.Copysign(half, files), to.Rank-math.Copysign(half, ranks)
	switch {
	case onBoard(to) && math.Abs(files) == 1 && math.Abs(ranks) == 2:
		return []robot.Spot{from, {File: line, Rank: from.Rank}, {File: line, Rank: to.Rank}, to}
	case (to.Rank < 0 || to.Rank > 7) && files != 0:
		return []robot.Spot{from, {File: line, Rank: from.Rank}, {File: line, Rank: edge}, {File: to.File, Rank: edge}, to}
	}
	return nil
}

func onBoard(s robot.Spot) bool { return min(s.File, s.Rank) >= 0 && max(s.File, s.Rank) <= 7 }

func flip(s robot.Spot) robot.Spot { return robot.Spot{File: s.Rank, Rank: s.File} }
