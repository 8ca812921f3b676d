package route

import (
	"math"
	"slices"

	"koi/robot"
)

// The lattice has a node at every half square, from one side of the ring to the other.
const (
	half  = 0.5
	nodes = 2*side - 1
	// bend makes the straighter of two equal ways win, and is too small to make a longer one win.
	bend = 1e-4
)

type node struct{ column, row int8 }

func nodeNear(s robot.Spot) node {
	return node{int8(math.Round((s.File + 1) / half)), int8(math.Round((s.Rank + 1) / half))}
}

func (n node) spot() robot.Spot {
	return robot.Spot{File: float64(n.column)*half - 1, Rank: float64(n.row)*half - 1}
}

// visit is the best way to a node so far.
type visit struct {
	cost           float64
	previous, step node
	seen, first    bool
}

// lead is a node to go on from, with the least that a whole way through it can cost.
type lead struct {
	node  node
	least float64
}

// walk is an A* search of the lattice, from node to neighbouring node.
type walk struct {
	*Field
	to     robot.Spot
	visits [nodes][nodes]visit
	// leads are sorted, the best last.
	leads []lead
}

// maze returns the nodes of a shortest way round pieces that stand off centre, last first, or nil.
func (f *Field) maze(from, to robot.Spot) []robot.Spot {
	w := walk{Field: f, to: to}
	w.spread(from, nodeNear(from), visit{first: true})
	for len(w.leads) > 0 {
		n := w.leads[len(w.leads)-1].node
		w.leads = w.leads[:len(w.leads)-1]
		if n == nodeNear(to) {
			return w.trail(n)
		}
		v := w.visits[n.row][n.column]
		v.first = false
		w.spread(n.spot(), n, v)
	}
	return nil
}

// spread tries the legs from a spot to the node at or near it and to that node's neighbours.
func (w *walk) spread(from robot.Spot, n node, here visit) {
	for i := range int8(9) {
		step := node{i%3 - 1, i/3 - 1}
		next := node{n.column + step.column, n.row + step.row}
		at := next.spot()
		if min(next.column, next.row) < 0 || max(next.column, next.row) >= nodes || !w.Room.Holds(at) {
			continue
		}
		cost := here.cost + Length(from, at)
		if step != here.step {
			cost += bend
		}
		if v := &w.visits[next.row][next.column]; (!v.seen || cost < v.cost-rounding) && w.Clear(from, at) {
			*v = visit{cost: cost, previous: n, step: step, seen: true, first: here.first}
			w.follow(lead{next, cost + Length(at, w.to)})
		}
	}
}

func (w *walk) follow(l lead) {
	i := len(w.leads)
	for i > 0 && w.leads[i-1].least < l.least {
		i--
	}
	w.leads = slices.Insert(w.leads, i, l)
}

func (w *walk) trail(n node) (spots []robot.Spot) {
	for {
		spots = append(spots, n.spot())
		v := w.visits[n.row][n.column]
		if v.first {
			return spots
		}
		n = v.previous
	}
}
