package sim

// penumbra softens a hard shadow, the more the higher its caster, as a lamp's width does.
type penumbra struct{ sharp, soft, scratch, row []int32 }

const (
	softRadiusCells = 3
	// penumbraCells is the margin that two passes of blur spread into.
	penumbraCells = 2*softRadiusCells + 1
	// softHeightMM is the height from which a caster's shadow is wholly soft.
	softHeightMM = 95

	// The blurs are sums that are never divided, and grow by these factors.
	sharpGain = 3 * 3
	softGain  = (2*softRadiusCells + 1) * (2*softRadiusCells + 1) * (2*softRadiusCells - 1) * (2*softRadiusCells - 1)
	// fullCover is a cell wholly in shadow.
	fullCover = softHeightMM * sharpGain * softGain
)

// of gives each cell's cover for a canvas of the casters' heights. Where they run
// into its margin, the cover is short there. The result is valid until the next call.
//
//go:norace
func (p *penumbra) of(heights *canvas) []int32 {
	n, width := len(heights.samples), heights.bounds.Dx()
	p.sharp, p.soft, p.scratch, p.row = resized(p.sharp, n), resized(p.soft, n), resized(p.scratch, n), resized(p.row, 3*width)
	clear(p.sharp)
	clear(p.soft)
	for y, drawn := range heights.drawn {
		if drawn.from >= drawn.to {
			continue
		}
		from, to := max(drawn.from-penumbraCells, 0), min(drawn.to+penumbraCells, width)
		clear(p.row)
		sharp, soft, once := p.row[:to-from], p.row[width:][:to-from], p.row[2*width:][:to-from]
		for x, s := range heights.row(y)[from:to] {
			if s != 0 {
				soft[x] = min(max(int32(s>>48)/heightUnitsPerMM-basementMM, 0), softHeightMM)
				sharp[x] = softHeightMM - soft[x]
			}
		}
		sumAlong(sharp, p.sharp[y*width+from:], 1)
		sumAlong(soft, once, softRadiusCells)
		sumAlong(once, p.soft[y*width+from:], softRadiusCells-1)
	}
	sumDown(p.soft, p.scratch, width, softRadiusCells)
	sumDown(p.scratch, p.soft, width, softRadiusCells-1)
	sumDown(p.sharp, p.scratch, width, 1)
	soft := p.soft
	for i, sharp := range p.scratch[:len(soft)] {
		soft[i] = min(soft[i]*sharpGain+sharp*softGain, fullCover)
	}
	return soft
}

// sumAlong is a box filter along a row, which leaves radius cells at each end of out as they were.
//
//go:norace
func sumAlong(in, out []int32, radius int) {
	if len(in) <= 2*radius {
		return
	}
	var sum int32
	for _, cell := range in[:2*radius] {
		sum += cell
	}
	entering := in[2*radius:]
	leaving, out := in[:len(entering)], out[radius:][:len(entering)]
	for x, cell := range entering {
		sum += cell
		out[x] = sum
		sum -= leaving[x]
	}
}

// sumDown is a box filter down every column. The edge rows stand in for those beyond them.
//
//go:norace
func sumDown(in, out []int32, width, radius int) {
	rows := len(in) / width
	clear(out[:width])
	for y := -radius; y <= radius; y++ {
		for x, cell := range in[min(max(y, 0), rows-1)*width:][:width] {
			out[x] += cell
		}
	}
	for y := 1; y < rows; y++ {
		row := out[y*width:][:width]
		above := out[(y-1)*width:][:len(row)]
		entering, leaving := in[min(y+radius, rows-1)*width:][:len(row)], in[max(y-radius-1, 0)*width:][:len(row)]
		for x := range row {
			row[x] = above[x] + entering[x] - leaving[x]
		}
	}
}
