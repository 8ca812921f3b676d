package stream

import (
	"bytes"
	"context"
	"errors"
	"io"
	"strconv"
	"testing"
	"time"

	"github.com/pion/webrtc/v4"
)

// openChannel returns both ends of a data channel.
func openChannel(t *testing.T, prepare func(*client)) (*Hub, *client, *Channel) {
	hub := newTestHub(t, liveCapture())
	accepted := make(chan *Channel, 2*maxChannels)
	c := newClient(t, wants{data: true})
	if prepare != nil {
		prepare(c)
	}
	c.joinWith(hub, c.offer(), func(channel *Channel) { accepted <- channel })
	receive(t, c.opened)
	return hub, c, receive(t, accepted)
}

func TestEarlyMessagesWaitInOrder(t *testing.T) {
	const count = 10 * inboxSize
	_, _, channel := openChannel(t, func(c *client) {
		c.data.OnOpen(func() {
			defer close(c.opened)
			for i := range count {
				if err := c.data.SendText(strconv.Itoa(i)); err != nil {
					t.Error(err)
				}
			}
		})
	})
	if channel.Label() != "table" {
		t.Errorf("the label is %q", channel.Label())
	}
	eventually(t, "the inbox is full", func() bool { return len(channel.inbox) == inboxSize })
	for i := range count {
		if message, err := channel.Receive(testContext(t)); string(message) != strconv.Itoa(i) {
			t.Fatalf("message %d is %q, %v", i, message, err)
		}
	}
}

func TestMessageSizes(t *testing.T) {
	_, c, channel := openChannel(t, nil)
	large := bytes.Repeat([]byte("k"), maxMessageSize)
	check(t, channel.Send(testContext(t), large))
	if m := receive(t, c.messages); !m.IsString || !bytes.Equal(m.Data, large) {
		t.Errorf("%d bytes arrived, as text: %v", len(m.Data), m.IsString)
	}
	check(t, c.data.Send(large))
	if message, err := channel.Receive(testContext(t)); !bytes.Equal(message, large) {
		t.Errorf("%d bytes arrived: %v", len(message), err)
	}

	large = append(large, 'k')
	wantProblem(t, channel.Send(testContext(t), large), "limit")
	if c.data.Send(large) == nil {
		t.Error("the answer let the peer send an oversized message")
	}
}

func TestSendWaitsForAStalledPeer(t *testing.T) {
	resume, stalled := context.WithCancel(context.Background())
	defer stalled()
	_, c, channel := openChannel(t, func(c *client) {
		c.data.OnMessage(func(m webrtc.DataChannelMessage) {
			<-resume.Done()
			c.messages <- m
		})
	})
	message, sent := bytes.Repeat([]byte("k"), 64<<10), 0
	for ; ; sent++ {
		if sent == 100 {
			t.Fatal("Send never waits")
		}
		ctx, cancel := context.WithTimeout(context.Background(), 300*time.Millisecond)
		err := channel.Send(ctx, message)
		cancel()
		if errors.Is(err, context.DeadlineExceeded) {
			break
		}
		check(t, err)
	}
	stalled()
	check(t, channel.Send(testContext(t), []byte("last")))
	for range sent {
		receive(t, c.messages)
	}
	if m := receive(t, c.messages); string(m.Data) != "last" {
		t.Errorf("after %d messages came one of %d bytes", sent, len(m.Data))
	}
}

func TestChannelEndings(t *testing.T) {
	for name, end := range map[string]func(*Hub, *client, *Channel) error{
		"the peer closes it": func(_ *Hub, c *client, _ *Channel) error { return c.data.Close() },
		"the peer hangs up":  func(_ *Hub, c *client, _ *Channel) error { return c.conn.Close() },
		"the hub closes":     func(h *Hub, _ *client, _ *Channel) error { return h.Close() },
		"koi closes it after a last word": func(_ *Hub, c *client, channel *Channel) error {
			err := channel.Send(testContext(c.t), []byte("bye"))
			channel.Close()
			receive(c.t, c.messages)
			eventually(c.t, "the peer sees it", func() bool { return c.data.ReadyState() == webrtc.DataChannelStateClosed })
			return err
		},
	} {
		t.Run(name, func(t *testing.T) {
			hub, c, channel := openChannel(t, nil)
			check(t, c.data.SendText("resign"))
			eventually(t, "the message is in", func() bool { return len(channel.inbox) == 1 })
			check(t, end(hub, c, channel))
			if message, err := channel.Receive(testContext(t)); string(message) != "resign" {
				t.Errorf("the last message is %q, %v", message, err)
			}
			if _, err := channel.Receive(testContext(t)); err != io.EOF {
				t.Errorf("Receive gave %v", err)
			}
			if err := channel.Send(testContext(t), []byte("x")); !errors.Is(err, io.ErrClosedPipe) {
				t.Errorf("Send gave %v", err)
			}
		})
	}
}

func TestChannelsBeyondTheLimitAreClosed(t *testing.T) {
	_, c, _ := openChannel(t, nil)
	for i := 2; i <= maxChannels+1; i++ {
		extra, err := c.conn.CreateDataChannel("extra", nil)
		check(t, err)
		want := webrtc.DataChannelStateOpen
		if i > maxChannels {
			want = webrtc.DataChannelStateClosed
		}
		eventually(t, "channel "+strconv.Itoa(i)+" is "+want.String(), func() bool { return extra.ReadyState() == want })
	}
}
