package yuv

import (
	"encoding/binary"
	"image"
)

const (
	// cell is the side of the squares that are compared: enough samples to average noise away, and smaller than a pawn.
	cell = 8
	// noiseFactor times the cells' mean difference is 5.6 deviations, which noise alone does not reach.
	noiseFactor = 7
	// A cell has changed if its mean has moved by more than the noise allows, but
	// never by under leastChange levels, and always by over sureChange.
	leastChange, sureChange = 4, 12
	// evenBytes spreads a word's bytes into four 16-bit lanes.
	evenBytes = 0x00ff00ff00ff00ff
)

// Change tells a picture that differs from a kept one by more than a sensor's noise.
type Change struct {
	size, keptSize image.Point
	sums, kept     []uint16
}

// Look reports whether any part of a picture differs from the kept one.
func (c *Change) Look(p *image.YCbCr) bool {
	c.size = p.Rect.Size()
	if min(c.size.X, c.size.Y) < 2*cell {
		return true
	}
	c.sums = cellSums(c.sums[:0], p.Y, p.YStride)
	c.sums = cellSums(c.sums, p.Cb, p.CStride)
	c.sums = cellSums(c.sums, p.Cr, p.CStride)
	if c.size != c.keptSize {
		return true
	}
	total, most := 0, 0
	for i, sum := range c.sums {
		d := int(sum) - int(c.kept[i])
		d = max(d, -d)
		total, most = total+d, max(most, d)
	}
	return most > min(max(noiseFactor*total/len(c.sums), leastChange*cell*cell), sureChange*cell*cell)
}

// Keep makes the picture last looked at the one to compare with.
func (c *Change) Keep() { c.kept, c.keptSize = append(c.kept[:0], c.sums...), c.size }

// cellSums lets the last cells overlap their neighbours, so that the edges count.
func cellSums(sums []uint16, plane []byte, width int) []uint16 {
	height := len(plane) / width
	for y := 0; y < height; y += cell {
		band := plane[min(y, height-cell)*width:]
		for x := 0; x < width; x += cell {
			var lanes uint64
			for at, i := min(x, width-cell), 0; i < cell; at, i = at+width, i+1 {
				lanes += pairSums(band[at : at+8])
			}
			sums = append(sums, uint16(lanes*0x0001000100010001>>48))
		}
	}
	return sums
}

// pairSums adds eight samples two by two, into four 16-bit lanes.
func pairSums(samples []byte) uint64 {
	word := binary.LittleEndian.Uint64(samples)
	return word&evenBytes + word>>8&evenBytes
}
