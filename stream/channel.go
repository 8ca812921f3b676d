package stream

import (
	"context"
	"fmt"
	"io"

	"github.com/pion/webrtc/v4"
)

const (
	// maxMessageSize is the most that Chromium takes, and the limit in both directions.
	maxMessageSize = 256 << 10
	// inboxSize absorbs a burst of commands. Beyond it, SCTP makes the sender wait.
	inboxSize = 16
	// sendBacklog, in unacknowledged bytes, keeps a link busy without letting messages go stale.
	sendBacklog = 256 << 10
)

// Channel is a data channel that a peer opened: a pipe of whole messages, each
// of at most 256 KiB. Its methods may be called from several goroutines.
type Channel struct {
	dc      *webrtc.DataChannel
	ctx     context.Context // ends when either side closes the channel, or the peer goes
	cancel  context.CancelFunc
	inbox   chan []byte
	turn    chan struct{} // held by the one Send that is under way
	drained chan struct{}
}

func newChannel(peer context.Context, dc *webrtc.DataChannel) *Channel {
	ctx, cancel := context.WithCancel(peer)
	c := &Channel{
		dc: dc, ctx: ctx, cancel: cancel,
		inbox: make(chan []byte, inboxSize), turn: make(chan struct{}, 1), drained: make(chan struct{}, 1),
	}
	dc.OnClose(cancel)
	dc.OnMessage(func(message webrtc.DataChannelMessage) {
		select {
		case c.inbox <- message.Data:
		case <-ctx.Done():
		}
	})
	dc.SetBufferedAmountLowThreshold(sendBacklog)
	dc.OnBufferedAmountLow(func() {
		select {
		case c.drained <- struct{}{}:
		default:
		}
	})
	return c
}

// Label is the name that the peer gave the channel.
func (c *Channel) Label() string { return c.dc.Label() }

// Receive waits for the next message. Once the channel is closed and what came
// before has been read, it returns io.EOF.
func (c *Channel) Receive(ctx context.Context) ([]byte, error) {
	select {
	case message := <-c.inbox:
		return message, nil
	case <-ctx.Done():
		return nil, ctx.Err()
	case <-c.ctx.Done():
	}
	select {
	case message := <-c.inbox:
		return message, nil
	default:
		return nil, io.EOF
	}
}

// Send sends UTF-8 as a text message, and waits while the peer is behind.
// On a closed channel it returns io.ErrClosedPipe.
func (c *Channel) Send(ctx context.Context, message []byte) error {
	if len(message) > maxMessageSize {
		return fmt.Errorf("a message of %d bytes is over the data channel's limit of %d", len(message), maxMessageSize)
	}
	select {
	case c.turn <- struct{}{}:
		defer func() { <-c.turn }()
	case <-ctx.Done():
		return ctx.Err()
	}
	for c.ctx.Err() == nil {
		if c.dc.BufferedAmount() <= sendBacklog {
			return c.dc.SendText(string(message))
		}
		select {
		case <-c.drained:
		case <-c.ctx.Done():
		case <-ctx.Done():
			return ctx.Err()
		}
	}
	return io.ErrClosedPipe
}

// Close closes the channel, after what has been sent. The peer stays connected.
func (c *Channel) Close() {
	c.cancel()
	_ = c.dc.Close() // It fails only when the connection has already gone.
}
