package stream

import (
	"context"
	"errors"
	"sync"
	"time"
)

// ErrFull is a visitor for whom a Hub has no place.
var ErrFull = errors.New("the board has as many viewers as it can serve: please try again when one has left")

const (
	// DefaultMaxViewers is more than a home network can feed, and bounds memory and sockets.
	DefaultMaxViewers = 128
	// reserve seats the owner and both players on several devices each, with the connections that their reloads leave behind.
	reserve = 32
)

// Visitor says who is joining a Hub.
type Visitor struct {
	// Label names the visitor in Stats.
	Label string
	// Cropped visitors see only what Crop allows.
	Cropped bool
	// Exempt visitors do not count against MaxViewers, and their packets go out first.
	Exempt bool
	// OnChannel runs on a goroutine of its own for each data channel that the
	// peer opens. If it is nil, they are refused.
	OnChannel func(*Channel)
}

// Seat is the place of a viewer without WebRTC.
type Seat struct {
	hub     *Hub
	visitor Visitor
	order   uint64
	life    context.Context // ends at Release
	release func()

	seen   uint64 // the serial of the last page that Picture returned
	toldAt time.Time
}

// Seat takes a place under the same cap as Join, or fails with ErrFull.
func (h *Hub) Seat(v Visitor) (*Seat, error) {
	life, end := context.WithCancel(h.life)
	s := &Seat{hub: h, visitor: v, life: life}
	s.release = sync.OnceFunc(func() {
		end()
		h.mu.Lock()
		defer h.mu.Unlock()
		delete(h.seats, s)
	})
	h.mu.Lock()
	defer h.mu.Unlock()
	if err := h.makeRoom(v); err != nil {
		end()
		return nil, err
	}
	h.admitted++
	s.order, h.seats[s] = h.admitted, struct{}{}
	return s, nil
}

// Release gives the place up, and ends a call to Picture. It may be called again.
func (s *Seat) Release() { s.release() }

// makeRoom reports whether v may come in. Exempt visitors have places of their
// own, and when those run out, the oldest unfinished handshake among them gives way.
func (h *Hub) makeRoom(v Visitor) error {
	if h.life.Err() != nil {
		return errHubClosed
	}
	taken := 0
	for s := range h.seats {
		if s.visitor.Exempt == v.Exempt {
			taken++
		}
	}
	var unfinished *peer
	for _, p := range h.peers {
		if p.visitor.Exempt != v.Exempt || p.ctx.Err() != nil {
			continue
		}
		taken++
		if !p.isConnected() && (unfinished == nil || p.order < unfinished.order) {
			unfinished = p
		}
	}
	switch {
	case !v.Exempt && taken < h.capacity, v.Exempt && taken < reserve:
		return nil
	case v.Exempt && unfinished != nil:
		unfinished.stop()
		return nil
	}
	return ErrFull
}
