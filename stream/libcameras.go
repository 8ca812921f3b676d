package stream

import (
	"context"
	"errors"
	"fmt"
	"os/exec"
	"strconv"
	"strings"
	"sync/atomic"
)

// piNumber reads "libcamera:N", or "libcamera" for the first.
func piNumber(name string) (number int, ok bool) {
	digits, numbered := strings.CutPrefix(name, nameLibcamera+":")
	n, err := strconv.ParseUint(digits, 10, 8)
	if !numbered || err != nil {
		return 0, name == nameLibcamera
	}
	return int(n), true
}

func piSource(number int) string { return nameLibcamera + ":" + strconv.Itoa(number) }

// piCameras finds the cameras on a Pi's ribbon connectors.
//
// To list them, rpicam-vid acquires each in turn: one that is starting just then
// would fail, and one that is running is listed with false modes. So while any is
// in use the last listing stands, which loses nothing: a ribbon is not hot-plugged.
type piCameras struct {
	turn    chan struct{} // held while listing, and guards listing
	listing string
	users   atomic.Int32
}

// survey returns rpicam-vid's path and its listing, which stands until release is called.
func (p *piCameras) survey(ctx context.Context) (program, listing string, err error) {
	if program, err = exec.LookPath("rpicam-vid"); err != nil {
		program, err = exec.LookPath("libcamera-vid")
	}
	if err != nil {
		return "", "", errors.New("rpicam-vid is not installed: install it with sudo apt install rpicam-apps")
	}
	select {
	case p.turn <- struct{}{}:
		defer func() { <-p.turn }()
	case <-ctx.Done():
		return "", "", ctx.Err()
	}
	if p.users.Load() == 0 {
		p.listing = piReport(ctx, program, "--list-cameras")
		if ctx.Err() != nil {
			return "", "", ctx.Err()
		}
	}
	p.users.Add(1)
	return program, p.listing, nil
}

func (p *piCameras) release() { p.users.Add(-1) }

func (p *piCameras) list(ctx context.Context) []Camera {
	_, listing, err := p.survey(ctx)
	if err != nil {
		return nil
	}
	p.release()
	var cameras []Camera
	for _, sensor := range sensors(listing) {
		cameras = append(cameras, sensor.camera())
	}
	return cameras
}

// find returns a camera, whose release must be called.
func (p *piCameras) find(ctx context.Context, number int) (piCamera, error) {
	program, listing, err := p.survey(ctx)
	if err != nil {
		return piCamera{}, err
	}
	pi := piCamera{program: program, number: number, release: p.release}
	listed := sensors(listing)
	for _, sensor := range listed {
		if sensor.number == number {
			pi.Camera, pi.mode, pi.listed = sensor.camera(), fullFieldMode(sensor.modes), true
			return pi, nil
		}
	}
	switch {
	case len(listed) > 0:
		err = fmt.Errorf("camera %d is not connected: check its ribbon cable with the power off", number)
	case strings.Contains(strings.ToLower(listing), "no cameras available"):
		err = errors.New("no camera is connected: check its ribbon cable with the power off")
	default:
		pi.Camera, pi.mode = sensor{number: number, model: "unknown sensor"}.camera(), imx219Binned
		return pi, nil
	}
	p.release()
	return piCamera{}, err
}
