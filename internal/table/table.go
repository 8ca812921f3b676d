// Package table is the one owner of the game. Readings, commands and engine
// replies come in as events; numbered, immutable snapshots go out. It never
// waits on the engine or a viewer.
package table

import (
	"context"
	"crypto/rand"
	"errors"
	"fmt"
	"image"
	"io"
	"sync"
	"sync/atomic"
	"time"

	"koi/game"
	"koi/internal/store"
	"koi/internal/tracker"
	"koi/stream"
	"koi/vision"
)

// Tracker is the camera's side of the table. None of its methods may block.
type Tracker interface {
	Aim(*vision.Corners)
	Expect(tracker.Expectation)
	Accept(reading uint64, shows game.Board)
	Overrule(shows game.Board)
	Forget(game.Board)
	Correct(was, is game.Board)
	Recall(setup int64, lessons []tracker.Lesson)
	Tune(game.Sensitivity)
	IgnoreRestless()
}

// Engine is the opponent.
type Engine interface {
	Installed() error
	BestMove(ctx context.Context, g game.Game, think time.Duration) (game.Move, error)
}

// Store is where the table is kept between runs.
type Store interface {
	LatestGame() (*store.Record, error)
	SaveGame(store.Record) error
	Setup() (store.Setup, error)
	FindSetup(name string) (store.Setup, error)
	SetupNames() ([]string, error)
	UseSetup(store.Setup) (store.Setup, error)
	DeleteSetup(id int64) error
	Lessons(setup int64, model string) ([]store.Lesson, error)
	SaveLessons(setup int64, model string, lessons []store.Lesson) error
}

// Config is what a table is made of.
type Config struct {
	Store   Store
	Tracker Tracker
	Engine  Engine
	// Model is the ID of the tracker's classifier, by which lessons are kept.
	Model string
	// SwitchCamera changes the source, and may block. It is nil where there is no choice.
	SwitchCamera func(source string) error
	// CameraGiven means that koi was started with a source, which set-ups then do not change.
	CameraGiven bool
	// Announce gets a line for each move, once it is stored.
	Announce io.Writer
	// EnginePlays is the engine's side in the first game of a new store.
	EnginePlays game.Color
	// Start, if set, begins a new game from that position.
	Start *game.Position
}

// Table's fields belong to the goroutine in Run, except events, stopped, latest and switching.
type Table struct {
	Config
	events  chan func()
	stopped chan struct{}
	latest  atomic.Pointer[Snapshot]
	// switching is held by a command that changes the camera, which the table itself must not wait for.
	switching sync.Mutex

	record store.Record
	// positionID is new whenever the game changes, and never recurs after a restart.
	positionID string
	// mayPromote is true while the last move's queen is only the camera's assumption.
	mayPromote bool

	// confirmed is the last layout that the camera or the owner vouched for; nil before the first.
	confirmed *game.Board
	// matched is true when that is the game's present position.
	matched bool
	// seen is the latest reading that disagreed with the game.
	seen *tracker.Reading
	// drift follows play that has left the rules; realFEN is its latest guess.
	drift    drift
	realFEN  string
	expected tracker.Expectation

	setup      store.Setup
	setupNames []string
	learnt     int
	problems   []tracker.Problem
	dismissed  map[tracker.ProblemKind]vision.Squares

	camera stream.Status
	// aimedIn is the size of the picture that the tracker was aimed for.
	aimedIn image.Point
	// aimed is what the tracker was given; corners, where it has followed the board to.
	aimed, corners *vision.Corners

	opponent opponent
	// unsaved is why the record differs from the store's, if it does.
	unsaved error
	// news are the lines that wait to be announced.
	news []string
}

// retryEvery is how often a failed write is tried again, and a missing engine looked for.
const retryEvery = 2 * time.Second

// New resumes the stored game, or starts one.
func New(cfg Config) (*Table, error) {
	t := &Table{Config: cfg, events: make(chan func()), stopped: make(chan struct{}), positionID: rand.Text()}
	t.camera.State = stream.Starting
	stored, err := cfg.Store.LatestGame()
	if err != nil {
		return nil, err
	}
	setup, err := cfg.Store.Setup()
	if err == nil {
		err = t.adopt(setup)
	}
	if err != nil {
		return nil, err
	}
	switch {
	case stored == nil:
		t.record = store.Record{ID: 1, Game: game.New(game.Start()), EnginePlays: cfg.EnginePlays}
		if cfg.Start != nil {
			t.record.Game = game.New(cfg.Start)
		}
	case cfg.Start != nil:
		t.record = store.Record{ID: stored.ID + 1, Game: game.New(cfg.Start), EnginePlays: stored.EnginePlays}
	default:
		t.record = *stored
	}
	t.save()
	t.opponent.missing = cfg.Engine.Installed()
	t.expect()
	t.publish()
	return t, nil
}

// Run handles events until ctx ends.
func (t *Table) Run(ctx context.Context) {
	defer close(t.stopped)
	retry := time.NewTicker(retryEvery)
	defer retry.Stop()
	for {
		t.consult(ctx)
		t.expect()
		t.publish()
		t.announce()
		select {
		case event := <-t.events:
			event()
		case <-retry.C:
			t.retry()
		case <-ctx.Done():
			t.retry()
			return
		}
	}
}

func (t *Table) retry() {
	if t.unsaved != nil {
		t.save()
	}
	t.opponent.missing = t.Engine.Installed()
}

var errStopped = errors.New("koi is shutting down")

// post hands an event to the table's goroutine.
func (t *Table) post(ctx context.Context, event func()) error {
	select {
	case t.events <- event:
		return nil
	case <-t.stopped:
		return errStopped
	case <-ctx.Done():
		return ctx.Err()
	}
}

// do runs a command and returns once a snapshot shows its effect.
func (t *Table) do(ctx context.Context, command func() error) error {
	result := make(chan error, 1)
	if err := t.post(ctx, func() { result <- command() }); err != nil {
		return err
	}
	_ = t.post(ctx, func() {}) // the table publishes before it takes the next event
	return <-result
}

// change makes g the game, stores it, and leaves lines to announce.
func (t *Table) change(g game.Game, lines ...string) {
	t.record.Game, t.record.Reply = g, nil
	t.positionID, t.mayPromote, t.matched, t.seen = rand.Text(), false, false, nil
	t.opponent.drop()
	t.save()
	if outcome := g.Outcome(); outcome.Over() {
		lines = append(lines, fmt.Sprintf("%s (%s)", outcome.Score(), outcome.Ending))
	}
	for _, line := range lines {
		if t.unsaved != nil {
			line += " (unsaved)"
		}
		t.news = append(t.news, line)
	}
}

// announce comes after publish, so that whoever reads a line finds it in the snapshot.
func (t *Table) announce() {
	for _, line := range t.news {
		_, _ = fmt.Fprintln(t.Announce, line) // play goes on though nobody reads
	}
	t.news = nil
}

func (t *Table) save() { t.unsaved = t.Store.SaveGame(t.record) }

// expect tells the tracker what the board should do next.
func (t *Table) expect() {
	e := tracker.Expectation{Kind: tracker.AnyMove, Game: t.record.Game}
	switch {
	case t.record.Game.Ended(): // its pieces need not be put back
		e.Kind = tracker.Suspended
	case !t.matched:
		e.Kind = tracker.ReachLayout
	case t.record.Reply != nil:
		e.Kind, e.Move = tracker.ThisMove, *t.record.Reply
	case t.record.Game.Outcome().Over(), t.enginesTurn():
		e.Kind = tracker.Suspended
	}
	if e != t.expected {
		t.expected, t.seen, t.drift, t.realFEN = e, nil, drift{}, ""
		t.Tracker.Expect(e)
	}
}
