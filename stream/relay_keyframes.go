package stream

import (
	"context"
	"time"
)

const (
	// relayKeyframeGap is about the longest that a relay's late viewer waits. It is a little
	// over the 2 s at which MediaMTX asks by itself, so as not to double its keyframes.
	relayKeyframeGap = 2500 * time.Millisecond
	// relayKeyframeCheck is the precision of that.
	relayKeyframeCheck = 100 * time.Millisecond
)

// supplyKeyframes sees that a peer gets them unasked, until it is gone or ctx ends.
func (h *Hub) supplyKeyframes(ctx context.Context, id string) {
	h.mu.Lock()
	p, ok := h.peers[id]
	h.mu.Unlock()
	if !ok {
		return
	}
	check := time.NewTicker(relayKeyframeCheck)
	defer check.Stop()
	var latest uint64
	for since := time.Now(); ; {
		select {
		case <-check.C:
		case <-p.ctx.Done():
			return
		case <-ctx.Done():
			return
		}
		v := p.viewer.Load()
		if v == nil {
			continue
		}
		v.mu.Lock()
		on := v.on
		v.mu.Unlock()
		if _, _, keyframe := on.history.extent(); keyframe != latest {
			latest, since = keyframe, time.Now()
		} else if time.Since(since) >= relayKeyframeGap {
			on.requestRepair()
			since = time.Now()
		}
	}
}
