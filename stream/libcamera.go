package stream

import (
	"bufio"
	"context"
	"errors"
	"fmt"
	"image"
	"io"
	"os"
	"slices"
	"strconv"
	"sync"
	"time"

	"koi/stream/internal/child"
	"koi/stream/internal/yuv"
)

const (
	// cameraWidth gives a square about 100 pixels, at a cost that a Pi can encode.
	cameraWidth = 1280
	// cameraRate makes a moving hand look smooth.
	cameraRate = 30
	// piRowAlign is the multiple to which a Pi 5 pads each row of luma.
	piRowAlign = 128
	// piHeightAlign is whole macroblocks, so that no rows are added below the picture.
	piHeightAlign = 16
	// piMeterFrames, a second and a half, lets exposure and white balance converge.
	piMeterFrames = 45
	// piPatience covers a slow start. A stalled rpicam-vid never exits by itself.
	piPatience = 10 * time.Second
	// piMaxReport is many times the longest listing or metering report.
	piMaxReport = 1 << 20
)

// piCamera is one of the cameras that libcamera knows.
type piCamera struct {
	Camera
	program string
	number  int
	mode    sensorMode
	listed  bool   // false: the listing was not understood, and the mode is the IMX219's
	release func() // lets the cameras be listed afresh
}

// piReport returns what a short run prints. A run that fails prints nothing of
// use, and the real one that follows says why.
func piReport(ctx context.Context, program string, args ...string) string {
	ctx, cancel := context.WithTimeout(ctx, piPatience)
	defer cancel()
	process, err := child.Start(ctx, program, args...)
	if err != nil {
		return ""
	}
	defer func() { _ = process.Close() }()
	out, _ := io.ReadAll(io.LimitReader(process.Stdout, piMaxReport))
	if len(out) == piMaxReport {
		return ""
	}
	log, _ := process.Wait()
	return string(out) + log // Older versions list their cameras on standard error.
}

// open runs the camera twice if it is to lock its settings: rpicam-vid cannot do
// so in mid-run, so a first run finds them and the second is given them.
func (pi piCamera) open(ctx context.Context, lock bool) (*libcamera, error) {
	width := min(cameraWidth, pi.mode.width&^1)
	height := max(1, (width*pi.mode.height/pi.mode.width+piHeightAlign/2)/piHeightAlign) * piHeightAlign
	if err := yuv.CheckSize(width, height); err != nil {
		return nil, err
	}
	args := []string{
		"--camera", strconv.Itoa(pi.number), "-t", "0", "-n", "--codec", "yuv420", "--mode", pi.mode.String(),
		"--width", strconv.Itoa(width), "--height", strconv.Itoa(height), "--framerate", strconv.Itoa(cameraRate),
	}
	if lock {
		metered := piReport(ctx, pi.program, slices.Concat(args, []string{"--frames", strconv.Itoa(piMeterFrames), "--metadata", "-", "--metadata-format", "txt"})...)
		args = append(args, lockArguments(metered)...)
	}
	process, err := child.Start(ctx, pi.program, append(args, "--flush", "-o", "-")...)
	if err != nil {
		return nil, err
	}
	return &libcamera{Process: process, name: pi.Source, patience: piPatience, pipe: newPipe(bufio.NewReader(process.Stdout), layout{
		width: width, height: height, stride: (width + piRowAlign - 1) / piRowAlign * piRowAlign,
		chroma: image.YCbCrSubsampleRatio420,
		levels: yuv.Full, // rpicam-vid gives its yuv420 codec the JPEG colour space.
	})}, nil
}

// libcamera is a running rpicam-vid.
type libcamera struct {
	*child.Process
	name     string
	pipe     *pipe
	clock    arrivalClock
	patience time.Duration
	release  func() // gives up the claim
	closing  sync.Once
}

func (l *libcamera) Close() error {
	err := l.Process.Close()
	l.closing.Do(l.release)
	return err
}

func (l *libcamera) Read() (Frame, error) {
	_ = l.Stdout.SetReadDeadline(time.Now().Add(l.patience)) // It fails only once closed, as the read then does.
	frame, err := l.pipe.next()
	switch {
	case err == nil:
		frame.Time = l.clock.now()
		return frame, nil
	case errors.Is(err, os.ErrDeadlineExceeded):
		err = errors.New("the camera sends no pictures: check its ribbon cable with the power off")
	case errors.Is(err, io.EOF), errors.Is(err, errTruncated):
		err = fmt.Errorf("the camera stopped: %s", lastWords(l.Wait()))
	}
	return Frame{}, about(l.name, err)
}
