package sim

import (
	"encoding/binary"
	"image"
	"math"
	"math/rand/v2"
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
}

const grainStarts = 1 << 14

func newSensor(look Look, seed uint64) *sensor {
	s := &sensor{make([]uint8, grainStarts+look.Width), rand.New(rand.NewPCG(seed, noiseStream))}
	for i := range s.grain {
		s.grain[i] = uint8(peakNoise + min(max(math.Round(s.dice.NormFloat64()*look.NoiseLevels), -peakNoise), peakNoise))
	}
	return s
}

// capture copies picture to out, with noise.
//
//go:norace
func (s *sensor) capture(picture, out *image.YCbCr) {
	const bias = peakNoise * 0x0101010101010101
	width := picture.YStride
	for start := 0; start < len(picture.Y); start += width {
		from, to, grain := picture.Y[start:][:width], out.Y[start:][:width], s.grain[s.dice.IntN(grainStarts):]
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
