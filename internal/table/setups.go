package table

import (
	"context"
	"errors"
	"slices"

	"koi/game"
	"koi/internal/store"
	"koi/internal/tracker"
)

// SetupState is the set-up in use, and the names of all.
type SetupState struct {
	Name        string
	Names       []string
	Sensitivity game.Sensitivity
	Stage       store.Stage
	// Learnt counts the positions that the board has been learnt from.
	Learnt int
}

// adopt starts to read the board by a stored set-up.
func (t *Table) adopt(setup store.Setup) error {
	stored, err := t.Store.Lessons(setup.ID, t.Model)
	if err == nil {
		err = t.use(setup)
	}
	if err != nil {
		return err
	}
	lessons := make([]tracker.Lesson, len(stored))
	for i, l := range stored {
		lessons[i] = tracker.Lesson(l)
	}
	t.Tracker.Recall(t.setup.ID, lessons)
	t.Tracker.Tune(setup.Sensitivity)
	t.learnt = len(lessons)
	t.reaim()
	return nil
}

// use stores a set-up as the one in use. After an error nothing has changed.
func (t *Table) use(setup store.Setup) error {
	setup, err := t.Store.UseSetup(setup)
	if err != nil {
		return err
	}
	t.setup = setup
	t.listSetups()
	return nil
}

func (t *Table) listSetups() {
	if names, err := t.Store.SetupNames(); err == nil { // else the old list stands
		t.setupNames = names
	}
}

// amend changes the set-up in use, and stores it.
func (t *Table) amend(change func(*store.Setup)) error {
	setup := t.setup
	change(&setup)
	return t.use(setup)
}

var stages = []store.Stage{store.StageCamera, store.StageCorners, store.StageFirstMove, store.StageDone}

// advanced is the later of two stages.
func advanced(stage, to store.Stage) store.Stage {
	return stages[max(slices.Index(stages, stage), slices.Index(stages, to))]
}

func (t *Table) setupState() SetupState {
	stage := t.setup.Stage
	if t.CameraGiven {
		stage = advanced(stage, store.StageCorners)
	}
	return SetupState{t.setup.Name, t.setupNames, t.setup.Sensitivity, stage, t.learnt}
}

// NewSetup makes a set-up that knows nothing yet, and uses it.
func (t *Table) NewSetup(ctx context.Context, name string) error {
	return t.do(ctx, func() error {
		return t.adopt(store.Setup{Name: name, Camera: t.setup.Camera, Stage: store.StageCamera})
	})
}

// UseSetup goes over to a stored set-up, and to its camera unless koi was started with one.
func (t *Table) UseSetup(ctx context.Context, name string) error {
	t.switching.Lock()
	defer t.switching.Unlock()
	setup, err := t.Store.FindSetup(name)
	if err == nil && setup.Camera != "" && !t.CameraGiven {
		err = t.switchCamera(setup.Camera)
	}
	if err != nil {
		return err
	}
	return t.do(ctx, func() error {
		if setup.ID == t.setup.ID {
			return nil
		}
		return t.adopt(setup)
	})
}

// RenameSetup renames the one in use.
func (t *Table) RenameSetup(ctx context.Context, name string) error {
	return t.do(ctx, func() error { return t.amend(func(s *store.Setup) { s.Name = name }) })
}

// DeleteSetup removes a set-up, with all that was learnt under it.
func (t *Table) DeleteSetup(ctx context.Context, name string) error {
	t.switching.Lock()
	defer t.switching.Unlock()
	return t.do(ctx, func() error {
		setup, err := t.Store.FindSetup(name)
		if err != nil {
			return err
		}
		if setup.ID == t.setup.ID {
			return errors.New("that set-up is in use: go over to another first")
		}
		defer t.listSetups()
		return t.Store.DeleteSetup(setup.ID)
	})
}

// SetSensitivity sets how readily a move is accepted under the set-up in use.
func (t *Table) SetSensitivity(ctx context.Context, sensitivity game.Sensitivity) error {
	return t.do(ctx, func() error {
		err := t.amend(func(s *store.Setup) { s.Sensitivity = sensitivity })
		t.Tracker.Tune(t.setup.Sensitivity)
		return err
	})
}

// SkipGuide ends the guide of a first start.
func (t *Table) SkipGuide(ctx context.Context) error {
	return t.do(ctx, t.finishGuide)
}

func (t *Table) finishGuide() error {
	if t.setup.Stage == store.StageDone {
		return nil
	}
	return t.amend(func(s *store.Setup) { s.Stage = store.StageDone })
}

// ForgetBoard drops all that was learnt under the set-up in use. The board must then be confirmed again.
func (t *Table) ForgetBoard(ctx context.Context) error {
	return t.do(ctx, func() error {
		if err := t.Store.SaveLessons(t.setup.ID, t.Model, nil); err != nil {
			return err
		}
		return t.adopt(t.setup)
	})
}

// Keep stores what the tracker has learnt under a set-up.
func (t *Table) Keep(ctx context.Context, setup int64, lessons []tracker.Lesson) {
	stored := make([]store.Lesson, len(lessons))
	for i, l := range lessons {
		stored[i] = store.Lesson(l)
	}
	_ = t.post(ctx, func() { // only a table that is stopping refuses
		// The next lesson's write makes up for one that fails, and the game's own write reports a bad disk.
		_ = t.Store.SaveLessons(setup, t.Model, stored)
		if setup == t.setup.ID {
			t.learnt = len(lessons)
		}
	})
}
