package grid

import "math"

const (
	// slideReach is how many rows a grid may be off: a lattice in one corner is three from the middle.
	slideReach = 3
	// clearLead is how much more chequering, in rows, a grid must cover than
	// one a row away. A crowded row still shows half of its own, and a border none.
	clearLead = 0.2
	// rowProbes is how many times each edge of a row is read.
	rowProbes = 8
)

// extent says by how many rows the grid should slide to cover the most
// chequering, and by how much that place leads the next best.
func (b *board) extent(p Plane) (shift point, lead float64) {
	var slide [len(axes)]float64
	lead = math.Inf(1)
	for axis := range axes {
		var rows [8 + 2*slideReach]float64
		for i := range rows {
			rows[i] = b.chequering(p, 1-axis, i-len(rows)/2)
		}
		best, second := math.Inf(-1), math.Inf(-1)
		for first := range 2*slideReach + 1 {
			sum := 0.0
			for _, row := range rows[first:][:8] {
				sum += row
			}
			if second = max(second, min(sum, best)); sum > best {
				best, slide[axis] = sum, float64(first-slideReach)
			}
		}
		lead = min(lead, best-second)
	}
	return point{slide[0], slide[1]}, lead
}

// chequering is 1 for a row that alternates as the board does, and about 0 for
// anything else. Only the edges within the row count, since a plain border of a
// middle shade alternates against the last row just as another row would.
func (b *board) chequering(p Plane, axis, row int) float64 {
	sum := 0.0
	for line := -3; line <= 3; line++ {
		e := edge{axis, line, row}
		for probe := range rowProbes {
			if share := (float64(probe) + 1) / (rowProbes + 1); p.holds(b.apply(e.at(share))) {
				sum += max(-1, min(1, b.parity*b.step(p, e, share, edgeStraddle)/(fullStep*b.contrast)))
			}
		}
	}
	return sum / (7 * rowProbes)
}
