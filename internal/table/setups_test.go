package table

import (
	"fmt"
	"testing"
	"testing/synctest"

	"koi/game"
	"koi/internal/store"
	"koi/internal/tracker"
	"koi/stream"
	"koi/vision"
)

var corners = vision.Corners{{100, 400}, {500, 400}, {500, 20}, {100, 20}}

func (s sitting) camera(source string, width, height int) {
	s.ok(s.table.CameraChanged(s.t.Context(), stream.Status{State: stream.Live, Source: source, Width: width, Height: height}))
}

func (s sitting) stored() store.Setup {
	synctest.Wait()
	setup, err := s.Setup()
	s.ok(err)
	return setup
}

func TestCalibrationFollowsThePicture(t *testing.T) {
	sit(t, "", game.NoColor, func(s sitting) {
		ctx, nudged := s.t.Context(), corners
		nudged[0][0] += 9
		s.refused(s.table.Calibrate(ctx, corners), "no picture")
		s.camera("a", 640, 480)
		s.ok(s.table.Calibrate(ctx, corners))
		s.want("", tracker.ReachLayout)
		s.refused(s.table.Calibrate(ctx, vision.Corners{corners[0], corners[2], corners[1], corners[3]}), "crossed")
		s.report(tracker.Reading{Corners: nudged})
		if *s.now().Corners != nudged || s.stored().Calibration.Corners != nudged {
			s.t.Errorf("a nudged grid was not kept: %v", s.stored().Calibration)
		}
		s.ok(s.table.Calibrate(ctx, corners))
		if s.camera("a", 1280, 960); s.aimed[1] != [2]float64{1000, 800} {
			s.t.Errorf("at twice the size: %v", s.aimed)
		}
		if s.camera("a", 1280, 720); s.aimed != nil || s.stored().Calibration.Corners != corners {
			s.t.Errorf("in another shape: aimed at %v, stored %v", s.aimed, s.stored().Calibration)
		}
	})
}

func TestAFirstStartGoesFromCameraToMove(t *testing.T) {
	sit(t, "", game.NoColor, func(s sitting) {
		stage := func(want store.Stage) { s.t.Helper(); s.same(string(s.now().Setup.Stage), string(want)) }
		s.camera("a", 640, 480)
		stage(store.StageCamera)
		s.ok(s.table.ChooseCamera(s.t.Context(), "b", true))
		s.same(s.logged(), "camera b")
		stage(store.StageCorners)

		s.camera("b", 640, 480)
		s.report(tracker.Reading{Verdict: tracker.Differs, Corners: corners})
		if *s.now().Corners != corners || s.stored().Calibration != nil {
			s.t.Errorf("a found grid is to be shown, and stored only once it is confirmed: %+v", s.stored())
		}
		s.report(tracker.Reading{Verdict: tracker.Matches, Corners: corners})
		if got := s.stored(); got.Camera != "b" || got.Calibration.Corners != corners {
			s.t.Errorf("stored %+v", got)
		}
		s.ok(s.table.Calibrate(s.t.Context(), corners))
		stage(store.StageFirstMove)
		s.want("", tracker.AnyMove)
		s.sees(0, "e4")
		stage(store.StageDone)
	})
}

func TestEachSetupKeepsItsOwn(t *testing.T) {
	sit(t, "", game.NoColor, func(s sitting) {
		ctx := s.t.Context()
		state := func() string {
			now := s.now().Setup
			return fmt.Sprint(now.Name, now.Names, now.Learnt, len(s.lessons), s.sensitivity, s.aimed != nil)
		}
		s.camera("a", 640, 480)
		s.ok(s.table.ChooseCamera(ctx, "a", true))
		s.ok(s.table.Calibrate(ctx, corners))
		s.ok(s.table.SetSensitivity(ctx, game.Careful))
		s.table.Keep(ctx, s.setup, []tracker.Lesson{{Number: 1, Traits: []byte{1}}, {Number: 2, Traits: []byte{2}}})
		s.ok(s.table.RenameSetup(ctx, "Home"))

		s.refused(s.table.NewSetup(ctx, "home"), "already")
		s.ok(s.table.NewSetup(ctx, "Club"))
		s.same(state(), "Club[Home Club] 0 0 normal false")
		s.refused(s.table.DeleteSetup(ctx, "Club"), "in use")
		s.refused(s.table.UseSetup(ctx, "Attic"), "no set-up named")

		s.logged()
		s.ok(s.table.UseSetup(ctx, "HOME"))
		s.same(s.logged(), "camera a")
		s.same(state(), "Home[Home Club] 2 2 careful true")
		s.want("", tracker.ReachLayout)
		s.ok(s.table.DeleteSetup(ctx, "Club"))
		s.ok(s.table.ForgetBoard(ctx))
		s.same(state(), "Home[Home] 0 0 careful true")
	})
}

func TestAProblemCanBeDismissed(t *testing.T) {
	sit(t, "", game.NoColor, func(s sitting) {
		open := func(problems ...tracker.Problem) string {
			s.table.Notice(s.t.Context(), problems)
			return fmt.Sprint(s.now().Problems)
		}
		dark, restless := tracker.Problem{Kind: tracker.Dark}, tracker.Problem{Kind: tracker.Restless, Squares: 1}
		s.camera("a", 640, 480)
		s.refused(s.table.Dismiss(s.t.Context(), tracker.Dark), "no problem")
		s.same(open(dark, restless), "[{dark  0} {restless  1}]")
		s.ok(s.table.Dismiss(s.t.Context(), tracker.Dark))
		s.ok(s.table.Dismiss(s.t.Context(), tracker.Restless))
		s.same(s.logged(), "ignore")
		s.same(open(dark, restless), "[]")
		restless.Squares = 3
		s.same(open(dark, restless), "[{restless  3}]")
		open()
		s.same(open(dark), "[{dark  0}]")
	})
}
