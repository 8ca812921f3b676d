package sim

// scatter gives each pair of integers its own fixed value between 0 and 1.
func scatter(x, y int) float32 {
	h := uint32(x)*0x9e3779b1 ^ uint32(y)*0x85ebca77
	h = (h ^ h>>15) * 0x2c1b3c6d
	return float32((h^h>>13)&0xffff) / 0xffff
}

// noise wanders smoothly between 0 and 1, in features about one unit across.
//
//go:norace
func noise(x, y float32) float32 {
	i, j := floor(x), floor(y)
	u, v := x-float32(i), y-float32(j)
	u, v = u*u*(3-2*u), v*v*(3-2*v)
	return mix(mix(scatter(i, j), scatter(i+1, j), u), mix(scatter(i, j+1), scatter(i+1, j+1), u), v)
}

// wood is the figure of a plank, as a tint. Each value of plank is a different cut.
//
//go:norace
func wood(alongMM, acrossMM float32, plank int, contrast float32) rgb {
	cut := scatter(plank, 1)
	alongMM += 900 * cut
	acrossMM += 700*scatter(plank, 2) + alongMM*0.16*(cut-0.5)
	sway := noise(alongMM*0.011, acrossMM*0.03)
	rings := acrossMM*0.17 + 3.2*sway
	ring := rings - float32(floor(rings))
	lateWood := ramp(0, 0.75, ring) * (1 - ramp(0.75, 1, ring))
	streaks := noise(alongMM*0.02, (acrossMM+9*sway)*0.5)
	pores := noise(alongMM*0.16, acrossMM*1.15)
	figure := 0.3*(0.5-lateWood) + 0.42*(streaks-0.5) + 0.3*(pores-0.5) + 0.3*(sway-0.5) + 0.3*(scatter(plank, 3)-0.5)
	return grainTint(contrast * figure)
}

// grainTint lightens or darkens wood, whose darker parts are also redder.
func grainTint(lighter float32) rgb { return rgb{1 + 0.85*lighter, 1 + lighter, 1 + 1.15*lighter} }

// linen is the weave of a tablecloth, as a tint.
//
//go:norace
func linen(xMM, yMM float32) rgb {
	weave := noise(xMM*0.9, yMM*0.14) + noise(xMM*0.14, yMM*0.9) - 1
	return neutral.scale(1 + 0.15*weave + 0.14*(noise(xMM*0.012, yMM*0.009)-0.5))
}
