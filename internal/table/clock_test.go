package table

import (
	"fmt"
	"strings"
	"testing"
	"time"

	"koi/game"
	"koi/internal/store"
	"koi/internal/testkit/gametest"
	"koi/internal/tracker"
	"koi/stream"
)

func (s sitting) clocks(want string) {
	s.t.Helper()
	now := s.now()
	left := now.Left()
	if !now.RunningSince.IsZero() {
		left[now.Game.Position().Turn()] -= time.Since(now.RunningSince)
	}
	s.same(fmt.Sprint(left[game.White], " ", left[game.Black]), want)
}

func TestCarryingOutAMoveIsOnNobodysClock(t *testing.T) {
	sit(t, "", game.NoColor, func(s sitting) {
		s.begins(Challenge{Mode: store.Engine, Initial: time.Minute, Increment: 2 * time.Second})
		time.Sleep(time.Hour)
		s.sees(0, "e4")
		time.Sleep(3 * time.Second)
		s.answers <- "e5"
		s.clocks("1m2s 57s")
		time.Sleep(10 * time.Minute)
		s.sees(0, "e5")
		s.clocks("1m2s 59s")
		time.Sleep(9 * time.Second)
		s.report(tracker.Reading{Verdict: tracker.Moved, Moves: []game.Move{{From: 6, To: 21}}, Held: 4 * time.Second})
		s.clocks("59s 59s")

		s.ok(s.undo())
		time.Sleep(time.Hour)
		s.clocks("1m2s 59s")
	})
}

func TestClocksStopWhileKoiCannotFollowAndWhenPaused(t *testing.T) {
	sit(t, "", game.NoColor, func(s sitting) {
		s.refused(s.table.Pause(s.t.Context(), true), "no clock")
		s.begins(Challenge{Initial: time.Minute})
		s.sees(0, "e4")
		for i, stop := range []func() (undo func()){
			func() func() { s.report(tracker.Reading{Verdict: tracker.Unexplained}); return s.matches },
			func() func() {
				s.ok(s.table.CameraChanged(s.t.Context(), stream.Status{State: stream.Lost}))
				return func() { s.camera("a", 640, 480) }
			},
			func() func() {
				s.ok(s.table.Pause(s.t.Context(), true))
				return func() { s.ok(s.table.Pause(s.t.Context(), false)) }
			},
		} {
			time.Sleep(10 * time.Second)
			undo := stop()
			time.Sleep(time.Hour)
			undo()
			s.clocks(fmt.Sprintf("1m0s %ds", 50-10*i))
		}
	})
}

func TestAPowerCutKeepsTheClocksAndTheFlagFalls(t *testing.T) {
	sit(t, "", game.NoColor, func(s sitting) {
		s.ok(s.table.NewProfile(s.t.Context(), `Zoë "Z" \ {x}`))
		s.begins(Challenge{Initial: time.Minute, Increment: time.Second, Names: [3]string{"", "player", `zoë "z" \ {x}`}})
		s.sees(0, "e4")
		time.Sleep(6 * time.Second)
		s.sees(0, "e5")
		time.Sleep(21 * time.Second)
		s = s.restarted()
		s.clocks("41s 55s")
		s.logged()
		time.Sleep(41 * time.Second)
		s.same(s.logged(), "save; say 0-1 (time)")
		s = s.restarted()
		s.clocks("0s 55s")
		pgn := s.now().PGN()
		for _, want := range []string{
			`[White "Player"]`, `[Black "Zoë \"Z\" \\ {x}"]`, `[Result "0-1"]`, `[TimeControl "60+1"]`, `[Termination "time forfeit"]`,
			"1... e5 {[%clk 0:00:55] [%emt 0:00:06]}",
		} {
			if !strings.Contains(pgn, want) {
				t.Errorf("no %s in\n%s", want, pgn)
			}
		}
		s.ok(s.undo())
		s.clocks("1m1s 55s")
	})
}

func TestTimeIsADrawAgainstASideThatCannotMate(t *testing.T) {
	for fen, want := range map[string]string{
		"4k3/8/8/8/8/8/4P3/4K3 w":   "1/2-1/2",
		"4k1n1/8/8/8/8/8/8/3QK3 w":  "1/2-1/2",
		"4kb2/8/8/8/8/8/8/R3K3 w":   "1/2-1/2",
		"4k1n1/8/8/8/8/8/8/R3K3 w":  "0-1",
		"4kb2/8/8/8/8/8/4P3/4K3 w":  "0-1",
		"4k3/4p3/8/8/8/8/8/3QK3 w":  "0-1",
		"1n2k1n1/8/8/8/8/8/8/4K3 w": "0-1",
	} {
		if got := game.New(gametest.Position(t, fen)).OutOfTime().Outcome().Score(); got != want {
			t.Errorf("%s: %s", fen, got)
		}
	}
}
