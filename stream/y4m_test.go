package stream

import (
	"bufio"
	"bytes"
	"image"
	"io"
	"os"
	"strings"
	"testing"
	"time"
)

func openY4MText(text string) (Source, error) {
	return openY4M("clip", io.NopCloser(strings.NewReader(text)))
}

// pipeToStdin replaces standard input for the test, and returns its other end.
func pipeToStdin(t *testing.T) *os.File {
	r, w, err := os.Pipe()
	check(t, err)
	stdin := os.Stdin
	os.Stdin = r
	t.Cleanup(func() {
		os.Stdin = stdin
		_ = r.Close()
		_ = w.Close()
	})
	return w
}

func TestY4MFormats(t *testing.T) {
	const luma = "\x10\x20\x30\x40"
	for header, tc := range map[string]struct{ planes, want string }{
		"W2 H2":                      {luma + "ab", luma + "ab"},
		"W2 H2 C420jpeg Ip A1:1":     {luma + "ab", luma + "ab"},
		"W2 H2 C420mpeg2 XYSCSS=420": {luma + "ab", luma + "ab"},
		"W2 H2 C420paldv F0:0":       {luma + "ab", luma + "ab"},
		"W2 H2 C422":                 {luma + "ac" + "xz", luma + "by"},
		"W2 H2 C444":                 {luma + "aacc" + "xzxz", luma + "by"},
		"W2 H2 Cmono":                {luma, luma + "\x80\x80"},
		"W3 H3 C420":                 {"ab.cd...." + "u..." + "v...", "abcduv"},
		"W2 H2 XCOLORRANGE=FULL":     {"\x00\xff\x00\xff" + "\x00\x80", "\x10\xeb\x10\xeb" + "\x10\x80"},
	} {
		source, err := openY4MText(y4mMagic + header + "\nFRAME\n" + tc.planes + "FRAME Ip\n" + tc.planes)
		check(t, err)
		frames, err := drain(t, source)
		if err != nil || len(frames) != 2 {
			t.Fatalf("%s: got %d frames and %v", header, len(frames), err)
		}
		p := frames[1].Image
		if got := string(p.Y) + string(p.Cb) + string(p.Cr); got != tc.want || frames[1].Time != 40*time.Millisecond {
			t.Errorf("%s: got %q at %v, want %q", header, got, frames[1].Time, tc.want)
		}
	}
}

func TestBadY4MHeaders(t *testing.T) {
	for text, phrase := range map[string]string{
		"":                                    "empty",
		"hello\n":                             "not YUV4MPEG2",
		strings.Repeat("\x00", 9000):          "not YUV4MPEG2",
		"YUV4MPEG2 W2 H":                      "truncated",
		y4mMagic + strings.Repeat("X", 9000):  "too long",
		"YUV4MPEG2 W2\n":                      "no height",
		"YUV4MPEG2 W-2 H2\n":                  "too small",
		"YUV4MPEG2 Wide H2\n":                 "bad field",
		"YUV4MPEG2 W2 H2 F30:0\n":             "bad field",
		"YUV4MPEG2 W2 H2 F1:4000000000\n":     "bad field",
		"YUV4MPEG2 W30000 H30000\n":           "too large",
		"YUV4MPEG2 W2 H2 C420p10\n":           "-pix_fmt yuv420p",
		"YUV4MPEG2 W99999999999999999999 H\n": "bad field",
	} {
		_, err := openY4MText(text)
		wantProblem(t, err, "clip: ", phrase)
	}
}

func TestDamagedY4M(t *testing.T) {
	const frame = "FRAME\nabcdef"
	for _, tc := range []struct {
		body   string
		good   int
		phrase string
	}{
		{"", 0, "no frames"},
		{frame + "FRA", 1, "truncated in frame 1"},
		{frame + "FRAME\n", 1, "truncated in frame 1"},
		{frame + frame + "FRAME\nabc", 2, "truncated in frame 2"},
		{frame + "gh" + frame, 1, "no FRAME marker"},
	} {
		source, err := openY4MText("YUV4MPEG2 W2 H2\n" + tc.body)
		check(t, err)
		frames, err := drain(t, source)
		wantProblem(t, err, tc.phrase)
		if len(frames) != tc.good {
			t.Errorf("%q gave %d frames, want %d", tc.body, len(frames), tc.good)
		}
	}
}

func FuzzY4M(f *testing.F) {
	f.Add([]byte("YUV4MPEG2 W2 H2 F30000:1001 C420jpeg\nFRAME\nabcdefFRAME\nabcdef"))
	f.Add([]byte("YUV4MPEG2 W3 H3 C422 XCOLORRANGE=FULL\nFRAME\n123456789abcdefuvwxyz"))
	f.Add([]byte("YUV4MPEG2 W3 H2 C444 Cmono\nFRAME Ip\n123456"))
	f.Fuzz(func(t *testing.T, data []byte) {
		header, err := readY4MHeader(bufio.NewReader(bytes.NewReader(data)))
		if err != nil {
			wantProblem(t, err)
			return
		}
		if header.width*header.height > 1<<16 {
			return // Valid, but slow to allocate.
		}
		source, err := openY4MText(string(data))
		check(t, err)
		frames, err := drain(t, source)
		if err != nil {
			wantProblem(t, err)
		}
		for i := 1; i < len(frames); i++ {
			if frames[i].Time < frames[i-1].Time {
				t.Errorf("time goes back at frame %d", i)
			}
		}
	})
}

func TestStdin(t *testing.T) {
	w := pipeToStdin(t)
	_, err := w.WriteString("YUV4MPEG2 W4 H2 F30000:1001\nFRAME\n12345678abcdFRAME\n12345678abcd")
	check(t, err)
	source, err := Open("-")
	check(t, err)
	readOne(t, source)
	if frame := readOne(t, source); frame.Image.Rect.Size() != image.Pt(4, 2) || frame.Time.Round(time.Microsecond) != 33367*time.Microsecond {
		t.Errorf("the second frame is %v at %v", frame.Image.Rect, frame.Time)
	}

	blocked := make(chan error)
	go func() {
		_, err := source.Read()
		blocked <- err
	}()
	check(t, source.Close())
	wantProblem(t, receive(t, blocked), "standard input", "closed")
}
