package stream

import (
	"cmp"
	"errors"
	"fmt"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/pion/mediadevices/pkg/driver"
	cameradriver "github.com/pion/mediadevices/pkg/driver/camera"

	"koi/stream/internal/still"
)

// device is a V4L2 node, which may or may not give pictures.
type device struct {
	Camera
	driver   driver.Driver
	path     string // the node itself
	bus      string // where it is plugged in
	plumbing bool
}

// piPlumbing matches a Pi's own video nodes, which claim to capture but give
// no picture without libcamera.
var piPlumbing = regexp.MustCompile(`^(rp1-cfe|pispbe|unicam|bcm2835|rpivid|rpi-hevc)`)

// devices returns every node, in the order of their numbers.
func (w webcams) devices() []device {
	drivers := w.drivers()
	byID, byPath := w.links("by-id"), w.links("by-path")
	var devices []device
	// Twins with no serial number share one name in by-id, which goes to whichever came last.
	sharesID := map[string]bool{}
	for _, d := range drivers {
		_, node, _ := strings.Cut(d.Info().Label, cameradriver.LabelSeparator)
		card, bus, _ := strings.Cut(d.Info().Name, cameradriver.LabelSeparator)
		found := device{driver: d, path: filepath.Join(w.dir, node), bus: bus, plumbing: piPlumbing.MatchString(card)}
		found.Name = modelName(card)
		sharesID[found.Name] = sharesID[found.Name] || byID[found.path] == ""
		devices = append(devices, found)
	}
	for i, d := range devices {
		if sharesID[d.Name] {
			devices[i].Source = cmp.Or(byPath[d.path], byID[d.path], d.path)
		} else {
			devices[i].Source = byID[d.path]
		}
	}
	slices.SortFunc(devices, func(a, b device) int { return still.CompareNames(a.path, b.path) })
	return devices
}

// links gives each node's first name in one of udev's folders.
func (w webcams) links(folder string) map[string]string {
	paths, _ := filepath.Glob(filepath.Join(w.dir, "v4l", folder, "*"))
	links := map[string]string{}
	for _, link := range paths {
		if node, err := w.node(link); err == nil {
			links[node] = cmp.Or(links[node], link)
		}
	}
	return links
}

// names reports whether a path is in one of udev's folders of lasting names.
func (w webcams) names(path string) bool {
	return strings.HasPrefix(path, filepath.Join(w.dir, "v4l")+"/")
}

// node returns the path of the device that a name leads to.
func (w webcams) node(name string) (string, error) {
	target, err := filepath.EvalSymlinks(name)
	return filepath.Join(w.dir, filepath.Base(target)), err
}

// modelName drops the echo in a name such as "USB Camera: USB Cam", which the kernel cuts at 31 bytes.
func modelName(card string) string {
	if product, function, ok := strings.Cut(card, ":"); ok && strings.HasPrefix(product, strings.TrimSpace(function)) {
		card = product
	}
	return cmp.Or(strings.TrimSpace(strings.ToValidUTF8(card, "")), "Webcam")
}

// matching returns the devices that a name may mean: at least one, and the likeliest first.
func (w webcams) matching(name string) ([]device, error) {
	if name == nameAuto {
		devices := slices.DeleteFunc(w.devices(), func(d device) bool { return d.plumbing })
		if len(devices) == 0 {
			return nil, errNoCamera
		}
		return devices, nil
	}
	node, err := w.node(name)
	if err != nil {
		return nil, about(name, explainDevice(err))
	}
	for _, d := range w.devices() {
		if d.path == node {
			if w.names(name) {
				d.Source = name // Whoever gave it chose between the camera and its port.
			}
			return []device{d}, nil
		}
	}
	return nil, about(name, errors.New("not a camera: give a device such as /dev/video0"))
}

// list returns the webcams that give pictures. Those that are running are not
// opened again, and keep the Source that they run under.
func (w webcams) list(running map[string]Camera) []Camera {
	var devices []device
	for _, d := range w.devices() {
		if camera, ok := running[d.path]; ok {
			d.Source = camera.Source
		} else if d.plumbing || !d.captures() {
			continue
		}
		devices = append(devices, d)
	}
	var cameras []Camera
	for _, d := range devices {
		cameras = append(cameras, Camera{Source: d.Source, Name: distinctName(d, devices)})
	}
	return cameras
}

// captures only asks for the modes, which V4L2 allows even while another program streams.
func (d device) captures() bool {
	if d.driver.Open() != nil {
		return false
	}
	defer func() { _ = d.driver.Close() }()
	_, ok := bestMode(d.driver.Properties())
	return ok
}

// distinctName adds the port to a name that another device has too, or failing that the node.
func distinctName(d device, all []device) string {
	twin := func(other device) bool { return other.path != d.path && other.Name == d.Name }
	switch {
	case !slices.ContainsFunc(all, twin):
		return d.Name
	case d.bus == "" || slices.ContainsFunc(all, func(other device) bool { return twin(other) && other.bus == d.bus }):
		return fmt.Sprintf("%s (%s)", d.Name, filepath.Base(d.path))
	}
	return fmt.Sprintf("%s (%s)", d.Name, d.bus)
}
