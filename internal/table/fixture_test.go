package table

import (
	"cmp"
	"context"
	"errors"
	"strings"
	"sync"
	"testing"
	"testing/synctest"
	"time"

	"koi/game"
	"koi/game/engine"
	"koi/game/puzzle"
	"koi/internal/bank"
	"koi/internal/store"
	"koi/internal/testkit/gametest"
	"koi/internal/tracker"
	"koi/vision"
)

// fakes stands in for everything around a table, and keeps a log of what reached it, in order.
type fakes struct {
	// Store is the real one; record is what was last saved to it.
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
	opponent    engine.Opponent
	opinions    map[string]opinion
	analysed    int
	puzzle      puzzle.Puzzle
	query       bank.Query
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

func (f *fakes) Play(_ context.Context, g game.Game, o engine.Opponent, _ time.Duration) (game.Move, error) {
	f.with(func() { f.opponent = o })
	if san := <-f.answers; san != "" {
		return g.Position().ParseMove(san)
	}
	return game.Move{}, errors.New("it exited")
}

// Analyse takes a moment, and answers from opinions. In any other position it likes the first move, and sees no advantage.
func (f *fakes) Analyse(ctx context.Context, g game.Game, search engine.Search) (lines []engine.Line, err error) {
	select {
	case <-time.After(moment):
	case <-ctx.Done():
		return nil, ctx.Err()
	}
	var known opinion
	f.with(func() { known, f.analysed = f.opinions[gametest.SAN(g)], f.analysed+1 })
	if known.move == "fail" {
		return nil, errors.New("it exited")
	}
	best, err := g.Position().ParseMove(cmp.Or(known.move, g.Position().Moves()[0].String()))
	lines = []engine.Line{{Score: engine.Score{Centipawns: known.centipawns}, Moves: []game.Move{best}}}
	for i, m := range search.Among {
		if m != best {
			lines = append(lines, engine.Line{Score: engine.Score{Centipawns: known.centipawns - 20 - 400*i}, Moves: []game.Move{m}})
		}
	}
	return lines, err
}

// opinion is the best move after some moves, and the score for the side that has it.
type opinion struct {
	move       string
	centipawns int
}

const moment = 10 * time.Millisecond

func (f *fakes) Status() bank.Status { return bank.Status{} }

func (f *fakes) Pick(q bank.Query) (p puzzle.Puzzle, err error) {
	f.with(func() { p, f.query = f.puzzle, q })
	return p, nil
}

func (f *fakes) SaveGame(r store.Record) (err error) {
	f.with(func() {
		if err = errors.New("disk full"); !f.diskFull {
			f.record, f.log, err = &r, append(f.log, "save"), f.Store.SaveGame(r)
		}
	})
	return err
}

// sitting is a running table, inside a synctest bubble.
type sitting struct {
	*fakes
	t     *testing.T
	table *Table
	stop  func()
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
	cfg.Store, cfg.Tracker, cfg.Engine, cfg.Puzzles, cfg.Announce = f, f, f, f, f
	cfg.SwitchCamera = func(source string) error {
		f.note("camera " + source)
		return nil
	}
	table, err := New(cfg)
	if err != nil {
		t.Fatal(err)
	}
	ctx, stop := context.WithCancel(t.Context())
	go table.Run(ctx)
	return sitting{f, t, table, stop}
}

// restarted is the table after a power cut, once the camera has seen the board again.
func (s sitting) restarted() sitting {
	synctest.Wait()
	s.with(func() { s.diskFull = true })
	s.stop()
	synctest.Wait()
	s.with(func() { s.diskFull = false })
	s = start(s.t, s.fakes, Config{})
	s.camera("a", 640, 480)
	s.matches()
	return s
}

// begins starts a game under a live camera, and sets its board up.
func (s sitting) begins(c Challenge) {
	s.t.Helper()
	s.camera("a", 640, 480)
	s.ok(s.table.NewGame(s.t.Context(), c))
	s.matches()
}

// here is the first two arguments of a command.
func (s sitting) here() (context.Context, string) { return s.t.Context(), s.now().PositionID }

// waits lets every analysis finish.
func (s sitting) waits(want Waiting) *Snapshot {
	s.t.Helper()
	time.Sleep(5 * moment)
	s.same(string(s.now().Waiting), string(want))
	return s.now()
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

func (f *fakes) SaveClock(id int64, used time.Duration) (err error) {
	f.with(func() {
		if err = errors.New("disk full"); !f.diskFull {
			err = f.Store.SaveClock(id, used)
		}
	})
	return err
}
