package yuv

import (
	"bytes"
	"image"
	"image/color"
	"testing"
)

func TestEverySubsamplingKeepsColoursInPlace(t *testing.T) {
	for ratio := image.YCbCrSubsampleRatio444; ratio <= image.YCbCrSubsampleRatio410; ratio++ {
		src := image.NewYCbCr(image.Rect(0, 0, 9, 5), ratio)
		for y := range 5 {
			for x := range 9 {
				src.Y[src.YOffset(x, y)] = byte(10*y + x)
				src.Cb[src.COffset(x, y)], src.Cr[src.COffset(x, y)] = byte(x/4), byte(y/2)
			}
		}
		got := FromYCbCr(nil, src, Studio)
		if got.Rect != image.Rect(0, 0, 8, 4) || got.YCbCrAt(7, 3) != (color.YCbCr{Y: 37, Cb: 1, Cr: 1}) ||
			!bytes.Equal(got.Cb, []byte{0, 0, 1, 1, 0, 0, 1, 1}) || !bytes.Equal(got.Cr, []byte{0, 0, 0, 0, 1, 1, 1, 1}) {
			t.Errorf("%v: got %+v", ratio, got)
		}
		if FromYCbCr(got, src, Full) != got {
			t.Errorf("%v: the buffer was not reused", ratio)
		}
	}
}

func TestTransparencyIsBlack(t *testing.T) {
	src := image.NewNYCbCrA(image.Rect(0, 0, 4, 2), image.YCbCrSubsampleRatio420)
	copy(src.Y, bytes.Repeat([]byte{200}, 8))
	copy(src.A, []byte{255, 255, 0, 0, 255, 255, 0, 0})
	got := FromImage(nil, src, Studio)
	if got.YCbCrAt(1, 1) != (color.YCbCr{Y: 200}) || got.YCbCrAt(3, 1) != (color.YCbCr{Y: Black, Cb: Neutral, Cr: Neutral}) {
		t.Errorf("got %+v", got)
	}
}

func TestShrinkAverages(t *testing.T) {
	src := sized(nil, 10, 4)
	for i := range src.Y {
		src.Y[i] = byte(i%10*10 + i/10*2)
	}
	copy(src.Cb, []byte{1, 3, 10, 30, 99, 1, 3, 10, 30, 99})
	got := Shrink(nil, src, 2)
	if !bytes.Equal(got.Y, []byte{6, 26, 46, 66, 10, 30, 50, 70}) || !bytes.Equal(got.Cb, []byte{2, 20}) {
		t.Errorf("got %+v", got)
	}
}

func TestMaskKeepsOnlyWholeBlocksInside(t *testing.T) {
	src := sized(nil, 16, 12)
	fill(src.Y, 200)
	fill(src.Cb, 9)
	// A U, with odd edges and its right side beyond the window.
	u := []image.Point{{3, 1}, {6, 1}, {6, 6}, {10, 6}, {10, 3}, {99, 3}, {99, 9}, {3, 9}}
	got := NewMask(u, image.Rect(2, 0, 14, 10)).Cut(nil, src)
	want := "......" + ".#...." + ".#..##" + ".#####" + "......"
	for at, luma := range got.Y {
		x, y := at%12, at/12
		inside := want[y/2*6+x/2] == '#'
		if cb := got.Cb[got.COffset(x, y)]; inside && (luma != 200 || cb != 9) || !inside && (luma != Grey || cb != Neutral) {
			t.Fatalf("(%d, %d) is %d and %d", x, y, luma, cb)
		}
	}
}
