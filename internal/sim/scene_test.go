package sim

import (
	"image"
	"math"
	"slices"
	"testing"
	"time"

	"koi/game"
)

// steep is the hardest rig to draw: a near, low camera, and a board with no border.
func steep(look Look) Look {
	look.TiltDegrees, look.DistanceMM, look.BorderMM = 40, 750, 0
	return look
}

func lumaOn(picture *image.YCbCr, r *Rig, s game.Square) float64 {
	return lumaAt(picture, r.Corners(), float64(s.File())+0.5, float64(s.Rank())+0.5)
}

func TestSkipIsStepWithoutThePictures(t *testing.T) {
	rig := func() *Rig {
		r := New(noiseless(tiny(DefaultLook())), boardOf(t, opening), 1)
		queue(t, r, "e2e4")
		return r
	}
	stepped, skipped := rig(), rig()
	for i := range 25 {
		stepped.Step()
		skipped.Skip(1)
		want, got := stepped.Step(), skipped.Step()
		if got.Index != i || got.Time != want.Time || !same(got.Image, want.Image) {
			t.Fatalf("frame %d at %s differs from frame %d at %s", got.Index, got.Time, want.Index, want.Time)
		}
	}
}

func TestRedrawingOnlyWhatMovedLeavesNoTraces(t *testing.T) {
	for seed := range uint64(4) {
		look := noiseless(tiny(steep(RandomLook(seed))))
		look.LampElevationDegrees = 42
		r := New(look, boardOf(t, opening), seed)
		r.Hurry(true)
		queue(t, r, "d1d7")
		queue(t, r, "g8f6")
		must(t, r.RestArm(game.Square(16+7*seed)), r.Shade(40, 0.3), r.Hover(27, game.White, time.Second/4))
		for isBusy(r) {
			r.Skip(3)
			got := slices.Clone(r.Step().Image.Y)
			r.scene.repair(r.lens.frame)
			r.scene.compose()
			if !slices.Equal(got, r.scene.picture.Y) {
				t.Fatalf("seed %d: a full redraw at %s differs", seed, r.now)
			}
		}
	}
}

func TestIntrudersComeStayAndGo(t *testing.T) {
	r := New(noiseless(small(DefaultLook())), game.Board{}, 1)
	near, far := squareOf(t, "b5"), squareOf(t, "h5")
	for name, c := range map[string]struct {
		come func() error
		gone func()
	}{
		"arm":    {func() error { return r.RestArm(near + 1) }, r.LiftArm},
		"shadow": {func() error { return r.Shade(near, 0.4) }, r.Unshade},
	} {
		before := snapshot(r)
		must(t, c.come())
		r.Skip(framesPerSecond / 2)
		coming := snapshot(r)
		r.Skip(framesPerSecond)
		there := snapshot(r)
		if same(before, coming) || same(coming, there) || !same(there, snapshot(r)) || isBusy(r) {
			t.Errorf("the %s does not slide in and then lie still", name)
		}
		if math.Abs(lumaOn(there, r, near)-lumaOn(before, r, near)) < 10 || lumaOn(there, r, far) != lumaOn(before, r, far) {
			t.Errorf("the %s does not lie on %s alone", name, near)
		}
		c.gone()
		r.Skip(framesPerSecond)
		if !same(before, snapshot(r)) {
			t.Errorf("the %s left traces", name)
		}
	}
}

func TestShiftMovesTheGridAndItsCorners(t *testing.T) {
	r := New(noiseless(small(DefaultLook())), game.Board{}, 1)
	wantX, wantY := r.lens.project(boardCorners[0].turned(sincos(radians(5))).add(vec{25, -10, 0}))
	r.Shift([2]float64{0.5, -0.2}, 5)
	if a1 := r.Corners()[0]; math.Hypot(a1[0]-float64(wantX), a1[1]-float64(wantY)) > 0.01 {
		t.Errorf("a1's corner is at %.1f, want %.1f, %.1f", a1, wantX, wantY)
	}
	picture := r.Step().Image
	for s := range game.Square(64) {
		if dark := (s.File()+s.Rank())%2 == 0; dark != (lumaOn(picture, r, s) < lumaOn(picture, r, s^1)) {
			t.Errorf("%s is not where Corners says", s)
		}
	}
}

func TestGlareBlowsOutAPatch(t *testing.T) {
	look := small(DefaultLook())
	look.Glare = 1
	r := New(look, game.Board{}, 1)
	picture, blown := r.Step().Image, 0
	for s := range game.Square(64) {
		if lumaOn(picture, r, s) == white {
			blown++
		}
	}
	if blown < 6 || blown > 16 || slices.Max(picture.Y) > white {
		t.Errorf("%d squares are blown out, up to luma %d", blown, slices.Max(picture.Y))
	}
}

func TestFlickerBeatsInBands(t *testing.T) {
	look := noiseless(tiny(DefaultLook()))
	steady := snapshot(New(look, game.Board{}, 1))
	look.Flicker = 0.2
	r := New(look, game.Board{}, 1)
	var firstRow, firstFrame []float64
	for frame := range 10 {
		picture := r.Step().Image
		for y := range look.Height {
			i := picture.YOffset(look.Width/2, y)
			gain := float64(picture.Y[i]-black) / float64(steady.Y[i]-black)
			if y == 0 {
				firstRow = append(firstRow, gain)
			}
			if frame == 0 {
				firstFrame = append(firstFrame, gain)
			}
		}
	}
	for _, gains := range [][]float64{firstRow, firstFrame} {
		if low, high := slices.Min(gains), slices.Max(gains); high-low < 0.15 || low < 0.78 || high > 1.22 {
			t.Errorf("brightness ran from %.2f to %.2f", low, high)
		}
	}
}
