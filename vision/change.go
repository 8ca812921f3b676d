package vision

import (
	"math"
	"slices"
)

var (
	// toe keeps the noise of near-black cells from swelling in the logarithm.
	toe = tune("toe", 0.15)
	// tintGain favours a change of hue, which a shadow hardly makes and cream on white does.
	tintGain = tune("tg", 2)
	// changeFloor is the least difference that can count, however quiet the picture.
	changeFloor = tune("cf", 0.05)
	// noiseMargin is how many times the typical square's difference counts as a change.
	noiseMargin = tune("nm", 2)
)

// Change says for each square how surely it looks different from an earlier
// view, from 0 to 1, once changes of light are taken out.
func (v *View) Change(since *View) (change [64]float64) {
	var ratios [64]cells
	var typical [64]rgb
	for square := range ratios {
		var channels [3][len(cells{})]float32
		for i, cell := range v.cells[square] {
			for c := range cell {
				ratio := float32(math.Log((float64(cell[c]) + toe) / (float64(since.cells[square][i][c]) + toe)))
				ratios[square][i][c], channels[c][i] = ratio, ratio
			}
		}
		for c := range channels {
			typical[square][c] = median(channels[c][:])
		}
	}
	for square := range change {
		change[square] = distance(&ratios[square], lightAround(square, &typical))
	}
	sorted := change
	half := changeFloor + noiseMargin*median(sorted[:])
	for square, d := range change {
		change[square] = d * d / (d*d + half*half)
	}
	return change
}

// lightAround is the change of light at a square, judged by the squares of its
// own shade nearby, since exposure treats light and dark ones differently.
func lightAround(square int, typical *[64]rgb) (light rgb) {
	for c := range light {
		near := make([]float32, 0, 9)
		for other := range typical {
			files, ranks := other%8-square%8, other/8-square/8
			if (files+ranks)%2 == 0 && files*files+ranks*ranks <= 4 {
				near = append(near, typical[other][c])
			}
		}
		light[c] = median(near)
	}
	return light
}

func distance(ratios *cells, light rgb) float64 {
	var sum float32
	for i, ratio := range ratios {
		rest := rgb{ratio[0] - light[0], ratio[1] - light[1], ratio[2] - light[2]}
		luma := rest.luma()
		red, blue := float32(tintGain)*(rest[0]-luma), float32(tintGain)*(rest[2]-luma)
		sum += centrality[i] * float32(math.Sqrt(float64(luma*luma+red*red+blue*blue)))
	}
	return float64(sum)
}

// median reorders values.
func median[T float32 | float64](values []T) T {
	slices.Sort(values)
	return (values[len(values)/2] + values[(len(values)-1)/2]) / 2
}
