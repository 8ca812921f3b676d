package vision

import (
	"image"
	"image/color"
	"math"
)

// Content is what stands on a square, as far as a camera can tell.
type Content int8

// The three things that vision tells apart.
const (
	Empty Content = iota
	White
	Black
)

// Layout is the content of every square.
type Layout [64]Content

// Fit scores a square for each Content: about 1 for the true one and 0 for the others.
type Fit [3]float64

const (
	// cellsAcross divides a square into cells, coarse enough to forgive a trembling camera.
	cellsAcross = 8
	cellSide    = cropSide / cellsAcross
)

// cells is a square's colour, cell by cell.
type cells [cellsAcross * cellsAcross]rgb

// resembles reports that no cell differs by more than a quiet camera's noise.
func (c *cells) resembles(other *cells) bool {
	const noise = 0.03
	for i, cell := range c {
		for channel, v := range cell {
			if d := v - other[i][channel]; d > noise || d < -noise {
				return false
			}
		}
	}
	return true
}

// View is what was seen of the board in one frame. It never changes.
type View struct {
	squares [64]*square
	// grain is what one level of the camera became when the picture was brightened.
	grain float32
}

// square is what was seen of one square.
type square struct {
	pixels [cropSide * cropSide][3]uint8
	cells  cells
	appearance
	// scene is of the whole frame that the square was seen in.
	scene *scene
}

func newView(board *picture, around *scene) *View {
	v := &View{}
	for s := range v.squares {
		seen := &square{scene: around}
		for y := range cropSide {
			for x, pixel := range board.row(s, y) {
				cell := &seen.cells[y/cellSide*cellsAcross+x/cellSide]
				for c := range cell {
					cell[c] += pixel[c] / (cellSide * cellSide)
					seen.pixels[y*cropSide+x][c] = uint8(pixel[c]*255 + 0.5)
				}
			}
		}
		v.squares[s] = seen
	}
	return v
}

// Patched is the view with some of its squares taken from another.
func (v *View) Patched(squares Squares, from *View) *View {
	patched := *v
	for s := range patched.squares {
		if squares.Has(s) {
			patched.squares[s] = from.squares[s]
		}
	}
	return &patched
}

// Crop is one square as the classifier saw it, with rank 8 upward.
func (v *View) Crop(square int) *image.RGBA {
	crop := image.NewRGBA(image.Rect(0, 0, cropSide, cropSide))
	for i, pixel := range v.squares[square].pixels {
		crop.SetRGBA(i%cropSide, cropSide-1-i/cropSide, color.RGBA{pixel[0], pixel[1], pixel[2], 255})
	}
	return crop
}

func softmax(logits []float32) (fit Fit) {
	top, sum := max(logits[0], logits[1], logits[2]), 0.0
	for i := range fit {
		fit[i] = math.Exp(float64(logits[i] - top))
		sum += fit[i]
	}
	return Fit{fit[0] / sum, fit[1] / sum, fit[2] / sum}
}

// centrality weighs a square's cells: a piece's base covers the middle, while
// the rim is shared with leaning neighbours and their shadows. It sums to 1.
var centrality = func() (weights [len(cells{})]float32) {
	const spread = 0.22 * cellsAcross
	var sum float32
	for i := range weights {
		dx, dy := float64(i%cellsAcross)-3.5, float64(i/cellsAcross)-3.5
		weights[i] = float32(math.Exp(-(dx*dx + dy*dy) / (2 * spread * spread)))
		sum += weights[i]
	}
	for i := range weights {
		weights[i] /= sum
	}
	return weights
}()
