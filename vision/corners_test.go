package vision

import (
	"image"
	"math"
	"strings"
	"testing"
)

func TestParseCornersAsPeopleTypeThem(t *testing.T) {
	want := Corners{{10, 400.5}, {410, 400}, {400, -2}, {20, 10}}
	for _, text := range []string{"10,400.5,410,400,400,-2,20,10", " 10, 400.5 410,400\t400,-2; 20,10\n", "[[10, 400.5], [410, 400], [400, -2], [20, 10]]"} {
		if got, err := ParseCorners(text); err != nil || got != want {
			t.Errorf("%q: got %v, %v", text, got, err)
		}
	}
}

func TestParseCornersRefusesWithTheReason(t *testing.T) {
	for text, reason := range map[string]string{
		"":                            "8 numbers",
		"0,400,400,400,400,0,0,0,1":   "8 numbers",
		"0,400,400,four,400,0,0,0":    `h1 corner has "four"`,
		"0,400,400,400,NaN,0,0,0":     "h8 corner is not a place",
		"0,400,400,400,1e300,0,0,0":   "h8 corner is not a place",
		"0,400,400,0,400,400,0,0":     "crossed",
		"0,400,400,400,100,300,0,0":   "crossed",
		"400,400,0,400,0,0,400,0":     "mirrored",
		"0,400,0,400,400,0,0,0":       "pixels apart",
		"0,400,200,400,400,399,200,0": "in a line",
	} {
		if _, err := ParseCorners(text); err == nil || !strings.Contains(err.Error(), reason) {
			t.Errorf("%q: got %v, want %q", text, err, reason)
		}
	}
}

// Whatever corners are admitted map the unit square onto themselves, and OpenCV survives them.
func FuzzParseCorners(f *testing.F) {
	f.Add("0,100,100,100,100,0,0,0")
	f.Add("-9,109,109,90,80,20,30,0")
	eye, frame := openEye(f), image.NewYCbCr(image.Rect(0, 0, 100, 100), image.YCbCrSubsampleRatio420)
	f.Fuzz(func(t *testing.T, text string) {
		c, err := ParseCorners(text)
		if _, glanceErr := eye.Glance(frame, c); err != nil || glanceErr != nil {
			return
		}
		h := c.homography()
		for i, p := range [4][2]float64{{0, 0}, {1, 0}, {1, 1}, {0, 1}} {
			w := h[6]*p[0] + h[7]*p[1] + h[8]
			if miss := math.Hypot((h[0]*p[0]+h[1]*p[1]+h[2])/w-c[i][0], (h[3]*p[0]+h[4]*p[1]+h[5])/w-c[i][1]); !(miss < 1e-6) {
				t.Errorf("%v: corner %d is off by %g", c, i, miss)
			}
		}
	})
}
