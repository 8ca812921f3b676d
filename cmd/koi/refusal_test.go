package main

import (
	"bytes"
	"image"
	"image/png"
	"net"
	"os"
	"path/filepath"
	"strings"
	"testing"
)

func TestBadInputGetsOneLine(t *testing.T) {
	dir := t.TempDir()
	file := func(name string, content []byte) string {
		path := filepath.Join(dir, name)
		must(t, os.MkdirAll(filepath.Dir(path), 0o755))
		must(t, os.WriteFile(path, content, 0o644))
		return path
	}
	picture := func(name string, w, h int) string {
		var encoded bytes.Buffer
		must(t, png.Encode(&encoded, image.NewGray(image.Rect(0, 0, w, h))))
		return filepath.Dir(file(name, encoded.Bytes()))
	}
	taken, err := net.Listen("tcp", "127.0.0.1:0")
	must(t, err)
	defer func() { must(t, taken.Close()) }()

	const corners = "10,190,190,190,190,10,10,10"
	blank := picture("blank/0.png", 200, 200)
	serve := func(args ...string) []string {
		return append([]string{"serve", "--listen", "127.0.0.1:0", "--camera", blank}, args...)
	}
	for _, c := range []struct {
		exit  int
		cause string
		args  []string
	}{
		{1, "nowhere.mp4", []string{"track", filepath.Join(dir, "nowhere.mp4"), "--corners", corners}},
		{1, "empty", []string{"track", file("nothing.mp4", nil), "--corners", corners}},
		{1, "notes.mp4", []string{"track", file("notes.mp4", []byte("dear diary")), "--corners", corners}},
		{1, "30000", []string{"track", picture("wide/0.png", 30000, 64), "--corners", corners}},
		{1, "starting position", []string{"track", blank, "--corners", corners}},
		{1, "no board found", []string{"track", blank}},
		{1, "crossed", []string{"track", blank, "--corners", "10,190,190,10,190,190,10,10"}},
		{1, "8 numbers", []string{"track", blank, "--corners", "1,2,3"}},
		{1, "outside", []string{"track", blank, "--corners", "10,900,900,900,900,10,10,10"}},
		{1, "no king", []string{"track", blank, "--corners", corners, "--fen", "8/8/8/8/8/8/8/4K3 w"}},
		{1, "standard input", []string{"track", "-", "--corners", corners}},
		{1, "standard input", serve("--camera", "-")},
		{1, "nowhere.mp4", serve("--camera", filepath.Join(dir, "nowhere.mp4"))},
		{1, "outside", serve("--corners", "10,900,900,900,900,10,10,10")},
		{1, "outside", serve("--camera", "sim", "--corners", "1,9000,9000,9000,9000,1,1,1")},
		{1, "bad FEN", serve("--fen", "hello")},
		{1, "already in use", serve("--listen", taken.Addr().String())},
		{1, "data folder", serve("--data", file("plain", nil))},
		{1, "careful, normal or eager", serve("--sensitivity", "bold")},
		{1, "1 to 40", serve("--setup", strings.Repeat("x", 41))},
		{1, "--model", serve("--model", file("notes.onnx", []byte("dear diary")))},
		{1, "--harvest", []string{"track", blank, "--harvest", file("taken", nil)}},
		{1, "cut short", []string{"track", file("half.zip", []byte("PK\x03\x04"))}},
		{2, "usage", []string{"track"}},
		{2, "colour", []string{"demo", "--colour"}},
		{2, "dance", []string{"dance"}},
	} {
		r := finish(t, command(t, c.args...))
		if r.exit != c.exit || r.stdout != "" || strings.Count(r.stderr, "\n") != 1 || !strings.Contains(r.stderr, c.cause) {
			t.Errorf("%v: got %+v, want exit %d and %q", c.args, r, c.exit, c.cause)
		}
	}
}

func TestHelp(t *testing.T) {
	for _, args := range [][]string{{"--help"}, {"serve", "-h"}, {"track", "--help"}} {
		if r := finish(t, command(t, args...)); r.exit != 0 || !strings.Contains(r.stdout, "--corners") {
			t.Errorf("%v: %+v", args, r)
		}
	}
}
