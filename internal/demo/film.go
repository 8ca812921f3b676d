package demo

import (
	"io"
	"math/rand/v2"
	"sync/atomic"

	"koi/game"
	"koi/internal/sim"
	"koi/stream"
)

const (
	// filmPlies is enough to show tracking at work in a few seconds.
	filmPlies = 10
	// filmRest is the frames between moves: a second.
	filmRest = 30
)

// Film is a recording of the simulated hand playing a short game, the same every time.
type Film struct {
	rig      *sim.Rig
	position *game.Position
	random   *rand.Rand
	plies    int
	rested   int
	closed   atomic.Bool
}

// NewFilm starts from a position.
func NewFilm(start *game.Position) *Film {
	return &Film{rig: sim.New(sim.DefaultLook(), start.Board(), 1), position: start, random: rand.New(rand.NewPCG(1, 1))}
}

// Read draws the next frame.
func (f *Film) Read() (stream.Frame, error) {
	if _, busy, _ := f.rig.State(); !busy {
		f.rested++
	}
	if f.closed.Load() {
		return stream.Frame{}, io.EOF
	}
	if f.rested > filmRest {
		moves := f.position.Moves()
		if f.plies == filmPlies || len(moves) == 0 {
			return stream.Frame{}, io.EOF
		}
		m := moves[f.random.IntN(len(moves))]
		if m.Promotion != 0 {
			m.Promotion = game.Queen
		}
		if err := f.rig.Move(m.From, m.To, m.Promotion); err != nil {
			return stream.Frame{}, err
		}
		f.position, _ = f.position.Play(m)
		f.plies, f.rested = f.plies+1, 0
	}
	return f.rig.Step(), nil
}

// Close ends the film.
func (f *Film) Close() error {
	f.closed.Store(true)
	return nil
}
