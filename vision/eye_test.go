package vision

import (
	"image"
	"slices"
	"testing"

	"koi/game"
	"koi/internal/sim"
)

func openEye(t testing.TB) *Eye {
	t.Helper()
	eye, err := NewEye(Model{})
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = eye.Close() })
	return eye
}

// studio is an eye on a simulated board in the initial position.
type studio struct {
	t   testing.TB
	eye *Eye
	rig *sim.Rig
}

func newStudio(t testing.TB) studio {
	return studio{t, openEye(t), sim.New(sim.DefaultLook(), game.Start().Board(), 1)}
}

// frame is the next picture, with its brightness scaled.
func (s studio) frame(gain float64) *image.YCbCr {
	picture := *s.rig.Step().Image
	scaled := func(plane []byte, zero float64) []byte {
		plane = slices.Clone(plane)
		for i, v := range plane {
			plane[i] = byte(zero + (float64(v)-zero)*gain + 0.5)
		}
		return plane
	}
	picture.Y, picture.Cb, picture.Cr = scaled(picture.Y, 16), scaled(picture.Cb, 128), scaled(picture.Cr, 128)
	return &picture
}

func (s studio) look(gain float64) *View {
	view, err := s.eye.Look(s.frame(gain), s.rig.Corners())
	if err != nil {
		s.t.Fatal(err)
	}
	return view
}

func (s studio) glance(gain float64) *Glance {
	glance, err := s.eye.Glance(s.frame(gain), s.rig.Corners())
	if err != nil {
		s.t.Fatal(err)
	}
	return &glance
}

func (s studio) layout() (layout Layout) {
	board, _, _ := s.rig.State()
	for square, piece := range board {
		layout[square] = Content(piece.Color())
	}
	return layout
}

const e2, e4 = 12, 28

func (s studio) playE4() {
	board := game.Start().Board()
	board[e2], board[e4] = 0, board[e2]
	s.rig.Arrange(board)
}

func misread(fits [64]Fit, layout Layout) (squares []int) {
	for square, fit := range fits {
		if fit.best() != layout[square] {
			squares = append(squares, square)
		}
	}
	return squares
}

func TestTheClassifierReadsABoardUntaught(t *testing.T) {
	s := newStudio(t)
	s.playE4()
	if wrong := misread(Head{}.Read(s.look(0.6)), s.layout()); wrong != nil {
		t.Errorf("misread %v", wrong)
	}
}

func TestAHeadLearnsWhatTheClassifierGetsWrong(t *testing.T) {
	s := newStudio(t)
	swapped := func() Layout {
		layout := s.layout()
		for square, content := range layout {
			layout[square] = [...]Content{Empty, Black, White}[content]
		}
		return layout
	}
	head := Learn([]Lesson{{Traits: s.look(1).Traits(), Layout: swapped()}})
	s.playE4()
	if wrong := misread(head.Read(s.look(1)), swapped()); wrong != nil {
		t.Errorf("misread %v", wrong)
	}
	if wrong := misread(Head{}.Audit(s.look(1), swapped()), swapped()); len(wrong) != 32 {
		t.Errorf("an audit of swapped armies faults %d squares", len(wrong))
	}
}

func TestAnAuditFindsTheMisplacedPiece(t *testing.T) {
	s := newStudio(t)
	claim := s.layout()
	s.playE4()
	if wrong := misread(Head{}.Audit(s.look(1), claim), claim); !slices.Equal(wrong, []int{e2, e4}) {
		t.Errorf("faulted %v", wrong)
	}
}

func TestAMoveIsChangeAndMotionButLightIsNeither(t *testing.T) {
	s := newStudio(t)
	before := s.look(1)
	var anchor Anchor
	anchor.Set(s.glance(1), 0)
	if moved := anchor.Moved(s.glance(0.7)); moved != 0 {
		t.Errorf("dimming moved %d squares", moved.Count())
	}
	s.playE4()
	const move Squares = 1<<e2 | 1<<e4
	if moved := anchor.Moved(s.glance(0.7)); moved&move != move || moved&^move.Grown() != 0 {
		t.Errorf("moved: %064b", moved)
	}
	after := s.look(0.7)
	for square, change := range after.Change(before, 0) {
		if change > 0.5 != move.Has(square) {
			t.Errorf("square %d changed by %.2f", square, change)
		}
	}
	if covered := after.Covered(before); covered != 0 {
		t.Errorf("covered: %064b", covered)
	}
}

func TestAHandCovers(t *testing.T) {
	s := newStudio(t)
	before := s.look(1)
	if err := s.rig.Move(e2, e4, 0); err != nil {
		t.Fatal(err)
	}
	for range 22 {
		s.rig.Step()
	}
	if covered := s.look(1).Covered(before); !covered.Grown().Has(e2) || covered>>40 != 0 {
		t.Errorf("covered: %064b", covered)
	}
}

func TestWhatWouldAbortOpenCVIsRefused(t *testing.T) {
	eye, corners := openEye(t), Corners{{0, 100}, {100, 100}, {100, 0}, {0, 0}}
	sized := func(w, h int) *image.YCbCr {
		return image.NewYCbCr(image.Rect(0, 0, w, h), image.YCbCrSubsampleRatio420)
	}
	short := sized(100, 100)
	short.Cr = short.Cr[:10]
	for i, frame := range []*image.YCbCr{
		nil, {}, sized(0, 0), sized(101, 100), sized(40000, 100), sized(20, 20), short,
		image.NewYCbCr(image.Rect(0, 0, 100, 100), image.YCbCrSubsampleRatio444),
	} {
		_, glanceErr := eye.Glance(frame, corners)
		if _, err := eye.Look(frame, corners); err == nil || glanceErr == nil {
			t.Errorf("frame %d was admitted", i)
		}
	}
}
