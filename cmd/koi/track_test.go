package main

import (
	"encoding/json"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"koi/internal/testkit"
)

func track(t *testing.T, cmd *exec.Cmd) (report trackReport) {
	t.Helper()
	r := finish(t, cmd)
	if err := json.Unmarshal([]byte(r.stdout), &report); r.exit != 0 || err != nil {
		t.Fatalf("%v: %+v", err, r)
	}
	return report
}

func TestTrackRealFootage(t *testing.T) {
	games, err := os.ReadDir(testkit.Shared(t, "footage"))
	must(t, err)
	for _, game := range games {
		name := game.Name()
		if !game.IsDir() {
			continue
		}
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			f := loadFootage(t, name)
			report := track(t, command(t, "track", f.source, "--corners", f.corners, "--fen", f.StartFEN, "--json"))
			t.Logf("%d of %d plies, %d flags", len(report.Moves), len(f.Moves), len(report.Flags))
			if n := len(report.Moves); n > len(f.Moves) || !slices.Equal(report.Moves, f.Moves[:n]) || len(report.Retracted) > 0 {
				t.Fatalf("a wrong move: %v, retracted %v", report.Moves, report.Retracted)
			}
			whole := strings.HasPrefix(name, "butler") || strings.HasPrefix(name, "cchess") || strings.HasPrefix(name, "pcwawc")
			if whole && len(report.Moves) != len(f.Moves) {
				t.Errorf("stopped after %d plies: %+v", len(report.Moves), report.Flags)
			}
		})
	}
}

func TestTrackFindsEveryBoardAndGameUnaided(t *testing.T) {
	truths, err := filepath.Glob(filepath.Join(testkit.Shared(t, "footage"), "*", "truth.json"))
	must(t, err)
	for _, truth := range truths {
		name := filepath.Base(filepath.Dir(truth))
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			f := loadFootage(t, name)
			report := track(t, command(t, "track", f.source, "--fen", f.StartFEN, "--json"))
			n := len(report.Moves)
			tooDark := name == "hoomic-4" && n < len(f.Moves) && strings.Contains(fmt.Sprint(report.Flags), "too dark") && slices.Equal(report.Moves, f.Moves[:n])
			if !slices.Equal(report.Moves, f.Moves) && !tooDark || len(report.Retracted) > 0 {
				t.Errorf("got %v, retracted %v, flags %+v", report.Moves, report.Retracted, report.Flags)
			}
		})
	}
}

func TestTrackHarvestsOnlyWhenAsked(t *testing.T) {
	f, dir := loadFootage(t, "butler-1"), t.TempDir()
	crops := func(numbers ...int) int {
		into := t.TempDir()
		track(t, command(t, "track", stills(t, f, numbers...), "--harvest", into, "--json"))
		found, err := filepath.Glob(filepath.Join(into, "*", "*.png"))
		must(t, err)
		return len(found)
	}
	if start, played := crops(0), crops(0, 1); start != 64 || played <= start {
		t.Errorf("%d crops of the start, and %d after a move", start, played)
	}
	track(t, command(t, "track", stills(t, f, 0, 1), "--data", dir, "--json"))
	if left, _ := os.ReadDir(dir); len(left) > 0 {
		t.Errorf("left %v", left)
	}
}

func TestTrackPrintsPGNFromAPipe(t *testing.T) {
	f := loadFootage(t, "pcwawc-1")
	ffmpeg := exec.CommandContext(t.Context(), "ffmpeg", "-v", "error", "-i", f.source, "-pix_fmt", "yuv420p", "-f", "yuv4mpegpipe", "-")
	koi := command(t, "track", "--corners="+f.corners, "-")
	var err error
	koi.Stdin, err = ffmpeg.StdoutPipe()
	must(t, err)
	must(t, ffmpeg.Start())
	r := finish(t, koi)
	if !strings.HasSuffix(r.stdout, "\n\n1. e4 e5 2. Qh5 Nc6 3. Bc4 Nf6 4. Qxf7# 1-0\n") || r.exit != 0 {
		t.Fatalf("%+v", r)
	}
	must(t, ffmpeg.Wait())
}

// stills links some of a game's pictures into a folder, in the order given.
func stills(t *testing.T, f footage, numbers ...int) string {
	pictures, err := filepath.Glob(filepath.Join(f.source, "*"))
	must(t, err)
	dir := t.TempDir()
	for i, n := range numbers {
		must(t, os.Symlink(pictures[n], filepath.Join(dir, string(rune('a'+i))+".jpg")))
	}
	return dir
}

func TestTrackFlagsAGapAndReportsATakeback(t *testing.T) {
	f := loadFootage(t, "butler-1")
	report := track(t, command(t, "track", stills(t, f, 0, 1, 9, 2, 1), "--corners", f.corners, "--json"))
	if !slices.Equal(report.Moves, f.Moves[:1]) || !slices.Equal(report.Retracted, f.Moves[1:2]) {
		t.Errorf("moves %v, retracted %v", report.Moves, report.Retracted)
	}
	if len(report.Flags) != 1 || report.Flags[0].Frame != 2 || !slices.Contains(report.Flags[0].Squares, "g1") {
		t.Errorf("flags: %+v", report.Flags)
	}
	if report.Corners["a1"] != [2]float64{291.5, 59.6} {
		t.Errorf("corners: %v", report.Corners)
	}
}

func TestTrackStartsFromTheGivenPosition(t *testing.T) {
	f := loadFootage(t, "butler-1")
	dir := stills(t, f, 2, 3, 4)
	r := finish(t, command(t, "track", dir, "--corners", f.corners))
	if r.exit != 1 || !strings.Contains(r.stderr, "--fen") {
		t.Errorf("without --fen: %+v", r)
	}
	fen := "rnbqkbnr/pp1ppppp/8/2p5/4P3/8/PPPP1PPP/RNBQKBNR w KQkq - 0 2"
	if report := track(t, command(t, "track", dir, "--corners", f.corners, "--fen", fen, "--json")); !slices.Equal(report.Moves, f.Moves[2:4]) {
		t.Errorf("with it: %v", report.Moves)
	}
}

func TestTrackRefusesAStartThatIsNotThere(t *testing.T) {
	for _, name := range []string{"cchess-1", "baxter-1"} {
		f := loadFootage(t, name)
		dir, numbers := stills(t, f, 0), strings.Split(f.corners, ",")
		if r := finish(t, command(t, "track", dir, "--corners", f.corners, "--fen", "4k3/8/8/8/8/8/8/4K2R w")); r.exit != 1 {
			t.Errorf("%s as three pieces: %+v", name, r)
		}
		turned := strings.Join(append(numbers[4:], numbers[:4]...), ",")
		if r := finish(t, command(t, "track", dir, "--corners", turned)); r.exit != 1 {
			t.Errorf("%s upside down: %+v", name, r)
		}
	}
}

func TestTrackKeepsTheMovesOfATruncatedVideo(t *testing.T) {
	f := loadFootage(t, "pcwawc-1")
	video, err := os.ReadFile(f.source)
	must(t, err)
	path := filepath.Join(t.TempDir(), "cut.avi")
	must(t, os.WriteFile(path, video[:len(video)/2], 0o644))
	r := finish(t, command(t, "track", path, "--corners", f.corners))
	if r.exit != 1 || strings.Count(r.stderr, "\n") != 1 || !strings.Contains(r.stdout, "1. e4 e5 2. Qh5") {
		t.Errorf("%+v", r)
	}
}
