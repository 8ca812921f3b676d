package stream

import (
	"bytes"
	"encoding/binary"
	"hash/crc32"
	"image"
	"image/png"
	"os"
	"path/filepath"
	"testing"
	"time"
)

// greyPNG is a picture of one full-range level.
func greyPNG(t *testing.T, width, height int, level byte) []byte {
	picture := image.NewGray(image.Rect(0, 0, width, height))
	copy(picture.Pix, bytes.Repeat([]byte{level}, width*height))
	var file bytes.Buffer
	check(t, png.Encode(&file, picture))
	return file.Bytes()
}

func TestFolderOfStills(t *testing.T) {
	dir := t.TempDir()
	for i, name := range []string{"ply1.png", "Ply2.PNG", "ply10.Png"} {
		writeFile(t, filepath.Join(dir, name), greyPNG(t, 33, 21, []byte{0, 128, 255}[i]))
	}
	writeFile(t, filepath.Join(dir, "._ply1.png"), []byte("a resource fork"))
	writeFile(t, filepath.Join(dir, "truth.json"), []byte("{}"))
	check(t, os.Mkdir(filepath.Join(dir, "old.png"), 0o755))

	frames, err := readAll(t, dir)
	if err != nil || len(frames) != 3 {
		t.Fatalf("got %d frames and %v", len(frames), err)
	}
	for i, frame := range frames {
		wantNear(t, "the luma", frame.Image.Y[0], []int{16, 126, 235}[i], 0)
		if !frame.Settled || frame.Time != time.Duration(i)*time.Second || frame.Image.Rect.Size() != image.Pt(32, 20) {
			t.Errorf("still %d is %v at %v, settled %v", i, frame.Image.Rect, frame.Time, frame.Settled)
		}
	}
	if frames, err := readAll(t, filepath.Join(dir, "ply1.png")); err != nil || len(frames) != 1 || !frames[0].Settled {
		t.Errorf("a single still gave %d frames and %v", len(frames), err)
	}
}

func TestBadStillsAreNamed(t *testing.T) {
	good := greyPNG(t, 32, 20, 9)
	huge := bytes.Clone(good)
	binary.BigEndian.PutUint32(huge[16:], 30000)
	binary.BigEndian.PutUint32(huge[20:], 30000)
	binary.BigEndian.PutUint32(huge[29:], crc32.ChecksumIEEE(huge[12:29]))
	folderWith := func(second []byte) string {
		dir := t.TempDir()
		writeFile(t, filepath.Join(dir, "1.png"), good)
		writeFile(t, filepath.Join(dir, "2.png"), second)
		return dir
	}
	for phrase, second := range map[string][]byte{
		"empty":                        nil,
		"not a JPEG":                   []byte("some notes"),
		"truncated":                    good[:20],
		"too large (30000x30000)":      huge,
		"too small":                    greyPNG(t, 1, 1, 9),
		"20x32 but the first is 32x20": greyPNG(t, 20, 32, 9),
	} {
		_, err := Open(folderWith(second))
		wantProblem(t, err, "2.png", phrase)
	}

	frames, err := readAll(t, folderWith(good[:len(good)-20]))
	wantProblem(t, err, "2.png", "truncated")
	if len(frames) != 1 {
		t.Errorf("got %d stills before the damaged one", len(frames))
	}
}
