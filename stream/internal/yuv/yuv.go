// Package yuv brings pictures into the one layout that the stream carries:
// 4:2:0 in BT.601 studio range, with even sides and no row padding.
//
// Every conversion takes the picture it last returned (or nil) as dst and
// reuses it when the size is unchanged. An odd last row or column is left out.
package yuv

import (
	"fmt"
	"image"
	"image/draw"
)

// MaxSide admits 8K video and a 50-megapixel photo, and keeps a frame near 100 MB.
const MaxSide = 8192

// minSide is one chroma sample.
const minSide = 2

// Black is studio-range black, and Neutral the chroma of any grey.
const (
	Black   = 16
	Neutral = 128
)

// CheckSize refuses a size that is beyond the limits, before anything is allocated for it.
func CheckSize(width, height int) error {
	switch {
	case width > MaxSide || height > MaxSide:
		return fmt.Errorf("the picture is too large (%dx%d): scale it down to at most %d pixels a side", width, height, MaxSide)
	case width < minSide || height < minSide:
		return fmt.Errorf("the picture is too small (%dx%d) to show anything", width, height)
	}
	return nil
}

// Range says which values a source uses for black and white.
type Range int

// The two ranges: 16 to 235 as in video, and 0 to 255 as in JPEG.
const (
	Studio Range = iota
	Full
)

var (
	studioLuma   = levels(func(v int) int { return Black + (v*219+127)/255 })
	studioChroma = levels(func(v int) int { return Black + (v*224+127)/255 })
	fullLuma     = levels(func(v int) int { return min(255, (max(0, v-Black)*255+109)/219) })
	fullChroma   = levels(func(v int) int { return min(255, (max(0, v-Black)*255+112)/224) })
)

func levels(f func(int) int) *[256]byte {
	var table [256]byte
	for v := range table {
		table[v] = byte(f(v))
	}
	return &table
}

func sized(dst *image.YCbCr, width, height int) *image.YCbCr {
	bounds := image.Rect(0, 0, width&^1, height&^1)
	if dst != nil && dst.Rect == bounds {
		return dst
	}
	return image.NewYCbCr(bounds, image.YCbCrSubsampleRatio420)
}

// FromYCbCr converts a picture of any subsampling and stride.
func FromYCbCr(dst, src *image.YCbCr, r Range) *image.YCbCr {
	dst = sized(dst, src.Rect.Dx(), src.Rect.Dy())
	for y := range dst.Rect.Dy() {
		copy(row(dst.Y, dst.YStride, y), src.Y[y*src.YStride:])
	}
	subsample(dst.Cb, dst.CStride, src.Cb, src)
	subsample(dst.Cr, dst.CStride, src.Cr, src)
	if r == Full {
		remap(dst.Y, studioLuma)
		remap(dst.Cb, studioChroma)
		remap(dst.Cr, studioChroma)
	}
	return dst
}

// ToFull returns a copy of a picture in full range, as JPEG and package image take it.
func ToFull(src *image.YCbCr) *image.YCbCr { return IntoFull(nil, src) }

// IntoFull is ToFull with a picture to reuse.
func IntoFull(dst, src *image.YCbCr) *image.YCbCr {
	dst = FromYCbCr(dst, src, Studio)
	remap(dst.Y, fullLuma)
	remap(dst.Cb, fullChroma)
	remap(dst.Cr, fullChroma)
	return dst
}

// subsample averages the chroma of src's plane under each 2x2 block of pixels.
func subsample(dst []byte, width int, plane []byte, src *image.YCbCr) {
	x0, y0 := src.Rect.Min.X, src.Rect.Min.Y
	for y := range len(dst) / width {
		out := row(dst, width, y)
		upper, lower := plane[src.COffset(x0, y0+2*y):], plane[src.COffset(x0, y0+2*y+1):]
		switch src.SubsampleRatio {
		case image.YCbCrSubsampleRatio420:
			copy(out, upper)
		case image.YCbCrSubsampleRatio422:
			for x := range out {
				out[x] = byte((int(upper[x]) + int(lower[x]) + 1) / 2)
			}
		case image.YCbCrSubsampleRatio411, image.YCbCrSubsampleRatio410:
			for x := range out {
				out[x] = byte((int(upper[x/2]) + int(lower[x/2]) + 1) / 2)
			}
		default: // 4:4:4 and 4:4:0 have chroma for every column.
			for x := range out {
				out[x] = byte((int(upper[2*x]) + int(upper[2*x+1]) + int(lower[2*x]) + int(lower[2*x+1]) + 2) / 4)
			}
		}
	}
}

// FromGray converts a picture that has no colour.
func FromGray(dst *image.YCbCr, src *image.Gray, r Range) *image.YCbCr {
	dst = sized(dst, src.Rect.Dx(), src.Rect.Dy())
	for y := range dst.Rect.Dy() {
		copy(row(dst.Y, dst.YStride, y), src.Pix[y*src.Stride:])
	}
	for i := range dst.Cb {
		dst.Cb[i], dst.Cr[i] = Neutral, Neutral
	}
	if r == Full {
		remap(dst.Y, studioLuma)
	}
	return dst
}

// FromImage converts whatever a decoder returned, as if laid over black. The
// range describes YCbCr and grey pictures; RGB is always full.
func FromImage(dst *image.YCbCr, src image.Image, r Range) *image.YCbCr {
	switch src := src.(type) {
	case *image.YCbCr:
		return FromYCbCr(dst, src, r)
	case *image.Gray:
		return FromGray(dst, src, r)
	case *image.NYCbCrA:
		dst = FromYCbCr(dst, &src.YCbCr, r)
		fade(dst.Y, dst.YStride, Black, src, 1)
		fade(dst.Cb, dst.CStride, Neutral, src, 2)
		fade(dst.Cr, dst.CStride, Neutral, src, 2)
		return dst
	}
	return fromRGB(dst, src)
}

func fade(plane []byte, width, toward int, src *image.NYCbCrA, step int) {
	for i, v := range plane {
		alpha := int(src.A[i/width*step*src.AStride+i%width*step])
		plane[i] = byte(toward + (int(v)-toward)*alpha/255)
	}
}

// fromRGB goes two rows at a time, so that a large photo is not held twice.
func fromRGB(dst *image.YCbCr, src image.Image) *image.YCbCr {
	bounds := src.Bounds()
	dst = sized(dst, bounds.Dx(), bounds.Dy())
	band := image.NewRGBA(image.Rect(0, 0, dst.Rect.Dx(), 2))
	for y := 0; y < dst.Rect.Dy(); y += 2 {
		draw.Draw(band, band.Rect, src, bounds.Min.Add(image.Pt(0, y)), draw.Src)
		for x := 0; x < dst.Rect.Dx(); x += 2 {
			var sumR, sumG, sumB int
			for i := range 4 {
				dx, dy := i%2, i/2
				pixel := band.Pix[band.PixOffset(x+dx, dy):]
				r, g, b := int(pixel[0]), int(pixel[1]), int(pixel[2])
				dst.Y[dst.YOffset(x+dx, y+dy)] = byte(Black + (66*r+129*g+25*b+128)>>8)
				sumR, sumG, sumB = sumR+r, sumG+g, sumB+b
			}
			at := dst.COffset(x, y)
			dst.Cb[at] = byte(Neutral + (-38*sumR-74*sumG+112*sumB+512)>>10)
			dst.Cr[at] = byte(Neutral + (112*sumR-94*sumG-18*sumB+512)>>10)
		}
	}
	return dst
}

func row(plane []byte, width, y int) []byte { return plane[y*width : (y+1)*width] }

func remap(plane []byte, table *[256]byte) {
	for i, v := range plane {
		plane[i] = table[v]
	}
}
