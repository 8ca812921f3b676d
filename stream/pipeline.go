package stream

import (
	"image"
	"log/slog"
	"time"

	"koi/stream/internal/yuv"
)

const (
	// linger keeps frames coming after a change, to sharpen the picture and to let a viewer notice a lost last packet.
	linger = 300 * time.Millisecond
	// lookGap spares a moving picture most comparisons. A change that comes within it is found at its end.
	lookGap = linger / 2
	// stillGap paces a still picture. The page calls it stalled after four such gaps.
	stillGap = 500 * time.Millisecond
	// staleAfter is the age at which a picture is no longer shown to a newcomer as live.
	staleAfter = 2 * time.Second
)

// pipeline is one run of a rendition: from shots to its history.
type pipeline struct {
	rendition *rendition
	frames    tap
	framer    framer
	change    yuv.Change
	encoder   encoder

	keyframeTimer, headStartTimer *time.Timer

	started           time.Time
	keyframeAt        time.Time
	sentAt, changedAt time.Duration // on the frames' own clock
	failing           bool
}

func newPipeline(r *rendition) *pipeline {
	return &pipeline{
		rendition: r, frames: tap{slot: r.studio.slot}, encoder: encoder{frameRate: r.rate.frameRate},
		keyframeTimer: stoppedTimer(), headStartTimer: stoppedTimer(), started: time.Now(),
	}
}

func stoppedTimer() *time.Timer {
	t := time.NewTimer(time.Hour)
	t.Stop()
	return t
}

func (p *pipeline) close() {
	p.keyframeTimer.Stop()
	p.frames.close()
	p.encoder.close()
	p.rendition.gauge.reset()
}

// step deals with the latest shot. A keyframe does not wait for a new one.
func (p *pipeline) step() (arrived <-chan struct{}, open bool) {
	before := p.frames.held.serial
	fresh, closed, arrived := p.frames.poll()
	s := p.frames.held
	if fresh && before > 0 {
		p.rendition.gauge.drop(s.serial - before - 1)
	}
	wait, wanted := p.rendition.keyframeDue(p.keyframeAt)
	if wanted && wait > 0 {
		p.keyframeTimer.Reset(wait)
	}
	switch fresh = fresh && s.at.After(p.started); {
	case wanted && wait <= 0 && (fresh || p.frames.live()):
		p.take(s, true)
	case fresh && (s.Settled || s.Time-p.sentAt >= p.rendition.rate.frameGap):
		p.take(s, false)
	}
	return arrived, !closed
}

// take sends a shot, unless the picture is still. One that is to be sent
// anyway is compared only afterwards, so that comparing adds no delay.
func (p *pipeline) take(s shot, keyframe bool) {
	picture := p.framer.frame(s, p.rendition.cropped, p.rendition.studio.stencil.Load())
	changed := true
	// A newcomer's picture sharpens over the next frames. A relay asks for keyframes all the time, and a still board must stay still.
	newcomer := keyframe && p.rendition.joining.Load()
	switch {
	case keyframe || s.Time-p.changedAt < linger || s.Time-p.sentAt >= stillGap:
		p.send(picture, s, keyframe)
		changed = (keyframe || s.Time-p.changedAt >= lookGap) && p.change.Look(picture) || newcomer
	case p.change.Look(picture):
		p.send(picture, s, false)
	default:
		return
	}
	p.sentAt = s.Time
	if changed { // Otherwise the old picture is kept, so that a slow drift adds up to a change.
		p.change.Keep()
		p.changedAt = s.Time
	}
}

func (p *pipeline) send(picture *image.YCbCr, s shot, keyframe bool) {
	r := p.rendition
	if keyframe { // Before the census, so that whoever asked is counted in it.
		r.joining.Store(false)
		r.repairing.Store(false)
		p.keyframeAt = time.Now()
	}
	exempt, crowd, percent := r.census()
	if exempt > 0 {
		r.turn.Lock()
	}
	err := p.encode(picture, s, keyframe, percent)
	if err != nil && !p.failing {
		slog.Error("viewers get no video", "cause", err)
	}
	p.failing = err != nil
	if exempt > 0 {
		r.serveExempt(p.headStartTimer)
		r.turn.Unlock()
	}
	if crowd > 0 {
		r.serveCrowd()
	}
}

func (p *pipeline) encode(picture *image.YCbCr, s shot, keyframe bool, percent int) error {
	r, start := p.rendition, time.Now()
	picture = p.framer.shrink(picture, r.rate.divisor*shrinkFactor(picture.Rect.Size(), maxEncodedPixels))
	data, err := p.encoder.encode(picture, keyframe, percent)
	if err != nil {
		return err
	}
	r.history.add(data, r.studio.timestamp(s.at))
	r.gauge.frame(start, len(data), p.encoder.size, p.encoder.bitRate)
	return nil
}
