package porter_test

import (
	"context"
	"io"
	"sync"
	"testing"
	"testing/synctest"
	"time"

	"koi/game"
	"koi/game/engine"
	"koi/game/puzzle"
	"koi/internal/bank"
	"koi/internal/demo"
	"koi/internal/gantry"
	"koi/internal/porter"
	"koi/internal/sim"
	"koi/internal/sim/uno"
	"koi/internal/store"
	"koi/internal/table"
	"koi/internal/testkit/gametest"
	"koi/internal/tracker"
	"koi/robot"
	"koi/stream"
	"koi/vision"
)

// rig is all of koi but the page, on a simulated board and Uno that it reaches only as pixels and serial lines. Time is simulated too.
type rig struct {
	*testing.T
	dir    string
	board  *sim.Rig
	uno    *demo.Robot
	script *script

	table  *table.Table
	gantry *gantry.Gantry
	porter *porter.Porter
	db     *store.Store
	stop   func()
}

// script is an engine that plays what it is told, and a bank of one puzzle.
type script struct {
	replies chan string
	puzzle  puzzle.Puzzle
}

func (*script) Installed() error                         { return nil }
func (*script) Status() bank.Status                      { return bank.Status{} }
func (s *script) Pick(bank.Query) (puzzle.Puzzle, error) { return s.puzzle, nil }

func (s *script) Play(ctx context.Context, g game.Game, _ engine.Opponent, _ time.Duration) (game.Move, error) {
	select {
	case san := <-s.replies:
		return g.Position().ParseMove(san)
	case <-ctx.Done():
		return game.Move{}, ctx.Err()
	}
}

func (*script) Analyse(_ context.Context, g game.Game, _ engine.Search) ([]engine.Line, error) {
	return []engine.Line{{Moves: g.Position().Moves()[:1]}}, nil
}

// simulate runs a test with the robot parked, in a game where the engine has Black.
func simulate(t *testing.T, model uno.Model, fen string, test func(*rig)) {
	t.Parallel()
	synctest.Test(t, func(t *testing.T) {
		start, look := gametest.Position(t, fen), sim.RobotLook()
		r := &rig{T: t, dir: t.TempDir(), board: sim.New(look, start.Board(), 1), uno: demo.NewRobot(uno.Options{Model: model})}
		r.script = &script{replies: make(chan string, 8)}
		r.uno.Under(r.board)
		defer r.uno.Close()
		r.start(start)
		defer func() { r.stop() }()
		settings := gantry.Defaults()
		settings.Tuning.Feed, settings.Tuning.TravelFeed, settings.Tuning.GripMS, settings.Tuning.SettleMS = 100, 100, 100, 300
		r.ok(r.gantry.Configure(settings))
		r.park()
		r.until("the board is seen", func(s *table.Snapshot) bool { return s.Waiting != table.ForLayout })
		test(r)
	})
}

// framesApart gives six pictures a second, as a slow machine would.
const framesApart = 5

func (r *rig) frame(ctx context.Context) (stream.Frame, error) {
	select {
	case <-time.After(framesApart * time.Second / 30):
		r.board.Skip(framesApart - 1)
		return r.board.Step(), nil
	case <-ctx.Done():
		return stream.Frame{}, ctx.Err()
	}
}

func (r *rig) start(from *game.Position) {
	var err error
	r.db, err = store.Open(r.dir)
	r.ok(err)
	reader, err := tracker.New(tracker.Options{})
	r.ok(err)
	r.gantry, err = gantry.Open(gantry.Config{Port: "sim", Dir: r.dir, Dial: r.uno.Dial})
	r.ok(err)
	live, changed := &tracker.Live{}, make(chan struct{}, 1)
	r.porter, err = porter.New(r.gantry, live, r.db, func() {
		select {
		case changed <- struct{}{}:
		default:
		}
	})
	r.ok(err)
	r.table, err = table.New(table.Config{
		Store: r.db, Tracker: live, Engine: r.script, Puzzles: r.script, Robot: r.porter, Announce: io.Discard, EnginePlays: game.Black, Start: from,
	})
	r.ok(err)

	ctx, cancel := context.WithCancel(r.Context())
	var parts sync.WaitGroup
	parts.Go(func() { r.table.Run(ctx) })
	parts.Go(func() { r.table.Watch(ctx, changed) })
	parts.Go(func() { r.gantry.Run(ctx) })
	parts.Go(func() { r.porter.Run(ctx) })
	r.ok(r.table.CameraChanged(ctx, stream.Status{State: stream.Live, Width: sim.RobotLook().Width, Height: sim.RobotLook().Height}))
	r.ok(r.table.Calibrate(ctx, vision.Corners(r.board.Corners())))
	parts.Go(func() { _ = live.Run(ctx, reader, r.frame, r.table) })
	r.stop = func() {
		r.gantry.Halt("the test is over") // or it would park
		cancel()
		parts.Wait()
		reader.Close()
		r.ok(r.db.Close())
	}
}

func (r *rig) ok(err error) {
	r.Helper()
	if err != nil {
		r.Fatal(err)
	}
}

func (r *rig) park() {
	r.Helper()
	r.until("the robot is connected", func(s *table.Snapshot) bool { return s.Robot.Gantry.Connected })
	r.uno.Park()
	r.ok(r.gantry.ConfirmParked(r.Context()))
}

func (r *rig) now() *table.Snapshot {
	synctest.Wait()
	return r.table.Snapshot()
}

func (r *rig) here() (context.Context, string) { return r.Context(), r.now().PositionID }

func (r *rig) until(what string, holds func(*table.Snapshot) bool) *table.Snapshot {
	r.Helper()
	for deadline := time.Now().Add(time.Minute); !holds(r.now()); time.Sleep(20 * time.Millisecond) {
		if s := r.now(); time.Now().After(deadline) {
			r.Fatalf("never true: %s\n%q waits for %s, with the flag %v\n%s: %s\n%+v\n%s",
				what, gametest.SAN(s.Game), s.Waiting, s.Flag, s.Robot.Gantry.State, s.Robot.Gantry.Cause, s.Robot.Progress, s.Robot.Panel)
		}
	}
	return r.now()
}

// reaches waits for a person's turn after some moves, and checks the real board against the game.
func (r *rig) reaches(moves string) *table.Snapshot {
	r.Helper()
	s := r.until("the game is "+moves, func(s *table.Snapshot) bool {
		return gametest.SAN(s.Game) == moves && s.Waiting == table.ForPerson && s.Robot.Gantry.State == gantry.Ready
	})
	for place, piece := range r.board.Panel() {
		if believed := s.Robot.Panel.At(robot.Place(place)); believed.Piece != piece && !believed.Unknown {
			r.Fatalf("%s holds %q, and koi believes %s", robot.Place(place), piece, s.Robot.Panel)
		}
	}
	if s.Robot.Panel.Board() != s.Game.Position().Board() {
		r.Fatalf("the panel is %s in %s", s.Robot.Panel, s.Game.Position().FEN())
	}
	return s
}

// plays has the hand make a move, and the engine answer it.
func (r *rig) plays(move, reply string) {
	r.Helper()
	r.script.replies <- reply
	r.ok((&demo.Hands{Rig: r.board, Table: r.table}).Move(move))
}

// midCarry waits until a piece has been carried so many squares.
func (r *rig) midCarry(squares float64) {
	r.Helper()
	r.until("the coil is on", func(*table.Snapshot) bool { return r.uno.State().Duty > 0 })
	from := r.uno.State().At
	r.until("the piece is on its way", func(*table.Snapshot) bool {
		return robot.LegTime(from, r.uno.State().At, 50).Seconds() > squares
	})
}

// halts waits for a halt, and checks that the machine is dead still and the game as it was.
func (r *rig) halts(moves string) *table.Snapshot {
	r.Helper()
	r.until("the robot is halted", func(s *table.Snapshot) bool { return s.Robot.Gantry.State == gantry.Halted })
	time.Sleep(50 * time.Millisecond)
	stopped := r.uno.State()
	time.Sleep(2 * time.Second)
	s := r.now()
	if later := r.uno.State(); stopped.Duty != 0 || later.Duty != 0 || later.Steps != stopped.Steps {
		r.Fatalf("it went from %+v to %+v", stopped, later)
	}
	if gametest.SAN(s.Game) != moves || s.Robot.Gantry.State != gantry.Halted {
		r.Fatalf("the game is %q, and the robot %s", gametest.SAN(s.Game), s.Robot.Gantry.State)
	}
	return s
}

// recovers does what the page guides a person through.
func (r *rig) recovers() {
	r.Helper()
	if !r.now().Robot.Gantry.Known {
		r.park()
	}
	r.ok(r.gantry.Enable(r.Context()))
}
