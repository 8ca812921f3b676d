package main

import (
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"koi/internal/gantry"
)

func TestBoard(t *testing.T) {
	data, out := t.TempDir(), filepath.Join(t.TempDir(), "new folder")
	svg, settings := filepath.Join(out, "board.svg"), filepath.Join(data, gantry.FileName)
	paths := svg + "\n" + filepath.Join(out, "board-a4.pdf") + "\n" + filepath.Join(out, "board-letter.pdf") + "\n"
	check := func(cmd *exec.Cmd, want result, width string) {
		t.Helper()
		got := finish(t, cmd)
		if got.exit != want.exit || got.stdout != want.stdout || !strings.Contains(got.stderr, want.stderr) {
			t.Errorf("%v: got %+v, want %+v", cmd.Args, got, want)
		}
		text, err := os.ReadFile(svg)
		must(t, err)
		if files, _ := os.ReadDir(out); len(files) != 3 || !strings.Contains(string(text), `width="`+width+`"`) {
			t.Errorf("%v left %v and %.100s", cmd.Args, files, text)
		}
	}
	board := func(args ...string) *exec.Cmd {
		return command(t, append([]string{"board", "--out", out, "--data", data}, args...)...)
	}
	check(board(), result{stdout: paths}, "570mm")
	check(board("--pitch", "60"), result{stdout: paths, stderr: "squares of 50 mm"}, "684mm")
	check(board("--pitch", "5"), result{exit: 2, stderr: "from 20 to 80 mm"}, "684mm")
	check(board("--out", svg), result{exit: 1, stderr: "choose another folder"}, "684mm")
	// A limit on the size of files stands in for a full disk.
	full := exec.CommandContext(t.Context(), "sh", "-c", `ulimit -f 1; exec "$0" "$@"`, binary, "board", "--out", out, "--data", data)
	check(full, result{exit: 1, stderr: "cannot write " + svg}, "684mm")

	must(t, os.WriteFile(settings, []byte(`{"version": 1, "geometry": {"pitch": 40, "graveyard": false}}`), 0o600))
	check(board(), result{stdout: paths}, "376mm")
	must(t, os.WriteFile(settings, []byte("{"), 0o600))
	check(board(), result{exit: 1, stderr: settings}, "376mm")
}
