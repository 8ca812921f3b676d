package vision

import "image"

// Place is a square, or a slot of the ring round the board, with what stands there.
type Place struct {
	// At is in squares from the middle of a1: that of the piece's base if Located, and otherwise the place's own.
	At [2]float64
	// Holds counts only if Known.
	Holds          Content
	Known, Located bool
}

// Survey reads places: the 64 squares in order, then any slots. They come with what they are believed to hold.
func (e *Eye) Survey(frame *image.YCbCr, corners Corners, head Head, believed []Place) ([]Place, error) {
	view, err := e.Look(frame, corners)
	if err != nil {
		return nil, err
	}
	seen := make([]Place, len(believed))
	for s, fit := range head.Read(view) {
		seen[s] = Place{At: believed[s].At, Holds: fit.best(), Known: true}
	}
	return seen, nil
}
