package plan

import (
	"cmp"
	"slices"

	"koi/robot/plan/internal/route"
)

const (
	// mostExact is as many carries as a move can take: a capture that promotes.
	mostExact = 3
	// mostRoutes bounds a search among pieces off centre, where the estimates are poor. A capture otherwise takes a handful.
	mostRoutes = 200
	// tie is a difference in cost that is only rounding.
	tie = 1e-9
)

// option is a way to do a task, with the least that it and the tasks after it can cost from its pick-up on.
type option struct {
	task
	least float64
}

// search is a branch and bound over the orders of a few tasks and the slots that they use.
type search struct {
	job
	steps, best []Step
	bestCost    float64
	routes      int
}

// quickest does a few tasks in the least time, or returns nil if there are many or something else must happen first.
func (j *job) quickest(tasks []task) []Step {
	if len(tasks) == 0 || len(tasks) > mostExact {
		return nil
	}
	ways := make([][]task, len(tasks))
	for i, t := range tasks {
		ways[i] = t.using(j.slotsFor(t, tasks))
	}
	s := search{job: *j, bestCost: never}
	permute(ways, 0, func() {
		if j.possible(ways) {
			s.extend(j.stages(ways), 0)
		}
	})
	return s.best
}

// slotsFor includes, for a burial, the slots that another of the tasks may empty.
func (j *job) slotsFor(t task, all []task) places {
	switch {
	case t.from == ring:
		return j.holding(t.piece)
	case t.to != ring || !j.graveyard:
		return nil
	}
	return j.panel.slots(func(c cell) bool {
		return !c.taken() || slices.ContainsFunc(all, func(o task) bool { return o.from == ring && o.piece == c.piece })
	})
}

func permute(ways [][]task, fixed int, visit func()) {
	if fixed == len(ways) {
		visit()
	}
	for i := fixed; i < len(ways); i++ {
		ways[fixed], ways[i] = ways[i], ways[fixed]
		permute(ways, fixed+1, visit)
		ways[fixed], ways[i] = ways[i], ways[fixed]
	}
}

// possible reports whether, in this order, each square is left before it is entered.
func (j *job) possible(order [][]task) bool {
	for i, ways := range order {
		if len(ways) == 0 {
			return false
		}
		to := ways[0].to
		if !isSlot(to) && j.panel.cells[to].taken() && !slices.ContainsFunc(order[:i], func(w []task) bool { return w[0].from == to }) {
			return false
		}
	}
	return true
}

// stages estimates each way of each task as if nothing stood in any piece's path.
func (j *job) stages(order [][]task) [][]option {
	stages := make([][]option, len(order))
	for i := len(order) - 1; i >= 0; i-- {
		stages[i] = make([]option, len(order[i]))
		for k, t := range order[i] {
			least := route.Length(j.panel.spot(t.from), centres[t.to]) + j.legCost
			if i+1 < len(order) {
				least += j.leastAfter(t, stages[i+1])
			}
			stages[i][k] = option{t, least}
		}
		slices.SortStableFunc(stages[i], func(a, b option) int { return cmp.Compare(a.least, b.least) })
	}
	return stages
}

func (j *job) leastAfter(t task, next []option) float64 {
	least := never
	for _, o := range next {
		if o.least >= least {
			break
		}
		least = min(least, j.approach(centres[t.to], o.from)+o.least)
	}
	return least
}

func (s *search) extend(stages [][]option, spent float64) {
	if len(stages) == 0 {
		if spent < s.bestCost-tie {
			s.best, s.bestCost = slices.Clone(s.steps), spent
		}
		return
	}
	panel, carriage := s.panel, s.carriage
	for _, o := range stages[0] {
		if spent+s.approach(carriage, o.from)+o.least >= s.bestCost-tie || s.routes >= mostRoutes ||
			panel.cells[o.to].taken() || panel.cells[o.from].piece != o.piece {
			continue
		}
		s.routes++
		if step, cost := s.carry(o.task); cost < never {
			s.do(step)
			s.steps = append(s.steps, step)
			s.extend(stages[1:], spent+cost)
			s.panel, s.carriage, s.steps = panel, carriage, s.steps[:len(s.steps)-1]
		}
	}
}
