package gantry

import (
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"koi/internal/sim/uno"
)

func write(t *testing.T, dir, text string) string {
	must(t, os.WriteFile(filepath.Join(dir, FileName), []byte(text), 0o600))
	return dir
}

func read(t *testing.T, dir string) string {
	text, err := os.ReadFile(filepath.Join(dir, FileName))
	must(t, err)
	return string(text)
}

func TestAFileEditedByHand(t *testing.T) {
	dir := write(t, t.TempDir(), "\ufeff{\r\n\"tuning\": {\"feed\": 30},\r\n\"geometry\": {\"seating\": \"a8\"}\r\n}\r\n")
	g, err := Open(Config{Dir: dir})
	must(t, err)
	want := Defaults()
	want.Tuning.Feed, want.Geometry.Seating = 30, "a8"
	if s := g.Status(); s.Settings != want || s.State != Connecting {
		t.Fatalf("it is %+v", s)
	}
	if _, err := Open(Config{Dir: dir}); err == nil || !strings.Contains(err.Error(), "another koi") {
		t.Errorf("a second koi gets %v", err)
	}
	if g.Configure(Settings{}) == nil {
		t.Error("empty settings are accepted")
	}
	want.HaltVerified = true
	must(t, g.Configure(want))
	g.Close()
	if f, err := load(dir); err != nil || f.Settings != want || f.Version != fileVersion {
		t.Errorf("it is kept as %+v, %v", f, err)
	}
}

func TestABadFileIsNamedAndKept(t *testing.T) {
	for text, want := range map[string]string{
		`{"tuning": {"feed": 400}}`:               `"tuning.feed"`,
		`{"tuning": {"feed": "fast"}}`:            `"tuning.feed"`,
		`{"tuning": {"feed": 0, "kick_ms": 900}}`: `"tuning.feed"`,
		`{"tuning": {"fead": 40}}`:                `"fead"`,
		`{"geometry": {"seating": "e4"}}`:         `"geometry.seating"`,
		`{"geometry": {"pitch": 53}}`:             `"geometry.pitch"`,
		`{"parked": true}`:                        `"parked"`,
		`{"version": 2, "new": 1}`:                `"version"`,
		`{"version": "1"}`:                        `"version"`,
		"{\n\"halted\": \"a hand\"\n\"port\"":     "line 3",
		"":                                        "line 1",
		"null":                                    "not a JSON object",
		"[]":                                      "not a JSON object",
		strings.Repeat(" ", mostFileBytes) + "{}": "bytes long",
	} {
		dir := write(t, t.TempDir(), text)
		if _, err := Open(Config{Dir: dir}); err == nil || !strings.Contains(err.Error(), want) || read(t, dir) != text {
			t.Errorf("%.50q gives %v; want %s", text, err, want)
		}
	}
}

func TestAnUnreadableLatchIsAHalt(t *testing.T) {
	for value, halted := range map[string]bool{`""`: false, "false": false, "true": true, "null": true, "0": true, "{}": true, `"why"`: true} {
		if f, err := parse([]byte(`{"halted": ` + value + "}")); err != nil || (f.Halted != "") != halted {
			t.Errorf("%s is %q, %v", value, f.Halted, err)
		}
	}
}

func TestAFileSpoiltWhileRunning(t *testing.T) {
	simulate(t, []uno.Model{uno.KoiA}, func(t *testing.T, r *rig) {
		dir := write(t, r.config.Dir, "{oops")
		r.Halt("a hand came")
		r.await("unsaved", func(s *Status) bool { return s.Unsaved != "" })
		if r.Enable(t.Context()) == nil || r.Configure(Defaults()) == nil || r.Status().State != Halted || read(t, dir) != "{oops" {
			t.Fatalf("it is %+v, and the file %q", r.Status(), read(t, dir))
		}
		write(t, dir, `{"tuning": {"feed": 30}}`)
		time.Sleep(2 * rewritePause)
		if f, err := load(dir); err != nil || f.Halted != "a hand came" || f.Tuning.Feed != 30 || r.Status().Unsaved != "" {
			t.Fatalf("mended, it holds %+v, %v", f, err)
		}
	})
}

func FuzzFile(f *testing.F) {
	f.Add([]byte(`{"version": 1, "geometry": {"pitch": 45, "min": {"x": -470}}, "tuning": {"feed": 9}, "halted": "x"}`))
	f.Fuzz(func(t *testing.T, data []byte) {
		if file, err := parse(data); err == nil && file.Check() != nil {
			t.Fatalf("%q loads, though %v", data, file.Check())
		}
	})
}
