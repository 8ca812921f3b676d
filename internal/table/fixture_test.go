package table

import (
	"context"
	"errors"
	"strings"
	"sync"
	"testing"
	"testing/synctest"
	"time"

	"koi/game"
	"koi/internal/store"
	"koi/internal/testkit/gametest"
	"koi/internal/tracker"
	"koi/vision"
)

// fakes stands in for everything around a table, and keeps a log of what reached it, in order.
type fakes struct {
	// Store keeps the set-ups; the game is kept in record.
	*store.Store
	mu       sync.Mutex
	log      []string
	record   *store.Record
	diskFull bool
	missing  error
	// answers are the engine's replies, in SAN; "" is a failure. It ignores cancellation, as a slow engine would.
	answers     chan string
	aimed       *vision.Corners
	setup       int64
	lessons     []tracker.Lesson
	sensitivity game.Sensitivity
}

func newFakes(t *testing.T) *fakes {
	db, err := store.Open(t.TempDir())
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = db.Close() })
	return &fakes{Store: db, answers: make(chan string)}
}

func (f *fakes) with(change func()) {
	f.mu.Lock()
	defer f.mu.Unlock()
	change()
}

func (f *fakes) note(line string) { f.with(func() { f.log = append(f.log, line) }) }

// logged returns the log since it was last asked for.
func (f *fakes) logged() (text string) {
	synctest.Wait()
	f.with(func() { text, f.log = strings.Join(f.log, "; "), nil })
	return text
}

func (f *fakes) Write(line []byte) (int, error) {
	f.note("say " + strings.TrimSpace(string(line)))
	return len(line), nil
}

func (f *fakes) Aim(c *vision.Corners)      { f.with(func() { f.aimed = c }) }
func (f *fakes) Expect(tracker.Expectation) {}
func (f *fakes) Accept(uint64, game.Board)  { f.note("accept") }
func (f *fakes) Overrule(game.Board)        { f.note("overrule") }
func (f *fakes) Forget(game.Board)          { f.note("forget") }
func (f *fakes) Correct(_, _ game.Board)    { f.note("correct") }
func (f *fakes) Tune(s game.Sensitivity)    { f.with(func() { f.sensitivity = s }) }
func (f *fakes) IgnoreRestless()            { f.note("ignore") }

func (f *fakes) Recall(setup int64, lessons []tracker.Lesson) {
	f.with(func() { f.setup, f.lessons = setup, lessons })
}

func (f *fakes) Installed() (err error) {
	f.with(func() { err = f.missing })
	return err
}

func (f *fakes) BestMove(_ context.Context, g game.Game, _ time.Duration) (game.Move, error) {
	if san := <-f.answers; san != "" {
		return g.Position().ParseMove(san)
	}
	return game.Move{}, errors.New("it exited")
}

func (f *fakes) LatestGame() (*store.Record, error) { return f.record, nil }

func (f *fakes) SaveGame(r store.Record) (err error) {
	f.with(func() {
		if err = errors.New("disk full"); !f.diskFull {
			f.record, f.log, err = &r, append(f.log, "save"), nil
		}
	})
	return err
}

// sitting is a running table, inside a synctest bubble.
type sitting struct {
	*fakes
	t     *testing.T
	table *Table
}

// sit runs a test at a table whose board has been seen to match.
func sit(t *testing.T, fen string, enginePlays game.Color, test func(s sitting)) {
	synctest.Test(t, func(t *testing.T) {
		f := newFakes(t)
		defer close(f.answers)
		s := start(t, f, Config{EnginePlays: enginePlays, Start: gametest.Position(t, fen)})
		s.matches()
		s.logged()
		test(s)
	})
}

func start(t *testing.T, f *fakes, cfg Config) sitting {
	cfg.Store, cfg.Tracker, cfg.Engine, cfg.Announce = f, f, f, f
	cfg.SwitchCamera = func(source string) error {
		f.note("camera " + source)
		return nil
	}
	table, err := New(cfg)
	if err != nil {
		t.Fatal(err)
	}
	go table.Run(t.Context())
	return sitting{f, t, table}
}

func (s sitting) now() *Snapshot {
	synctest.Wait()
	return s.table.Snapshot()
}

func (s sitting) report(r tracker.Reading) {
	r.Expected = s.now().Expected
	r.Aimed = s.aimed
	s.table.Report(s.t.Context(), r)
	synctest.Wait()
}

func (s sitting) matches() { s.report(tracker.Reading{Verdict: tracker.Matches}) }

// sees reports moves made on the board, after some were taken back.
func (s sitting) sees(back int, moves string) {
	g, r := s.now().Game, tracker.Reading{Verdict: tracker.Moved, Back: back}
	for range back {
		g, _ = g.Undo()
	}
	for _, san := range strings.Fields(moves) {
		g = gametest.Play(s.t, g, san)
		last, _ := g.Last()
		r.Moves = append(r.Moves, last.Move)
	}
	s.report(r)
}

func (s sitting) types(move string) error {
	return s.table.Move(s.t.Context(), s.now().PositionID, move)
}
func (s sitting) undo() error { return s.table.Undo(s.t.Context(), s.now().PositionID) }

func (s sitting) ok(err error) {
	s.t.Helper()
	if err != nil {
		s.t.Fatal(err)
	}
}

func (s sitting) refused(err error, reason string) {
	s.t.Helper()
	if err == nil || !strings.Contains(err.Error(), reason) {
		s.t.Fatalf("got %v, want %q", err, reason)
	}
}

func (s sitting) want(moves string, kind tracker.Kind) {
	s.t.Helper()
	if now := s.now(); gametest.SAN(now.Game) != moves || now.Expected.Kind != kind {
		s.t.Fatalf("the game is %q expecting %d, want %q expecting %d", gametest.SAN(now.Game), now.Expected.Kind, moves, kind)
	}
}

func (s sitting) same(got, want string) {
	s.t.Helper()
	if got != want {
		s.t.Fatalf("got  %q\nwant %q", got, want)
	}
}

func spoken(steps []Step) string {
	var texts []string
	for _, step := range steps {
		texts = append(texts, step.Text)
	}
	return strings.Join(texts, " ")
}
