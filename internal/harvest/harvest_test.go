package harvest

import (
	"bytes"
	"image"
	"image/png"
	"log"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"testing"

	"go.uber.org/goleak"

	"koi/game"
	"koi/internal/testkit/gametest"
)

func TestMain(m *testing.M) { goleak.VerifyTestMain(m) }

const e2, e4, e5 = 12, 28, 36

// crop has its square's number for a colour.
func crop(square int) *image.RGBA {
	picture := image.NewRGBA(image.Rect(0, 0, 1, 1))
	copy(picture.Pix, []byte{byte(square), 0, 0, 255})
	return picture
}

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func open(t *testing.T, dir string) *Harvest {
	t.Helper()
	h, err := Open(dir)
	must(t, err)
	return h
}

// boards are the layouts of a game, the first included.
func boards(t *testing.T, moves string) []game.Board {
	g, all := game.New(game.Start()), []game.Board{game.Start().Board()}
	for _, move := range strings.Fields(moves) {
		g = gametest.Play(t, g, move)
		all = append(all, g.Position().Board())
	}
	return all
}

// harvested adds the layouts, does something more, and lists the files as "0001-e4 white".
func harvested(t *testing.T, layouts []game.Board, then func(*Harvest)) (files []string) {
	t.Helper()
	dir := t.TempDir()
	h := open(t, dir)
	for _, board := range layouts {
		h.Add(board, crop)
	}
	then(h)
	must(t, h.Close())
	for _, path := range glob(t, dir, "*/*") {
		name := strings.TrimSuffix(strings.TrimPrefix(filepath.Base(path), h.run+"-"), ".png")
		files = append(files, name+" "+filepath.Base(filepath.Dir(path)))
	}
	slices.Sort(files)
	return files
}

func nothing(*Harvest) {}

func glob(t *testing.T, dir, pattern string) []string {
	paths, err := filepath.Glob(filepath.Join(dir, pattern))
	must(t, err)
	return paths
}

func captureLog(t *testing.T) *bytes.Buffer {
	var text bytes.Buffer
	log.SetOutput(&text)
	t.Cleanup(func() { log.SetOutput(os.Stderr) })
	return &text
}

func TestTheFirstPositionIsSavedWholeAndPrivatelyByEveryRun(t *testing.T) {
	dir := filepath.Join(t.TempDir(), "new", "crops")
	for range 2 {
		h := open(t, dir)
		h.Add(game.Start().Board(), crop)
		must(t, h.Close())
	}
	for label, want := range map[string]int{"empty": 64, "white": 32, "black": 32} {
		if got := len(glob(t, dir, label+"/*")); got != want {
			t.Errorf("%s has %d files", label, got)
		}
	}
	path := glob(t, dir, "white/*-e2.png")[0]
	file, err := os.ReadFile(path)
	must(t, err)
	picture, err := png.Decode(bytes.NewReader(file))
	must(t, err)
	if picture.At(0, 0) != crop(e2).At(0, 0) {
		t.Errorf("e2 shows %v", picture.At(0, 0))
	}
	for _, path := range []string{dir, filepath.Dir(path), path} {
		if info, err := os.Stat(path); err != nil || info.Mode().Perm()&0o077 != 0 {
			t.Errorf("%s is not private", path)
		}
	}
}

func TestAMoveSavesOnlyWhatMayLookNew(t *testing.T) {
	got := harvested(t, boards(t, "h2h4"), nothing)[64:]
	want := []string{"b3 empty", "g3 empty", "g4 empty", "g5 empty", "g7 black", "h2 empty", "h3 empty", "h4 white", "h5 empty"}
	if !slices.EqualFunc(got, want, func(file, w string) bool { return file == "0001-"+w }) {
		t.Errorf("saved %q", got)
	}
	var others uint64
	for turn := range 64 / 2 {
		others |= pick(game.Board{}, game.Board{}, turn)
	}
	if others != ^uint64(0) {
		t.Errorf("some squares never have their turn: %064b", others)
	}
}

func TestUndoneMovesAreForgotten(t *testing.T) {
	line := boards(t, "g1f3 g8f6 f3g1 f6g8 e2e4")
	got := harvested(t, append(line, line[5]), func(h *Harvest) {
		h.Forget(game.Board{})
		h.Forget(line[5])
		h.Forget(line[4]) // the first layout again, whose first visit stands
		h.Forget(line[3])
	})
	if want := harvested(t, line[:3], nothing); !slices.Equal(got, want) {
		t.Errorf("left %q, not %q", got, want)
	}
	again := harvested(t, line[:1], func(h *Harvest) {
		h.Forget(line[0])
		h.Add(line[1], crop)
	})
	if len(again) != 64 {
		t.Errorf("a new first position has %d crops", len(again))
	}
}

func TestADoubtGoesBackWhileTheLabelWasTheSame(t *testing.T) {
	// e4 is empty, white, black, white; e5 is empty throughout.
	line := boards(t, "e2e4 d7d5 b1c3 d5e4 c3e4 f7f5")
	got := harvested(t, line, func(h *Harvest) { h.Doubt(1<<e4|1<<e5, line[6]) })
	want := slices.DeleteFunc(harvested(t, line, nothing), func(file string) bool {
		return strings.Contains(file, "-e5") || strings.Contains(file, "-e4") && file >= "0005"
	})
	if !slices.Equal(got, want) || !slices.Contains(got, "0001-e4 white") {
		t.Errorf("left %q, not %q", got, want)
	}
}

func TestAStuckDiskDropsCropsButNoForgetting(t *testing.T) {
	captureLog(t)
	dir := t.TempDir()
	must(t, open(t, dir).Close())
	// Its goroutine starts late, and its little room spares the test a thousand files.
	stuck := &folder{dir: dir, room: 100, done: make(chan struct{})}
	stuck.changed = sync.NewCond(&stuck.mutex)
	h, line := &Harvest{folder: stuck}, boards(t, "e2e4")
	h.Add(line[0], crop)
	for range maxWaiting {
		h.Add(line[1], crop)
	}
	if len(stuck.queue) != maxWaiting {
		t.Errorf("%d crops wait", len(stuck.queue))
	}
	h.Forget(line[1])
	go stuck.work()
	must(t, h.Close())
	if got := len(glob(t, dir, "*/*")); got != 64 {
		t.Errorf("%d files are left", got)
	}
}

func TestAFullFolderTakesNoMoreUntilThereIsRoom(t *testing.T) {
	dir, logged, line := t.TempDir(), captureLog(t), boards(t, "e2e4 e7e5")
	h := open(t, dir)
	h.Add(line[0], crop)
	must(t, h.Close())

	h = open(t, dir)
	if h.folder.room != maxFiles-64 {
		t.Errorf("there is room for %d", h.folder.room)
	}
	h.folder.room = 10
	h.Add(line[1], crop)
	h.Forget(line[1])
	h.Add(line[2], crop)
	must(t, h.Close())
	if got := len(glob(t, dir, "*/*")); got != 74 || strings.Count(logged.String(), "is full") != 1 {
		t.Errorf("%d files, and the log says %q", got, logged)
	}
}

func TestAFailedWriteIsLoggedOnceAndReturned(t *testing.T) {
	dir, logged := t.TempDir(), captureLog(t)
	h := open(t, dir)
	must(t, os.Remove(filepath.Join(dir, "white")))
	h.Add(game.Start().Board(), crop)
	if err := h.Close(); err == nil || !strings.Contains(err.Error(), "-a1.png") || strings.Count(logged.String(), "\n") != 1 {
		t.Errorf("got %v, and the log says %q", err, logged)
	}
	if got := len(glob(t, dir, "*/*")); got != 48 {
		t.Errorf("the other folders have %d files", got)
	}
}

func TestAFolderThatCannotBeWrittenIsRefusedAtOnce(t *testing.T) {
	file := filepath.Join(t.TempDir(), "file")
	must(t, os.WriteFile(file, nil, 0o600))
	if _, err := Open(file); err == nil || !strings.Contains(err.Error(), "cannot harvest into "+file) {
		t.Errorf("got %v", err)
	}
}
