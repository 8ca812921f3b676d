package stream

import (
	"bufio"
	"errors"
	"fmt"
	"image"
	"io"

	"koi/stream/internal/yuv"
)

// layout describes the raw planar pictures in a pipe.
type layout struct {
	width, height int
	stride        int // bytes in a row of luma, padding included
	chroma        image.YCbCrSubsampleRatio
	mono          bool
	levels        yuv.Range
	marked        bool // a YUV4MPEG2 FRAME line comes before each picture
}

// conforms reports whether the pictures are already as a Frame must have them.
func (l layout) conforms() bool {
	return l.chroma == image.YCbCrSubsampleRatio420 && l.levels == yuv.Studio && l.stride == l.width && l.width%2+l.height%2 == 0
}

// errTruncated is a pipe that ended inside a picture.
var errTruncated = errors.New("the video is truncated")

// pipe reads raw pictures, for libcamera, ffmpeg and standard input alike.
type pipe struct {
	in      *bufio.Reader
	layout  layout
	raw     []byte
	planes  image.YCbCr // views of raw
	picture *image.YCbCr
	count   int
}

func newPipe(in *bufio.Reader, l layout) *pipe {
	chromaStride, chromaRows := l.stride, l.height
	if l.chroma != image.YCbCrSubsampleRatio444 {
		chromaStride = (l.stride + 1) / 2
	}
	if l.chroma == image.YCbCrSubsampleRatio420 {
		chromaRows = (l.height + 1) / 2
	}
	if l.mono {
		chromaRows = 0
	}
	luma, chroma := l.stride*l.height, chromaStride*chromaRows
	raw := make([]byte, luma+2*chroma)
	return &pipe{in: in, layout: l, raw: raw, planes: image.YCbCr{
		Y: raw[:luma:luma], Cb: raw[luma : luma+chroma : luma+chroma], Cr: raw[luma+chroma:],
		YStride: l.stride, CStride: chromaStride,
		SubsampleRatio: l.chroma, Rect: image.Rect(0, 0, l.width, l.height),
	}}
}

// next returns a frame with no Time, or io.EOF if the pipe ends between two pictures.
func (p *pipe) next() (Frame, error) {
	if _, err := p.in.Peek(1); err != nil {
		return Frame{}, err
	}
	switch err := p.fill(); {
	case errors.Is(err, io.EOF), errors.Is(err, io.ErrUnexpectedEOF):
		return Frame{}, fmt.Errorf("%w in frame %d", errTruncated, p.count)
	case err != nil:
		return Frame{}, fmt.Errorf("frame %d: %w", p.count, err)
	}
	switch {
	case p.layout.mono:
		gray := image.Gray{Pix: p.planes.Y, Stride: p.planes.YStride, Rect: p.planes.Rect}
		p.picture = yuv.FromGray(p.picture, &gray, p.layout.levels)
	case p.layout.conforms():
		p.picture = &p.planes
	default:
		p.picture = yuv.FromYCbCr(p.picture, &p.planes, p.layout.levels)
	}
	p.count++
	return Frame{Image: p.picture, Index: p.count - 1}, nil
}

func (p *pipe) fill() error {
	if p.layout.marked {
		if err := skipFrameMarker(p.in); err != nil {
			return err
		}
	}
	_, err := io.ReadFull(p.in, p.raw)
	return err
}
