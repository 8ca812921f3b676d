package stream

import "sync"

// RelayStatus is how publishing stands. It holds no secret.
type RelayStatus struct {
	Connected bool
	// Problem says why koi is not connected.
	Problem string
	// WatchURL is the WHEP address for spectators. It never changes.
	WatchURL string
}

// Relay publishes a Hub's stream for guests to a media server, by WHIP.
type Relay struct {
	mu     sync.Mutex
	status RelayStatus
}

// Status is safe to call at any time.
func (r *Relay) Status() RelayStatus {
	r.mu.Lock()
	defer r.mu.Unlock()
	return r.status
}
