package plan

import (
	"slices"

	"koi/robot"
	"koi/robot/plan/internal/route"
)

// unblock opens a way when pieces that stand off centre bar every ready task.
// The robot centres one if it can, and only otherwise is a person asked.
func (j *job) unblock(ready, all []task) Step {
	var request Step
	for _, t := range ready {
		way := j.ways(t, all)[0]
		culprits := j.culprits(way)
		for _, place := range culprits {
			if c := j.panel.cells[place]; !c.unknown && !c.nudged && (j.graveyard || !isSlot(place)) {
				if step, cost := j.carry(task{place, place, c.piece, c.role}); cost < never {
					return step
				}
			}
		}
		if request.Request == nil {
			request = j.askAbout(way, culprits)
		}
	}
	return request
}

// culprits are the pieces that bar the route which a task would take if all were centred, its own piece last.
// There is always such a route, along the gridlines.
func (j *job) culprits(t task) (found places) {
	tidy := j.panel
	for i := range tidy.cells {
		tidy.cells[i].file, tidy.cells[i].rank = 0, 0
	}
	field := j.field(&tidy, t.from)
	path := append([]robot.Spot{j.panel.spot(t.from)}, field.Find(centres[t.from], centres[t.to])...)
	for place := range robot.Place(robot.Places) {
		if place == t.from || !j.panel.cells[place].offCentre() {
			continue
		}
		for i := 1; i < len(path); i++ {
			if route.Grazes(path[i-1], path[i], j.panel.spot(place)) {
				found = append(found, place)
				break
			}
		}
	}
	if j.panel.cells[t.from].offCentre() {
		found = append(found, t.from)
	}
	return found
}

func (j *job) askAbout(t task, culprits places) Step {
	// One request does it all if the piece itself is out of reach, or if several others are in its way.
	if len(culprits) != 1 || culprits[0] == t.from {
		return ask(ByHand, t.role, t.from, t.to)
	}
	if c := j.panel.cells[culprits[0]]; !c.unknown {
		return ask(Centre, c.role, culprits[0])
	}
	return ask(Clear, 0, culprits[0])
}

// stuck is what happens when no task has anywhere to go.
func (j *job) stuck(w *work) []Step {
	burials := slices.DeleteFunc(slices.Clone(w.tasks), func(t task) bool { return t.to != ring })
	if len(burials) > 0 && j.graveyard {
		if unknown := j.panel.unknownSlots(); len(unknown) > 0 {
			return []Step{ask(Clear, 0, unknown...)}
		}
	}
	// A captured piece is lifted from where it was taken: on another square it would seem to be still in play.
	capture := len(w.tasks) == 2 && len(burials) == 1 && len(w.puts) == 0
	if blockers := inTheWay(burials, w.tasks); len(blockers) > 0 && capture {
		return []Step{j.lift(blockers[0].from)}
	} else if len(blockers) > 0 {
		return []Step{j.aside(blockers)}
	}
	if cycles := inTheWay(w.tasks, w.tasks); len(cycles) > 0 {
		return []Step{j.aside(cycles)}
	}
	return j.personsShare(w)
}

// inTheWay are those of some tasks whose pieces stand where another is to go.
func inTheWay(some, all []task) (found []task) {
	for _, t := range some {
		if t.from != ring && slices.ContainsFunc(all, func(o task) bool { return o.to == t.from }) {
			found = append(found, t)
		}
	}
	return found
}

// aside moves one of the blockers to the free place that the layout does not need and that costs the least.
func (j *job) aside(blockers []task) Step {
	best, least := task{}, never
	for _, t := range blockers {
		role := t.piece
		if t.role == j.panel.cells[t.from].role {
			role = t.role
		}
		for to := range robot.Place(robot.Places) {
			// On a slot, a stand-in would lose its role.
			if j.panel.cells[to].taken() || isSlot(to) && (!j.graveyard || role != t.piece) || !isSlot(to) && j.want[to] != 0 {
				continue
			}
			cost := j.approach(j.carriage, t.from) + (1+j.emptyCost)*apart(t.from, to)
			if t.to != ring {
				cost += apart(to, t.to)
			}
			if cost < least {
				best, least = task{t.from, to, t.piece, role}, cost
			}
		}
	}
	if least == never {
		return j.lift(blockers[0].from)
	}
	if step, cost := j.carry(best); cost < never {
		return step
	}
	return j.unblock([]task{best}, nil)
}

func (j *job) lift(square robot.Place) Step { return ask(Lift, j.panel.cells[square].piece, square) }

// personsShare is the first of what is left when the robot has done all that it can.
func (j *job) personsShare(w *work) []Step {
	switch {
	case len(w.tasks) > 0:
		return []Step{j.lift(w.tasks[0].from)}
	case len(w.swaps) > 0:
		square := w.swaps[0]
		if slot, ok := j.panel.freeSlots().nearest(centres[square]); ok && j.graveyard {
			return []Step{ask(Swap, j.want[square], square, slot)}
		}
		return []Step{ask(Swap, j.want[square], square)}
	case len(w.puts) > 0:
		return []Step{ask(Put, j.want[w.puts[0]], w.puts[0])}
	}
	return nil
}
