package vision_test

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"image"
	"math"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"sync"
	"testing"

	"koi/game"
	"koi/internal/sim"
	"koi/internal/testkit"
	"koi/stream"
	"koi/vision"
)

// cornerTarget is the most that a corner may be off, in squares.
const cornerTarget = 0.2

// shot is a picture of a board with its true corners and layout.
type shot struct {
	name    string
	frame   *image.YCbCr
	corners vision.Corners
	layout  vision.Layout
}

func (s shot) squareSide() (side float64) {
	for i, p := range s.corners {
		q := s.corners[(i+1)%4]
		side += math.Hypot(p[0]-q[0], p[1]-q[1]) / 32
	}
	return side
}

// miss is the worst corner's error, in squares.
func (s shot) miss(got vision.Corners) (worst float64) {
	for i, p := range s.corners {
		worst = max(worst, math.Hypot(p[0]-got[i][0], p[1]-got[i][1]))
	}
	return worst / s.squareSide()
}

// expect checks the result of a search.
func (s shot) expect(t *testing.T, within float64) func(vision.Corners, error) {
	return func(got vision.Corners, err error) {
		t.Helper()
		if err != nil {
			t.Errorf("%s: %v", s.name, err)
		} else if miss := s.miss(got); !(miss <= within) {
			t.Errorf("%s: a corner is %.3f squares off, want at most %g", s.name, miss, within)
		}
	}
}

// moved is the shot in a frame of another size, with its board scaled, turned, and centred at (x, y).
//
//go:norace
func (s shot) moved(size image.Point, x, y, scale, degrees float64) shot {
	var middle complex128
	for _, p := range s.corners {
		middle += complex(p[0], p[1]) / 4
	}
	sin, cos := math.Sincos(degrees * math.Pi / 180)
	turn, centre, from := complex(scale*cos, scale*sin), complex(x, y), s.frame
	s.name += fmt.Sprintf(", scaled by %.2f and turned %g degrees in %v", scale, degrees, size)
	for i, p := range s.corners {
		q := (complex(p[0], p[1])-middle)*turn + centre
		s.corners[i] = [2]float64{real(q), imag(q)}
	}
	s.frame = image.NewYCbCr(image.Rectangle{Max: size}, image.YCbCrSubsampleRatio420)
	back := 1 / turn
	for i := range s.frame.Y {
		column, row := i%size.X, i/size.X
		p := (complex(float64(column)+0.5, float64(row)+0.5)-centre)*back + middle
		u, v := min(max(int(real(p)), 0), from.Rect.Dx()-1), min(max(int(imag(p)), 0), from.Rect.Dy()-1)
		to, at := row/2*s.frame.CStride+column/2, v/2*from.CStride+u/2
		s.frame.Y[i], s.frame.Cb[to], s.frame.Cr[to] = from.Y[v*from.YStride+u], from.Cb[at], from.Cr[at]
	}
	return s
}

// framed is the shot with squares of a given width, centred in a square frame.
func (s shot) framed(frameSide int, squareSide, degrees float64) shot {
	middle := float64(frameSide) / 2
	return s.moved(image.Pt(frameSide, frameSide), middle, middle, squareSide/s.squareSide(), degrees)
}

// painted is the shot with its brightness rewritten pixel by pixel.
//
//go:norace
func (s shot) painted(name string, paint func(x, y, level float64) float64) shot {
	frame := *s.frame
	frame.Y = make([]byte, len(frame.Y))
	for i, level := range s.frame.Y {
		frame.Y[i] = byte(min(max(paint(float64(i%frame.YStride), float64(i/frame.YStride), float64(level))+0.5, 0), 255))
	}
	s.name, s.frame = s.name+", "+name, &frame
	return s
}

func (s shot) darkened(gain float64) shot {
	dice := rand.New(rand.NewPCG(1, 1))
	s = s.painted("darkened", func(_, _, level float64) float64 { return 16 + (level-16)*gain + dice.NormFloat64() })
	s.frame.Cb, s.frame.Cr = slices.Clone(s.frame.Cb), slices.Clone(s.frame.Cr)
	for _, plane := range [][]byte{s.frame.Cb, s.frame.Cr} {
		for i, level := range plane {
			plane[i] = byte(128.5 + (float64(level)-128)*gain)
		}
	}
	return s
}

// armed is the shot with a band two squares wide laid across it, through two of the board's corners.
func (s shot) armed(from, to int) shot {
	p, q, side := s.corners[from], s.corners[to], s.squareSide()
	length := math.Hypot(q[0]-p[0], q[1]-p[1])
	return s.painted("under an arm", func(x, y, level float64) float64 {
		if math.Abs((x-p[0])*(q[1]-p[1])-(y-p[1])*(q[0]-p[0])) < side*length {
			return 120
		}
		return level
	})
}

func occupancy(board game.Board) (layout vision.Layout) {
	for square, piece := range board {
		switch piece.Color() {
		case game.White:
			layout[square] = vision.White
		case game.Black:
			layout[square] = vision.Black
		}
	}
	return layout
}

func succeed[T any](v T, err error) func(testing.TB) T {
	return func(t testing.TB) T {
		t.Helper()
		if err != nil {
			t.Fatal(err)
		}
		return v
	}
}

func finder(t testing.TB) *vision.Eye {
	eye := succeed(vision.NewEye(vision.Model{}))(t)
	t.Cleanup(func() {
		if err := eye.Close(); err != nil {
			t.Error(err)
		}
	})
	return eye
}

type cornerLabels map[string][2]float64

func (c cornerLabels) corners() vision.Corners {
	return vision.Corners{c["a1"], c["h1"], c["h8"], c["a8"]}
}

func readLabels(t testing.TB, path string, into any) {
	if err := json.Unmarshal(succeed(os.ReadFile(path))(t), into); err != nil {
		t.Fatal(err)
	}
}

// framesAt copies frames out of a recording, by rising index.
func framesAt(t testing.TB, path string, indices ...int) (frames []*image.YCbCr) {
	source := succeed(stream.Open(path))(t)
	for len(frames) < len(indices) {
		if frame := succeed(source.Read())(t); frame.Index == indices[len(frames)] {
			kept := *frame.Image
			kept.Y, kept.Cb, kept.Cr = bytes.Clone(kept.Y), bytes.Clone(kept.Cb), bytes.Clone(kept.Cr)
			frames = append(frames, &kept)
		}
	}
	if err := source.Close(); err != nil {
		t.Fatal(err)
	}
	return frames
}

// gameShots gives a game's opening picture and a later one: the last still, or a video after its first move.
func gameShots(t testing.TB, dir string) []shot {
	var truth struct {
		FEN      string         `json:"start_fen"`
		FinalFEN string         `json:"final_fen"`
		Corners  cornerLabels   `json:"corners"`
		PerFrame []cornerLabels `json:"corners_per_frame"`
		Settled  []int          `json:"settled_frames"`
	}
	readLabels(t, filepath.Join(dir, "truth.json"), &truth)
	layoutOf := func(fen string) vision.Layout { return occupancy(succeed(game.ParseFEN(fen))(t).Board()) }
	first := shot{filepath.Base(dir), nil, truth.Corners.corners(), layoutOf(truth.FEN)}
	later := first
	later.name += ", later"
	if videos := succeed(filepath.Glob(filepath.Join(dir, "video.*")))(t); len(videos) > 0 {
		if truth.Settled == nil {
			truth.Settled = []int{2, 40}
		}
		frames := framesAt(t, videos[0], truth.Settled[:2]...)
		first.frame, later.frame = frames[0], frames[1]
		return []shot{first, later}
	}
	stills := succeed(filepath.Glob(filepath.Join(dir, "frames", "*")))(t)
	first.frame, later.frame = framesAt(t, stills[0], 0)[0], framesAt(t, stills[len(stills)-1], 0)[0]
	later.layout = layoutOf(truth.FinalFEN)
	if truth.PerFrame != nil {
		later.corners = truth.PerFrame[len(stills)-1].corners()
	}
	return []shot{first, later}
}

func simulatedShot(seed uint64, look sim.Look, board game.Board) shot {
	rig := sim.New(look, board, seed)
	return shot{fmt.Sprintf("simulated rig %d", seed), rig.Step().Image, rig.Corners(), occupancy(board)}
}

// plainShot is drawn once, and must not be changed.
var plainShot = sync.OnceValue(func() shot { return simulatedShot(1, sim.DefaultLook(), game.Start().Board()) })

func smallLook(seed uint64) sim.Look {
	look := sim.RandomLook(seed)
	look.Width, look.Height = 640, 480
	return look
}

func middlegame(t testing.TB) game.Board {
	return succeed(game.ParseBoard("r2q1rk1/pb1nbppp/1p2pn2/2pp4/2PP4/1PNBPN2/PB3PPP/R2Q1RK1"))(t)
}

func TestFindOnEveryRig(t *testing.T) {
	t.Parallel()
	eye := finder(t)
	for _, dir := range succeed(filepath.Glob(filepath.Join(testkit.Shared(t, "footage"), "*-*")))(t) {
		for _, s := range gameShots(t, dir) {
			s.expect(t, cornerTarget)(eye.Find(s.frame, s.layout))
		}
	}
}

func TestFindOnPhotos(t *testing.T) {
	t.Parallel()
	eye, found := finder(t), 0
	for _, path := range succeed(filepath.Glob(filepath.Join(testkit.Shared(t, "boards"), "*", "labels.json")))(t) {
		var photos []struct {
			File, FEN string
			Corners   cornerLabels
		}
		readLabels(t, path, &photos)
		for _, photo := range photos {
			frame := framesAt(t, filepath.Join(filepath.Dir(path), photo.File), 0)[0]
			s := shot{photo.File, frame, photo.Corners.corners(), occupancy(succeed(game.ParseBoard(photo.FEN))(t))}
			got, err := eye.Find(s.frame, s.layout)
			miss := s.miss(got)
			// Nothing says which way round an empty board is.
			for turn := 0; turn < 3 && s.layout == (vision.Layout{}); turn++ {
				got = vision.Corners{got[1], got[2], got[3], got[0]}
				miss = min(miss, s.miss(got))
			}
			t.Logf("%s: %.3f squares off, error %v", s.name, miss, err)
			if err == nil && miss <= cornerTarget {
				found++
			}
		}
	}
	if found < 17 {
		t.Errorf("found %d of the 19 boards, want at least 17", found)
	}
}

func TestFindInHarderPictures(t *testing.T) {
	t.Parallel()
	eye := finder(t)
	for _, name := range []string{"baxter-1", "fhypex-2", "sleepy-1"} {
		s := gameShots(t, testkit.Shared(t, "footage", name))[0]
		for _, harder := range []shot{
			s.framed(600, 40, 45),
			s.framed(500, 40, 200).darkened(0.12),
			s.moved(image.Pt(640, 480), 460, 170, 25/s.squareSide(), 100),
		} {
			harder.expect(t, cornerTarget)(eye.Find(harder.frame, harder.layout))
		}
	}
}

func TestFindOnSimulatedRigs(t *testing.T) {
	t.Parallel()
	eye := finder(t)
	for seed := range uint64(6) {
		look, board := smallLook(seed), game.Start().Board()
		look.TiltDegrees = 40 - 8*float64(seed)
		if seed%2 == 1 {
			look.BorderMM, board = 0, middlegame(t)
		}
		s := simulatedShot(seed, look, board)
		s.expect(t, cornerTarget/2)(eye.Find(s.frame, s.layout))
	}
}

func TestFindBehindACrowdedBackRank(t *testing.T) {
	t.Parallel()
	look := smallLook(180)
	look.TiltDegrees, look.DistanceMM = 42, 550
	s := simulatedShot(80, look, game.Start().Board())
	s.expect(t, cornerTarget/2)(finder(t).Find(s.frame, s.layout))
}

func TestFindAtAnySize(t *testing.T) {
	t.Parallel()
	eye, s := finder(t), plainShot()
	for _, sized := range []shot{s.framed(400, 51, 2), s.framed(240, 25, 0), s.moved(image.Pt(4000, 3000), 2100, 1400, 250/s.squareSide(), 20)} {
		sized.expect(t, cornerTarget/2)(eye.Find(sized.frame, sized.layout))
	}
}

// Repeating a frame-filling board's last pixels surrounds it with stripes that line up with its rows.
func TestFindDoesNotGuessAmidStripes(t *testing.T) {
	t.Parallel()
	eye := finder(t)
	for i, s := range gameShots(t, testkit.Shared(t, "footage", "bgu-2")) {
		s = s.framed(600, 42, []float64{138.8, 164.4}[i])
		if got, err := eye.Find(s.frame, s.layout); !errors.Is(err, vision.ErrNoBoard) {
			s.expect(t, cornerTarget)(got, err)
		}
	}
}

func TestFindTrustsTheArmiesOverTheCornerSquare(t *testing.T) {
	t.Parallel()
	look := smallLook(3)
	look.LightSquare, look.DarkSquare = look.DarkSquare, look.LightSquare
	s := simulatedShot(3, look, game.Start().Board())
	s.expect(t, cornerTarget)(finder(t).Find(s.frame, s.layout))
}

func TestFindGivesAnEmptyBoardADarkCorner(t *testing.T) {
	t.Parallel()
	s := simulatedShot(1, sim.DefaultLook(), game.Board{}).framed(400, 36, 0)
	s.expect(t, cornerTarget)(finder(t).Find(s.frame, s.layout))
}

func TestFindRefusesWhatIsNoWholeBoard(t *testing.T) {
	t.Parallel()
	eye, s := finder(t), plainShot().framed(400, 36, 0)
	dice := rand.New(rand.NewPCG(2, 2))
	chequers := func(columns, rows int) shot {
		return s.painted(fmt.Sprintf("%d by %d squares", columns, rows), func(x, y, _ float64) float64 {
			column, row := int(x)/30-1, int(y)/30-1
			if column < 0 || row < 0 || column >= columns || row >= rows {
				return 120
			}
			return 60 + 120*float64((column+row)%2)
		})
	}
	gridless := []shot{
		s.painted("blank", func(_, _, _ float64) float64 { return 16 }),
		s.painted("noise", func(_, _, _ float64) float64 { return 255 * dice.Float64() }),
		s.painted("stripes", func(x, _, _ float64) float64 { return 60 + 120*float64(int(x)/36%2) }),
		s.painted("ruled lines", func(x, y, _ float64) float64 { return 60 + 40*float64(min(int(x)%36, int(y)%36, 3)) }),
	}
	for _, none := range gridless {
		if got, err := eye.Snap(none.frame, none.corners); !errors.Is(err, vision.ErrNoBoard) {
			t.Errorf("%s: Snap gave %v, %v", none.name, got, err)
		}
	}
	for _, none := range append(gridless, chequers(6, 6), chequers(8, 7), chequers(9, 8), chequers(10, 10), chequers(20, 20),
		s.moved(image.Pt(400, 400), 90, 200, 1, 0), s.framed(20, 2, 0)) {
		if got, err := eye.Find(none.frame, none.layout); !errors.Is(err, vision.ErrNoBoard) {
			t.Errorf("%s: Find gave %v, %v", none.name, got, err)
		}
	}
}

func TestSearchesRefuseBadInput(t *testing.T) {
	t.Parallel()
	eye, good := finder(t), vision.Corners{{10, 90}, {90, 90}, {90, 10}, {10, 10}}
	whole := image.NewYCbCr(image.Rect(0, 0, 100, 100), image.YCbCrSubsampleRatio420)
	short := *whole
	short.Y = short.Y[:50]
	check := func(_ vision.Corners, err error) {
		t.Helper()
		if err == nil || errors.Is(err, vision.ErrNoBoard) {
			t.Errorf("got %v, want the input's fault named", err)
		}
	}
	for _, frame := range []*image.YCbCr{nil, &short} {
		check(eye.Find(frame, vision.Layout{}))
		check(eye.Snap(frame, good))
		check(eye.Refind(frame, good))
	}
	for _, corners := range []vision.Corners{{}, {good[1], good[0], good[3], good[2]}, {{math.NaN()}}} {
		check(eye.Snap(whole, corners))
		check(eye.Refind(whole, corners))
	}
}

func TestSnapMendsRoughCorners(t *testing.T) {
	t.Parallel()
	eye, dice := finder(t), rand.New(rand.NewPCG(3, 3))
	s := simulatedShot(2, smallLook(2), game.Start().Board())
	for range 12 {
		rough := s.corners
		for i := range 8 {
			rough[i/2][i%2] += (dice.Float64() - 0.5) * s.squareSide()
		}
		s.expect(t, cornerTarget/4)(eye.Snap(s.frame, rough))
	}
}

func TestSnapIsNeverARowOff(t *testing.T) {
	t.Parallel()
	eye, s := finder(t), plainShot().framed(500, 36, 0)
	for _, by := range [][2]float64{{0.5, 0}, {0, -0.5}, {0.5, 0.5}, {1, 0}, {0, -1}, {-1, 1}} {
		nudged := s.moved(s.frame.Rect.Size(), 250+36*by[0], 250+36*by[1], 1, 0)
		nudged.expect(t, cornerTarget/4)(eye.Snap(nudged.frame, s.corners))
	}
	far := s.moved(s.frame.Rect.Size(), 250+2*36, 250, 1, 0)
	if got, err := eye.Snap(far.frame, s.corners); !errors.Is(err, vision.ErrNoBoard) {
		t.Errorf("two rows away: got %v, %v", got, err)
	}
}

func TestSnapHoldsStillOnAnUnmovedBoard(t *testing.T) {
	t.Parallel()
	const repeatable = 0.02
	eye := finder(t)
	for seed := range uint64(3) {
		opening := simulatedShot(seed, smallLook(seed), game.Start().Board())
		opening.corners = succeed(eye.Find(opening.frame, opening.layout))(t)
		later := simulatedShot(seed, smallLook(seed), middlegame(t))
		later.corners = opening.corners
		for _, s := range []shot{later, later.darkened(0.3), later.armed(0, 2), later.armed(0, 1), later.armed(1, 2)} {
			s.expect(t, repeatable)(eye.Snap(s.frame, s.corners))
		}
	}
}

func TestSnapHoldsStillUnderARealArm(t *testing.T) {
	t.Parallel()
	eye := finder(t)
	frames := framesAt(t, testkit.Shared(t, "footage", "hoomic-1", "video.mp4"), 12, 25, 55, 84, 115, 148, 156, 236)
	s := shot{name: "hoomic-1", corners: succeed(eye.Find(frames[0], occupancy(game.Start().Board())))(t)}
	for _, frame := range frames {
		s.expect(t, 0.02)(eye.Snap(frame, s.corners))
	}
}

func TestRefindKeepsTheOrientation(t *testing.T) {
	t.Parallel()
	eye, s := finder(t), simulatedShot(4, smallLook(4), game.Board{}).framed(600, 32, 0)
	for _, move := range [][3]float64{{3, 0, 0}, {-2, 2, 40}, {1, -3, -40}} {
		shifted := s.moved(s.frame.Rect.Size(), 300+32*move[0], 300+32*move[1], 1, move[2])
		shifted.expect(t, cornerTarget/2)(eye.Refind(shifted.frame, s.corners))
	}
}

func BenchmarkFind(b *testing.B) {
	eye, s := finder(b), plainShot()
	for b.Loop() {
		succeed(eye.Find(s.frame, s.layout))(b)
	}
}

func BenchmarkRefind(b *testing.B) {
	eye, s := finder(b), plainShot()
	for b.Loop() {
		succeed(eye.Refind(s.frame, s.corners))(b)
	}
}

func BenchmarkSnap(b *testing.B) {
	eye, s := finder(b), plainShot()
	for _, squares := range []float64{0, 0.5} {
		rough := s.corners
		for i := range rough {
			rough[i][0] += squares * s.squareSide()
		}
		b.Run(fmt.Sprintf("%g squares off", squares), func(b *testing.B) {
			for b.Loop() {
				succeed(eye.Snap(s.frame, rough))(b)
			}
		})
	}
}
