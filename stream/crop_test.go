package stream

import (
	"bytes"
	"context"
	"errors"
	"image"
	"image/jpeg"
	"slices"
	"sync/atomic"
	"testing"

	"github.com/pion/webrtc/v4"

	"koi/stream/internal/yuv"
)

// diamond is a tilted board in a small picture: half of its bounding box is the room.
var diamond = []image.Point{{161, 31}, {251, 121}, {161, 211}, {71, 121}}

const boardLuma, markerLuma, markerCb = 110, 235, 240

// room is a grey board, with a marker colour on every pixel outside the diamond.
func room() *image.YCbCr {
	p := flat(small.X, small.Y, boardLuma)
	for y := range small.Y {
		for x := range small.X {
			if dx, dy := 2*(x-161)+1, 2*(y-121)+1; max(dx, -dx)+max(dy, -dy) > 180 {
				paint(p, image.Rect(x, y, x+1, y+1), markerLuma, markerCb)
			}
		}
	}
	return p
}

func showsMarker(p *image.YCbCr) bool {
	return slices.Max(p.Y) > (boardLuma+markerLuma)/2 || slices.Max(p.Cb) > yuv.Neutral+4
}

func middle(p *image.YCbCr) byte { return p.Y[p.YOffset(p.Rect.Dx()/2, p.Rect.Dy()/2)] }

func roomHub(t *testing.T) *Hub {
	source, picture := newPuppet(), room()
	source.film(func() *image.YCbCr { return picture })
	capture := CaptureFrom(source)
	awaitStatus(t, capture, Live)
	return newTestHub(t, capture)
}

func watchAs(t testing.TB, h *Hub, w wants, v Visitor) *client {
	t.Helper()
	c := newClient(t, w)
	var err error
	c.id, c.answer, err = h.Join(testContext(t), c.offer(), v)
	check(t, err)
	check(t, c.conn.SetRemoteDescription(webrtc.SessionDescription{Type: webrtc.SDPTypeAnswer, SDP: c.answer}))
	return c
}

// nextStream decodes from the next keyframe that has other parameter sets than those given.
func (c *client) nextStream(old []byte) (*image.YCbCr, []byte) {
	c.t.Helper()
	for {
		if unit := c.frame(); isKeyframe(unit.data) && !bytes.Equal(unit.packets[0].Payload[:16], old) {
			frames := decode(c.t, unit, c.frame())
			for _, f := range frames {
				if showsMarker(f.Image) {
					c.t.Error("a guest's video shows the room")
				}
			}
			return frames[0].Image, unit.packets[0].Payload[:16]
		}
	}
}

func TestGuestsVideoShowsOnlyTheBoard(t *testing.T) {
	hub := roomHub(t)
	if !showsMarker(decode(t, watch(t, hub).frame())[0].Image) {
		t.Fatal("the full picture must show the marker")
	}
	guest := watchAs(t, hub, wants{video: browserCodecs}, Visitor{Cropped: true})
	picture, stream := guest.nextStream(nil)
	wantNear(t, "the picture before any outline", slices.Max(picture.Y), yuv.Grey, 2)

	hub.Crop(Outline{Points: diamond, Size: small})
	picture, stream = guest.nextStream(stream)
	if window := hub.Window(); picture.Rect.Size() != window.Size() || window != image.Rect(52, 12, 268, 228) {
		t.Errorf("the picture is %v of the window %v", picture.Rect, window)
	}
	wantNear(t, "the board", middle(picture), boardLuma, 3)
	wantNear(t, "a corner", picture.Y[picture.YOffset(30, 30)], yuv.Grey, 3)

	hub.Crop(Outline{Points: diamond, Size: small, Source: "another camera"})
	picture, _ = guest.nextStream(stream)
	wantNear(t, "the picture under another camera's outline", slices.Max(picture.Y), yuv.Grey, 2)
}

func TestTheLowRenditionShowsTheSameWindow(t *testing.T) {
	r := newRig(t, croppedLow)
	(&Hub{studio: r.rendition.studio}).Crop(Outline{Points: diamond, Size: small})
	received := r.record(t)
	r.shoot(room())
	picture := decode(t, *received)[0].Image
	if showsMarker(picture) || picture.Rect.Size() != image.Pt(108, 108) {
		t.Errorf("the picture is %v, and its brightest pixel %d", picture.Rect, slices.Max(picture.Y))
	}
	wantNear(t, "the board", middle(picture), boardLuma, 3)
}

func TestOutlinesThatShowNothing(t *testing.T) {
	hub := roomHub(t)
	for name, o := range map[string]Outline{
		"none":            {},
		"a line":          {Points: diamond[:2], Size: small},
		"too many points": {Points: slices.Repeat(diamond, 17), Size: small},
		"off the picture": {Points: []image.Point{{-9, -9}, {-1, -9}, {-1, -1}}, Size: small},
		"another size":    {Points: diamond, Size: small.Mul(2)},
		"another camera":  {Points: diamond, Size: small, Source: "libcamera:1"},
	} {
		hub.Crop(Outline{Points: diamond, Size: small})
		hub.Crop(o)
		picture := new(framer).frame(shot{Frame: Frame{Image: room()}}, true, hub.studio.stencil.Load())
		if !hub.Window().Empty() || slices.Max(picture.Y) != yuv.Grey {
			t.Errorf("%s: the window is %v", name, hub.Window())
		}
	}
}

func TestADriftingOutlineKeepsItsWindow(t *testing.T) {
	hub := roomHub(t)
	at := func(by image.Point) image.Rectangle {
		points := slices.Clone(diamond)
		for i := range points {
			points[i] = points[i].Add(by)
		}
		hub.Crop(Outline{Points: points, Size: small})
		return hub.Window()
	}
	first := at(image.Point{})
	for d := -8; d <= 8; d++ {
		if got := at(image.Pt(d, -d)); got != first {
			t.Errorf("a shift of %d moved the window from %v to %v", d, first, got)
		}
	}
	if got := at(image.Pt(100, 0)); got != image.Rect(152, 12, 320, 228) {
		t.Errorf("a board half out of the picture has the window %v", got)
	}
}

func takeSeat(t *testing.T, h *Hub, v Visitor) *Seat {
	t.Helper()
	s, err := h.Seat(v)
	check(t, err)
	t.Cleanup(s.Release)
	return s
}

// nextJPEG passes over the empty pictures that say nothing has changed.
func nextJPEG(t *testing.T, s *Seat) (picture *image.YCbCr, data []byte) {
	t.Helper()
	for ctx := testContext(t); len(data) == 0; {
		var err error
		data, err = s.Picture(ctx)
		check(t, err)
	}
	decoded, err := jpeg.Decode(bytes.NewReader(data))
	check(t, err)
	return yuv.FromImage(nil, decoded, yuv.Full), data
}

func TestGuestsJPEGsShowOnlyTheBoard(t *testing.T) {
	hub := roomHub(t)
	if picture, _ := nextJPEG(t, takeSeat(t, hub, Visitor{})); !showsMarker(picture) {
		t.Error("the full picture must show the marker")
	}
	guest := takeSeat(t, hub, Visitor{Cropped: true})
	for _, o := range []Outline{{}, {Points: diamond, Size: small}, {Points: diamond, Size: small.Mul(2)}} {
		hub.Crop(o)
		picture, _ := nextJPEG(t, guest)
		size, luma := blankSize, yuv.Grey
		if o.Size == small {
			size, luma = hub.Window().Size(), boardLuma
		}
		if showsMarker(picture) || picture.Rect.Size() != size {
			t.Errorf("under %v the picture is %v, and its brightest pixel %d", o, picture.Rect, slices.Max(picture.Y))
		}
		wantNear(t, "the middle", middle(picture), luma, 3)
	}
}

func TestJPEGsAreSharedAndSentOnlyOnChange(t *testing.T) {
	source, still, moved := newPuppet(), takes(3, small, 4, 0), flat(1280, 960, 200)
	var frame atomic.Int32
	var changed atomic.Bool
	source.film(func() *image.YCbCr {
		if changed.Load() {
			return moved
		}
		return still[frame.Add(1)%3]
	})
	capture := CaptureFrom(source)
	hub := newTestHub(t, capture)
	first, second := takeSeat(t, hub, Visitor{}), takeSeat(t, hub, Visitor{})
	_, a := nextJPEG(t, first)
	if _, b := nextJPEG(t, second); &a[0] != &b[0] {
		t.Error("two seats had a JPEG each")
	}
	if data, err := first.Picture(testContext(t)); err != nil || len(data) != 0 {
		t.Errorf("a still board gave %d bytes and %v", len(data), err)
	}
	changed.Store(true)
	if picture, _ := nextJPEG(t, first); picture.Rect.Size() != image.Pt(640, 480) {
		t.Errorf("the changed picture is %v", picture.Rect)
	}

	check(t, capture.Close())
	eventually(t, "a closed capture ends the pictures", func() bool {
		_, err := first.Picture(testContext(t))
		return errors.Is(err, errClosed)
	})
}

func TestASeatIsSilentWithoutACamera(t *testing.T) {
	seat := takeSeat(t, newTestHub(t, CaptureFrom(newPuppet())), Visitor{})
	ctx, cancel := context.WithTimeout(context.Background(), 2*pictureGap)
	defer cancel()
	if _, err := seat.Picture(ctx); !errors.Is(err, context.DeadlineExceeded) {
		t.Errorf("got %v", err)
	}
	go seat.Release()
	if _, err := seat.Picture(testContext(t)); !errors.Is(err, errSeatReleased) {
		t.Errorf("a released seat gave %v", err)
	}
}
