package vision

import (
	"errors"
	"fmt"
	"slices"

	"gocv.io/x/gocv"

	"koi/models"
)

// classifier runs the embedded network on all 64 squares at once.
type classifier struct {
	net   gocv.Net
	crops gocv.Mat
}

func newClassifier() (*classifier, error) {
	net, err := gocv.ReadNetFromONNXBytes([]byte(models.Squares))
	if err != nil {
		return nil, fmt.Errorf("loading the square classifier: %w", err)
	}
	return &classifier{net, gocv.NewMatWithSizes([]int{64, 3, cropSide, cropSide}, gocv.MatTypeCV32F)}, nil
}

func (c *classifier) close() error { return errors.Join(c.net.Close(), c.crops.Close()) }

// run gives one row a square: the logits of empty, white and black, then the features.
func (c *classifier) run(board *picture) (rows [64][]float32, err error) {
	input, err := c.crops.DataPtrFloat32()
	if err != nil {
		return rows, err
	}
	for square := range 64 {
		for y := range cropSide {
			for x, pixel := range board.row(square, y) {
				for channel, v := range pixel {
					input[((square*3+channel)*cropSide+y)*cropSide+x] = v
				}
			}
		}
	}
	c.net.SetInput(c.crops, "")
	output := c.net.Forward("")
	scores, err := output.DataPtrFloat32()
	scores = slices.Clone(scores)
	for square := range rows {
		width := len(scores) / 64
		rows[square] = scores[square*width:][:width]
	}
	return rows, errors.Join(err, output.Close())
}
