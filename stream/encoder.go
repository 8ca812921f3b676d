package stream

import (
	"bytes"
	"fmt"
	"image"

	"github.com/pion/mediadevices"
	"github.com/pion/mediadevices/pkg/codec"
	"github.com/pion/mediadevices/pkg/codec/x264"
	"github.com/pion/webrtc/v4"

	"koi/stream/internal/yuv"
)

const (
	// maxEncodedPixels is 1080p: what a phone is sure to decode and a Pi can still encode.
	maxEncodedPixels = 1920 * 1088
	// bitsPerPixel, in each frame, keeps the pieces sharp under the ultrafast preset.
	bitsPerPixel = 0.08
	// minFrameBits keeps a small picture clear, where bits are cheap.
	minFrameBits = 40_000
	// x264Rate is the frame rate that x264 assumes, since mediadevices gives it
	// none. Its bitrate is thus a budget for 25 frames, however fast they come.
	x264Rate = 25
	// keyframeEvery, ten seconds of frames, heals a viewer that never asks for one.
	keyframeEvery = 300
)

// encoder turns pictures of one size into Constrained Baseline H.264. It is
// for one goroutine, as x264's ForceKeyFrame requires.
type encoder struct {
	size   image.Point
	factor int // by which each side is divided
	input  trackInput
	shrunk *image.YCbCr
	track  mediadevices.Track
	reader mediadevices.EncodedReadCloser
}

// trackInput gives the track the picture that is being encoded.
type trackInput struct{ picture *image.YCbCr }

func (in *trackInput) Read() (image.Image, func(), error) { return in.picture, func() {}, nil }
func (in *trackInput) ID() string                         { return "board" }
func (in *trackInput) Close() error                       { return nil }

// encode returns one access unit in Annex B form. A new size starts a new stream.
func (e *encoder) encode(picture *image.YCbCr, keyframe bool) ([]byte, error) {
	if size := picture.Rect.Size(); size != e.size {
		e.close()
		e.size, e.factor = size, shrinkFactor(size, maxEncodedPixels)
	}
	if e.factor > 1 {
		e.shrunk = yuv.Shrink(e.shrunk, picture, e.factor)
		picture = e.shrunk
	}
	e.input.picture = picture
	if e.reader == nil {
		if err := e.open(); err != nil {
			return nil, err
		}
	}
	if controller, ok := e.reader.Controller().(codec.KeyFrameController); ok && keyframe {
		if err := controller.ForceKeyFrame(); err != nil {
			return nil, err
		}
	}
	encoded, release, err := e.reader.Read()
	if err != nil {
		e.close()
		return nil, err
	}
	release() // The data is already a copy.
	return encoded.Data, nil
}

func (e *encoder) open() error {
	size := e.input.picture.Rect.Size()
	params := x264.Params{Preset: x264.PresetUltrafast, LogLevel: x264.LogNone}
	params.BitRate = x264Rate * max(minFrameBits, int(bitsPerPixel*float64(size.X*size.Y)))
	params.KeyFrameInterval = keyframeEvery
	track := mediadevices.NewVideoTrack(&e.input, mediadevices.NewCodecSelector(mediadevices.WithVideoEncoders(&params)))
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

// isKeyframe relies on x264 opening each keyframe, and no other, with its parameter sets.
func isKeyframe(accessUnit []byte) bool {
	const typeMask, sequenceParameterSet = 0x1f, 7
	_, nal, _ := bytes.Cut(accessUnit, []byte{0, 0, 1})
	return len(nal) > 0 && nal[0]&typeMask == sequenceParameterSet
}
