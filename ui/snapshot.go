package ui

import (
	"slices"

	"koi/game"
	"koi/internal/table"
	"koi/internal/tracker"
	"koi/ui/internal/wire"
	"koi/vision"
)

// snapshot is the state for the wire, with channels that close when either of its sources changes.
func (s *Server) snapshot() (snapshot wire.Snapshot, tableChanged, rigChanged <-chan struct{}) {
	latest := s.Table.Snapshot()
	snapshot = wireSnapshot(latest)
	if s.Hands != nil {
		rig := s.Hands.State()
		snapshot.Seq += rig.Seq
		snapshot.Demo, rigChanged = &wire.Demo{Board: rig.Board.String(), Busy: rig.Busy}, rig.Replaced
	}
	return snapshot, latest.Replaced, rigChanged
}

var expectKinds = map[tracker.Kind]string{
	tracker.Suspended: "suspended", tracker.AnyMove: "any", tracker.ThisMove: "move", tracker.ReachLayout: "layout",
}

func wireSnapshot(t *table.Snapshot) wire.Snapshot {
	p := t.Game.Position()
	w := wire.Snapshot{
		Type: "snapshot", Seq: t.Seq, Position: t.PositionID,
		FEN: p.FEN(), Turn: p.Turn().String(), Check: p.InCheck(),
		Moves: []string{}, Legal: names(t.Legal), Arrows: []wire.Arrow{},
		Expect: wire.Expect{Kind: expectKinds[t.Expected.Kind], Steps: []string{}, Missing: names(t.Outline.Missing), Unexpected: names(t.Outline.Unexpected)},
		Engine: wire.Engine{Plays: t.EnginePlays.String(), State: string(t.Engine), Problem: t.EngineProblem},
		Camera: wire.Camera{
			Source: t.Camera.Source, Fixed: t.CameraFixed,
			State: string(t.Camera.State), Problem: t.Camera.Problem, Width: t.Camera.Width, Height: t.Camera.Height,
		},
		Setup: wire.Setup{
			Name: t.Setup.Name, Names: t.Setup.Names, Sensitivity: t.Setup.Sensitivity.String(), Learnt: t.Setup.Learnt, Stage: string(t.Setup.Stage),
		},
		Corners: wireCorners(t.Corners), Problems: wireProblems(t.Problems), Unsaved: t.Unsaved,
	}
	_, w.CanUndo = t.Game.Undo()
	for _, segment := range t.Game.Segments() {
		plies := []wire.Ply{}
		for _, ply := range segment.Plies {
			plies, w.Moves = append(plies, wirePly(ply)), append(w.Moves, ply.Move.String())
		}
		w.Segments = append(w.Segments, wire.Segment{FEN: segment.Start.FEN(), Plies: plies})
	}
	if outcome := t.Game.Outcome(); outcome.Over() {
		w.Result = &wire.Result{Score: outcome.Score(), Reason: string(outcome.Ending)}
	}
	var squares []game.Square
	for _, step := range t.Steps {
		w.Expect.Steps, squares = append(w.Expect.Steps, step.Text), append(squares, step.Squares...)
	}
	slices.Sort(squares)
	w.Expect.Squares = names(slices.Compact(squares))
	if m := t.Expected.Move; t.Expected.Kind == tracker.ThisMove {
		w.Expect.Move = new(wirePly(game.Ply{Move: m, SAN: p.SAN(m), Before: p}))
		w.Arrows = append(w.Arrows, wire.Arrow{From: m.From.String(), To: m.To.String(), Kind: "move"})
		if rook, ok := p.CastlingRook(m); ok {
			w.Arrows = append(w.Arrows, wire.Arrow{From: rook.From.String(), To: rook.To.String(), Kind: "extra"})
		}
	}
	if f := t.Flag; f != nil {
		w.Flag = &wire.Flag{Reason: f.Text, Squares: names(f.Squares), Missing: names(f.Missing), Unexpected: names(f.Unexpected), FEN: f.FEN}
		if f.Signal.Over() {
			w.Flag.Score = f.Signal.Score()
		}
	}
	if last, _ := t.Game.Last(); t.MayPromote {
		w.Promotion = last.Move.To.String()
	}
	return w
}

func wireCorners(c *vision.Corners) *wire.Corners {
	if c == nil {
		return nil
	}
	return &wire.Corners{A1: c[0], H1: c[1], H8: c[2], A8: c[3]}
}

func wireProblems(problems []tracker.Problem) []wire.Problem {
	list := make([]wire.Problem, len(problems))
	for i, p := range problems {
		list[i] = wire.Problem{Kind: string(p.Kind), Text: p.Text, Squares: []string{}}
		for s := range game.Square(64) {
			if p.Squares.Has(int(s)) {
				list[i].Squares = append(list[i].Squares, s.String())
			}
		}
	}
	return list
}

func wirePly(ply game.Ply) wire.Ply {
	return wire.Ply{Number: ply.Before.Number(), Color: ply.Before.Turn().String(), SAN: ply.SAN, UCI: ply.Move.String()}
}

// names is never nil, so that JSON has [] and not null.
func names[T interface{ String() string }](items []T) []string {
	list := make([]string, len(items))
	for i, item := range items {
		list[i] = item.String()
	}
	return list
}
