package grid

const (
	// slideReach is how many rows a grid may be off: a lattice in one corner is three from the middle.
	slideReach = 3
	// clearLead is how much more chequering, in rows, a grid must cover than
	// one a row away. A crowded row still shows half of its own, and a border none.
	clearLead = 0.3
	// anotherRow is more chequering than a patterned border half a square wide can show.
	anotherRow = 0.6
	// closeStraddle is edgeStraddle for a fitted grid, narrow enough to see between the pieces of a back rank.
	closeStraddle = 0.06
	// rowProbes is how many times each edge of a row is read.
	rowProbes = 8
)

// extent is the place, a whole number of rows from a grid, that covers the most chequering.
type extent struct {
	shift point
	// cover is its rows' mean chequering, along whichever axis has less.
	cover float64
	// gain is its advantage, in rows, over where the grid is.
	gain float64
	// clear says that no other place comes near, and that the chequering fills this one and ends with it.
	clear bool
}

func (b *board) extent(p Plane) extent {
	x, y := b.slide(p, 0), b.slide(p, 1)
	return extent{x.shift.plus(y.shift), min(x.cover, y.cover), max(x.gain, y.gain), x.clear && y.clear}
}

// slide is the extent along one axis.
func (b *board) slide(p Plane, axis int) extent {
	var rows [8 + 2*slideReach]float64
	for i := range rows {
		rows[i] = b.chequering(p, 1-axis, i-len(rows)/2)
	}
	var sums [2*slideReach + 1]float64
	for first := range sums {
		for _, row := range rows[first:][:8] {
			sums[first] += row
		}
	}
	best := 0
	for first, sum := range sums {
		if sum > sums[best] {
			best = first
		}
	}
	e := extent{axes[axis].times(float64(best - slideReach)), sums[best] / 8, sums[best] - sums[slideReach], true}
	for first, sum := range sums {
		e.clear = e.clear && (first == best || sum <= sums[best]-clearLead)
	}
	for i, row := range rows {
		if i == best-1 || i == best+8 {
			e.clear = e.clear && row < anotherRow
		} else if i >= best && i < best+8 {
			// Stripes run against the chequering on every second row.
			e.clear = e.clear && row > -clearLead
		}
	}
	return e
}

// chequering is 1 for a row that alternates as the board does, and about 0 for
// anything else. Only the edges within the row count, since a plain border of a
// middle shade alternates against the last row just as another row would.
func (b *board) chequering(p Plane, axis, row int) float64 {
	sum := 0.0
	for line := -3; line <= 3; line++ {
		e := edge{axis, line, row}
		for probe := range rowProbes {
			if share := (float64(probe) + 0.5) / rowProbes; p.holds(b.apply(e.at(share))) {
				sum += max(-1, min(1, b.parity*b.step(p, e, share, closeStraddle)/(fullStep*b.contrast)))
			}
		}
	}
	return sum / (7 * rowProbes)
}
