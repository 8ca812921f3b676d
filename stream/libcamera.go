package stream

import (
	"bufio"
	"context"
	"errors"
	"fmt"
	"image"
	"io"
	"os"
	"os/exec"
	"slices"
	"strconv"
	"strings"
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

// piCamera is the first camera that libcamera knows.
type piCamera struct {
	program string
	mode    sensorMode
	listed  bool // false: the listing was not understood, and the mode is the IMX219's
}

func findPiCamera(ctx context.Context) (piCamera, error) {
	program, err := exec.LookPath("rpicam-vid")
	if err != nil {
		program, err = exec.LookPath("libcamera-vid")
	}
	if err != nil {
		return piCamera{}, errors.New("rpicam-vid is not installed: install it with sudo apt install rpicam-apps")
	}
	pi := piCamera{program: program}
	listing := pi.report(ctx, "--list-cameras")
	if strings.Contains(strings.ToLower(listing), "no cameras available") {
		return piCamera{}, errors.New("no camera is connected: check its ribbon cable with the power off")
	}
	pi.mode, pi.listed = fullFieldMode(listing), listsCamera(listing)
	return pi, nil
}

// report returns what a short run prints. A run that fails prints nothing of
// use, and the real one that follows says why.
func (pi piCamera) report(ctx context.Context, args ...string) string {
	ctx, cancel := context.WithTimeout(ctx, piPatience)
	defer cancel()
	process, err := child.Start(ctx, pi.program, args...)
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

// open runs the camera twice: rpicam-vid cannot lock its settings in mid-run,
// so a first run finds them and the second is given them.
func (pi piCamera) open(ctx context.Context) (Source, error) {
	width := min(cameraWidth, pi.mode.width&^1)
	height := max(1, (width*pi.mode.height/pi.mode.width+piHeightAlign/2)/piHeightAlign) * piHeightAlign
	if err := yuv.CheckSize(width, height); err != nil {
		return nil, about(nameLibcamera, err)
	}
	args := []string{
		"-t", "0", "-n", "--codec", "yuv420", "--mode", pi.mode.String(),
		"--width", strconv.Itoa(width), "--height", strconv.Itoa(height), "--framerate", strconv.Itoa(cameraRate),
	}
	metered := pi.report(ctx, slices.Concat(args, []string{"--frames", strconv.Itoa(piMeterFrames), "--metadata", "-", "--metadata-format", "txt"})...)
	process, err := child.Start(ctx, pi.program, slices.Concat(args, lockArguments(metered), []string{"--flush", "-o", "-"})...)
	if err != nil {
		return nil, about(nameLibcamera, err)
	}
	return &libcamera{Process: process, patience: piPatience, pipe: newPipe(bufio.NewReader(process.Stdout), layout{
		width: width, height: height, stride: (width + piRowAlign - 1) / piRowAlign * piRowAlign,
		chroma: image.YCbCrSubsampleRatio420,
		levels: yuv.Full, // rpicam-vid gives its yuv420 codec the JPEG colour space.
	})}, nil
}

// libcamera is a running rpicam-vid.
type libcamera struct {
	*child.Process
	pipe     *pipe
	clock    arrivalClock
	patience time.Duration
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
	return Frame{}, about(nameLibcamera, err)
}
