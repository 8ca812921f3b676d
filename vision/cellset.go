package vision

import "iter"

// cellSet is a set of a scene's cells.
type cellSet [len(scene{})]bool

// around yields a cell and its neighbours, diagonal ones too.
func around(cell int) iter.Seq[int] {
	return func(yield func(int) bool) {
		x, y := cell%sceneSide, cell/sceneSide
		for row := max(y-1, 0); row <= min(y+1, sceneSide-1); row++ {
			for column := max(x-1, 0); column <= min(x+1, sceneSide-1); column++ {
				if !yield(row*sceneSide + column) {
					return
				}
			}
		}
	}
}

// opened drops specks and lines one cell wide, which noise and a trembling camera leave.
func (set *cellSet) opened() (solid cellSet) {
	for cell := range len(set) - sceneSide - 1 {
		if below := cell + sceneSide; cell%sceneSide < sceneSide-1 && set[cell] && set[cell+1] && set[below] && set[below+1] {
			solid[cell], solid[cell+1], solid[below], solid[below+1] = true, true, true, true
		}
	}
	return solid
}

func (set *cellSet) grown() (wider cellSet) {
	for cell, in := range set {
		if in {
			for next := range around(cell) {
				wider[next] = true
			}
		}
	}
	return wider
}

// take removes from the set, and returns, the cells that are joined to start.
func (set *cellSet) take(start int) (part []int) {
	set[start], part = false, []int{start}
	for i := 0; i < len(part); i++ {
		for next := range around(part[i]) {
			if set[next] {
				set[next], part = false, append(part, next)
			}
		}
	}
	return part
}
