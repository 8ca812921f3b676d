package stream

import (
	"bufio"
	"bytes"
	"errors"
	"fmt"
	"image"
	"io"
	"strconv"
	"strings"
	"time"

	"koi/stream/internal/yuv"
)

const (
	y4mMagic = "YUV4MPEG2 "
	// y4mDefaultRate is what ffmpeg and mjpegtools assume when the header gives none.
	y4mDefaultRate = 25
	// y4mSlowestRate, a frame an hour, keeps timestamps far from overflow.
	y4mSlowestRate = 1.0 / 3600
)

type y4mHeader struct {
	layout
	rate float64 // frames a second
}

// y4mSource is a YUV4MPEG2 stream, timed by the frame rate in its header.
type y4mSource struct {
	io.Closer
	name string
	pipe *pipe
	rate float64
}

// openY4M takes over r, and closes it if it fails.
func openY4M(name string, r io.ReadCloser) (Source, error) {
	in := bufio.NewReader(r)
	header, err := readY4MHeader(in)
	if err != nil {
		_ = r.Close()
		return nil, about(name, err)
	}
	return &y4mSource{Closer: r, name: name, pipe: newPipe(in, header.layout), rate: header.rate}, nil
}

func (s *y4mSource) Read() (Frame, error) {
	frame, err := s.pipe.next()
	switch {
	case errors.Is(err, io.EOF) && s.pipe.count == 0:
		return Frame{}, about(s.name, errors.New("the video has no frames"))
	case errors.Is(err, io.EOF):
		return Frame{}, io.EOF
	case err != nil:
		return Frame{}, about(s.name, err)
	}
	frame.Time = time.Duration(float64(frame.Index) * float64(time.Second) / s.rate)
	return frame, nil
}

func readY4MHeader(in *bufio.Reader) (y4mHeader, error) {
	line, err := in.ReadSlice('\n')
	ended := errors.Is(err, io.EOF)
	switch {
	case err != nil && !ended && !errors.Is(err, bufio.ErrBufferFull):
		return y4mHeader{}, err
	case len(line) == 0:
		return y4mHeader{}, errors.New("the input is empty: expected YUV4MPEG2 video")
	case !bytes.HasPrefix(line, []byte(y4mMagic)):
		return y4mHeader{}, errors.New("not YUV4MPEG2 video: convert it with ffmpeg -i VIDEO -pix_fmt yuv420p -f yuv4mpegpipe -")
	case ended:
		return y4mHeader{}, errors.New("the YUV4MPEG2 header is truncated")
	case err != nil:
		return y4mHeader{}, errors.New("the YUV4MPEG2 header is too long")
	}

	header := y4mHeader{layout: layout{chroma: image.YCbCrSubsampleRatio420, marked: true}, rate: y4mDefaultRate}
	for _, field := range strings.Fields(string(line[len(y4mMagic):])) {
		if err := header.set(field); err != nil {
			return y4mHeader{}, err
		}
	}
	if header.width == 0 || header.height == 0 {
		return y4mHeader{}, errors.New("the YUV4MPEG2 header gives no width or no height")
	}
	header.stride = header.width
	return header, yuv.CheckSize(header.width, header.height)
}

// set applies one header field. Interlacing, aspect and unknown fields change no byte count.
func (h *y4mHeader) set(field string) error {
	var err error
	switch value := field[1:]; field[0] {
	case 'W':
		h.width, err = strconv.Atoi(value)
	case 'H':
		h.height, err = strconv.Atoi(value)
	case 'F':
		h.rate, err = parseY4MRate(value)
	case 'C':
		return h.setChroma(value)
	case 'X':
		if value == "COLORRANGE=FULL" {
			h.levels = yuv.Full
		}
	}
	if err != nil {
		return fmt.Errorf("the YUV4MPEG2 header has a bad field, %.40q", field)
	}
	return nil
}

func (h *y4mHeader) setChroma(name string) error {
	switch name {
	case "420", "420jpeg", "420mpeg2", "420paldv": // "jpeg" is the chroma's siting, not its range.
		h.chroma = image.YCbCrSubsampleRatio420
	case "422":
		h.chroma = image.YCbCrSubsampleRatio422
	case "444":
		h.chroma = image.YCbCrSubsampleRatio444
	case "mono":
		h.mono = true
	default:
		return fmt.Errorf("the YUV4MPEG2 colour format %.40q is not supported: convert it with ffmpeg's -pix_fmt yuv420p", name)
	}
	return nil
}

func parseY4MRate(ratio string) (float64, error) {
	if ratio == "0:0" { // The format's way of saying "unknown".
		return y4mDefaultRate, nil
	}
	above, below, _ := strings.Cut(ratio, ":")
	frames, errAbove := strconv.ParseUint(above, 10, 32)
	seconds, errBelow := strconv.ParseUint(below, 10, 32)
	if errAbove != nil || errBelow != nil || seconds == 0 || float64(frames)/float64(seconds) < y4mSlowestRate {
		return 0, strconv.ErrRange
	}
	return float64(frames) / float64(seconds), nil
}

func skipFrameMarker(in *bufio.Reader) error {
	line, err := in.ReadSlice('\n')
	if err != nil && !errors.Is(err, bufio.ErrBufferFull) {
		return err
	}
	if err != nil || !bytes.HasPrefix(line, []byte("FRAME")) {
		return errors.New("no FRAME marker: the video is damaged, or its header gives the wrong size")
	}
	return nil
}
