package vision

import "image"

// pasteBlock, in pixels, is a small part of any square that can be read.
const pasteBlock = 8

// Paste copies some squares of the board from one picture into another of the same size, each with the table beyond it.
func (c Corners) Paste(into, from *image.YCbCr, squares Squares) {
	toBoard, size := c.homography().inverse(), from.Rect.Size()
	for y := 0; y < size.Y; y += pasteBlock {
		for x := 0; x < size.X; x += pasteBlock {
			u, v, _ := toBoard.apply(float64(x+pasteBlock/2), float64(y+pasteBlock/2))
			if !squares.Has(min(max(int(8*v), 0), 7)*8 + min(max(int(8*u), 0), 7)) {
				continue
			}
			width := min(pasteBlock, size.X-x)
			for row := y; row < min(y+pasteBlock, size.Y); row++ {
				luma, chroma := from.YOffset(x, row), from.COffset(x, row)
				copy(into.Y[luma:], from.Y[luma:][:width])
				copy(into.Cb[chroma:], from.Cb[chroma:][:width/2])
				copy(into.Cr[chroma:], from.Cr[chroma:][:width/2])
			}
		}
	}
}
