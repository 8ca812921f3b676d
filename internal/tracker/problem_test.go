package tracker

import (
	"fmt"
	"image"
	"slices"
	"strings"
	"testing"
	"time"

	"koi/game"
	"koi/internal/sim"
	"koi/stream"
	"koi/vision"
)

func (b *bench) problems() string {
	var kinds []ProblemKind
	for _, p := range b.tracker.Problems() {
		kinds = append(kinds, p.Kind)
	}
	return fmt.Sprint(kinds)
}

func TestWhatIsWrongWithThePictureIsNamed(t *testing.T) {
	t.Parallel()
	for want, spoil := range map[string]func(*sim.Look){
		"[]":        func(*sim.Look) {},
		"[dark]":    func(l *sim.Look) { l.Brightness = 0.02 },
		"[glare]":   func(l *sim.Look) { l.Glare = 1 },
		"[flicker]": func(l *sim.Look) { l.Flicker = 0.1 },
		"[cut_off]": func(l *sim.Look) { l.Fill = 1.28 },
	} {
		look := smallLook()
		spoil(&look)
		b := newBench(t, look, "")
		for end := b.now + wakingTime + 2*problemDelay; b.now < end; b.rig.Skip(1) {
			b.show(b.rig.Step(), frameTime)
		}
		if b.problems() != want {
			t.Errorf("got %v, want %s", b.tracker.Problems(), want)
		}
	}
}

func TestAPictureWithNoBoardSaysSo(t *testing.T) {
	t.Parallel()
	b := newBench(t, smallLook(), "")
	b.tracker.Aim(nil)
	grey := image.NewYCbCr(image.Rect(0, 0, 64, 64), image.YCbCrSubsampleRatio420)
	grey.Y = slices.Repeat([]byte{120}, len(grey.Y))
	if b.show(stream.Frame{Image: grey}, 2*problemDelay); b.problems() != "[cut_off]" {
		t.Errorf("got %v", b.tracker.Problems())
	}
}

func TestABoardPushedOutOfThePictureIsCutOff(t *testing.T) {
	t.Parallel()
	b := newBench(t, smallLook(), "")
	b.rig.Shift([2]float64{3.5, 0}, 0)
	if b.wait(searchEvery + 2*problemDelay); b.problems() != "[cut_off]" {
		t.Errorf("pushed out: %v", b.tracker.Problems())
	}
	b.rig.Shift([2]float64{-3.5, 0}, 0)
	if b.wait(time.Second); b.problems() != "[]" {
		t.Errorf("pushed back: %v", b.tracker.Problems())
	}
}

// blink shows the board with a spot that comes and goes, near a corner of one square.
func (b *bench) blink(d time.Duration) {
	c := vision.Corners(b.rig.Corners())
	x, y := int(0.47*c[0][0]+0.53*c[3][0]+4), int(0.47*c[0][1]+0.53*c[3][1])
	for i, end := 0, b.now+d; b.now < end; i++ {
		frame := b.rig.Step()
		for row := range 10 * (i % 2) {
			copy(frame.Image.Y[(y+row)*frame.Image.YStride+x:], slices.Repeat([]byte{235}, 10))
		}
		b.show(frame, frameTime)
	}
}

func TestSomethingThatKeepsMovingIsNamedAndCanBeOverruled(t *testing.T) {
	t.Parallel()
	b := newBench(t, smallLook(), "")
	b.arrange("e4")
	b.blink(restlessTime + time.Second)
	if b.want("e4", 0); b.problems() != "[restless]" {
		t.Fatalf("got %v", b.tracker.Problems())
	}
	b.arrange("e4 a5")
	b.blink(time.Second)
	b.want("e4", 0)
	b.tracker.IgnoreRestless()
	b.blink(time.Second)
	b.want("e4 a5", 0)
}

func TestANudgedPieceIsAskedToBeCentred(t *testing.T) {
	t.Parallel()
	b := newBench(t, smallLook(), "")
	b.place("d2d2", sim.Way{Slide: true, Off: [2]float64{0, 0.38}})
	b.wait(2 * problemDelay)
	if p := b.tracker.Problems(); len(p) != 1 || p[0].Text != "Please centre the white pawn on d2." {
		t.Errorf("nudged: %v", p)
	}
	b.place("d2d2", sim.Way{Slide: true})
	if b.wait(2 * problemDelay); b.problems() != "[]" {
		t.Errorf("centred: %v", b.tracker.Problems())
	}
	// This one is so far off that its square reads as empty.
	b.place("g7g7", sim.Way{Slide: true, Off: [2]float64{0.1, -0.38}})
	if b.wait(liftedDelay + lookAgain); b.flagged == nil || !strings.Contains(b.flagged.Reason, "off the middle of g7. Centre it") {
		t.Errorf("flagged: %+v", b.flagged)
	}
	if _, moved := b.Game.Last(); moved {
		t.Error(b.Game.PGN())
	}
}

func TestADiagnosisShowsWhereTheBoardDiffers(t *testing.T) {
	t.Parallel()
	b := newBench(t, smallLook(), "")
	b.arrange("e4")
	var differing []game.Square
	d := b.tracker.diagnose(b.rig.Step())
	for s, seen := range d.Squares {
		if !seen.Agrees {
			differing = append(differing, game.Square(s))
		}
	}
	if e4 := d.Squares[square("e4")]; fmt.Sprint(differing) != "[e2 e4]" || e4.Content != game.White || e4.Confidence < 0.5 {
		t.Errorf("%v differ; e4 is %+v", differing, e4)
	}
	if a1, a8 := d.Board.RGBAAt(16, 240), d.Board.RGBAAt(16, 16); a1.G <= a8.G {
		t.Errorf("White is not at the bottom: %v, %v", a1, a8)
	}
}
