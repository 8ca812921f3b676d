package stream

import (
	"context"
	"fmt"
	"log/slog"
	"net/netip"
	"strings"
	"sync/atomic"
	"time"
)

const (
	// A public name is looked up every resolveEvery, the usual life of a dynamic DNS
	// record, and after a failure in resolveRetry, as the network may have just come up.
	resolveEvery, resolveRetry = time.Minute, 5 * time.Second
	// maxPublicAddresses keeps the answer, and the checks that follow it, small.
	maxPublicAddresses = 4
	// These rank below the LAN's candidates of the same protocol, with UDP above any TCP.
	publicUDPPriority, publicTCPPriority = 1694498815, 1518280447
)

// publicAddress is where a router forwards to the Port from.
type publicAddress struct {
	host         string
	port         uint16
	lookUp       func(ctx context.Context, network, host string) ([]netip.Addr, error)
	every, retry time.Duration
	known        atomic.Pointer[[]netip.Addr]
}

// follow keeps a name's addresses up to date until ctx ends, so that no join waits for DNS.
func (p *publicAddress) follow(ctx context.Context) {
	for failing := false; ; {
		found, err := p.lookUp(ctx, "ip", p.host)
		pause := p.retry
		if err == nil {
			p.known.Store(new(found[:min(len(found), maxPublicAddresses)]))
			pause = p.every
		} else if !failing && ctx.Err() == nil {
			slog.Warn("cannot look up the public address, and will keep trying", "cause", err)
		}
		failing = err != nil
		select {
		case <-time.After(pause):
		case <-ctx.Done():
			return
		}
	}
}

// announce adds candidates to a description. They need no socket: what is sent to them arrives at the Port.
func (p *publicAddress) announce(description string) string {
	known, at := p.known.Load(), strings.Index(description, "a=candidate:")
	if known == nil || at < 0 {
		return description
	}
	var lines strings.Builder
	for i, address := range *known {
		fmt.Fprintf(&lines, "a=candidate:publicudp%d 1 udp %d %s %d typ host\r\n", i, publicUDPPriority-i<<8, address.Unmap(), p.port)
		fmt.Fprintf(&lines, "a=candidate:publictcp%d 1 tcp %d %s %d typ host tcptype passive\r\n", i, publicTCPPriority-i<<8, address.Unmap(), p.port)
	}
	return description[:at] + lines.String() + description[at:]
}
