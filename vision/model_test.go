package vision

import (
	"math"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"syscall"
	"testing"
	"time"

	"koi/models"
)

func saveModel(t *testing.T, file []byte) string {
	t.Helper()
	path := filepath.Join(t.TempDir(), "own.onnx")
	if err := os.WriteFile(path, file, 0o600); err != nil {
		t.Fatal(err)
	}
	return path
}

func ownModel(t *testing.T, file []byte) Model {
	t.Helper()
	model, err := LoadModel(saveModel(t, file))
	if err != nil {
		t.Fatal(err)
	}
	return model
}

func rowsFor(t *testing.T, model Model, board *picture) [64][]float32 {
	t.Helper()
	c, err := newClassifier(model)
	if err != nil {
		t.Fatal(err)
	}
	defer func() { _ = c.close() }()
	rows, err := c.run(board, ^Squares(0))
	if err != nil {
		t.Fatal(err)
	}
	return rows
}

func refused(t *testing.T, path, cause string) {
	t.Helper()
	_, err := LoadModel(path)
	if err == nil || !strings.Contains(err.Error(), cause) || !strings.Contains(err.Error(), path) || strings.Contains(err.Error(), "\n") {
		t.Errorf("got %v, not one line with %q", err, cause)
	}
}

func TestWhatIsNoModelFileIsRefused(t *testing.T) {
	dir, large := t.TempDir(), saveModel(t, nil)
	refused(t, filepath.Join(dir, "absent"), "no such file")
	refused(t, dir, "is a folder")
	refused(t, large, "is empty")
	if err := os.Truncate(large, maxModelBytes+1); err != nil {
		t.Fatal(err)
	}
	refused(t, large, "limit of 64 MiB")
	pipe := filepath.Join(dir, "pipe")
	if err := syscall.Mkfifo(pipe, 0o600); err != nil {
		t.Fatal(err)
	}
	refused(t, pipe, "not an ordinary file")
	refused(t, saveModel(t, []byte("version https://git-lfs.github.com/spec/v1\n")), "not an ONNX file")
	refused(t, saveModel(t, []byte(models.Squares[:len(models.Squares)/2])), "cut short")
	whole := plain(0, 8, 3).file()
	for end := range whole {
		if _, _, err := declared(whole[:end]); err == nil {
			t.Fatalf("the first %d bytes pass for a model", end)
		}
	}
}

func TestAModelThatBreaksTheContractIsRefusedWithTheCause(t *testing.T) {
	good := plain(1, 8, 3)
	shaped := func(shape ...int) sketch { return sketch{shape, good.graph} }
	made := func(parts ...[]byte) sketch { return sketch{good.shape, slices.Concat(parts...)} }
	for cause, s := range map[string]sketch{
		"external data":            made(good.graph, message(5, text(8, "far"), number(14, 1))),
		"2 inputs":                 made(good.graph, value(11, "more", 1)),
		"2 outputs":                made(good.graph, value(12, "flat", 1, 192)),
		"input is ? x 32 x 32 x 3": shaped(0, 32, 32, 3),
		"input is 1 x 1 x 8 x 8":   shaped(1, 1, 8, 8),
		"input is 1 x 3 x 8 x 16":  shaped(1, 3, 8, 16),
		"S from 8 to 256":          shaped(1, 3, 640, 640),
		"operator Imagine":         made(linear("z", 8, 3, ripples(1)), node("Imagine", "y", "z")),
		"OpenCV cannot run":        shaped(1, 3, 16, 16),
		"output is 1 x 2,":         plain(1, 8, 2),
		"output is 1 x 3 x 8 x 8":  made(node("Relu", "y", "x")),
		"13 classes":               made(linear("z", 8, 13, ripples(1)), node("Softmax", "y", "z")),
		"NaN":                      made(linear("y", 8, 4, ripples(math.NaN()))),
	} {
		refused(t, saveModel(t, s.file()), cause)
	}
}

func TestATrialThatTakesTooLongIsEnded(t *testing.T) {
	defer func(usual time.Duration) { trialTime = usual }(trialTime)
	trialTime = time.Millisecond
	refused(t, saveModel(t, plain(0, 8, 3).file()), "too slow")
}

func TestEveryWayToExportAModelReadsAlike(t *testing.T) {
	const columns = 8
	open := []int{0, 3, 32, 32}
	want := rowsFor(t, ownModel(t, plain(0, 32, columns).file()), samples())
	for name, s := range map[string]sketch{
		"batch of 1":         plain(1, 32, columns),
		"batch of 5":         plain(5, 32, columns),
		"side of 48":         plain(0, 48, columns),
		"open side":          {[]int{0, 3, 0, 0}, plain(0, 32, columns).graph},
		"large features":     {open, linear("y", 32, columns, ripples(1000))},
		"weights are inputs": {open, slices.Concat(plain(0, 32, columns).graph, value(11, "w", 3*32*32, columns))},
		"no features":        plain(0, 32, 3),
		"probabilities":      {open, slices.Concat(linear("z", 32, 3, ripples(1)), node("Softmax", "y", "z"))},
	} {
		t.Run(name, func(t *testing.T) {
			got := rowsFor(t, ownModel(t, s.file()), samples())
			if spread := spreadOf(got); math.Abs(spread/featureSpread-1) > 0.01 {
				t.Errorf("the features spread over %.2f", spread)
			}
			for square, row := range got {
				a, b := softmax(row), softmax(want[square])
				if !slices.EqualFunc(a[:], b[:], func(a, b float64) bool { return math.Abs(a-b) < 0.01 }) {
					t.Fatalf("square %d is %.3f, not %.3f", square, a, b)
				}
			}
		})
	}
}

func TestAnOwnModelSeesASquareAsItsCropShowsIt(t *testing.T) {
	topLeft := func(_ int, x, y float64) float64 {
		if max(x, y) < 1.0/cropSide {
			return cropSide * cropSide
		}
		return 0
	}
	model := ownModel(t, sketch{[]int{0, 3, 32, 32}, linear("y", 32, 3, topLeft)}.file())
	model.own.Manner.Probabilities = false
	board := new(picture)
	board.row(e4, cropSide-1)[0] = rgb{1, 1, 1}
	rows := rowsFor(t, model, board)
	if shown := newView(board, new(scene)).Crop(e4).RGBAAt(0, 0); shown.R != 255 || rows[e4][0] < 0.99 {
		t.Errorf("the crop's corner is %v, and the model's %v", shown, rows[e4][0])
	}
}

func TestAHeadLearnsOnTopOfAnOwnModel(t *testing.T) {
	s := newStudio(t)
	eye, err := NewEye(ownModel(t, sketch{[]int{1, 3, 48, 48}, linear("y", 48, 20, ripples(1000))}.file()))
	if err != nil {
		t.Fatal(err)
	}
	defer func() { _ = eye.Close() }()
	s.eye = eye
	head := Learn([]Lesson{{Traits: s.look(1).Traits(), Layout: s.layout()}})
	s.playE4()
	if wrong := misread(head.Read(s.look(1)), s.layout()); wrong != nil {
		t.Errorf("misread %v", wrong)
	}
}

func TestAModelIsKnownByItsBytes(t *testing.T) {
	if copied := ownModel(t, []byte(models.Squares)); copied != (Model{}) {
		t.Error("a copy of the embedded model is run in another way")
	}
	own := plain(0, 8, 3).file()
	if id := ownModel(t, own).ID(); id == (Model{}).ID() || id != ownModel(t, own).ID() {
		t.Errorf("its ID is %s, and the embedded model's %s", id, Model{}.ID())
	}
}

func TestOwnFeaturesAreBroughtToTheEmbeddedScale(t *testing.T) {
	if spread := spreadOf(rowsFor(t, Model{}, samples())); math.Abs(spread/featureSpread-1) > 0.3 {
		t.Errorf("the embedded model spreads the samples over %.2f, far from featureSpread", spread)
	}
}
