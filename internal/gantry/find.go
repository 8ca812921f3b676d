package gantry

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"koi/robot/link"
)

// finder chooses a port without opening any, since that resets whatever Arduino is behind it.
type finder struct {
	dev string
	// named is the device that the owner's path first led to, which may come back under another.
	named string
	// refused is the last device that failed the handshake.
	refused *refusal
}

type refusal struct {
	path string
	why  error
	// node tells this device from one that is plugged in later under the same name.
	node os.FileInfo
	// until is zero for a device that has proved to be something else.
	until time.Time
}

func (f *finder) byID() string { return filepath.Join(f.dev, "serial", "by-id") }

// lasting reports whether a path will mean the same device after it has been plugged in again.
func (f *finder) lasting(path string) bool { return filepath.Dir(path) == f.byID() }

func (f *finder) find(port, remembered string) (string, error) {
	if port != Auto {
		if !f.lasting(f.named) {
			f.named = f.stable(port)
		}
		return f.named, nil
	}
	if remembered != "" {
		if _, err := os.Stat(remembered); err != nil {
			return "", fmt.Errorf("nothing is at %s, where the robot was: plug it in, or name its new port once with --robot", remembered)
		}
		return remembered, nil
	}
	switch found := f.candidates(); len(found) {
	case 0:
		f.forgive()
		return "", errors.New("there is no USB serial port: plug the robot in")
	case 1:
		return found[0], nil
	default:
		return "", fmt.Errorf("several ports could be the robot's: name one of %s with --robot", strings.Join(found, ", "))
	}
}

// candidates are the names that Linux gives to a genuine Uno, and to a copy with another USB chip.
func (f *finder) candidates() (paths []string) {
	entries, _ := os.ReadDir(f.dev)
	for _, e := range entries {
		if strings.HasPrefix(e.Name(), "ttyACM") || strings.HasPrefix(e.Name(), "ttyUSB") {
			paths = append(paths, f.stable(filepath.Join(f.dev, e.Name())))
		}
	}
	slices.Sort(paths)
	return paths
}

// stable is the device's name under serial/by-id, if it has one.
func (f *finder) stable(path string) string {
	device, err := os.Stat(path)
	if err != nil || filepath.Dir(path) != f.dev {
		return path
	}
	entries, _ := os.ReadDir(f.byID())
	for _, e := range entries {
		alias := filepath.Join(f.byID(), e.Name())
		if other, err := os.Stat(alias); err == nil && os.SameFile(device, other) {
			return alias
		}
	}
	return path
}

func (f *finder) shun(path string, why error, guessed bool) {
	if errors.Is(why, link.ErrUnplugged) {
		return
	}
	f.refused = &refusal{path: path, why: why}
	f.refused.node, _ = os.Lstat(path)
	if !guessed && !errors.Is(why, link.ErrFirmware) {
		f.refused.until = time.Now().Add(silentPause)
	}
}

func (f *finder) forgive() { f.refused = nil }

// shunned is why a device is to be left alone, if it is.
func (f *finder) shunned(path string) error {
	r := f.refused
	if r == nil || r.path != path || !r.until.IsZero() && time.Now().After(r.until) {
		return nil
	}
	if node, err := os.Lstat(path); r.node != nil && (err != nil || !os.SameFile(node, r.node)) {
		f.forgive()
		return nil
	}
	return r.why
}
