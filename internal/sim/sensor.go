package sim

import (
	"encoding/binary"
	"image"
	"math"
	"math/rand/v2"
	"time"
)

// peakNoise bounds the noise, in luma levels. The picture keeps this far inside
// studio range, so noise is added eight pixels at a time with no clamping.
const peakNoise = 7

func headroom(luma uint8) uint8 { return uint8(min(max(int(luma), black+peakNoise), white-peakNoise)) }

// sensor adds fresh noise to each frame, from a table that every row enters at a random place.
type sensor struct {
	// grain is noise plus peakNoise.
	grain []uint8
	dice  *rand.Rand
	// clips lets highlights burn out, and flicker is Look.Flicker.
	clips   bool
	flicker float32
}

const grainStarts = 1 << 14

func newSensor(look Look, seed uint64) *sensor {
	s := &sensor{make([]uint8, grainStarts+look.Width), rand.New(rand.NewPCG(seed, noiseStream)), look.Glare > 0, float32(look.Flicker)}
	for i := range s.grain {
		s.grain[i] = uint8(peakNoise + min(max(math.Round(s.dice.NormFloat64()*look.NoiseLevels), -peakNoise), peakNoise))
	}
	return s
}

// capture copies picture to out, with noise.
//
//go:norace
func (s *sensor) capture(picture, out *image.YCbCr, now time.Duration) {
	const bias = peakNoise * 0x0101010101010101
	width := picture.YStride
	for start := 0; start < len(picture.Y); start += width {
		from, to, grain := picture.Y[start:][:width], out.Y[start:][:width], s.grain[s.dice.IntN(grainStarts):]
		if s.clips || s.flicker != 0 {
			s.captureHarsh(from, to, grain, s.beat(now, float64(start)/float64(len(picture.Y))))
			continue
		}
		x := 0
		for ; x+8 <= width; x += 8 {
			binary.LittleEndian.PutUint64(to[x:], binary.LittleEndian.Uint64(from[x:])+binary.LittleEndian.Uint64(grain[x:])-bias)
		}
		for ; x < width; x++ {
			to[x] = from[x] + grain[x] - peakNoise
		}
	}
	copy(out.Cb, picture.Cb)
	copy(out.Cr, picture.Cr)
}

// beat is the lamp's brightness, in 256ths, as a row is read a share of the way down the picture.
func (s *sensor) beat(now time.Duration, down float64) int {
	// Mains ripple aliases to a fast pulse of the whole frame, and a rolling shutter adds bands that crawl.
	const pulseHertz, crawlHertz, bands = 9.7, 1.3, 3
	t := now.Seconds()
	swing := (math.Sin(2*math.Pi*pulseHertz*t) + math.Sin(2*math.Pi*(bands*down-crawlHertz*t))) / 2
	return int(256*(1+float64(s.flicker)*swing) + 0.5)
}

// captureHarsh is capture's slower way with a row, for light that may leave studio range.
//
//go:norace
func (s *sensor) captureHarsh(from, to, grain []uint8, gain int) {
	// Above the knee levels rise twice as fast, so that the brightest clip flat, noise and all.
	const knee = white - 3*peakNoise
	for x, luma := range from {
		level := int(luma)
		if s.clips {
			level += max(level-knee, 0)
		}
		to[x] = uint8(min(max(black+((level-black)*gain+128)>>8+int(grain[x])-peakNoise, black), white))
	}
}
