package sim

import "image/color"

// rgb is linear light, 1 being white. The simulated camera's gamma is 2.
type rgb struct{ r, g, b float32 }

var neutral = rgb{1, 1, 1}

func linear(c color.RGBA) rgb {
	encoded := rgb{float32(c.R), float32(c.G), float32(c.B)}.scale(1.0 / 255)
	return encoded.times(encoded)
}

func (a rgb) scale(k float32) rgb { return rgb{a.r * k, a.g * k, a.b * k} }
func (a rgb) times(b rgb) rgb     { return rgb{a.r * b.r, a.g * b.g, a.b * b.b} }
func (a rgb) add(b rgb) rgb       { return rgb{a.r + b.r, a.g + b.g, a.b + b.b} }

func (a rgb) towards(b rgb, t float32) rgb {
	return rgb{mix(a.r, b.r, t), mix(a.g, b.g, t), mix(a.b, b.b, t)}
}

// video is the colour in BT.601 studio range.
func (a rgb) video() (y, cb, cr float32) {
	r, g, b := develop(a.r), develop(a.g), develop(a.b)
	luma := 0.299*r + 0.587*g + 0.114*b
	return black + 219*luma, grey + 224/1.772*(b-luma), grey + 224/1.402*(r-luma)
}

// develop applies gamma, and rolls highlights off instead of clipping them.
func develop(light float32) float32 {
	const knee = 0.75
	if over := light - knee; over > 0 {
		light = knee + over/(1+over/(1-knee))
	}
	return sqrt(light)
}

// The ends of studio range, and the chroma of no colour.
const (
	black = 16
	white = 235
	grey  = 128
)

// pixel is a video colour and the height of the surface that shows there.
type pixel struct{ y, cb, cr, heightMM uint8 }

// shaded takes away dark/256 of the pixel's brightness.
func (p pixel) shaded(dark int32) pixel {
	return p.under(pixel{black, grey, grey, p.heightMM}, dark)
}

// under is p with cover/256 of top laid over it.
func (p pixel) under(top pixel, cover int32) pixel {
	p.y += uint8(((int32(top.y)-int32(p.y))*cover + 128) >> 8)
	p.cb += uint8(((int32(top.cb)-int32(p.cb))*cover + 128) >> 8)
	p.cr += uint8(((int32(top.cr)-int32(p.cr))*cover + 128) >> 8)
	return p
}
