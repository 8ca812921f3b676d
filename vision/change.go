package vision

import (
	"math"
	"slices"
)

const (
	// toe keeps the noise of near-black cells from swelling in the logarithm.
	toe = 0.15
	// tintGain favours a change of hue, which a shadow hardly makes and cream on white does.
	tintGain = 2
	// changeFloor is the least difference that can count, however quiet the picture.
	changeFloor = 0.05
	// noiseMargin is how many times the typical square's difference counts as a change.
	noiseMargin = 2
)

// Change says for each square how surely it looks different from an earlier
// view, from 0 to 1, once changes of light are taken out. Hidden squares get 0.
func (v *View) Change(since *View, hidden Squares) (change [64]float64) {
	if hidden == ^Squares(0) {
		return change
	}
	var ratios [64]cells
	for s := range ratios {
		for i, cell := range v.squares[s].cells {
			for c := range cell {
				ratios[s][i][c] = float32(math.Log((float64(cell[c]) + toe) / (float64(since.squares[s].cells[i][c]) + toe)))
			}
		}
	}
	removeTone(&ratios, since, hidden)
	var typical [64]rgb
	for s := range ratios {
		typical[s] = medianColour(ratios[s][:])
	}
	var distances []float64
	for s := range change {
		if !hidden.Has(s) {
			change[s] = distance(&ratios[s], lightAround(s, &typical, hidden))
			distances = append(distances, change[s])
		}
	}
	half := changeFloor + noiseMargin*median(distances)
	for s, d := range change {
		change[s] = d * d / (d*d + half*half)
	}
	return change
}

const (
	// tones is how many levels of brightness get a gain of their own.
	tones = 8
	// leastCells is several pieces' worth, so that a tone is never judged by the piece that moved.
	leastCells = 150
)

// removeTone takes out what happened to all cells of one brightness: a new
// exposure does not treat dark squares and white pieces alike.
func removeTone(ratios *[64]cells, since *View, hidden Squares) {
	toneOf := func(s, i int) int { return min(int(since.squares[s].cells[i].luma()*tones), tones-1) }
	var byTone [tones][]rgb
	for s := range ratios {
		for i, ratio := range ratios[s] {
			if !hidden.Has(s) {
				byTone[toneOf(s, i)] = append(byTone[toneOf(s, i)], ratio)
			}
		}
	}
	var gains [tones]rgb
	for tone := range gains {
		pool := byTone[tone]
		for reach := 1; len(pool) < leastCells && reach < tones; reach++ {
			pool = slices.Concat(byTone[max(tone-reach, 0):min(tone+reach+1, tones)]...)
		}
		gains[tone] = medianColour(pool)
	}
	for s := range ratios {
		for i := range ratios[s] {
			for c, gain := range gains[toneOf(s, i)] {
				ratios[s][i][c] -= gain
			}
		}
	}
}

// lightAround is the change of light at a square, judged by the squares of its own shade nearby.
func lightAround(square int, typical *[64]rgb, hidden Squares) rgb {
	near := make([]rgb, 0, 9)
	for other, light := range typical {
		files, ranks := other%8-square%8, other/8-square/8
		if (files+ranks)%2 == 0 && files*files+ranks*ranks <= 4 && !hidden.Has(other) {
			near = append(near, light)
		}
	}
	return medianColour(near)
}

func medianColour(colours []rgb) (middle rgb) {
	channel := make([]float32, len(colours))
	for c := range middle {
		for i, colour := range colours {
			channel[i] = colour[c]
		}
		middle[c] = median(channel)
	}
	return middle
}

func distance(ratios *cells, light rgb) float64 {
	var sum float32
	for i, ratio := range ratios {
		sum += centrality[i] * rgb{ratio[0] - light[0], ratio[1] - light[1], ratio[2] - light[2]}.size()
	}
	return float64(sum)
}

// size is how large a change of colour is.
func (c rgb) size() float32 {
	luma := c.luma()
	red, blue := tintGain*(c[0]-luma), tintGain*(c[2]-luma)
	return float32(math.Sqrt(float64(luma*luma + red*red + blue*blue)))
}
