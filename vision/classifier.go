package vision

import (
	"errors"
	"fmt"
	"math"
	"slices"

	"gocv.io/x/gocv"
)

// classifier runs a model on squares.
type classifier struct {
	network
	// own is false for the embedded model, whose input and rows need no adapting.
	own   bool
	net   gocv.Net
	crops gocv.Mat
}

func newClassifier(model Model) (*classifier, error) {
	n := model.network()
	net, err := gocv.ReadNetFromONNXBytes(n.File)
	if err != nil {
		return nil, fmt.Errorf("loading the square classifier: %w", err)
	}
	return &classifier{n, model.own != nil, net, gocv.NewMatWithSizes([]int{n.Batch, 3, n.Side, n.Side}, gocv.MatTypeCV32F)}, nil
}

func (c *classifier) close() error { return errors.Join(c.net.Close(), c.crops.Close()) }

// run gives a row for each of the wanted squares: the logits of empty, white and black, then the features.
func (c *classifier) run(board *picture, wanted Squares) ([64][]float32, error) {
	rows, err := c.forward(board, wanted)
	if err != nil {
		return rows, fmt.Errorf("the square classifier failed: %w", err)
	}
	if c.own {
		for square, row := range rows {
			if row != nil {
				rows[square] = c.Manner.translate(row)
			}
		}
	}
	return rows, nil
}

// forward gives the rows as the network puts them out.
func (c *classifier) forward(board *picture, wanted Squares) (rows [64][]float32, err error) {
	input, err := c.crops.DataPtrFloat32()
	if err != nil {
		return rows, err
	}
	fill := copyCrop
	if c.own {
		fill = resizeCrop
	}
	var squares []int
	for square := range rows {
		if wanted.Has(square) {
			squares = append(squares, square)
		}
	}
	for some := range slices.Chunk(squares, c.Batch) {
		for i := range c.Batch {
			fill(input[i*3*c.Side*c.Side:], c.Side, board, some[i%len(some)])
		}
		c.net.SetInput(c.crops, "")
		output := c.net.Forward(c.Output)
		batch, err := rowsOf(&output, c.Batch)
		if err = errors.Join(err, output.Close()); err != nil {
			return rows, err
		}
		for i, square := range some {
			rows[square] = batch[i]
		}
	}
	return rows, nil
}

// rowsOf checks the output for a batch, and copies it out of OpenCV's memory.
func rowsOf(output *gocv.Mat, batch int) ([][]float32, error) {
	shape := output.Size()
	if len(shape) < 2 || shape[0] != batch || shape[0]*shape[1] != output.Total() || shape[1] < classes || shape[1] > classes+maxFeatures {
		return nil, fmt.Errorf("its output is %s, not %d x 3 (empty, white, black) with up to %d more columns of features",
			shapeText(shape), batch, maxFeatures)
	}
	scores, err := output.DataPtrFloat32()
	if err != nil {
		return nil, errors.New("its output is not float32")
	}
	if slices.ContainsFunc(scores, func(v float32) bool { return math.IsNaN(float64(v)) || math.IsInf(float64(v), 0) }) {
		return nil, errors.New("its output holds NaN or infinity")
	}
	return slices.Collect(slices.Chunk(slices.Clone(scores), shape[1])), nil
}

// copyCrop lays a square out as three planes, with rank 1 upward: the embedded model knows any side up.
func copyCrop(planes []float32, side int, board *picture, square int) {
	for y := range side {
		for x, pixel := range board.row(square, y) {
			for channel, v := range pixel {
				planes[(channel*side+y)*side+x] = v
			}
		}
	}
}

// resizeCrop lays a square out as three planes of any side, with rank 8 upward like the crops that an owner trains on.
func resizeCrop(planes []float32, side int, board *picture, square int) {
	between := func(i int) (low, high int, share float32) {
		at := max((float32(i)+0.5)*cropSide/float32(side)-0.5, 0)
		return int(at), min(int(at)+1, cropSide-1), at - float32(int(at))
	}
	mix := func(a, b, share float32) float32 { return a + (b-a)*share }
	for y := range side {
		y0, y1, up := between(side - 1 - y)
		lower, upper := board.row(square, y0), board.row(square, y1)
		for x := range side {
			x0, x1, across := between(x)
			for c := range 3 {
				planes[(c*side+y)*side+x] = mix(mix(lower[x0][c], lower[x1][c], across), mix(upper[x0][c], upper[x1][c], across), up)
			}
		}
	}
}
