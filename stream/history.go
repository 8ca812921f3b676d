package stream

import "sync"

// historySize, in packets, is several of the largest keyframes, or two seconds at the highest bitrate.
const historySize = 1024

// packet is a payload and its place in a rendition.
type packet struct {
	payload
	frame       uint64 // counted from 1
	timestamp   uint32
	first, last bool // of its frame
}

// history is a rendition's latest packets, numbered from 0. It is every
// viewer's queue, and what their NACKs are answered from. Readers take copies,
// so one that is blocked holds nothing.
type history struct {
	mu       sync.RWMutex
	ring     []packet
	end      uint64 // the number of the next packet
	frames   uint64
	keyframe uint64 // the number of the latest keyframe's first packet
}

func (h *history) add(accessUnit []byte, timestamp uint32) {
	h.mu.Lock()
	defer h.mu.Unlock()
	if h.ring == nil {
		h.ring = make([]packet, historySize)
	}
	start := h.end
	cutPayloads(accessUnit, func() *payload {
		p := &h.ring[h.end%historySize]
		p.frame, p.timestamp, p.first, p.last = h.frames+1, timestamp, h.end == start, false
		h.end++
		return &p.payload
	})
	if h.end == start {
		return
	}
	h.ring[(h.end-1)%historySize].last = true
	h.frames++
	if isKeyframe(accessUnit) {
		h.keyframe = start
	}
}

// read copies a packet out, unless it is yet to come or has been overwritten.
func (h *history) read(number uint64, into *packet) bool {
	h.mu.RLock()
	defer h.mu.RUnlock()
	if number >= h.end || h.end-number > historySize {
		return false
	}
	*into = h.ring[number%historySize]
	return true
}

// extent says how many packets and frames there have been, and where the latest keyframe starts.
func (h *history) extent() (end, frames, keyframe uint64) {
	h.mu.RLock()
	defer h.mu.RUnlock()
	return h.end, h.frames, h.keyframe
}
