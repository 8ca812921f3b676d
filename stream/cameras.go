package stream

import (
	"context"
	"maps"
	"slices"
	"time"

	"golang.org/x/sync/singleflight"
)

// listPatience is several times what a listing takes, and about as long as a page can wait.
const listPatience = 4 * time.Second

// Camera is a camera that is connected to this machine.
type Camera struct {
	// Source is what Open takes. It is the same after replugging and rebooting,
	// where the system allows.
	Source string
	// Name is for people, and tells two cameras of one model apart.
	Name string
}

// Cameras lists the Raspberry Pi cameras and then the webcams. It includes any
// that is in use, and does not disturb it. What has not answered within a few
// seconds, or when ctx ends, is left out.
func Cameras(ctx context.Context) []Camera { return system.cameras(ctx) }

// machine is a set of cameras, the system's or a test's, and who is using them.
type machine struct {
	pi      piCameras
	webcams webcams
	claims  claims
	// probing shares one search among callers, so that a device that hangs costs one goroutine.
	probing singleflight.Group
}

// system is shared by every Capture, as the hardware is.
var system = newMachine(systemWebcams())

func newMachine(w webcams) *machine {
	return &machine{pi: piCameras{turn: make(chan struct{}, 1)}, webcams: w, claims: claims{held: map[string]*claim{}}}
}

func (m *machine) cameras(ctx context.Context) []Camera {
	ctx, cancel := context.WithTimeout(ctx, listPatience)
	defer cancel()
	// A call into a kernel driver cannot be cancelled, only left behind.
	pis := make(chan []Camera, 1)
	go func() { pis <- m.pi.list(ctx) }()
	probed := m.probing.DoChan("", func() (any, error) { return m.webcams.list(m.claims.running()), nil })

	var ribbon, usb []Camera
	for range 2 {
		select {
		case ribbon = <-pis:
		case result := <-probed:
			usb = result.Val.([]Camera)
		case <-ctx.Done():
		}
	}
	cameras := slices.Concat(ribbon, usb)
	running := m.claims.running()
	for _, key := range slices.Sorted(maps.Keys(running)) {
		if !hasSource(cameras, running[key].Source) {
			cameras = append(cameras, running[key])
		}
	}
	return cameras
}

func hasSource(cameras []Camera, source string) bool {
	return slices.ContainsFunc(cameras, func(c Camera) bool { return c.Source == source })
}
