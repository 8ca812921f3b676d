package main

import (
	"math/rand/v2"
	"testing"
	"time"
)

// painted returns the cells of a frame painted at a time, under noise that H.264 would not exceed.
func painted(at time.Time, random *rand.Rand) []byte {
	luma := make([]byte, width*codeArea.Max.Y)
	paintTime(luma, width, at)
	var area []byte
	for y := codeArea.Min.Y; y < codeArea.Max.Y; y++ {
		area = append(area, luma[y*width+codeArea.Min.X:y*width+codeArea.Max.X]...)
	}
	cells := cellsOf(area)
	for i := range cells {
		cells[i] += byte(random.IntN(31) - 15)
	}
	return cells
}

func TestATimeCodeReadsBackWhereverItComesRound(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 1))
	turn := time.Unix(0, 1_000_000*int64(codePeriod))
	for range 200 {
		at := turn.Add(time.Duration(random.Int64N(int64(4*time.Second))) - 2*time.Second)
		near := at.Add(time.Duration(random.Int64N(int64(3*time.Second))) - time.Second)
		got, ok := readTime(painted(at, random), near)
		if off := at.Sub(got); !ok || off < 0 || off >= codeTick {
			t.Fatalf("painted %v, read %v, %v", at, got, ok)
		}
	}
}

func TestADamagedTimeCodeIsNotRead(t *testing.T) {
	at, random := time.Unix(1_800_000_000, 0), rand.New(rand.NewPCG(1, 1))
	for i := range codeColumns * codeRows {
		cells := painted(at, random)
		cells[i] = 255 - cells[i]
		if _, ok := readTime(cells, at); ok {
			t.Errorf("read with cell %d inverted", i)
		}
	}
	for _, cells := range [][]byte{nil, make([]byte, codeColumns*codeRows), painted(at, random)[1:]} {
		if _, ok := readTime(cells, at); ok {
			t.Errorf("read %v", cells)
		}
	}
}

func TestDelaysCountFromTheCallbacksOwnFrame(t *testing.T) {
	at := time.Unix(1_800_000_000, 0)
	cells, ms := painted(at, rand.New(rand.NewPCG(1, 1))), float64(at.UnixMilli())
	v, err := delays([]sighting{{Callback: ms + 10, Display: ms + 25, Cells: cells}, {Callback: ms + 2, Display: ms - 1, Cells: cells, Newer: 34}})
	if err != nil || v.callback[0] != 10 || v.display[0] != 25 || v.callback[1] != 36 || v.display[1] != 33 {
		t.Errorf("got %+v, %v", v, err)
	}
	if _, err := delays([]sighting{{Callback: ms}}); err == nil {
		t.Error("a frame with no time code was passed over")
	}
}
