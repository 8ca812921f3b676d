package paper

import (
	"fmt"
	"image/color"
	"math"
	"strconv"
)

// Sheet is a size of paper, upright.
type Sheet struct{ width, height float64 }

// The sheets that home printers take.
var (
	A4     = Sheet{210, 297}
	Letter = Sheet{215.9, 279.4}
)

// Lengths on a sheet, in millimetres.
const (
	// margin is half an inch and a little, the most that common printers leave blank.
	margin = 13
	// bleed is how far a tile's picture runs past each seam, so that neighbours overlap by twice this.
	bleed = 5
	// tick is how far a cut mark stands out past the bleed.
	tick = 4
	// footer holds the tile's name, the instructions and the ruler.
	footer   = 24
	ruler    = 100
	hairline = 0.2
	// inset is from the sheet's top and left edges to the tile.
	inset = margin + tick + bleed
)

var (
	black = color.RGBA{A: 0xff}
	white = color.RGBA{0xff, 0xff, 0xff, 0xff}
)

// tile is the part of a drawing that shows from one sheet once they are joined.
type tile struct {
	row, column, rows, columns int
	from                       point
	width, height              float64
}

// tiles cuts a drawing into the fewest equal parts that fit, row by row.
func (s Sheet) tiles(side float64) (tiles []tile) {
	columns, rows := int(math.Ceil(side/(s.width-2*inset))), int(math.Ceil(side/(s.height-2*inset-footer)))
	width, height := side/float64(columns), side/float64(rows)
	for row := range rows {
		for column := range columns {
			tiles = append(tiles, tile{row, column, rows, columns, point{float64(column) * width, float64(row) * height}, width, height})
		}
	}
	return tiles
}

// marks are in the sheet's own coordinates. All lie on paper that is cut off or covered, so none shows on the finished board.
func (t tile) marks() (marks []shape) {
	const far = bleed + tick
	left, top, right, bottom := float64(inset), float64(inset), inset+t.width, inset+t.height
	for _, x := range []float64{left, right} {
		marks = append(marks, line{point{x, top - far}, point{x, top - 1}, hairline, black}, line{point{x, bottom + 1}, point{x, bottom + far}, hairline, black})
	}
	for _, y := range []float64{top, bottom} {
		marks = append(marks, line{point{left - far, y}, point{left - 1, y}, hairline, black}, line{point{right + 1, y}, point{right + far, y}, hairline, black})
	}
	// Arrowheads on the flaps point at where the neighbour's cut edge goes.
	const gap, length, half = 0.2, 4, 2
	for _, share := range []float64{0.1, 0.5, 0.9} {
		x, y := left+share*t.width, top+share*t.height
		if t.column < t.columns-1 {
			marks = append(marks, triangle{[3]point{{right + gap, y}, {right + length, y - half}, {right + length, y + half}}, white})
		}
		if t.row < t.rows-1 {
			marks = append(marks, triangle{[3]point{{x, bottom + gap}, {x - half, bottom + length}, {x + half, bottom + length}}, white})
		}
	}
	return marks
}

func (s Sheet) rulerStart() point { return point{(s.width - ruler) / 2, s.height - margin - 4} }

// caption fills the footer.
func (s Sheet) caption(t tile, title string) []shape {
	const large, small = 3.6, 2.7
	centre, top, zero := s.width/2, s.height-margin-footer, s.rulerStart()
	shapes := []shape{
		label{point{centre, top + 4}, large, fmt.Sprintf("Row %d of %d, column %d of %d  -  %s", t.row+1, t.rows, t.column+1, t.columns, title), black},
		label{point{centre, top + 9}, small, fmt.Sprintf("Print at actual size on matte paper: the ruler must measure %d mm. Cut the top and left edges between the marks.", ruler), black},
		label{point{centre, top + 13}, small, "Lay them on the neighbours' flaps, up to the white arrowheads, with the marks in line. Trim the outer edge last.", black},
		line{zero, point{zero.x + ruler, zero.y}, hairline, black},
	}
	for mm := 0; mm <= ruler; mm++ {
		x, height := zero.x+float64(mm), 1.5
		if mm%10 == 0 {
			height = 3
			shapes = append(shapes, label{point{x, zero.y + 2.2}, small, strconv.Itoa(mm), black})
		}
		shapes = append(shapes, line{point{x, zero.y}, point{x, zero.y - height}, hairline, black})
	}
	return shapes
}
