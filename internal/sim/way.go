package sim

import (
	"fmt"
	"math"
	"slices"
	"time"

	"koi/game"
)

// Way is how a piece is carried. The zero value lifts it straight to about the centre of its square.
type Way struct {
	// Slide drags the piece along the board. It is still lifted over a piece that it would knock down.
	Slide bool
	// Via are squares where the fingers hold it on the way: on the board if it
	// slides, or else just above the square or the piece that stands there.
	Via []game.Square
	// Dwell is how long it is held at each of Via.
	Dwell time.Duration
	// Off is where it ends, in squares from the centre towards the h-file and
	// the eighth rank, up to 0.5 either way. Zero leaves that to Look.OffCentreMM.
	Off [2]float64
}

// checked gives a copy of w that shares nothing with the caller.
func (w Way) checked() (Way, error) {
	if !(math.Abs(w.Off[0]) <= 0.5 && math.Abs(w.Off[1]) <= 0.5) {
		return Way{}, fmt.Errorf("a piece ends at most 0.5 squares off centre, not %v", w.Off)
	}
	if w.Dwell < 0 {
		return Way{}, fmt.Errorf("a piece cannot be held for %s", w.Dwell)
	}
	w.Via = slices.Clone(w.Via)
	return w, checkSquares(w.Via...)
}

func checkSquares(squares ...game.Square) error {
	for _, s := range squares {
		if s < 0 || s > 63 {
			return fmt.Errorf("squares run from 0 to 63, not %d", s)
		}
	}
	return nil
}
