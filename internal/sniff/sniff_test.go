package sniff

import (
	"errors"
	"io"
	"net"
	"testing"
	"time"

	"go.uber.org/goleak"
)

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func TestThreeProtocolsShareAPortPastASilentClient(t *testing.T) {
	defer goleak.VerifyNone(t)
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	must(t, err)
	ice, web := Split(listener, ICE)
	secure, plain := Split(web, TLS)
	dial := func(text string) net.Conn {
		conn, err := net.Dial("tcp", listener.Addr().String())
		must(t, err)
		must(t, conn.SetDeadline(time.Now().Add(time.Minute)))
		_, err = io.WriteString(conn, text)
		must(t, err)
		return conn
	}
	silent := dial("")
	must(t, dial("").Close())
	for text, half := range map[string]net.Listener{"\x00\x60stun": ice, "\x16\x03\x01": secure, "GET /": plain} {
		must(t, dial(text).Close())
		conn, err := half.Accept()
		must(t, err)
		if got, err := io.ReadAll(conn.(*net.TCPConn)); err != nil || string(got) != text {
			t.Errorf("got %q, %v, want %q", got, err, text)
		}
		must(t, conn.Close())
	}
	must(t, plain.Close())
	if _, err := ice.Accept(); !errors.Is(err, net.ErrClosed) {
		t.Errorf("after closing: %v", err)
	}
	if _, err := silent.Read(make([]byte, 1)); err != io.EOF {
		t.Errorf("the silent client got %v", err)
	}
}
