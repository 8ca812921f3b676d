package eval

import "image"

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
