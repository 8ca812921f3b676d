package ui

import (
	"context"
	"encoding/json"
	"fmt"

	"golang.org/x/time/rate"

	"koi/stream"
	"koi/ui/internal/wire"
	"koi/vision"
)

const (
	// maxCommand is many times the longest real one, an edit.
	maxCommand = 4 << 10
	// commandRate, a second, and commandBurst are beyond any finger, and keep a runaway script off the disk.
	commandRate  = 50
	commandBurst = 200
)

// serveChannel sends one page its snapshots and carries out its commands.
func (s *Server) serveChannel(ctx context.Context, channel *stream.Channel) {
	defer channel.Close()
	if channel.Label() != wire.Channel {
		return
	}
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	replies := make(chan wire.Reply)
	go func() {
		defer cancel()
		limit := rate.NewLimiter(commandRate, commandBurst)
		for {
			message, err := channel.Receive(ctx)
			if err != nil {
				return
			}
			select {
			case replies <- s.answer(ctx, message, limit):
			case <-ctx.Done():
				return
			}
		}
	}()

	// A slow page skips snapshots and gets the latest. A reply follows the snapshot that shows its effect.
	var sent uint64
	var reply *wire.Reply
	for {
		snapshot, tableChanged, rigChanged := s.snapshot()
		if snapshot.Seq != sent && send(ctx, channel, snapshot) != nil || reply != nil && send(ctx, channel, reply) != nil {
			return
		}
		sent, reply = snapshot.Seq, nil
		select {
		case r := <-replies:
			reply = &r
		case <-tableChanged:
		case <-rigChanged:
		case <-ctx.Done():
			return
		}
	}
}

func send(ctx context.Context, channel *stream.Channel, message any) error {
	text, err := json.Marshal(message)
	if err != nil {
		return err
	}
	return channel.Send(ctx, text)
}

func (s *Server) answer(ctx context.Context, message []byte, limit *rate.Limiter) wire.Reply {
	var command wire.Command
	var proposed *vision.Corners
	err := json.Unmarshal(message, &command)
	switch {
	case len(message) > maxCommand:
		err = fmt.Errorf("that is too long: a command may be at most %d bytes", maxCommand)
	case err != nil:
		err = fmt.Errorf("that is not a command: %w", err)
	case !limit.Allow():
		err = fmt.Errorf("too many commands: at most %d a second", commandRate)
	case command.Type == "snap":
		proposed, err = s.Tracker.Snap(ctx, cornersOf(command.Corners))
	default:
		err = s.execute(ctx, command)
	}
	reply := wire.Reply{Type: "reply", ID: command.ID, Corners: wireCorners(proposed)}
	if err != nil {
		reply.Error = err.Error()
	}
	return reply
}
