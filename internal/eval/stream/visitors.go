package main

import (
	"context"
	"encoding/hex"
	"fmt"
	"math/rand/v2"
	"sync/atomic"
	"time"

	"github.com/coder/websocket"
	"golang.org/x/sync/errgroup"
)

const (
	// A wave arrives within arrivals, and nobody stays beyond longestStay.
	arrivals, longestStay = 5 * time.Second, 20 * time.Second
	// handshakeTime is about how long ICE and DTLS take on loopback.
	handshakeTime = 30 * time.Millisecond
	// pictureGap is how long a WebSocket's visitor looks at each JPEG.
	pictureGap = 500 * time.Millisecond
	// largestPicture is many times a JPEG of the film.
	largestPicture = 4 << 20
)

// door sends koi its visitors.
type door struct {
	url    string
	tokens map[string]string // by role
	visits atomic.Int64
}

func openDoor(ctx context.Context, k *koi) (*door, error) {
	d := &door{url: k.url, tokens: map[string]string{"owner": k.token}}
	for _, role := range []string{"board", "remote", "spectator"} {
		token, err := k.invite(ctx, role)
		if err != nil {
			return nil, err
		}
		d.tokens[role] = token
	}
	return d, nil
}

// sendWave sends a visitor of each role in each manner, so that every wave weighs the same.
func (d *door) sendWave(ctx context.Context, wave *errgroup.Group) {
	manners := map[string]func(context.Context, string) error{
		"watching": d.watch, "giving up on the answer": d.ignoreAnswer, "leaving in mid-handshake": d.breakOff, "on a WebSocket": d.useSocket,
	}
	for role, token := range d.tokens {
		for manner, visit := range manners {
			wave.Go(func() error {
				if err := pause(ctx, rand.N(arrivals)); err != nil {
					return err
				}
				if err := visit(ctx, token); err != nil {
					return fmt.Errorf("a visitor by the %s link, %s: %w", role, manner, err)
				}
				d.visits.Add(1)
				return nil
			})
		}
	}
}

// asPage runs a visit with what koi's page asks for: video and a data channel.
func (d *door) asPage(token string, visit func(*viewer) error) error {
	v, err := newViewer(entrance{whep: d.url + "/whep", token: token}, nil)
	if err != nil {
		return err
	}
	defer v.hangUp()
	if _, err := v.conn.CreateDataChannel("koi", nil); err != nil {
		return err
	}
	return visit(v)
}

func (d *door) watch(ctx context.Context, token string) error {
	return d.asPage(token, func(v *viewer) error {
		if err := v.join(ctx); err != nil {
			return err
		}
		if rand.N(2) == 0 { // The others just close the tab.
			defer v.leave()
		}
		if err := await(ctx, "a frame", func() bool { return v.received().frames > 0 }); err != nil {
			return err
		}
		return pause(ctx, rand.N(longestStay))
	})
}

func (d *door) ignoreAnswer(ctx context.Context, token string) error {
	return d.asPage(token, func(v *viewer) error {
		_, err := v.offer(ctx)
		return err
	})
}

func (d *door) breakOff(ctx context.Context, token string) error {
	return d.asPage(token, func(v *viewer) error {
		if err := v.join(ctx); err != nil {
			return err
		}
		return pause(ctx, rand.N(handshakeTime))
	})
}

func (d *door) useSocket(ctx context.Context, token string) error {
	ctx, cancel := context.WithTimeout(ctx, longestStay+patience)
	defer cancel()
	socket, _, err := websocket.Dial(ctx, d.url+"/api/v1/socket", &websocket.DialOptions{Subprotocols: []string{"koi", "bearer." + hex.EncodeToString([]byte(token))}})
	if err != nil {
		return err
	}
	defer func() { _ = socket.CloseNow() }()
	socket.SetReadLimit(largestPicture)
	for until := time.Now().Add(rand.N(longestStay)); err == nil && time.Now().Before(until); {
		err = socket.Write(ctx, websocket.MessageText, []byte("picture"))
		for kind := websocket.MessageText; err == nil && kind != websocket.MessageBinary; {
			kind, _, err = socket.Read(ctx)
		}
		if err == nil {
			err = pause(ctx, pictureGap)
		}
	}
	return err
}
