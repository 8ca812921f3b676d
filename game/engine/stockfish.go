// Package engine asks Stockfish for moves, over UCI to a child process.
package engine

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"strings"
	"sync"
	"time"

	"koi/game"
)

var (
	// ErrMissing means that no Stockfish is installed.
	ErrMissing = errors.New("no Stockfish was found: install it with `sudo apt install stockfish`")
	// ErrNoMove means that the game is over, so there is no move to give.
	ErrNoMove = errors.New("there is no legal move")

	errSilent = errors.New("it did not answer in time")
)

// patience is how late an answer may be. A cold Pi takes seconds to load Stockfish's network.
const patience = 10 * time.Second

// Stockfish is an engine that starts when it is first asked, and again
// whenever it has exited or hung. The zero value is ready, and safe for concurrent use.
type Stockfish struct {
	mu      sync.Mutex
	running *process
	// patience overrides the constant, if set.
	patience time.Duration
}

// Installed returns ErrMissing if Stockfish cannot be found. It looks afresh
// each time, so installing it needs no restart.
func (s *Stockfish) Installed() error {
	_, err := find()
	return err
}

func find() (string, error) {
	if chosen := os.Getenv("KOI_STOCKFISH"); chosen != "" {
		path, err := exec.LookPath(chosen)
		if err != nil {
			return "", fmt.Errorf("%w, and unset KOI_STOCKFISH, which names no program", ErrMissing)
		}
		return path, nil
	}
	// Debian installs it in /usr/games, which is often not on PATH.
	for _, name := range []string{"stockfish", "/usr/games/stockfish"} {
		if path, err := exec.LookPath(name); err == nil {
			return path, nil
		}
	}
	return "", ErrMissing
}

// BestMove thinks for about the given time and returns a legal move. An engine
// that exits, hangs or answers nonsense is restarted and asked once more.
func (s *Stockfish) BestMove(ctx context.Context, g game.Game, think time.Duration) (game.Move, error) {
	s.mu.Lock()
	defer s.mu.Unlock()
	var err error
	for range 2 {
		if ctx.Err() != nil {
			return game.Move{}, ctx.Err()
		}
		var m game.Move
		if m, err = s.search(ctx, g, think); err == nil || errors.Is(err, ErrNoMove) || errors.Is(err, ErrMissing) {
			return m, err
		}
		// This also ends a cancelled search, whose late answer could pass for the next one's.
		s.stop()
	}
	return game.Move{}, fmt.Errorf("no move came from Stockfish: %w", err)
}

func (s *Stockfish) search(ctx context.Context, g game.Game, think time.Duration) (game.Move, error) {
	ctx, cancel := context.WithTimeoutCause(ctx, think+cmp.Or(s.patience, patience), errSilent)
	defer cancel()
	if err := s.start(ctx); err != nil {
		return game.Move{}, err
	}
	words, err := s.running.ask(ctx, fmt.Sprintf("%s\ngo movetime %d", positionCommand(g), max(think.Milliseconds(), 1)), "bestmove")
	if err != nil {
		return game.Move{}, err
	}
	if len(g.Position().Moves()) == 0 {
		return game.Move{}, ErrNoMove // its answer was "(none)"
	}
	if len(words) == 0 {
		return game.Move{}, errors.New("its answer was empty")
	}
	return g.Position().ParseMove(words[0])
}

func (s *Stockfish) start(ctx context.Context) error {
	if s.running != nil {
		return nil
	}
	path, err := find()
	if err != nil {
		return err
	}
	if s.running, err = startProcess(path); err != nil {
		return err
	}
	if _, err := s.running.ask(ctx, "uci", "uciok"); err != nil {
		return err
	}
	_, err = s.running.ask(ctx, "isready", "readyok")
	return err
}

// positionCommand gives the moves too, so that the engine sees repetitions.
func positionCommand(g game.Game) string {
	segments := g.Segments()
	segment := segments[len(segments)-1]
	words := []string{"position fen", segment.Start.FEN(), "moves"}
	for _, ply := range segment.Plies {
		words = append(words, ply.Move.String())
	}
	return strings.Join(words, " ")
}

// Close ends the child process, after any search in progress.
func (s *Stockfish) Close() {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.stop()
}

func (s *Stockfish) stop() {
	if s.running != nil {
		s.running.kill()
		s.running = nil
	}
}
