package plan

import (
	"cmp"
	"slices"

	"koi/game"
	"koi/robot"
	"koi/robot/plan/internal/route"
)

// job is an arrangement under way. Its costs are times, in units of carrying a piece across one square.
type job struct {
	panel    Panel
	want     game.Board
	carriage robot.Spot

	graveyard, standIn, stock bool
	// travel is where the carriage can go, and room where a route may turn.
	travel, room route.Box
	// legCost is that of each leg, and emptyCost that of a square with nothing carried.
	legCost, emptyCost float64
}

// next is the step to take now, or several that are certain, or none when the layout is reached.
func (j *job) next(w *work) []Step {
	if steps := j.quickest(w.tasks); steps != nil {
		return steps
	}
	ready := j.ready(w.tasks)
	for _, t := range ready {
		for _, way := range j.ways(t, w.tasks) {
			if step, cost := j.carry(way); cost < never {
				return []Step{step}
			}
		}
	}
	if len(ready) > 0 {
		return []Step{j.unblock(ready, w.tasks)}
	}
	return j.stuck(w)
}

func (j *job) do(step Step) {
	j.panel = j.panel.After(step)
	if step.Carry != nil {
		j.carriage = centres[step.Carry.To]
	}
}

// lengthShare is how much a task's own length counts in choosing the next. It must be carried some time anyway.
const lengthShare = 0.25

// ready are the tasks that have somewhere to go, the handiest first.
func (j *job) ready(tasks []task) []task {
	type ranked struct {
		task
		cost float64
	}
	var open []ranked
	room := j.graveyard && len(j.panel.freeSlots()) > 0
	for _, t := range tasks {
		if t.to == ring && !room || t.to != ring && j.panel.cells[t.to].taken() {
			continue
		}
		from := t.from
		if from == ring {
			from, _ = j.holding(t.piece).nearest(j.carriage)
		}
		length := toRing(centres[from])
		if t.to != ring {
			length = apart(from, t.to)
		}
		open = append(open, ranked{t, j.approach(j.carriage, from) + lengthShare*length})
	}
	slices.SortStableFunc(open, func(a, b ranked) int { return cmp.Compare(a.cost, b.cost) })
	sorted := make([]task, len(open))
	for i, r := range open {
		sorted[i] = r.task
	}
	return sorted
}

func toRing(s robot.Spot) float64 { return 1 + min(s.File, s.Rank, 7-s.File, 7-s.Rank) }

func (j *job) holding(piece game.Piece) places {
	return j.panel.slots(func(c cell) bool { return c.piece == piece })
}

// approach is the cost of taking the empty carriage to a piece.
func (j *job) approach(from robot.Spot, piece robot.Place) float64 {
	return j.emptyCost * route.Length(from, j.panel.spot(piece))
}

// ways are a ready task with each slot that it could use, the best first. A burial is best if it ends near another task.
func (j *job) ways(t task, all []task) []task {
	var cost [robot.Places]float64
	var slots places
	switch {
	case t.from == ring:
		slots = j.holding(t.piece)
		for _, slot := range slots {
			cost[slot] = j.approach(j.carriage, slot) + apart(slot, t.to)
		}
	case t.to == ring:
		slots = j.panel.freeSlots()
		others := j.pickUps(all).without(t.from)
		for _, slot := range slots {
			cost[slot] = apart(t.from, slot)
			if next, ok := others.nearest(centres[slot]); ok {
				cost[slot] += j.approach(centres[slot], next)
			}
		}
	}
	slices.SortStableFunc(slots, func(a, b robot.Place) int { return cmp.Compare(cost[a], cost[b]) })
	return t.using(slots)
}

func (j *job) pickUps(tasks []task) (found places) {
	for _, t := range tasks {
		if t.from == ring {
			found = append(found, j.holding(t.piece)...)
		} else {
			found = append(found, t.from)
		}
	}
	return found
}

// using is the task with each of some slots at its open end, if it has one.
func (t task) using(slots places) []task {
	if t.from != ring && t.to != ring {
		return []task{t}
	}
	ways := make([]task, len(slots))
	for i, slot := range slots {
		if ways[i] = t; t.from == ring {
			ways[i].from = slot
		} else {
			ways[i].to = slot
		}
	}
	return ways
}
