package tracker

import (
	"image/color"
	"testing"
	"time"

	"koi/game"
	"koi/internal/testkit/gametest"
	"koi/vision"
)

func (b *bench) playOut(games ...string) {
	for _, moves := range games {
		b.arrange(moves)
		b.wait(time.Second)
	}
}

func TestForgettingDropsOnlyTheUndoneLesson(t *testing.T) {
	t.Parallel()
	b := newBench(t, smallLook(), "")
	b.playOut("e4")
	b.tracker.Forget(b.Game.Position().Board())
	if lessons := b.tracker.memory.lessons; len(lessons) != 1 || lessons[0].Board != game.Start().Board() {
		t.Errorf("%d lessons are left", len(lessons))
	}
}

func TestACorrectionUnlearnsItsSquaresSinceTheyWentWrong(t *testing.T) {
	t.Parallel()
	b := newBench(t, smallLook(), "")
	b.playOut("e3", "e3 e5", "e3 e5 Nf3")
	b.tracker.Correct(b.Game.Position().Board(), gametest.Play(t, game.New(game.Start()), "e4 e5 Nf3").Position().Board())
	e3 := square("e3")
	for i, l := range b.tracker.memory.lessons {
		if doubted := vision.Squares(l.Doubted); doubted.Has(int(e3)) != (i > 0) || doubted.Has(int(square("f3"))) {
			t.Errorf("lesson %d doubts %v", i, listOf(doubted))
		}
	}
}

func TestRecalledLessonsReadASetThatTheClassifierCannot(t *testing.T) {
	t.Parallel()
	look := smallLook()
	look.WhitePiece, look.BlackPiece = color.RGBA{150, 20, 20, 255}, color.RGBA{20, 30, 110, 255}
	first := newBench(t, look, "")
	if first.started {
		t.Fatal("the classifier reads this set untaught, so the test shows nothing")
	}
	first.Overrule(first.Game)
	first.wait(time.Second)
	first.playOut("e4", "e4 e5")
	first.want("e4 e5", len(first.Flags))

	restarted := newBench(t, look, "")
	restarted.Recall(first.tracker.memory.lessons)
	restarted.wait(time.Second)
	restarted.playOut("d4")
	restarted.want("d4", 0)
}

func TestDamagedLessonsTeachNothing(t *testing.T) {
	t.Parallel()
	b := newBench(t, smallLook(), "")
	whole := b.tracker.memory.lessons[0]
	var damaged []Lesson
	for _, traits := range [][]byte{nil, whole.Traits[:1000], whole.Traits[3:], []byte(string(whole.Traits[1:]) + "\xff")} {
		damaged = append(damaged, Lesson{Board: whole.Board, Traits: traits})
	}
	b.Recall(damaged)
	b.wait(time.Second)
	b.playOut("e4")
	b.want("e4", 0)
}
