package stream

import (
	"cmp"
	"fmt"
	"math"
	"regexp"
	"slices"
	"strconv"
	"strings"
)

// This file reads what rpicam-vid prints: its camera listing and its metadata.

const (
	// fullFieldShare allows for the few edge pixels that a binned mode leaves out.
	fullFieldShare = 0.97
	// dimmestLux is an unlit room. Settings locked there would be blinded by the lamp.
	dimmestLux = 10
)

var (
	cameraLine = regexp.MustCompile(`(?m)^(\d{1,2}) : (\S+)`)
	// A pixel format such as 'SRGGB10_CSI2P', or one of the modes listed after it.
	formatOrMode = regexp.MustCompile(`'[A-Z]+(\d{1,2})\w*'|(\d{1,5})x(\d{1,5}) \[[^\]]*/(\d{1,5})x(\d{1,5}) crop\]`)
)

type sensorMode struct {
	width, height, bits int
	field               int // how many of the sensor's pixels it sees
}

// imx219Binned is the smaller of the IMX219's two modes that do not crop.
var imx219Binned = sensorMode{width: 1640, height: 1232, bits: 10}

func (m sensorMode) String() string { return fmt.Sprintf("%d:%d:%d:P", m.width, m.height, m.bits) }

// sensor is one camera's part of a listing.
type sensor struct {
	number       int // what --camera takes
	model, modes string
}

func (s sensor) camera() Camera {
	return Camera{Source: piSource(s.number), Name: fmt.Sprintf("Raspberry Pi camera %d (%s)", s.number, s.model)}
}

func sensors(listing string) []sensor {
	var found []sensor
	sections := cameraLine.Split(listing, -1)
	for i, match := range cameraLine.FindAllStringSubmatch(listing, -1) {
		number, _ := strconv.Atoi(match[1])
		found = append(found, sensor{number: number, model: match[2], modes: sections[i+1]})
	}
	return found
}

// fullFieldMode picks a sensor's cheapest mode that sees the whole field.
// Left to itself, rpicam-vid may choose one that crops the board.
func fullFieldMode(listing string) sensorMode {
	var modes []sensorMode
	bits, widest := 0, 0
	for _, match := range formatOrMode.FindAllStringSubmatch(listing, -1) {
		number := func(group int) int {
			n, _ := strconv.Atoi(match[group])
			return n
		}
		if match[1] != "" {
			bits = number(1)
		} else if number(2) > 0 && number(3) > 0 && bits > 0 {
			mode := sensorMode{width: number(2), height: number(3), bits: bits, field: number(4) * number(5)}
			modes, widest = append(modes, mode), max(widest, mode.field)
		}
	}
	modes = slices.DeleteFunc(modes, func(m sensorMode) bool { return float64(m.field) < fullFieldShare*float64(widest) })
	if len(modes) == 0 {
		return imx219Binned
	}
	return slices.MinFunc(modes, func(a, b sensorMode) int {
		return cmp.Or(
			cmp.Compare(min(b.width, cameraWidth), min(a.width, cameraWidth)),
			cmp.Compare(a.width, b.width),
			cmp.Compare(b.bits, a.bits))
	})
}

// lockArguments turns the last frame's metadata into the options that hold it.
// What is missing from the metadata stays automatic.
func lockArguments(metadata string) []string {
	values := map[string][]float64{}
	for line := range strings.Lines(metadata) {
		key, list, _ := strings.Cut(line, "=")
		values[key] = nil
		for _, text := range strings.FieldsFunc(list, func(r rune) bool { return strings.ContainsRune("[], \r\n", r) }) {
			if v, err := strconv.ParseFloat(text, 64); err == nil && v >= 0 && !math.IsInf(v, 0) {
				values[key] = append(values[key], v)
			}
		}
	}
	if lux := values["Lux"]; len(lux) == 1 && lux[0] < dimmestLux {
		return nil
	}
	var args []string
	if shutter, gain := values["ExposureTime"], values["AnalogueGain"]; len(shutter) == 1 && len(gain) == 1 {
		if digital := values["DigitalGain"]; len(digital) == 1 {
			gain[0] *= digital[0] // --gain is the total.
		}
		args = append(args, "--shutter", fmt.Sprintf("%.0f", shutter[0]), "--gain", fmt.Sprintf("%.3f", gain[0]))
	}
	if gains := values["ColourGains"]; len(gains) == 2 {
		args = append(args, "--awbgains", fmt.Sprintf("%.3f,%.3f", gains[0], gains[1]))
	}
	return args
}
