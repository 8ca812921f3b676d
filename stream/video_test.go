package stream

import (
	"bytes"
	"fmt"
	"image"
	"os"
	"path/filepath"
	"reflect"
	"strings"
	"syscall"
	"testing"
	"time"
)

// counting is 20 frames at 10 a second, each 8 levels brighter than the last.
const counting = "-f lavfi -i color=s=64x48:r=10:d=2,format=yuv420p,geq=lum=32+8*N:cb=128:cr=128"

func TestVideoFramesComeOnceEachWithTheirOwnTimes(t *testing.T) {
	for name, tc := range map[string]struct {
		options string
		time    func(i int) time.Duration
	}{
		"steady.mp4": {"", func(i int) time.Duration { return time.Duration(i) * 100 * time.Millisecond }},
		"late.ts":    {"-c:v libx264", func(i int) time.Duration { return time.Duration(i) * 100 * time.Millisecond }},
		"uneven.mkv": {
			"-vf settb=1/1000,setpts=N*N*10 -fps_mode passthrough -enc_time_base 1/1000",
			func(i int) time.Duration { return time.Duration(i*i) * 10 * time.Millisecond },
		},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			path := ffmpeg(t, counting+" -qp 4 "+tc.options, filepath.Join(t.TempDir(), name))
			frames, err := readAll(t, path)
			if err != nil || len(frames) != 20 {
				t.Fatalf("got %d frames and %v", len(frames), err)
			}
			for i, frame := range frames {
				wantNear(t, fmt.Sprint("the luma of frame ", i), frame.Image.Y[0], 32+8*i, 2)
				if frame.Time != tc.time(i) || frame.Settled {
					t.Errorf("frame %d is at %v, want %v", i, frame.Time, tc.time(i))
				}
			}
			if again, _ := readAll(t, path); !reflect.DeepEqual(frames, again) {
				t.Error("a second reading differs")
			}
		})
	}
}

func TestVideoIsBroughtToStudioBT601(t *testing.T) {
	for name, options := range map[string]string{
		"full-range.avi": "-pix_fmt yuvj444p -c:v mjpeg -q:v 1",
		"bt709.mkv":      "-vf scale=out_color_matrix=bt709 -pix_fmt yuv444p -colorspace bt709 -c:v ffv1",
		"ten-bit.mkv":    "-pix_fmt yuv422p10le -c:v ffv1",
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			frames, err := readAll(t, ffmpeg(t, "-f lavfi -i color=red:s=65x49:d=0.1,format=rgb24 "+options, filepath.Join(t.TempDir(), name)))
			check(t, err)
			picture := frames[0].Image
			if picture.Rect.Size() != image.Pt(64, 48) {
				t.Errorf("65x49 became %v", picture.Rect.Size())
			}
			wantNear(t, "red's luma", picture.Y[0], 81, 2)
			wantNear(t, "red's Cb", picture.Cb[0], 90, 2)
			wantNear(t, "red's Cr", picture.Cr[0], 240, 2)
		})
	}
}

func TestTruncatedVideoYieldsItsGoodFramesAndThenFails(t *testing.T) {
	for name, options := range map[string]string{"a.avi": "-c:v mjpeg", "a.mkv": "-bf 0", "a.mp4": "-bf 0 -movflags faststart", "a.y4m": ""} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			path := ffmpeg(t, "-f lavfi -i testsrc2=s=128x96:r=10:d=3 -pix_fmt yuv420p "+options, filepath.Join(t.TempDir(), name))
			whole, err := readAll(t, path)
			check(t, err)
			data := readFile(t, path)
			cuts := []int{len(data) * 2 / 3}
			if name == "a.avi" { // Also exactly between two frames.
				cuts = append(cuts, bytes.LastIndex(data[:cuts[0]], []byte("00dc")))
			}
			for _, cut := range cuts {
				frames, err := readAll(t, writeFile(t, path, data[:cut]))
				wantProblem(t, err, name, "truncated")
				if len(frames) == 0 || !reflect.DeepEqual(frames, whole[:len(frames)]) {
					t.Errorf("the %d frames before the cut are not the first of the whole video", len(frames))
				}
			}
		})
	}
}

func TestBadFilesAreRefusedAtOpen(t *testing.T) {
	dir := t.TempDir()
	in := func(name string) string { return filepath.Join(dir, name) }
	good := ffmpeg(t, counting, in("good.mp4"))
	check(t, syscall.Mkfifo(in("fifo"), 0o600))
	for path, phrase := range map[string]string{
		"":                             "no source",
		in("missing.mp4"):              "no such file",
		in("two\nlines.mp4"):           "no such file",
		"http://127.0.0.1:1/a.mp4":     "URLs are not read",
		in("fifo"):                     "not a regular file",
		t.TempDir():                    "no JPEG",
		writeFile(t, in("0.mp4"), nil): "empty",
		writeFile(t, in("tiny.mkv"), []byte("x")):                                         "not a video",
		writeFile(t, in("notes.txt"), bytes.Repeat([]byte("1. e4 e5 2. Nf3 Nc6\n"), 500)): "not a video",
		writeFile(t, in("zeros.bin"), make([]byte, 4000)):                                 "not a video",
		writeFile(t, in("list.mp4"), []byte("ffconcat version 1.0\nfile good.mp4\n")):     "not a video",
		writeFile(t, in("cut.mp4"), readFile(t, good)[:400]):                              "truncated",
		writeFile(t, in("huge.y4m"), []byte("YUV4MPEG2 W30000 H30000 F1:1\nFRAME\n")):     "too large (30000x30000)",
		ffmpeg(t, "-f lavfi -i color=s=9000x16:d=0.1 -c:v ffv1", in("wide.mkv")):          "too large (9000x16)",
		ffmpeg(t, "-f lavfi -i sine=d=0.1", in("sound.m4a")):                              "not a video",
	} {
		t.Run(filepath.Base(path), func(t *testing.T) {
			_, err := Open(path)
			wantProblem(t, err, phrase)
		})
	}
	_, err := NewCapture(in("missing.mp4"))
	wantProblem(t, err, "missing.mp4", "no such file")
}

func TestFileNamesAreOnlyNames(t *testing.T) {
	t.Chdir(t.TempDir())
	name := ffmpeg(t, counting, "a.mp4")
	for _, odd := range []string{"-version", "concat:a.mp4|a.mp4", "pipe:0", "a %03d 'b'.mp4"} {
		check(t, os.Rename(name, odd))
		name = odd
		if frames, err := readAll(t, name); err != nil || len(frames) != 20 {
			t.Errorf("%s: got %d frames and %v", name, len(frames), err)
		}
	}
}

func TestMissingOrFailingFFmpeg(t *testing.T) {
	dir := t.TempDir()
	path := writeFile(t, filepath.Join(dir, "a.mp4"), []byte("never read"))
	t.Setenv("PATH", dir)
	_, err := Open(path)
	wantProblem(t, err, "apt install ffmpeg")

	standIn := func(script string) {
		check(t, os.WriteFile(filepath.Join(dir, "ffmpeg"), []byte("#!/bin/sh\n"+script), 0o755))
	}
	standIn(`echo "Unrecognized option 'fps_mode'." >&2; exit 1`)
	_, err = Open(path)
	wantProblem(t, err, "too old")

	standIn(`printf 'YUV4MPEG2 W2 H2 F5:1\nFRAME\nabcdefFRAME\nabcdef'; kill -9 $$`)
	frames, err := readAll(t, path)
	wantProblem(t, err, "stopped after 2 frames", "killed")
	if frames[1].Time != time.Second/5 {
		t.Errorf("without stamps, the second frame is at %v", frames[1].Time)
	}
}

func TestClosingAVideoEndsItsDecoder(t *testing.T) {
	source, err := Open(ffmpeg(t, "-f lavfi -i color=s=640x480:d=1 -c:v mjpeg", filepath.Join(t.TempDir(), "a.avi")))
	check(t, err)
	readOne(t, source)
	check(t, source.Close())
	if _, err := source.Read(); err == nil || strings.Contains(err.Error(), "truncated") {
		t.Errorf("a read after Close gave %v", err)
	}
}

func TestJoinedRecordingsKeepOneSizeAndOneClock(t *testing.T) {
	dir := t.TempDir()
	small := readFile(t, ffmpeg(t, counting, filepath.Join(dir, "a.h264")))
	large := readFile(t, ffmpeg(t, counting+" -s 128x96", filepath.Join(dir, "b.h264")))
	frames, err := readAll(t, writeFile(t, filepath.Join(dir, "both.h264"), append(small, large...)))
	if err != nil || len(frames) != 40 {
		t.Fatalf("got %d frames and %v", len(frames), err)
	}
	for i, frame := range frames {
		if frame.Time != time.Duration(i)*100*time.Millisecond || frame.Image.Rect.Size() != image.Pt(64, 48) {
			t.Errorf("frame %d is %v at %v", i, frame.Image.Rect, frame.Time)
		}
	}
}
