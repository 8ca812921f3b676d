package x264

import (
	"image"
	"math/rand/v2"
	"testing"

	"github.com/pion/mediadevices/pkg/codec"
	stock "github.com/pion/mediadevices/pkg/codec/x264"
	"github.com/pion/mediadevices/pkg/io/video"
	"github.com/pion/mediadevices/pkg/prop"
)

// noisyBoard goes round a few pictures of a sliding board with Gaussian noise.
func noisyBoard(width, height int, noise float64) video.Reader {
	random := rand.New(rand.NewPCG(1, 2))
	var pictures [7]*image.YCbCr
	for i := range pictures {
		p := image.NewYCbCr(image.Rect(0, 0, width, height), image.YCbCrSubsampleRatio420)
		for at := range p.Y {
			p.Y[at] = byte(float64(80+((at%width+3*i)*8/height+at/width*8/height)%2*90) + noise*random.NormFloat64())
		}
		pictures[i] = p
	}
	count := 0
	return video.ReaderFunc(func() (image.Image, func(), error) {
		count++
		return pictures[count%len(pictures)], func() {}, nil
	})
}

func build(t testing.TB, builder codec.VideoEncoderBuilder, pictures video.Reader, width, height int) codec.ReadCloser {
	e, err := builder.BuildVideoEncoder(pictures, prop.Media{Video: prop.Video{Width: width, Height: height}})
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = e.Close() })
	return e
}

func TestMisuseIsAnError(t *testing.T) {
	params := Params{BitRate: 500_000, FrameRate: 30, Threads: 1, KeyFrameInterval: 300}
	if _, err := params.BuildVideoEncoder(nil, prop.Media{}); err == nil {
		t.Error("an encoder started with no size")
	}
	if _, _, err := build(t, params, noisyBoard(32, 32, 0), 64, 64).Read(); err == nil {
		t.Error("a picture of another size was encoded")
	}
	e := build(t, params, noisyBoard(64, 64, 0), 64, 64)
	_ = e.Close()
	if _, _, err := e.Read(); err == nil || e.Controller().(codec.BitRateController).SetBitRate(1000) == nil {
		t.Error("a closed encoder still works")
	}
}

// BenchmarkAgainstMediadevices gives both the same budget for each frame, and then asks for a third of it.
func BenchmarkAgainstMediadevices(b *testing.B) {
	const width, height, frameBits = 1280, 960, 98_304
	theirs := &stock.Params{Preset: stock.PresetUltrafast, LogLevel: stock.LogNone}
	theirs.BitRate, theirs.KeyFrameInterval = 25*frameBits, 300 // It leaves x264 to assume 25 fps.
	ours := Params{BitRate: 30 * frameBits, FrameRate: 30, Threads: 2, KeyFrameInterval: 300}
	for _, bc := range []struct {
		name    string
		builder codec.VideoEncoderBuilder
		cutTo   int
	}{{"mediadevices", theirs, 0}, {"koi", ours, 0}, {"mediadevices-cut", theirs, theirs.BitRate / 3}, {"koi-cut", ours, ours.BitRate / 3}} {
		b.Run(bc.name, func(b *testing.B) {
			e := build(b, bc.builder, noisyBoard(width, height, 3), width, height)
			read := func() int {
				data, _, err := e.Read()
				if err != nil {
					b.Fatal(err)
				}
				return len(data)
			}
			for range 60 {
				read()
			}
			if bc.cutTo > 0 {
				if err := e.Controller().(codec.BitRateController).SetBitRate(bc.cutTo); err != nil {
					b.Fatal(err)
				}
			}
			b.ReportAllocs()
			bytes := 0
			for b.Loop() {
				bytes += read()
			}
			b.ReportMetric(float64(bytes)*8*30/1000/float64(b.N), "kbit/s")
		})
	}
}
