package grid

import (
	"cmp"
	"math"
	"slices"
)

const (
	// maxSeeds is how many of the strongest junctions may start a lattice.
	maxSeeds = 400
	// maxLattices bounds the work on a picture full of patterns.
	maxLattices = 12
	// fewestJunctions is two rows of four, which chance does not line up.
	fewestJunctions = 8
	// kinship is how much weaker than a seed its fellows may be, in shadow or beside a piece.
	kinship = 0.2
	// neighboursTried leaves room for a few false junctions on the pieces round a seed.
	neighboursTried = 8
	// latticeSlack is how far, in squares, a junction may lie from where its neighbours predict it.
	latticeSlack = 0.17
	// squarest bounds a square's shape: the sine of its corner and the ratio of its sides, at a tilt of 60 degrees.
	squarest = 0.5
)

// node is a place in a lattice, in squares from its seed.
type node struct{ x, y int }

func (n node) point() point { return point{float64(n.x), float64(n.y)} }

// lattice is a patch of junctions that one projection explains.
type lattice struct {
	projection
	nodes []node
	// members are the nodes' junctions, by index, the seed first.
	members []int
}

// lattices lists the chequered patches of a picture, largest first, each centred on one of its junctions.
func lattices(p Plane) []projection {
	all := junctions(p)
	taken := make([]bool, len(all))
	var found []lattice
	for seed := range min(len(all), maxSeeds) {
		if taken[seed] {
			continue
		}
		l, ok := firstSquare(p, all, seed)
		if !ok {
			continue
		}
		if l.grow(all); len(l.nodes) >= fewestJunctions {
			found = append(found, l)
			for _, member := range l.members {
				taken[member] = true
			}
		}
	}
	slices.SortStableFunc(found, func(a, b lattice) int { return cmp.Compare(len(b.nodes), len(a.nodes)) })
	var centred []projection
	for _, l := range found[:min(len(found), maxLattices)] {
		var sum point
		for _, n := range l.nodes {
			sum = sum.plus(n.point())
		}
		mean := sum.times(1 / float64(len(l.nodes)))
		centred = append(centred, l.shifted(point{math.Round(mean.x), math.Round(mean.y)}))
	}
	return centred
}

// firstSquare looks for a whole square that has the seed at one corner.
func firstSquare(p Plane, all []junction, seed int) (lattice, bool) {
	origin := all[seed]
	linked := slices.DeleteFunc(neighbours(all, seed), func(i int) bool { return !edgeJoins(p, origin, all[i]) })
	for _, i := range linked {
		for _, j := range linked {
			right, up := all[i].minus(origin.point), all[j].minus(origin.point)
			a, b := right.length(), up.length()
			// The picture's y runs down, so an unmirrored board has a negative cross product.
			if -right.cross(up) < squarest*a*b || min(a, b) < squarest*max(a, b) {
				continue
			}
			l := lattice{
				projection{right.x, up.x, origin.x, right.y, up.y, origin.y, 0, 0, 1},
				[]node{{0, 0}, {1, 0}, {0, 1}},
				[]int{seed, i, j},
			}
			if l.claim(all, node{1, 1}) {
				return l, true
			}
		}
	}
	return lattice{}, false
}

// neighbours lists the nearest junctions that could be one square from the seed.
//
//go:norace
func neighbours(all []junction, seed int) []int {
	origin := all[seed]
	near := make([]int, 0, neighboursTried+1)
	for i, j := range all {
		if j.strength < kinship*origin.strength {
			break
		}
		distance := j.minus(origin.point).length()
		if j.phase.dot(origin.phase) >= 0 || distance < 2*ringRadius {
			continue
		}
		place := len(near)
		for place > 0 && all[near[place-1]].minus(origin.point).length() > distance {
			place--
		}
		if place < neighboursTried {
			near = slices.Insert(near, place, i)[:min(len(near)+1, neighboursTried)]
		}
	}
	return near
}

// edgeJoins reports whether the same side is the lighter all the way from one junction to another.
func edgeJoins(p Plane, from, to junction) bool {
	along := to.minus(from.point)
	aside := point{-along.y, along.x}.times(edgeStraddle)
	least, most := math.Inf(1), math.Inf(-1)
	for _, share := range [...]float64{0.2, 0.4, 0.6, 0.8} {
		q := from.plus(along.times(share))
		step := p.at(q.plus(aside)) - p.at(q.minus(aside))
		least, most = min(least, step), max(most, step)
	}
	return max(least, -most) > kinship*from.strength
}

// claim adds the junction that lies at a node, if there is one of the right phase.
//
//go:norace
func (l *lattice) claim(all []junction, n node) bool {
	seed, expected := all[l.members[0]], l.apply(n.point())
	right, up := l.apply(node{n.x + 1, n.y}.point()).minus(expected), l.apply(node{n.x, n.y + 1}.point()).minus(expected)
	reach := latticeSlack * latticeSlack * math.Abs(right.cross(up))
	for i := range all {
		j := &all[i]
		if j.strength < kinship*seed.strength {
			break
		}
		dx, dy := j.x-expected.x, j.y-expected.y
		if dx*dx+dy*dy < reach && (j.phase.dot(seed.phase) > 0) == ((n.x+n.y)%2 == 0) && !slices.Contains(l.members, i) {
			l.nodes, l.members = append(l.nodes, n), append(l.members, i)
			return true
		}
	}
	return false
}

// grow claims the nodes round the lattice, ring by ring, refitting as it goes.
func (l *lattice) grow(all []junction) {
	// No junction of a board is more than six squares from another.
	const rings = 6
	for range rings {
		l.refit(all)
		tried := make(map[node]bool)
		known := l.nodes
		for _, n := range known {
			tried[n] = true
		}
		for _, n := range known {
			for i := range 9 {
				if next := (node{n.x + i%3 - 1, n.y + i/3 - 1}); !tried[next] {
					tried[next] = true
					l.claim(all, next)
				}
			}
		}
		if len(l.nodes) == len(known) {
			break
		}
	}
	l.refit(all)
}

func (l *lattice) refit(all []junction) {
	toBoard := l.inverse()
	var f fit
	for i, n := range l.nodes {
		miss := toBoard.apply(all[l.members[i]].point).minus(n.point())
		f.add(sighting{at: n.point(), across: point{1, 0}}.terms(), miss.x, 1)
		f.add(sighting{at: n.point(), across: point{0, 1}}.terms(), miss.y, 1)
	}
	l.projection = l.after(f.solve().projection())
}
