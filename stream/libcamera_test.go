package stream

import (
	"bytes"
	"fmt"
	"image"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"testing"
	"time"
)

const imx219Listing = `Available cameras
-----------------
0 : imx219 [3280x2464 10-bit RGGB] (/base/axi/pcie@120000/rp1/i2c@88000/imx219@10)
    Modes: 'SRGGB10_CSI2P' : 640x480 [206.65 fps - (1000, 752)/1280x960 crop]
                             1640x1232 [41.85 fps - (0, 0)/3280x2464 crop]
                             1920x1080 [47.57 fps - (680, 692)/1920x1080 crop]
                             3280x2464 [21.19 fps - (0, 0)/3280x2464 crop]
           'SRGGB8' : 640x480 [206.65 fps - (1000, 752)/1280x960 crop]
                      1640x1232 [83.70 fps - (0, 0)/3280x2464 crop]
`

const imx708Listing = `0 : imx708 [4608x2592 10-bit RGGB] (/base/imx708@1a)
    Modes: 'SRGGB10_CSI2P' : 1536x864 [120.13 fps - (768, 432)/3072x1728 crop]
                             2304x1296 [56.03 fps - (0, 0)/4608x2592 crop]
                             4608x2592 [14.35 fps - (0, 0)/4608x2592 crop]
`

// narrowListing is a sensor whose rows need padding.
const narrowListing = `0 : narrow [200x160 8-bit MONO] (/base/narrow@60)
    Modes: 'R8' : 200x160 [60.00 fps - (0, 0)/200x160 crop]
`

// pairListing is a Pi 5 with both connectors taken.
const pairListing = "Available cameras\n-----------------\n" + narrowListing + `
1 : ov5647 [640x480 10-bit GBRG] (/base/ov5647@36)
    Modes: 'SGBRG10_CSI2P' : 640x480 [58.92 fps - (0, 0)/640x480 crop]
`

var pairCameras = []Camera{{"libcamera:0", "Raspberry Pi camera 0 (narrow)"}, {"libcamera:1", "Raspberry Pi camera 1 (ov5647)"}}

const noListing = "No cameras available!\n"

const settledMetadata = "ExposureTime=900\nAnalogueGain=1.000000\n\n" +
	"Lux=310.5\nExposureTime=16667\nAnalogueGain=2.000000\nDigitalGain=1.250000\nColourGains=[ 1.503000, 1.820000 ]\n\n"

// standInCamera is rpicam-vid. The folder it is run from holds its listing,
// and gets a line for each call. Frames are white on the left and black on the
// right in full range, with grey in the padding.
func standInCamera(args []string) int {
	dir := os.Getenv("PATH")
	if calls, err := os.OpenFile(filepath.Join(dir, "calls"), os.O_WRONLY|os.O_CREATE|os.O_APPEND, 0o644); err == nil {
		_, _ = fmt.Fprintln(calls, strings.Join(args, " "))
	}
	if fault, _ := os.ReadFile(filepath.Join(dir, "fault")); string(fault) == "hang" {
		time.Sleep(time.Hour)
	}
	switch {
	case slices.Contains(args, "--list-cameras"):
		listing, _ := os.ReadFile(filepath.Join(dir, "listing"))
		fmt.Print(string(listing))
		return 0
	case slices.Contains(args, "--metadata"):
		fmt.Print(settledMetadata)
		return 0
	}
	width, _ := strconv.Atoi(args[slices.Index(args, "--width")+1])
	height, _ := strconv.Atoi(args[slices.Index(args, "--height")+1])
	stride := (width + 127) &^ 127
	plane := func(left, right byte, scale int) []byte {
		row := slices.Concat(bytes.Repeat([]byte{left}, width/2/scale), bytes.Repeat([]byte{right}, width/2/scale),
			bytes.Repeat([]byte{77}, (stride-width)/scale))
		return bytes.Repeat(row, height/scale)
	}
	picture := slices.Concat(plane(255, 0, 1), plane(128, 128, 2), plane(128, 255, 2))
	for {
		switch fault, _ := os.ReadFile(filepath.Join(dir, "fault")); string(fault) {
		case "exit":
			_, _ = os.Stdout.Write(picture[:100])
			fmt.Fprintln(os.Stderr, "INFO Camera configured\nERROR: *** failed to start camera ***")
			return 255
		case "stall":
		default:
			if _, err := os.Stdout.Write(picture); err != nil {
				return 1
			}
		}
		time.Sleep(10 * time.Millisecond)
	}
}

// installStandIn makes the stand-in the only program on PATH, and returns its folder.
func installStandIn(t *testing.T, name, listing string) string {
	t.Helper()
	dir := t.TempDir()
	self, err := os.Executable()
	check(t, err)
	check(t, os.Symlink(self, filepath.Join(dir, name)))
	writeFile(t, filepath.Join(dir, "listing"), []byte(listing))
	t.Setenv("PATH", dir)
	t.Setenv("GORACE", "atexit_sleep_ms=0")
	return dir
}

// standInCalls counts the stand-in's runs with an option.
func standInCalls(t *testing.T, dir, option string) int {
	t.Helper()
	return bytes.Count(readFile(t, filepath.Join(dir, "calls")), []byte(option))
}

func TestLibcameraFrames(t *testing.T) {
	for _, tc := range []struct {
		program, listing, mode string
		size                   image.Point
	}{
		{"rpicam-vid", imx219Listing, "1640:1232:10:P", image.Pt(1280, 960)},
		{"libcamera-vid", narrowListing, "200:160:8:P", image.Pt(200, 160)},
	} {
		t.Run(tc.program, func(t *testing.T) {
			dir := installStandIn(t, tc.program, tc.listing)
			source, err := Open("libcamera")
			check(t, err)
			closeAtEnd(t, source)
			first, second := readOne(t, source), readOne(t, source)
			if first.Time != 0 || second.Time <= 0 || second.Index != 1 || second.Image.Rect.Size() != tc.size {
				t.Fatalf("frame %d is %v at %v", second.Index, second.Image.Rect, second.Time)
			}
			rows := func(left, right byte, scale int) []byte {
				half := tc.size.X / 2 / scale
				return bytes.Repeat(append(bytes.Repeat([]byte{left}, half), bytes.Repeat([]byte{right}, half)...), tc.size.Y/scale)
			}
			if p := second.Image; !bytes.Equal(p.Y, rows(235, 16, 1)) || !bytes.Equal(p.Cb, rows(128, 128, 2)) || !bytes.Equal(p.Cr, rows(128, 240, 2)) {
				t.Error("the picture is sheared, padded or not in studio range")
			}
			calls := strings.Split(strings.TrimSpace(string(readFile(t, filepath.Join(dir, "calls")))), "\n")
			for _, want := range []string{"--camera 0", "--mode " + tc.mode, "--shutter 16667 --gain 2.500 --awbgains 1.503,1.820"} {
				if last := calls[len(calls)-1]; !strings.Contains(last, want) {
					t.Errorf("the camera ran with %q, want %q", last, want)
				}
			}
		})
	}
}

func TestLibcameraFaults(t *testing.T) {
	t.Run("not installed", func(t *testing.T) {
		t.Setenv("PATH", t.TempDir())
		_, err := Open("libcamera")
		wantProblem(t, err, "apt install rpicam-apps")
	})
	t.Run("no camera", func(t *testing.T) {
		installStandIn(t, "rpicam-vid", noListing)
		_, err := Open("libcamera")
		wantProblem(t, err, "no camera is connected")
	})
	for fault, phrase := range map[string]string{"exit": "failed to start camera", "stall": "sends no pictures"} {
		t.Run(fault, func(t *testing.T) {
			writeFile(t, filepath.Join(installStandIn(t, "rpicam-vid", narrowListing), "fault"), []byte(fault))
			source, err := Open("libcamera")
			check(t, err)
			if fault == "stall" {
				source.(*libcamera).patience = 50 * time.Millisecond
			}
			_, err = drain(t, source)
			wantProblem(t, err, phrase)
		})
	}
}

func TestLibcameraComesAndGoes(t *testing.T) {
	dir := installStandIn(t, "rpicam-vid", noListing)
	capture, err := NewCapture("libcamera")
	check(t, err)
	closeAtEnd(t, capture)
	if status := awaitStatus(t, capture, Lost); !strings.Contains(status.Problem, "no camera") {
		t.Errorf("the status is %+v", status)
	}
	check(t, os.Rename(writeFile(t, filepath.Join(dir, "new"), []byte(narrowListing)), filepath.Join(dir, "listing")))
	before := next(t, capture)

	fault := writeFile(t, filepath.Join(dir, "fault"), []byte("exit"))
	awaitStatus(t, capture, Lost)
	check(t, os.Remove(fault))
	if after := next(t, capture); after.Time <= before.Time || after.Index <= before.Index {
		t.Errorf("frame %d at %v came after frame %d at %v", after.Index, after.Time, before.Index, before.Time)
	}
	if status, _ := capture.Status(); status != (Status{State: Live, Width: 200, Height: 160, Source: "libcamera:0"}) {
		t.Errorf("the status is %+v", status)
	}
}

func TestFullFieldMode(t *testing.T) {
	for listing, want := range map[string]string{
		imx219Listing: "1640:1232:10:P",
		imx708Listing: "2304:1296:10:P",
		narrowListing + strings.Replace(imx708Listing, "0 : ", "1 : ", 1): "200:160:8:P",
		"0 : imx219 [3280x2464] (/base/imx219@10)\n":                      "1640:1232:10:P",
	} {
		if got := fullFieldMode(sensors(listing)[0].modes).String(); got != want {
			t.Errorf("got %s, want %s from\n%s", got, want, listing)
		}
	}
}

func TestLockArguments(t *testing.T) {
	for metadata, want := range map[string]string{
		"ExposureTime=500\nAnalogueGain=1.5\n": "--shutter 500 --gain 1.500",
		"ExposureTime=500\nAnalogueGain=nan\n": "",
		settledMetadata + "Lux=0.4\n":          "",
		"":                                     "",
	} {
		if got := strings.Join(lockArguments(metadata), " "); got != want {
			t.Errorf("got %q, want %q from %q", got, want, metadata)
		}
	}
}

func FuzzLibcameraReports(f *testing.F) {
	f.Add(imx219Listing)
	f.Add(settledMetadata)
	f.Fuzz(func(t *testing.T, report string) {
		if mode := fullFieldMode(report); mode.width <= 0 || mode.height <= 0 || mode.bits <= 0 {
			t.Errorf("the mode is %v", mode)
		}
		for _, sensor := range sensors(report) {
			if number, ok := piNumber(sensor.camera().Source); !ok || number != sensor.number {
				t.Errorf("%+v cannot be opened", sensor.camera())
			}
		}
		if args := lockArguments(report); len(args)%2 != 0 {
			t.Errorf("the options are %q", args)
		}
	})
}
