package table

import (
	"errors"
	"reflect"

	"koi/game"
	"koi/game/engine"
	"koi/internal/tracker"
	"koi/stream"
	"koi/vision"
)

// Snapshot is the table at one moment. Nothing in it ever changes.
type Snapshot struct {
	Seq uint64
	// Replaced closes when there is a newer snapshot.
	Replaced chan struct{}
	State
}

// State is what a snapshot says.
type State struct {
	// PositionID is what a command must name to act on this game.
	PositionID string
	Game       game.Game
	// Legal lists the moves that would be accepted now.
	Legal    []game.Move
	Expected tracker.Expectation
	Steps    []Step
	// Outline is what the camera sees to be wrong, while it waits for a layout.
	Outline Outline
	// Flag is nil unless the camera has seen something that it could not explain.
	Flag       *Flag
	MayPromote bool

	EnginePlays game.Color
	Engine      EngineState
	// EngineProblem and Unsaved are empty when all is well.
	EngineProblem, Unsaved string

	Camera stream.Status
	// CameraFixed means that no other can be chosen.
	CameraFixed bool
	Corners     *vision.Corners
	Problems    []tracker.Problem
	Setup       SetupState
}

// EngineState is what the engine is doing.
type EngineState string

// The engine's states.
const (
	EngineReady    EngineState = "ready"
	EngineThinking EngineState = "thinking"
	EngineMissing  EngineState = "missing"
	EngineFailed   EngineState = "failed"
)

// Snapshot is the latest one. It never blocks.
func (t *Table) Snapshot() *Snapshot { return t.latest.Load() }

// publish makes a new snapshot if anything has changed.
func (t *Table) publish() {
	next, last := &Snapshot{Seq: 1, Replaced: make(chan struct{}), State: t.state()}, t.latest.Load()
	if last == nil {
		t.latest.Store(next)
		return
	}
	// Positions are compared first and by identity, since DeepEqual would read their lazily filled caches.
	if last.PositionID == next.PositionID && last.Expected == next.Expected && reflect.DeepEqual(last.State, next.State) {
		return
	}
	next.Seq = last.Seq + 1
	t.latest.Store(next)
	close(last.Replaced)
}

func (t *Table) state() State {
	p := t.record.Game.Position()
	s := State{
		PositionID: t.positionID, Game: t.record.Game, Expected: t.expected, MayPromote: t.mayPromote,
		EnginePlays: t.record.EnginePlays, Engine: EngineReady, Camera: t.camera, Corners: t.corners,
		CameraFixed: t.SwitchCamera == nil, Flag: t.flag(), Problems: t.openProblems(), Setup: t.setupState(),
	}
	switch {
	case t.record.Reply != nil:
		s.Legal = []game.Move{*t.record.Reply}
	case !t.enginesTurn() && !t.record.Game.Outcome().Over():
		s.Legal = p.Moves()
	}
	switch {
	case t.expected.Kind == tracker.ReachLayout, t.seen != nil && t.seen.Verdict == tracker.Differs:
		if s.Steps = t.stepsToMatch(); t.seen != nil {
			s.Outline = outlineOf(p.Board(), t.seen.Seen)
		}
	case t.expected.Kind == tracker.ThisMove:
		s.Steps = moveSteps(p, t.expected.Move)
	}
	switch problem := t.opponent.problem(); {
	case errors.Is(problem, engine.ErrMissing):
		s.Engine, s.EngineProblem = EngineMissing, problem.Error()
	case problem != nil:
		s.Engine, s.EngineProblem = EngineFailed, problem.Error()
	case t.opponent.cancel != nil:
		s.Engine = EngineThinking
	}
	if t.unsaved != nil {
		s.Unsaved = t.unsaved.Error()
	}
	return s
}

// stepsToMatch says how to make the board show the game's position.
func (t *Table) stepsToMatch() []Step {
	if t.seen != nil && t.seen.Turned {
		return []Step{{Text: "The pieces are set up, but the grid is the wrong way round. Press Calibrate, and Rotate until the shaded square is a1."}}
	}
	want := t.record.Game.Position().Board()
	have := believed(want, t.confirmed, t.seen)
	if ply, ok := t.record.Game.Last(); ok && len(layoutSteps(have, ply.Before.Board())) == 0 {
		return moveSteps(ply.Before, ply.Move)
	}
	return layoutSteps(have, want)
}
