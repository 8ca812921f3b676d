// Package vision turns pictures of a board into evidence for its 64 squares:
// empty, white or black, and changed or not. It knows nothing of the rules.
// Squares are numbered from a1 (0) through h1 (7) to h8 (63).
package vision

import (
	"errors"
	"image"
)

// Eye rectifies and classifies frames. It holds C memory, so it must be
// closed, and it serves one goroutine at a time.
type Eye struct {
	rectifier  *rectifier
	classifier *classifier
	// rows are the classifier's latest, and classified is how each square then looked.
	rows       [64][]float32
	classified [64]cells
	// slots are those of the last survey.
	slots []slot
}

// NewEye makes an eye that classifies with the model.
func NewEye(model Model) (*Eye, error) {
	classifier, err := newClassifier(model)
	if err != nil {
		return nil, err
	}
	return &Eye{rectifier: newRectifier(), classifier: classifier}, nil
}

// Close frees the eye's memory.
func (e *Eye) Close() error { return errors.Join(e.rectifier.close(), e.classifier.close()) }

// Glance takes the cheap look that tells motion from stillness.
func (e *Eye) Glance(frame *image.YCbCr, corners Corners) (Glance, error) {
	var g Glance
	if err := admit(frame, corners); err != nil {
		return g, err
	}
	return g, e.rectifier.warp(g[:], glanceSide, glanceOversampling, 0, lumaOf(frame), corners)
}

// Look takes the full look that evidence is drawn from.
func (e *Eye) Look(frame *image.YCbCr, corners Corners) (*View, error) {
	if err := admit(frame, corners); err != nil {
		return nil, err
	}
	board, err := e.rectifier.colour(frame, corners)
	if err != nil {
		return nil, err
	}
	around, err := e.rectifier.surround(frame, corners)
	if err != nil {
		return nil, err
	}
	gain := board.lightGain()
	amplify(board[:], gain)
	amplify(around[:], gain)
	view := newView(board, around)
	view.grain = max(gain[0], gain[1], gain[2]) / 219
	return view, e.classify(view, board)
}

// classify spares the network the squares that look just as they did when it last saw them, which are most.
func (e *Eye) classify(view *View, board *picture) error {
	var wanted Squares
	for s, seen := range view.squares {
		if e.rows[s] == nil || !seen.cells.resembles(&e.classified[s]) {
			wanted |= 1 << s
		}
	}
	rows, err := e.classifier.run(board, wanted)
	if err != nil {
		return err
	}
	for s, seen := range view.squares {
		if wanted.Has(s) {
			e.rows[s], e.classified[s] = rows[s], seen.cells
		}
		seen.appearance = appearance{softmax(e.rows[s][:classes]), traitsOf(&seen.cells, e.rows[s][classes:])}
	}
	return nil
}

// maxFrameSide is the most that OpenCV's warp accepts.
const maxFrameSide = 32766

// admit is the one check before OpenCV, whose exceptions abort the process.
func admit(frame *image.YCbCr, corners Corners) error {
	if frame == nil {
		return errors.New("there is no picture")
	}
	w, h := frame.Rect.Dx(), frame.Rect.Dy()
	if frame.SubsampleRatio != image.YCbCrSubsampleRatio420 || frame.Rect.Min != (image.Point{}) ||
		min(w, h) < 2 || max(w, h) > maxFrameSide || w%2+h%2 != 0 || frame.YStride != w || frame.CStride != w/2 ||
		len(frame.Y) < w*h || min(len(frame.Cb), len(frame.Cr)) < w*h/4 {
		return errors.New("the picture is not packed 4:2:0 with even sides")
	}
	return corners.Check(frame.Rect.Size())
}
