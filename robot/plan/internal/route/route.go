package route

import (
	"math"
	"slices"

	"koi/robot"
)

// Find returns a path of straight legs from a piece's spot to a place's centre, or nil if there is none.
// It turns only on the lattice of half squares, and no such path is shorter.
func (f *Field) Find(from, to robot.Spot) []robot.Spot {
	if f.Clear(from, to) {
		return []robot.Spot{from, to}
	}
	if !f.Clear(from, from) {
		return nil
	}
	// Among centred pieces the gridlines are always open, so nothing is lost but a step out of line and back.
	longest := Length(from, to)
	if from.File == to.File || from.Rank == to.Rank {
		longest += 2 * Clearance
	}
	if path := f.through(from, to, f.turnsNearEnds(from, to, longest), longest); path != nil {
		return path
	}
	if turns := f.maze(from, to); turns != nil {
		return f.through(from, to, turns, math.Inf(1))
	}
	return nil
}

// turnsNearEnds are the crossings of the lines through and beside either end, but for those too far out of the way.
func (f *Field) turnsNearEnds(from, to robot.Spot, longest float64) []robot.Spot {
	files, ranks := linesNear(from.File, to.File), linesNear(from.Rank, to.Rank)
	turns := make([]robot.Spot, 0, len(files)*len(ranks))
	for _, file := range files {
		for _, rank := range ranks {
			s := robot.Spot{File: file, Rank: rank}
			if Length(from, s)+Length(s, to) <= longest+rounding && s != from && s != to && f.Room.Holds(s) {
				turns = append(turns, s)
			}
		}
	}
	return turns
}

func linesNear(from, to float64) []float64 {
	from = math.Round(from)
	lines := []float64{from - half, from, from + half, to - half, to, to + half}
	slices.Sort(lines)
	return slices.Compact(lines)
}

// stop is a spot in a search, with the best way to it so far.
type stop struct {
	at           robot.Spot
	length, cost float64
	// left is the least that the rest of the way can cost.
	left     float64
	previous int
	closed   bool
}

// through is the cheapest path, no longer than longest, that turns only at the given spots. It is A*, with legs at any angle.
func (f *Field) through(from, to robot.Spot, turns []robot.Spot, longest float64) []robot.Spot {
	const goal, start = 0, 1
	stops := append(make([]stop, 0, len(turns)+2), stop{at: to, cost: math.Inf(1)}, stop{at: from})
	for _, s := range turns {
		stops = append(stops, stop{at: s, cost: math.Inf(1), left: Length(s, to) + f.LegCost})
	}
	for here := start; here != goal; here = mostPromising(stops) {
		if here < 0 {
			return nil
		}
		stops[here].closed = true
		h := stops[here]
		for i := range stops {
			s := &stops[i]
			leg := Length(h.at, s.at)
			cost := h.cost + leg + f.LegCost
			if cost < s.cost-rounding && cost+s.left < stops[goal].cost-rounding &&
				h.length+leg+Length(s.at, to) <= longest+rounding && f.Clear(h.at, s.at) {
				s.length, s.cost, s.previous = h.length+leg, cost, here
			}
		}
	}
	path := []robot.Spot{to}
	for i := goal; i != start; {
		i = stops[i].previous
		path = append(path, stops[i].at)
	}
	slices.Reverse(path)
	return path
}

// mostPromising is the open stop to go on from, or -1.
func mostPromising(stops []stop) int {
	best, least := -1, math.Inf(1)
	for i := range stops {
		if s := &stops[i]; !s.closed && s.cost+s.left < least-rounding {
			best, least = i, s.cost+s.left
		}
	}
	return best
}
