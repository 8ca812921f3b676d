package main

import (
	"encoding/hex"
	"image"
	"testing"
)

// parameterSet is x264's for 1280x720 under the ultrafast preset.
var parameterSet, _ = hex.DecodeString("6742c01fda014016ec0440000003004000000ca3c60ca8")

func TestPictureSize(t *testing.T) {
	aggregated := append([]byte{0x78, 0, byte(len(parameterSet))}, parameterSet...)
	for _, payload := range [][]byte{parameterSet, aggregated} {
		if size, ok := pictureSize(payload); !ok || size != image.Pt(1280, 720) {
			t.Errorf("%x gives %v, %v", payload, size, ok)
		}
	}
	for _, payload := range [][]byte{nil, parameterSet[:6], {0x41, 0x42, 0xc0, 0x1f, 0xff, 0xff}} {
		if size, ok := pictureSize(payload); ok {
			t.Errorf("%x gives %v", payload, size)
		}
	}
}

func FuzzPictureSize(f *testing.F) {
	f.Add(parameterSet)
	f.Fuzz(func(t *testing.T, payload []byte) {
		if size, ok := pictureSize(payload); ok && (size.X%16 != 0 || size.Y%16 != 0) {
			t.Errorf("%v is not whole macroblocks", size)
		}
	})
}
