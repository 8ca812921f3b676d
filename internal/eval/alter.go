package eval

import (
	"image"
	"math"

	"golang.org/x/image/draw"
	"golang.org/x/image/math/f64"

	"koi/vision"
)

// relit is a picture under other light: gain scales its brightness, and warmth,
// from -1 to 1, shifts its white balance. It reuses into if that is not nil.
func relit(into, picture *image.YCbCr, gain, warmth float64) *image.YCbCr {
	if into == nil {
		into = image.NewYCbCr(picture.Rect, picture.SubsampleRatio)
	}
	var luma, chroma, tint [256]int
	for v := range luma {
		luma[v] = 16 + int(min(max(float64(v-16)*gain, 0), 219))
		chroma[v] = 128 + int(float64(v-128)*gain)
		tint[v] = int(0.1 * warmth * float64(luma[v]-16))
	}
	for i, y := range picture.Y {
		into.Y[i] = byte(luma[y])
	}
	for row := range picture.Rect.Dy() / 2 {
		for column := range picture.CStride {
			i, shift := row*picture.CStride+column, tint[picture.Y[2*row*picture.YStride+2*column]]
			into.Cb[i] = byte(min(max(chroma[picture.Cb[i]]-shift, 16), 240))
			into.Cr[i] = byte(min(max(chroma[picture.Cr[i]]+shift, 16), 240))
		}
	}
	return into
}

// nudged is a picture whose board has been shifted, in squares, and turned about
// its centre. It is also shrunk, so that a board that filled the frame stays inside it.
func nudged(picture *image.YCbCr, corners vision.Corners, squares, degrees float64) *image.YCbCr {
	const shrink = 0.75
	x, y := (corners[0][0]+corners[2][0])/2, (corners[0][1]+corners[2][1])/2
	shift := squares * shrink * math.Hypot(corners[0][0]-corners[1][0], corners[0][1]-corners[1][1]) / 8
	sin, cos := math.Sincos(degrees * math.Pi / 180)
	sin, cos = sin*shrink, cos*shrink
	out := image.NewYCbCr(picture.Rect, picture.SubsampleRatio)
	for i, planes := range [][2][]byte{{picture.Y, out.Y}, {picture.Cb, out.Cb}, {picture.Cr, out.Cr}} {
		step := min(i+1, 2)
		bounds, k := image.Rectangle{Max: picture.Rect.Size().Div(step)}, float64(step)
		from, moved := &image.Gray{Pix: planes[0], Stride: bounds.Dx(), Rect: bounds}, image.NewRGBA(bounds)
		draw.ApproxBiLinear.Transform(moved, f64.Aff3{cos, -sin, (x + shift - cos*x + sin*y) / k, sin, cos, (y - sin*x - cos*y) / k}, from, bounds, draw.Src, nil)
		for j := range planes[1] {
			if planes[1][j] = moved.Pix[4*j]; moved.Pix[4*j+3] == 0 {
				planes[1][j] = 128 // a grey table where the picture ran out
			}
		}
	}
	return out
}
