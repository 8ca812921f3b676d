package table

import (
	"fmt"
	"testing"
	"testing/synctest"
	"time"

	"koi/game"
	"koi/internal/store"
	"koi/internal/testkit/gametest"
	"koi/internal/tracker"
	"koi/stream"
)

func TestAMoveIsStoredBeforeItIsAnnounced(t *testing.T) {
	sit(t, "", game.NoColor, func(s sitting) {
		s.sees(0, "f3")
		s.same(s.logged(), "save; accept; say 1. f3")
		s.sees(0, "e5 g4")
		s.sees(0, "Qh4")
		s.same(s.logged(), "save; accept; say 1... e5; say 2. g4; save; accept; say 2... Qh4#; say 0-1 (checkmate)")
		s.want("f3 e5 g4 Qh4#", tracker.Suspended)
		s.refused(s.types("a3"), "the game is over")
	})
}

func TestCorrectionsWaitForTheBoard(t *testing.T) {
	sit(t, "", game.NoColor, func(s sitting) {
		s.ok(s.types("nf3"))
		s.want("Nf3", tracker.ReachLayout)
		s.same(spoken(s.now().Steps), "Move the white knight from g1 to f3.")
		s.matches()
		s.want("Nf3", tracker.AnyMove)

		s.logged()
		s.ok(s.undo())
		s.same(s.logged(), "forget; save; say undo 1. Nf3")
		s.want("", tracker.ReachLayout)
		s.same(spoken(s.now().Steps), "Move the white knight from f3 to g1.")
		s.refused(s.undo(), "nothing to undo")
		s.matches()

		s.ok(s.table.Edit(s.t.Context(), s.now().PositionID, gametest.Position(s.t, "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/1NBQKBNR b")))
		s.want("", tracker.ReachLayout)
		s.same(spoken(s.now().Steps), "Take the white rook off a1.")
		s.ok(s.table.CameraChanged(s.t.Context(), stream.Status{State: stream.Live}))
		s.logged()
		s.ok(s.table.Confirm(s.t.Context(), s.now().PositionID))
		s.same(s.logged(), "overrule")
		s.want("", tracker.AnyMove)
	})
}

func TestWhatWasMeantForAnotherPositionIsDropped(t *testing.T) {
	sit(t, "", game.NoColor, func(s sitting) {
		before := s.now()
		s.sees(0, "e4")
		s.refused(s.table.Undo(s.t.Context(), before.PositionID), "just changed")
		s.table.Report(s.t.Context(), tracker.Reading{Expected: before.Expected, Verdict: tracker.Moved, Back: 1})
		s.want("e4", tracker.AnyMove)
		if gametest.SAN(before.Game) != "" || before.Seq >= s.now().Seq {
			s.t.Error("an old snapshot changed")
		}
		<-before.Replaced
	})
}

func TestAFlagStandsUntilTheBoardIsRight(t *testing.T) {
	sit(t, "", game.NoColor, func(s sitting) {
		flag := tracker.Reading{Verdict: tracker.Unexplained, Reason: "odd", Squares: []game.Square{4}}
		s.report(flag)
		first := s.now()
		s.same(first.Flag.Text, "odd")
		if s.report(flag); s.now() != first {
			s.t.Error("the same reading made a new snapshot")
		}
		s.matches()
		s.same(fmt.Sprint(s.now().Flag)+s.logged(), "<nil>")
	})
}

func TestTwoPeopleMayTakeBackOnTheBoard(t *testing.T) {
	sit(t, "", game.NoColor, func(s sitting) {
		s.sees(0, "e4 e6")
		s.sees(1, "e5")
		s.want("e4 e5", tracker.AnyMove)
		s.sees(2, "")
		s.want("", tracker.AnyMove)
	})
}

func TestAFailedWriteIsSaidAndRetried(t *testing.T) {
	sit(t, "", game.NoColor, func(s sitting) {
		s.with(func() { s.diskFull = true })
		s.sees(0, "e4")
		s.same(s.logged(), "accept; say 1. e4 (unsaved)")
		s.same(s.now().Unsaved, "disk full")
		s.refused(s.table.NewGame(s.t.Context(), Challenge{}), "would lose it")
		s.with(func() { s.diskFull = false })
		time.Sleep(retryEvery)
		s.same(s.now().Unsaved, "")
		s.same(gametest.SAN(s.record.Game), "e4")
	})
}

func TestTheStoredGameResumesUnlessAStartIsGiven(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		stored := store.Record{ID: 4, Game: gametest.Play(t, game.New(game.Start()), "e4")}
		for _, c := range []struct {
			start *game.Position
			moves string
			id    int64
		}{{nil, "e4", 4}, {stored.Game.Position(), "", 5}} {
			f := newFakes(t)
			if err := f.SaveGame(stored); err != nil {
				t.Fatal(err)
			}
			start(t, f, Config{Start: c.start}).want(c.moves, tracker.ReachLayout)
			if f.record.ID != c.id {
				t.Errorf("game %d is on the board, want %d", f.record.ID, c.id)
			}
		}
	})
}
