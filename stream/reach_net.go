package stream

import (
	"context"
	"net"
	"net/netip"
	"strconv"

	"github.com/pion/transport/v5"
	"github.com/pion/transport/v5/stdnet"
	"github.com/pion/webrtc/v4"
)

// mortalNet gives up looking for a STUN or TURN server when ctx ends. pion's own
// network cannot be interrupted, and closing a connection would wait minutes for it.
type mortalNet struct {
	*stdnet.Net
	ctx context.Context
}

func dialWithin(ctx context.Context, settings *webrtc.SettingEngine) {
	if network, err := stdnet.NewNet(); err == nil { // Else pion meets the same error, and reports it.
		settings.SetNet(mortalNet{network, ctx})
	}
}

func (n mortalNet) DialTCP(network string, _, remote *net.TCPAddr) (transport.TCPConn, error) {
	conn, err := new(net.Dialer).DialTCP(n.ctx, network, netip.AddrPort{}, remote.AddrPort())
	if err != nil {
		return nil, err
	}
	return conn, nil
}

func (n mortalNet) ResolveUDPAddr(network, address string) (*net.UDPAddr, error) {
	found, err := n.resolve(network, address)
	return net.UDPAddrFromAddrPort(found), err
}

func (n mortalNet) ResolveTCPAddr(network, address string) (*net.TCPAddr, error) {
	found, err := n.resolve(network, address)
	return net.TCPAddrFromAddrPort(found), err
}

func (n mortalNet) resolve(network, address string) (netip.AddrPort, error) {
	host, service, err := net.SplitHostPort(address)
	if err != nil {
		return netip.AddrPort{}, err
	}
	port, err := strconv.ParseUint(service, 10, 16)
	if err != nil {
		return netip.AddrPort{}, err
	}
	found, err := net.DefaultResolver.LookupNetIP(n.ctx, "ip"+network[len("udp"):], host)
	if err != nil {
		return netip.AddrPort{}, err
	}
	return netip.AddrPortFrom(found[0].Unmap(), uint16(port)), nil
}
