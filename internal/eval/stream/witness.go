package main

import (
	"context"
	"encoding/binary"
	"errors"
	"fmt"
	"io"
	"os/exec"
	"strings"
	"sync"
	"time"
)

// decoderArgs turn frames into the luma of their time codes, and hold none back.
const decoderArgs = "-v error -flags low_delay -probesize 32 -analyzeduration 0 -threads 1 -f ivf -i - -fps_mode passthrough " +
	"-vf scale=%d:%d,crop=%d:%d:%d:%d,format=yuv420p,extractplanes=y -threads 1 -flush_packets 1 -f rawvideo -"

// ivfHeader opens a container that gives each frame's length. In bare H.264 a frame ends only when the next begins.
const ivfHeader = "DKIF\x00\x00\x20\x00H264\x00\x05\xd0\x02\x1e\x00\x00\x00\x01\x00\x00\x00\x00\x00\x00\x00\x00\x00\x00\x00"

// witness is the viewer who stays. It measures each frame's delay from capture until ffmpeg has decoded it.
type witness struct {
	viewer  *viewer
	decoder *process

	mu     sync.Mutex
	delays series
}

func startWitness(ctx context.Context, e entrance) (w *witness, err error) {
	args := fmt.Sprintf(decoderArgs, width, height, codeArea.Dx(), codeArea.Dy(), codeArea.Min.X, codeArea.Min.Y)
	cmd := exec.Command("ffmpeg", strings.Fields(args)...)
	frames, inErr := cmd.StdinPipe()
	codes, outErr := cmd.StdoutPipe()
	if err := errors.Join(inErr, outErr); err != nil {
		return nil, err
	}
	w = &witness{}
	if w.decoder, err = start(cmd); err != nil {
		return nil, err
	}
	go w.read(codes)
	out, count := []byte(ivfHeader), uint64(0)
	if w.viewer, err = newViewer(e, func(frame []byte) {
		out = binary.LittleEndian.AppendUint32(out, uint32(len(frame)))
		out = append(binary.LittleEndian.AppendUint64(out, count), frame...)
		_, _ = frames.Write(out) // a decoder that has gone shows as a round with no frames
		out, count = out[:0], count+1
	}); err != nil {
		w.decoder.stop()
		return nil, err
	}
	if err := w.viewer.join(ctx); err != nil {
		w.stop()
		return nil, err
	}
	return w, nil
}

func (w *witness) read(codes io.Reader) {
	for area := make([]byte, codeArea.Dx()*codeArea.Dy()); ; {
		if _, err := io.ReadFull(codes, area); err != nil {
			return
		}
		now := time.Now()
		if captured, ok := readTime(cellsOf(area), now); ok {
			w.mu.Lock()
			w.delays = append(w.delays, milliseconds(now.Sub(captured)))
			w.mu.Unlock()
		}
	}
}

// take returns the delays, in milliseconds, since it was last called.
func (w *witness) take() (delays series) {
	w.mu.Lock()
	defer w.mu.Unlock()
	delays, w.delays = w.delays, nil
	return delays
}

func (w *witness) stop() {
	w.viewer.hangUp()
	w.decoder.stop()
}
