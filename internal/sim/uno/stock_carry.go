package uno

import (
	"math"

	"koi/robot"
)

func (s *stock) carryCommand(verb, arg string) string {
	from, ok := spotIn(arg, 0)
	if verb == "BURY" {
		slot, given := pairIn(arg[min(2, len(arg)):])
		if !ok || !given {
			return "ERR usage BURY <square> <x> <y>"
		}
		path := burial(from, robot.V2().Over(slot))
		return reached(path != nil && s.carry(path), "OK BURY "+arg[:2])
	}
	to, given := spotIn(arg, 2)
	if !ok || !given {
		return "ERR bad ply"
	}
	path := []robot.Spot{from, to}
	if verb == "KNIGHT" {
		path = weave(from, to)
	}
	return reached(s.carry(path), "OK "+verb+" "+arg)
}

// weave has the castling trap: with no change of rank it starts half a square down, and ends half a square up.
func weave(from, to robot.Spot) []robot.Spot {
	half := func(change float64) float64 { return math.Copysign(0.5, change-0.5) }
	out, in := from, to
	if files, ranks := to.File-from.File, to.Rank-from.Rank; math.Abs(files) < math.Abs(ranks) {
		out.File, in.File = out.File+half(files), in.File-half(files)
	} else {
		out.Rank, in.Rank = out.Rank+half(ranks), in.Rank-half(ranks)
	}
	return []robot.Spot{from, out, in, to}
}

// burial is nil for a point on the board or off a corner.
func burial(from, slot robot.Spot) []robot.Spot {
	edge := func(v float64) float64 { return min(max(v, -0.5), 7.5) }
	gridline := func(start, end float64) float64 {
		if end > start || end == start && start < 7 {
			return start + 0.5
		}
		return start - 0.5
	}
	mouth := robot.Spot{File: edge(slot.File), Rank: edge(slot.Rank)}
	aside, corner := from, mouth
	switch pastFiles, pastRanks := mouth.File != slot.File, mouth.Rank != slot.Rank; {
	case pastFiles == pastRanks:
		return nil
	case pastRanks:
		aside.File = gridline(from.File, slot.File)
		corner.File = aside.File
	default:
		aside.Rank = gridline(from.Rank, slot.Rank)
		corner.Rank = aside.Rank
	}
	return []robot.Spot{from, aside, corner, mouth, slot}
}

func (s *stock) carry(path []robot.Spot) bool {
	sign := 1 - 2*s.repel
	s.coil(0)
	s.travel(robot.V2().At(path[0]))
	s.coil(sign * 255)
	s.sleep(ms(s.grip), never)
	for i, spot := range path[1:] {
		if i == 0 || i == len(path)-2 {
			s.coil(sign * 255)
		} else {
			s.coil(sign * 255 * s.grid / 100)
		}
		if !s.travel(robot.V2().At(spot)) {
			s.coil(0)
			return false
		}
	}
	s.coil(0)
	if s.kick > 0 {
		s.sleep(ms(30), never)
		s.pulse(-sign*s.duty, s.kick)
	}
	s.sleep(ms(s.settle), never)
	return true
}
