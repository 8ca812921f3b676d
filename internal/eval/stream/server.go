package main

import (
	"context"
	"errors"
	"sync/atomic"
	"time"
)

// server is koi or its rival, freshly started and showing the film.
type server struct {
	entrance
	page string
	// pids are the processes whose CPU and memory count.
	pids []int
	// stop reports whether the server failed at something that the figures assume.
	stop func() error
}

const (
	// longestThought outlasts a move of the film, so that Stockfish never rests.
	longestThought = 10 * time.Second
	// slowestMove is twice what a move takes in the film. A koi that records fewer is not tracking.
	slowestMove = 6 * time.Second
)

// serveKoi has koi track the film and, if thinking, keeps Stockfish at work on a hint.
// The page is the owner's. The crowd are spectators, who are shown the whole frame as MediaMTX's are.
func (b *bench) serveKoi(ctx context.Context, thinking bool) (*server, error) {
	k, err := startKoi(ctx, b.koi, b.film.corners, b.film.frame, "--guest-picture", "full")
	if err != nil {
		return nil, err
	}
	spectators := k.entrance()
	if spectators.token, err = k.invite(ctx, "spectator"); err != nil {
		k.stop()
		return nil, err
	}
	var moves atomic.Int64
	began, failed := time.Now(), make(chan error, 1)
	playing, cancel := context.WithCancel(ctx)
	go func() { failed <- attend(playing, k.owner, thinking, &moves) }()
	stop := func() error {
		cancel()
		defer k.stop()
		if err := <-failed; !errors.Is(err, context.Canceled) {
			return k.explain(err)
		}
		if moves.Load() < int64(time.Since(began)/slowestMove) {
			return k.explain(errors.New("koi did not follow the film's moves"))
		}
		return nil
	}
	return &server{entrance: spectators, page: k.url + "/#token=" + k.token, pids: []int{k.pid()}, stop: stop}, nil
}

// attend counts the moves that koi sees, and starts a new game at each turn of the film, before repetition ends it.
func attend(ctx context.Context, owner *seat, thinking bool, moves *atomic.Int64) error {
	err := owner.ask(ctx, command{"type": "settings", "settings": command{"coach_ms": longestThought.Milliseconds()}})
	var before int
	for hinted := ""; err == nil; {
		now := owner.snapshot.Load()
		moves.Store(int64(before + len(now.Moves)))
		switch {
		case len(now.Moves) == len(roundTrip):
			before += len(now.Moves)
			err = owner.ask(ctx, command{"type": "new_game"})
		case thinking && now.Position != hinted && owner.ask(ctx, command{"type": "hint"}) == nil: // else the game has moved on
			hinted = now.Position
		default:
			err = pause(ctx, pollEvery)
		}
	}
	return err
}
