package stream

import (
	"errors"
	"io"
	"net"
	"net/netip"
	"slices"
	"sync"
	"syscall"

	"github.com/pion/ice/v4"
	"github.com/pion/logging"
	"golang.org/x/sys/unix"
)

const (
	// udpSendBuffer, in bytes, takes a keyframe for each of 100 viewers at once.
	udpSendBuffer = 8 << 20
	// udpReceiveBuffer, in bytes, takes their feedback, or their handshakes.
	udpReceiveBuffer = 1 << 20
)

// udpSockets is an ice.UDPMux with a socket for each of the machine's addresses, which it
// looks at again for each peer. A single wildcard socket could answer from the wrong address.
type udpSockets struct {
	port      uint16
	addresses func() []netip.Addr

	mu    sync.Mutex
	muxes map[netip.Addr]*ice.UDPMuxDefault // nil once closed
}

func openUDP(port uint16, addresses func() []netip.Addr) (*udpSockets, error) {
	s := &udpSockets{port: port, addresses: addresses, muxes: map[netip.Addr]*ice.UDPMuxDefault{}}
	for _, address := range addresses() {
		// An IPv6 address cannot be bound while it is being checked for duplicates.
		if err := s.bind(address); err != nil && !errors.Is(err, syscall.EADDRNOTAVAIL) {
			return nil, errors.Join(err, s.Close())
		}
	}
	return s, nil
}

// machineAddresses leaves out those that ICE would not offer.
func machineAddresses() (usable []netip.Addr) {
	addresses, _ := net.InterfaceAddrs() // The next peer asks again.
	for _, address := range addresses {
		prefix, err := netip.ParsePrefix(address.String())
		if ip := prefix.Addr(); err == nil && (ip.Is4() || ip.IsGlobalUnicast()) {
			usable = append(usable, ip)
		}
	}
	return usable
}

func (s *udpSockets) bind(address netip.Addr) error {
	if mux := s.muxes[address]; mux != nil && !mux.IsClosed() {
		return nil
	}
	conn, err := net.ListenUDP("udp", net.UDPAddrFromAddrPort(netip.AddrPortFrom(address, s.port)))
	if err != nil {
		return err
	}
	// Only a privileged process may pass the system's limit. Any other gets as much as that allows.
	if setOption(conn, unix.SOL_SOCKET, unix.SO_SNDBUFFORCE, udpSendBuffer) != nil {
		_ = conn.SetWriteBuffer(udpSendBuffer)
	}
	if setOption(conn, unix.SOL_SOCKET, unix.SO_RCVBUFFORCE, udpReceiveBuffer) != nil {
		_ = conn.SetReadBuffer(udpReceiveBuffer)
	}
	// A packet for a peer that is just leaving would be logged as an error.
	quiet := logging.NewDefaultLeveledLoggerForScope("ice", logging.LogLevelDisabled, io.Discard)
	// Given a bare *net.UDPConn, pion sends and receives without allocating.
	s.muxes[address] = ice.NewUDPMuxDefault(ice.UDPMuxParams{UDPConn: conn, Logger: quiet})
	return nil
}

func setOption(conn net.Conn, level, option, value int) error {
	socket, ok := conn.(syscall.Conn)
	if !ok {
		return errors.ErrUnsupported
	}
	raw, err := socket.SyscallConn()
	if err != nil {
		return err
	}
	controlErr := raw.Control(func(fd uintptr) { err = unix.SetsockoptInt(int(fd), level, option, value) })
	return errors.Join(controlErr, err)
}

// GetListenAddresses follows the machine's addresses, as a peer begins to gather its candidates.
func (s *udpSockets) GetListenAddresses() (listening []net.Addr) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.muxes == nil {
		return nil
	}
	current := s.addresses()
	for address, mux := range s.muxes {
		if len(current) > 0 && !slices.Contains(current, address) {
			_ = mux.Close()
			delete(s.muxes, address)
		}
	}
	for _, address := range current {
		if s.bind(address) == nil { // Else the other addresses serve, and the next peer tries again.
			listening = append(listening, s.muxes[address].LocalAddr())
		}
	}
	return listening
}

func (s *udpSockets) GetConn(ufrag string, local net.Addr) (net.PacketConn, error) {
	address, _ := netip.ParseAddrPort(local.String())
	s.mu.Lock()
	defer s.mu.Unlock()
	if mux := s.muxes[address.Addr()]; mux != nil {
		return mux.GetConn(ufrag, local)
	}
	return nil, net.ErrClosed
}

func (s *udpSockets) RemoveConnByUfrag(ufrag string) {
	s.mu.Lock()
	defer s.mu.Unlock()
	for _, mux := range s.muxes {
		mux.RemoveConnByUfrag(ufrag)
	}
}

func (s *udpSockets) Close() (err error) {
	s.mu.Lock()
	defer s.mu.Unlock()
	for _, mux := range s.muxes {
		err = errors.Join(err, mux.Close())
	}
	s.muxes = nil
	return err
}
