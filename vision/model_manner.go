package vision

import (
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
)

const (
	// featureSpread is how far apart the embedded model's features put the samples, and so what featureWeight suits.
	featureSpread = 4.7
	// leastProbability keeps the logarithm of a certain answer finite.
	leastProbability = 1e-6
)

// manner is how an owner's model differs from the embedded one in what it puts out.
type manner struct {
	// Probabilities is true if the scores have been through a softmax.
	Probabilities bool
	// Scale brings the features to featureSpread.
	Scale float32
}

// mannerOf judges a model by its rows for the samples.
func mannerOf(rows [64][]float32) (manner, error) {
	m, manyClasses := manner{Probabilities: true, Scale: 1}, true
	for _, row := range rows {
		m.Probabilities = m.Probabilities && slices.Min(row[:classes]) >= 0 && slices.Max(row[:classes]) <= 1
		manyClasses = manyClasses && slices.Min(row) >= 0 && sumsToOne(row)
	}
	if manyClasses && slices.ContainsFunc(rows[:], func(row []float32) bool { return !sumsToOne(row[:classes]) }) {
		return m, fmt.Errorf("its output has %d classes, not the three of empty, white and black", len(rows[0]))
	}
	for s, row := range rows {
		rows[s] = m.translate(row)
	}
	m.Scale = 0
	if spread := spreadOf(rows); spread > 0 {
		m.Scale = float32(featureSpread / spread)
	}
	return m, nil
}

func sumsToOne(values []float32) bool {
	var sum float64
	for _, v := range values {
		sum += float64(v)
	}
	return math.Abs(sum-1) < 1e-3
}

// translate puts a row as the embedded model would: logits, then features on its scale.
func (m manner) translate(row []float32) []float32 {
	row = slices.Clone(row)
	if m.Probabilities {
		for c, p := range row[:classes] {
			row[c] = float32(math.Log(max(float64(p), leastProbability)))
		}
	}
	// By colour alone too many squares look alike, so the logits stand in for missing features.
	if len(row) == classes {
		mean := (row[0] + row[1] + row[2]) / 3
		row = append(row, row[0]-mean, row[1]-mean, row[2]-mean)
	}
	for i := classes; i < len(row); i++ {
		row[i] *= m.Scale
	}
	return row
}

// spreadOf is the root mean square distance between the features of two rows.
func spreadOf(rows [64][]float32) float64 {
	var sum float64
	for _, a := range rows {
		for _, b := range rows {
			for i := classes; i < len(a); i++ {
				d := float64(a[i]) - float64(b[i])
				sum += d * d
			}
		}
	}
	return math.Sqrt(sum / float64(len(rows)*len(rows)))
}

// samples is a board of shaded balls for pieces, with the armies' ranks filled.
// It must never change, or what was learnt with an owner's model would be on another scale.
func samples() *picture {
	dice := rand.New(rand.NewPCG(1, 1))
	between := func(low, high float64) float64 { return low + (high-low)*dice.Float64() }
	board := new(picture)
	for square := range 64 {
		ground := lightLevel
		if (square+square/8)%2 == 0 {
			ground = between(0.25, 0.5)
		}
		var piece, radius float64
		switch rank := square / 8; {
		case rank < 2:
			piece, radius = between(0.75, 0.95), between(0.25, 0.38)
		case rank > 5:
			piece, radius = between(0.08, 0.22), between(0.25, 0.38)
		}
		cx, cy, warmth := between(0.42, 0.58), between(0.42, 0.58), between(0, 0.12)
		for y := range cropSide {
			for x := range cropSide {
				dx, dy, level := float64(x)/cropSide-cx, float64(y)/cropSide-cy, ground
				if r := math.Hypot(dx, dy); r < radius {
					level = piece * (1 - 0.35*r*r/(radius*radius))
				} else if math.Hypot(dx-0.06, dy-0.06) < radius {
					level *= 0.6 // its shadow
				}
				level += between(-0.01, 0.01)
				board.row(square, y)[x] = rgb{unit(float32(level * (1 + warmth))), unit(float32(level)), unit(float32(level * (1 - warmth)))}
			}
		}
	}
	return board
}
