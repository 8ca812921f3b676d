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

func (set *cellSet) cells() (cells []int) {
	for cell, in := range set {
		if in {
			cells = append(cells, cell)
		}
	}
	return cells
}

// covering lists the squares that have at least an area of those cells that are in the set.
func (set *cellSet) covering(cells []int, least float64) (squares Squares) {
	var areas [64]float64
	for _, cell := range cells {
		if s, on := squareAt(cell); on && set[cell] {
			if areas[s] += cellArea; areas[s] >= least {
				squares |= 1 << s
			}
		}
	}
	return squares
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

func (set *cellSet) shrunk() (core cellSet) {
	for cell, in := range set {
		if core[cell] = in; in {
			for next := range around(cell) {
				core[cell] = core[cell] && set[next]
			}
		}
	}
	return core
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
