package stream

import (
	"context"
	"path/filepath"
	"slices"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/pion/mediadevices/pkg/driver"
	"github.com/pion/mediadevices/pkg/frame"
	"github.com/pion/mediadevices/pkg/prop"
)

// webcamAt is a device with a model's name, on a USB port.
func webcamAt(label, card, port string, modes ...prop.Media) *fakeDevice {
	d := newFakeDevice(label, modes...)
	d.info.Name, d.port = card+";"+port, port+"-"+label[strings.Index(label, ";")+1:]
	return d
}

func wantCameras(t *testing.T, got []Camera, want ...Camera) {
	t.Helper()
	if !slices.Equal(got, want) {
		t.Errorf("the cameras are\n%q, want\n%q", got, want)
	}
}

func TestCamerasAreThoseThatGivePictures(t *testing.T) {
	forbidden := webcamAt("locked;video6", "", "usb-4", tinyYUYV)
	forbidden.openErr = syscall.EACCES
	m := newFakeMachine(t, nil,
		newFakeDevice("video12;video12", tinyYUYV),
		webcamAt("logi;video2", "HD Webcam: HD Web", "usb-1", tinyYUYV),
		webcamAt("logi-metadata;video3", "HD Webcam: HD Web", "usb-1"),
		webcamAt("depth;video4", "Depth", "usb-2", mode(frame.FormatZ16, 640, 480, 30)),
		webcamAt("video0;video0", "rp1-cfe", "platform", tinyYUYV),
		forbidden)
	webcams := []Camera{{m.byID("logi"), "HD Webcam"}, {m.path("video12"), "Webcam"}}
	wantCameras(t, m.cameras(testContext(t)), webcams...)

	installStandIn(t, "rpicam-vid", noListing)
	wantCameras(t, m.cameras(testContext(t)), webcams...)

	installStandIn(t, "rpicam-vid", pairListing)
	wantCameras(t, m.cameras(testContext(t)), append(pairCameras, webcams...)...)
}

func TestTwinWebcamsAreToldApart(t *testing.T) {
	m := newFakeMachine(t, nil, webcamAt("c270-A;video0", "C270", "usb-1", tinyYUYV), webcamAt("c270-B;video2", "C270", "usb-2", tinyYUYV))
	wantCameras(t, m.cameras(testContext(t)), Camera{m.byID("c270-A"), "C270 (usb-1)"}, Camera{m.byID("c270-B"), "C270 (usb-2)"})

	m.plug(webcamAt("left;video0", "Stereo", "usb-1", tinyYUYV), webcamAt("right;video2", "Stereo", "usb-1", tinyYUYV))
	wantCameras(t, m.cameras(testContext(t)), Camera{m.byID("left"), "Stereo (video0)"}, Camera{m.byID("right"), "Stereo (video2)"})

	// With no serial numbers, the second to be plugged in takes the first's name.
	first, second := webcamAt("cheap;video0", "Cheap", "usb-1", tinyYUYV), webcamAt("cheap;video2", "Cheap", "usb-2", tinyYUYV)
	m.plug(first)
	capture := m.capture("auto")
	first.raw <- yuyv(100)
	awaitStatus(t, capture, Live)
	first.info.Label = "video0;video0"
	m.plug(first, second)
	secondListed := Camera{m.byPath(second.port), "Cheap (usb-2)"}
	wantCameras(t, m.cameras(testContext(t)), Camera{m.byID("cheap"), "Cheap (usb-1)"}, secondListed)

	check(t, capture.Switch(secondListed.Source))
	second.raw <- yuyv(200)
	wantNear(t, "the second twin", next(t, capture).Image.Y[0], 200, 0)
	wantCameras(t, m.cameras(testContext(t)), Camera{m.byPath(first.port), "Cheap (usb-1)"}, secondListed)
}

func TestListingLeavesARunningPiCameraAlone(t *testing.T) {
	dir := installStandIn(t, "rpicam-vid", pairListing)
	m := newMachine(webcams{drivers: func() []driver.Driver { return nil }})
	source, err := newCamera("libcamera:1", m).open(testContext(t))
	check(t, err)
	readOne(t, source)
	wantCameras(t, m.cameras(testContext(t)), pairCameras...)
	if n := standInCalls(t, dir, "--list-cameras"); n != 1 {
		t.Errorf("the cameras were listed %d times, want only before the start", n)
	}
	check(t, source.Close())
	writeFile(t, filepath.Join(dir, "listing"), []byte(noListing))
	wantCameras(t, m.cameras(testContext(t)))
}

func TestCamerasOutlastsAHang(t *testing.T) {
	device := newFakeDevice("cam;video0", tinyYUYV)
	m := newFakeMachine(t, nil, device)
	source, err := m.openCamera("auto")
	check(t, err)
	closeAtEnd(t, source)

	writeFile(t, filepath.Join(installStandIn(t, "rpicam-vid", pairListing), "fault"), []byte("hang"))
	m.mu.Lock() // The search for webcams waits for this.
	defer m.mu.Unlock()
	ctx, cancel := context.WithTimeout(context.Background(), 50*time.Millisecond)
	defer cancel()
	wantCameras(t, m.cameras(ctx), Camera{m.byID("cam"), "Webcam"})
}
