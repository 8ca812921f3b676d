package stream

import (
	"image"
	"math/rand/v2"
	"testing"
	"time"

	"github.com/pion/rtcp"
	"github.com/pion/rtp"
)

// rig runs one rendition and one viewer on the test's own goroutine, a frame at a time.
type rig struct {
	*pipeline
	viewer         *viewer
	clock          time.Duration
	packets, bytes int
	keyframes      int
}

func newRig(t testing.TB, pick func(*studio) *rendition) *rig {
	s := newStudio(newSlot())
	r := &rig{pipeline: newPipeline(pick(s))}
	t.Cleanup(r.close)
	r.viewer = newViewer(wire{playoutDelayID: 1, writeRTP: func(_ *rtp.Header, payload []byte) (int, error) {
		r.packets, r.bytes = r.packets+1, r.bytes+len(payload)
		if payload[0]&nalTypeMask == nalAggregate && payload[3]&nalTypeMask == nalSPS {
			r.keyframes++
		}
		return 0, nil
	}}, s, Visitor{}, liveTempo)
	r.viewer.on, r.rendition.viewers = r.rendition, []*viewer{r.viewer}
	r.rendition.joining.Store(true)
	return r
}

func fullNormal(s *studio) *rendition { return s.full.normal }
func fullLow(s *studio) *rendition    { return s.full.low }
func croppedLow(s *studio) *rendition { return s.cropped.low }

// shoot shows the next frame of 30 a second, and reports whether anything was sent.
func (r *rig) shoot(picture *image.YCbCr) bool { return r.shootAfter(time.Second/30, picture) }

func (r *rig) shootAfter(gap time.Duration, picture *image.YCbCr) bool {
	r.clock += gap
	r.rendition.studio.slot.put(Frame{Image: picture, Time: r.clock}, "")
	return r.turn()
}

func (r *rig) turn() bool {
	before := r.packets
	r.step()
	r.viewer.sendFrame()
	return r.packets > before
}

// takes returns pictures of a board, each with its own Gaussian noise, and each shifted from the last.
func takes(count int, size image.Point, noise float64, shift int) []*image.YCbCr {
	random := rand.New(rand.NewPCG(1, 2))
	pictures := make([]*image.YCbCr, count)
	for i := range pictures {
		p := flat(size.X, size.Y, 0)
		for at := range p.Y {
			x, y := at%size.X+i*shift, at/size.X
			p.Y[at] = byte(min(255, max(0, float64(70+(x*8/size.Y+y*8/size.Y)%2*100+x*y%13)+noise*random.NormFloat64())))
		}
		for at := range p.Cb {
			p.Cb[at], p.Cr[at] = byte(128+noise/2*random.NormFloat64()), byte(128+noise/2*random.NormFloat64())
		}
		pictures[i] = p
	}
	return pictures
}

func paint(p *image.YCbCr, area image.Rectangle, luma, cb byte) *image.YCbCr {
	for y := area.Min.Y; y < area.Max.Y; y++ {
		for x := area.Min.X; x < area.Max.X; x++ {
			p.Y[p.YOffset(x, y)], p.Cb[p.COffset(x, y)] = luma, cb
		}
	}
	return p
}

var small = image.Pt(320, 240)

// play shows pictures in turn for a second, and then counts what some more seconds cost.
func (r *rig) play(pictures []*image.YCbCr, seconds int) (frames, bitsPerSecond int) {
	for i := range 30 * (1 + seconds) {
		if i == 30 {
			frames, r.bytes = 0, 0
		}
		if r.shoot(pictures[i%len(pictures)]) {
			frames++
		}
	}
	return frames, 8 * r.bytes / seconds
}

func TestStillBoardCostsLittle(t *testing.T) {
	_, moving := newRig(t, fullNormal).play(takes(7, small, 4, 3), 4)
	frames, still := newRig(t, fullNormal).play(takes(7, small, 4, 0), 4)
	// A sliding board is cheap too, since the noise is left out of both.
	if budget := 30 * minFrameBits; still*50 > budget || still*5 > moving || frames < 7 || frames > 8 {
		t.Errorf("a still board takes %d bit/s against %d, in %d frames over 4 s", still, moving, frames)
	}
}

func TestTheFirstSmallChangeIsSentAtOnce(t *testing.T) {
	r, still := newRig(t, fullNormal), takes(7, image.Pt(322, 242), 4, 0)
	for name, change := range map[string]func(*image.YCbCr){
		"in a corner":    func(p *image.YCbCr) { paint(p, image.Rect(0, 0, 4, 4), 235, 128) },
		"across cells":   func(p *image.YCbCr) { paint(p, image.Rect(13, 13, 19, 19), 235, 128) },
		"at the far end": func(p *image.YCbCr) { paint(p, image.Rect(320, 236, 322, 242), 255, 0) },
		"only of colour": func(p *image.YCbCr) { copy(p.Cr, make([]byte, 8)) },
	} {
		r.play(still, 1)
		for !r.shoot(still[0]) { // Until a still frame has just gone.
		}
		changed := keep(t, Frame{Image: still[2]}).Image
		change(changed)
		if r.shoot(still[1]) || !r.shoot(changed) {
			t.Errorf("a change %s was not the next frame sent", name)
		}
	}
}

func TestBitrateFollowsTheViewer(t *testing.T) {
	r, pictures := newRig(t, fullNormal), takes(7, small, 20, 3)
	for _, percent := range []int{fullPercent, leastPercent, fullPercent} {
		r.viewer.percent.Store(int32(percent))
		_, got := r.play(pictures, 2)
		if want := 30 * minFrameBits * percent / 100; got > want*11/10 || got < want*7/10 {
			t.Errorf("at %d%% the stream takes %d bit/s, want about %d", percent, got, want)
		}
	}
	if r.keyframes != 1 {
		t.Errorf("there were %d keyframes, want only the first", r.keyframes)
	}
}

func TestFrameRates(t *testing.T) {
	pictures := takes(7, small, 0, 3)
	low := newRig(t, fullLow)
	if frames, _ := low.play(pictures, 2); frames != 20 || low.encoder.size != small.Div(2) {
		t.Errorf("the low rendition has %d frames of %v in 2 s", frames, low.encoder.size)
	}
	r := newRig(t, fullNormal)
	for i := range 6 {
		if sent := r.shootAfter(time.Second/60, pictures[i]); sent != (i%2 == 0) {
			t.Errorf("frame %d of 60 a second: sent is %v", i, sent)
		}
	}
}

func TestAKeyframeNeedsNoNewFrameButALiveOne(t *testing.T) {
	r := newRig(t, fullNormal)
	r.shoot(flat(64, 48, 100))
	stamp := r.viewer.timestamp
	ask := func() bool {
		r.keyframeAt = time.Time{}
		r.rendition.joining.Store(true)
		return r.turn()
	}
	r.frames.held.at = time.Now()
	if !ask() || r.keyframes != 2 || int32(r.viewer.timestamp-stamp) <= 0 {
		t.Errorf("%d keyframes, stamped %d and %d", r.keyframes, stamp, r.viewer.timestamp)
	}
	r.frames.held.at = time.Now().Add(-staleAfter)
	if ask() {
		t.Error("an old picture was sent as live")
	}
	r.frames.held.at = time.Now()
	r.rendition.studio.slot.clear()
	if ask() {
		t.Error("a withdrawn picture was sent")
	}
}

func TestKeyframesAreRateLimited(t *testing.T) {
	for name, tc := range map[string]struct {
		ask func(*rig)
		gap time.Duration
	}{
		"joins":             {func(r *rig) { r.rendition.joining.Store(true) }, joinGap},
		"many viewers' PLI": {func(r *rig) { r.rendition.requestRepair() }, repairGap},
		"one viewer's PLI":  {func(r *rig) { r.viewer.hear(&rtcp.PictureLossIndication{}) }, liveTempo.beat},
	} {
		r, picture, start := newRig(t, fullNormal), flat(64, 48, 100), time.Now()
		eventually(t, "there is a second keyframe", func() bool {
			tc.ask(r)
			r.shoot(picture)
			return r.keyframes > 1
		})
		if took := time.Since(start); took < tc.gap { // A slow machine only makes this safer.
			t.Errorf("%s: two keyframes came within %v", name, took)
		}
	}
}

func TestRepairsAreBounded(t *testing.T) {
	r := newRig(t, fullNormal)
	r.shoot(flat(64, 48, 100))
	sent := r.packets
	r.viewer.resend(r.viewer.sequence + 1)
	r.viewer.resend(r.viewer.sequence - ledgerSize)
	if r.packets != sent {
		t.Error("a packet that was never sent was sent again")
	}
	for range 2 * maxCredit {
		r.viewer.resend(r.viewer.sequence)
	}
	if again := r.packets - sent; again != maxCredit/resendCost || r.viewer.feedback.lost != 1 {
		t.Errorf("one packet was sent again %d times, and counted as %d lost", again, r.viewer.feedback.lost)
	}
}

func TestReportedLossIsTakenOverTheWholeBeat(t *testing.T) {
	v := newRig(t, fullNormal).viewer
	beat := func(highest, lost uint32) int32 {
		v.feedback.sent = 300
		v.hear(&rtcp.ReceiverReport{Reports: []rtcp.ReceptionReport{{LastSequenceNumber: highest, TotalLost: lost, FractionLost: 128}}})
		v.review()
		return v.percent.Load()
	}
	const minusOne = 1<<24 - 1 // after a duplicate
	if beat(1000, 0) != fullPercent || beat(1300, minusOne) != fullPercent || beat(1600, 14) != fullPercent {
		t.Error("a loss of 5% cut the bitrate")
	}
	if beat(1900, 114) == fullPercent {
		t.Error("a loss of a third, with no NACKs, did not cut the bitrate")
	}
}

func TestAFrameAllocatesAlmostNothing(t *testing.T) {
	pictures := takes(7, small, 4, 3)
	for _, pick := range []func(*studio) *rendition{fullNormal, croppedLow} {
		r := newRig(t, pick)
		(&Hub{studio: r.rendition.studio}).Crop(Outline{Points: diamond, Size: small})
		r.play(pictures, 1)
		i := 0
		allocations := testing.AllocsPerRun(50, func() {
			if i++; !r.shootAfter(lowRate.frameGap, pictures[i%len(pictures)]) {
				t.Error("a frame was not sent")
			}
			r.viewer.resend(r.viewer.sequence)
		})
		if allocations > 2 { // Both are in mediadevices' broadcaster, 72 bytes together.
			t.Errorf("%s: %v allocations a frame", r.rendition.name(), allocations)
		}
	}
}

// BenchmarkFrame takes a frame of the Pi camera's size from capture to the last packet's write, short of SRTP.
func BenchmarkFrame(b *testing.B) {
	size := image.Pt(1280, 960)
	moving, still := takes(7, size, 3, 3), takes(7, size, 3, 0)
	for _, bc := range []struct {
		name     string
		pick     func(*studio) *rendition
		pictures []*image.YCbCr
	}{{"moving", fullNormal, moving}, {"still", fullNormal, still}, {"moving-low", fullLow, moving}} {
		b.Run(bc.name, func(b *testing.B) {
			r := newRig(b, bc.pick)
			r.play(bc.pictures, 1)
			r.bytes = 0
			b.ReportAllocs()
			for i := 0; b.Loop(); i++ {
				r.shoot(bc.pictures[i%len(bc.pictures)])
			}
			b.ReportMetric(float64(r.bytes)*8*30/1000/float64(b.N), "kbit/s")
		})
	}
}
