// Package sniff lets several protocols share a TCP port, by the first byte that each client sends.
package sniff

import (
	"context"
	"errors"
	"net"
	"syscall"
	"time"
)

const (
	// firstBytePatience covers a connection that a browser opens ahead of need.
	firstBytePatience = 30 * time.Second
	// acceptPause lets descriptors come free after an Accept has failed.
	acceptPause = 100 * time.Millisecond
)

// ICE knows ICE-TCP, which opens with the 16-bit length of a STUN request of a few hundred bytes at most.
func ICE(first byte) bool { return first <= 2 }

// TLS knows the type of a handshake record.
func TLS(first byte) bool { return first == 0x16 }

// Split sorts a listener's connections, which it hands on unread and unwrapped.
// A silent client holds up no other. Closing either half closes all three.
func Split(listener net.Listener, matches func(first byte) bool) (matching, rest net.Listener) {
	life, end := context.WithCancel(context.Background())
	yes, no := &half{listener, life, end, make(chan net.Conn)}, &half{listener, life, end, make(chan net.Conn)}
	go func() {
		defer end()
		for life.Err() == nil {
			conn, err := listener.Accept()
			if errors.Is(err, net.ErrClosed) {
				return
			} else if err != nil {
				time.Sleep(acceptPause)
				continue
			}
			go func() {
				switch first, ok := peek(life, conn); {
				case !ok:
					_ = conn.Close()
				case matches(first):
					yes.offer(conn)
				default:
					no.offer(conn)
				}
			}()
		}
	}()
	return yes, no
}

func peek(ctx context.Context, conn net.Conn) (first byte, ok bool) {
	socket, ok := conn.(syscall.Conn)
	if !ok {
		return 0, false
	}
	raw, err := socket.SyscallConn()
	if err != nil || conn.SetReadDeadline(time.Now().Add(firstBytePatience)) != nil {
		return 0, false
	}
	defer context.AfterFunc(ctx, func() { _ = conn.Close() })()
	var b [1]byte
	var n int
	err = raw.Read(func(fd uintptr) (done bool) {
		var err error
		n, _, err = syscall.Recvfrom(int(fd), b[:], syscall.MSG_PEEK)
		return err != syscall.EAGAIN
	})
	return b[0], err == nil && n == 1 && conn.SetReadDeadline(time.Time{}) == nil
}

type half struct {
	net.Listener
	life  context.Context
	end   context.CancelFunc
	conns chan net.Conn
}

func (h *half) offer(conn net.Conn) {
	select {
	case h.conns <- conn:
	case <-h.life.Done():
		_ = conn.Close()
	}
}

func (h *half) Accept() (net.Conn, error) {
	select {
	case conn := <-h.conns:
		return conn, nil
	case <-h.life.Done():
		return nil, net.ErrClosed
	}
}

func (h *half) Close() error {
	h.end()
	if err := h.Listener.Close(); !errors.Is(err, net.ErrClosed) {
		return err
	}
	return nil
}
