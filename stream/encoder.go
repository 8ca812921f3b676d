package stream

import (
	"errors"
	"fmt"
	"image"
	"runtime"

	"github.com/pion/mediadevices"
	"github.com/pion/mediadevices/pkg/codec"
	"github.com/pion/webrtc/v4"

	"koi/stream/internal/x264"
)

const (
	// maxEncodedPixels is 1080p: what a phone is sure to decode and a Pi can still encode.
	maxEncodedPixels = 1920 * 1088
	// bitsPerPixel, in each frame, keeps the pieces sharp under the ultrafast preset.
	bitsPerPixel = 0.08
	// minFrameBits keeps a small picture clear, where bits are cheap.
	minFrameBits = 40_000
	// keyframeEvery, ten seconds of moving picture, heals a viewer that never asks for one.
	keyframeEvery = 300
	// pixelsPerThread is about a millisecond of work: less is not worth waking a thread for.
	pixelsPerThread = 300_000
	// maxThreads is a Pi's cores.
	maxThreads = 4
)

// encoder turns pictures into Constrained Baseline H.264. It is for one goroutine.
type encoder struct {
	frameRate int

	size    image.Point
	bitRate int // the ceiling in force
	input   trackInput
	track   mediadevices.Track
	reader  mediadevices.EncodedReadCloser
}

// controller is what is needed of the codec between frames.
type controller interface {
	codec.KeyFrameController
	codec.BitRateController
}

// trackInput gives the track the picture that is being encoded.
type trackInput struct{ picture *image.YCbCr }

func (in *trackInput) Read() (image.Image, func(), error) { return in.picture, func() {}, nil }
func (in *trackInput) ID() string                         { return "board" }
func (in *trackInput) Close() error                       { return nil }

// encode returns one access unit in Annex B form, valid until the next call,
// within a percentage of the size's full bitrate. A new size starts a new stream.
func (e *encoder) encode(picture *image.YCbCr, keyframe bool, percent int) ([]byte, error) {
	e.input.picture = picture
	size := picture.Rect.Size()
	if e.reader == nil || size != e.size {
		if err := e.open(size); err != nil {
			return nil, err
		}
	}
	if err := e.steer(keyframe, e.fullBitRate()*percent/100); err != nil {
		return nil, err
	}
	encoded, _, err := e.reader.Read()
	if err != nil {
		e.close()
	}
	return encoded.Data, err
}

func (e *encoder) fullBitRate() int {
	return e.frameRate * max(minFrameBits, int(bitsPerPixel*float64(e.size.X*e.size.Y)))
}

func (e *encoder) steer(keyframe bool, bitRate int) error {
	control, ok := e.reader.Controller().(controller)
	if !ok {
		return errors.New("the encoder cannot be steered")
	}
	if bitRate != e.bitRate {
		if err := control.SetBitRate(bitRate); err != nil {
			return err
		}
		e.bitRate = bitRate
	}
	if keyframe {
		return control.ForceKeyFrame()
	}
	return nil
}

func (e *encoder) open(size image.Point) error {
	e.close()
	e.size = size
	e.bitRate = e.fullBitRate()
	params := x264.Params{
		BitRate: e.bitRate, FrameRate: e.frameRate, KeyFrameInterval: keyframeEvery,
		Threads: max(1, min(size.X*size.Y/pixelsPerThread, runtime.NumCPU(), maxThreads)),
	}
	track := mediadevices.NewVideoTrack(&e.input, mediadevices.NewCodecSelector(mediadevices.WithVideoEncoders(params)))
	reader, err := track.NewEncodedReader(webrtc.MimeTypeH264)
	if err != nil {
		_ = track.Close()
		return fmt.Errorf("start x264 at %dx%d: %w", size.X, size.Y, err)
	}
	e.track, e.reader = track, reader
	return nil
}

func (e *encoder) close() {
	if e.reader != nil {
		_ = e.reader.Close()
		_ = e.track.Close()
		e.track, e.reader = nil, nil
	}
}
