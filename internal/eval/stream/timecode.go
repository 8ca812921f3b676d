package main

import (
	"encoding/binary"
	"hash/crc32"
	"image"
	"time"
)

// A time code is a block of black and white cells: 24 bits of the wall clock, and 8 that check them.
const (
	// codeCell is a macroblock, which H.264 keeps flat at any bitrate.
	codeCell              = 16
	codeColumns, codeRows = 8, 4
	codeTick              = 100 * time.Microsecond
	// codePeriod, 28 minutes, is how often the code comes round.
	codePeriod   = codeTick << 24
	black, white = 16, 235
)

// codeArea lies beside the board, where the tracker does not look.
var codeArea = image.Rect(0, 0, codeColumns*codeCell, codeRows*codeCell).Add(image.Pt(codeCell, codeCell))

func codeWord(ticks uint32) uint32 {
	var bytes [4]byte
	binary.BigEndian.PutUint32(bytes[:], ticks)
	return ticks<<8 | crc32.ChecksumIEEE(bytes[:])&0xff
}

// paintTime draws a time in codeArea of a plane of luma.
func paintTime(luma []byte, stride int, at time.Time) {
	word := codeWord(uint32(time.Duration(at.UnixNano()) % codePeriod / codeTick))
	for y := range codeArea.Dy() {
		row := luma[(codeArea.Min.Y+y)*stride+codeArea.Min.X:]
		for x := range codeArea.Dx() {
			row[x] = black + (white-black)*byte(word>>(y/codeCell*codeColumns+x/codeCell)&1)
		}
	}
}

// cellsOf takes the middle of each cell from the luma of codeArea alone.
func cellsOf(area []byte) (cells []byte) {
	for y := codeCell / 2; y < codeArea.Dy(); y += codeCell {
		for x := codeCell / 2; x < codeArea.Dx(); x += codeCell {
			cells = append(cells, area[y*codeArea.Dx()+x])
		}
	}
	return cells
}

// readTime returns the time that cells show, taken to be the one nearest to near.
func readTime(cells []byte, near time.Time) (at time.Time, ok bool) {
	var word uint32
	for i, level := range cells {
		if level > (black+white)/2 {
			word |= 1 << i
		}
	}
	if len(cells) != codeColumns*codeRows || word != codeWord(word>>8) {
		return time.Time{}, false
	}
	age := (time.Duration(near.UnixNano())-time.Duration(word>>8)*codeTick+codePeriod/2)%codePeriod - codePeriod/2
	return near.Add(-age), true
}
