package stream

import (
	"context"
	"errors"
	"net"
	"net/netip"
	"time"

	"github.com/pion/ice/v4"
	"github.com/pion/webrtc/v4"
	"golang.org/x/sys/unix"
)

const (
	// tcpBacklog, in bytes, holds the largest keyframe. Beyond it a stalled peer loses packets, and blocks nobody.
	tcpBacklog = 512 << 10
	// tcpUnsent, in bytes, keeps the kernel from adding seconds of its own to that queue.
	tcpUnsent = 32 << 10
	// tcpInbox, in packets, evens out a burst of feedback.
	tcpInbox = 16
	// tcpPatience is how long a connection may take to name a peer.
	tcpPatience = 10 * time.Second
)

// Port is the one port number, for UDP and for TCP, that all of a Hub's peers use.
type Port struct {
	address netip.AddrPort
	udp     *udpSockets
	tcp     *ice.TCPMuxDefault
}

// OpenPort takes ICE-TCP from a TCP listener, and opens UDP at the same address. The Port
// owns the listener unless there is an error, which is syscall.EADDRINUSE for a taken port.
func OpenPort(listener net.Listener) (*Port, error) {
	local, ok := listener.Addr().(*net.TCPAddr)
	if !ok {
		return nil, errors.New("a port needs a TCP listener")
	}
	address := netip.AddrPortFrom(local.AddrPort().Addr().Unmap(), uint16(local.Port))
	if address.Addr() == netip.IPv6Loopback() { // ICE does not allow ::1 as a candidate.
		address = netip.AddrPortFrom(netip.AddrFrom4([4]byte{127, 0, 0, 1}), address.Port())
	}
	addresses := func() []netip.Addr { return []netip.Addr{address.Addr()} }
	if address.Addr().IsUnspecified() {
		addresses = machineAddresses
	}
	udp, err := openUDP(address.Port(), addresses)
	if err != nil {
		return nil, err
	}
	life, end := context.WithCancel(context.Background())
	return &Port{address: address, udp: udp, tcp: ice.NewTCPMuxDefault(ice.TCPMuxParams{
		Listener: &tcpListener{listener, life, end}, ReadBufferSize: tcpInbox, WriteBufferSize: tcpBacklog,
		FirstStunBindTimeout: tcpPatience, AliveDurationForConnFromStun: tcpPatience,
	})}, nil
}

// Close closes the sockets and the listener. Close the Hub first.
func (p *Port) Close() error {
	udpErr, tcpErr := p.udp.Close(), p.tcp.Close()
	if errors.Is(tcpErr, net.ErrClosed) {
		tcpErr = nil
	}
	return errors.Join(udpErr, tcpErr)
}

func (p *Port) apply(settings *webrtc.SettingEngine) {
	settings.SetICEUDPMux(p.udp)
	settings.SetICETCPMux(p.tcp)
	settings.DisableActiveTCP(true) // An offer must not make koi open connections.
	networks := []webrtc.NetworkType{webrtc.NetworkTypeUDP4, webrtc.NetworkTypeTCP4, webrtc.NetworkTypeUDP6, webrtc.NetworkTypeTCP6}
	if p.address.Addr().IsLoopback() {
		networks = networks[:2]
		settings.SetIPFilter(net.IP.IsLoopback)
	}
	settings.SetNetworkTypes(networks)
}

// tcpListener closes its connections with itself, since the mux would wait for each silent one.
type tcpListener struct {
	net.Listener
	life context.Context
	end  context.CancelFunc
}

func (l *tcpListener) Accept() (net.Conn, error) {
	conn, err := l.Listener.Accept()
	if err != nil {
		return nil, err
	}
	_ = setOption(conn, unix.IPPROTO_TCP, unix.TCP_NOTSENT_LOWAT, tcpUnsent) // Without it, a slow peer only lags more.
	return &tcpConn{conn, context.AfterFunc(l.life, func() { _ = conn.Close() })}, nil
}

func (l *tcpListener) Close() error {
	l.end()
	return l.Listener.Close()
}

type tcpConn struct {
	net.Conn
	forget func() bool
}

func (c *tcpConn) Close() error {
	c.forget()
	return c.Conn.Close()
}
