package vision

const (
	// cropSide is a square's width in the rectified picture, and the classifier's input.
	cropSide  = 32
	boardSide = 8 * cropSide
)

// rgb has each channel in 0..1.
type rgb [3]float32

// picture is the rectified board, row by row from rank 1.
type picture [boardSide * boardSide]rgb

func unit(v float32) float32 {
	if v < 0 {
		return 0
	}
	if v > 1 {
		return 1
	}
	return v
}

func (c rgb) luma() float32 { return 0.3*c[0] + 0.59*c[1] + 0.11*c[2] }

// row is one line of pixels of a square.
func (p *picture) row(square, y int) []rgb {
	return p[(square/8*cropSide+y)*boardSide+square%8*cropSide:][:cropSide]
}

const (
	// lightShare is the quantile of the pixels that falls on the light squares in any position.
	lightShare = 0.85
	// lightLevel is where lightGain puts them, leaving room for pieces that are lighter still.
	lightLevel = 0.72
)

// lightGain takes out exposure and white balance, by making the light squares one grey.
func (p *picture) lightGain() (gain rgb) {
	var counts [3][256]int
	for _, pixel := range p {
		for c, v := range pixel {
			counts[c][int(v*255)]++
		}
	}
	return gainOf(&counts, len(p))
}

// gainOf is lightGain from the histograms of a number of pixels.
func gainOf(counts *[3][256]int, total int) (gain rgb) {
	for c := range gain {
		level := 0
		for below := 0; float64(below) < lightShare*float64(total); level++ {
			below += counts[c][level]
		}
		gain[c] = lightLevel * 255 / float32(max(level, 4))
	}
	return gain
}

func amplify(pixels []rgb, gain rgb) {
	for i := range pixels {
		if p := &pixels[i]; p[0] != unseen[0] {
			*p = rgb{unit(p[0] * gain[0]), unit(p[1] * gain[1]), unit(p[2] * gain[2])}
		}
	}
}
