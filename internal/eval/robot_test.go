package eval

import (
	"testing"

	"koi/internal/tracker"
)

func TestRealPiecesAreSurveyedAndNotTakenForAHand(t *testing.T) {
	t.Parallel()
	tally, err := load(t, "de3-1").Panel(tracker.Options{})
	if err != nil || tally.Stills != (Score{2, 2}) || tally.Squares[TrueBelief].Right != 128 || tally.Squares[NoBelief].Wrong > 0 {
		t.Errorf("%+v, %v", tally, err)
	}
}
