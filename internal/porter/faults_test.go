package porter_test

import (
	"strings"
	"testing"
	"time"

	"koi/game"
	"koi/internal/gantry"
	"koi/internal/sim/uno"
	"koi/internal/table"
	"koi/robot"
)

// rooks has a long way for Black's rook, and enough pieces for the camera to learn from.
const rooks = "1nb1kbnr/pppp1pp1/8/8/8/8/PPPP1PP1/RNBQKB2 b - - 0 9"

func TestEachFaultEndsHaltedWithTheGameIntactAndIsRecoveredFrom(t *testing.T) {
	for name, c := range map[string]struct {
		model  uno.Model
		inject func(*rig)
		cause  string
		parked bool
	}{
		"HALT":            {uno.KoiA, func(r *rig) { r.gantry.Halt("HALT") }, "HALT", true},
		"HALT on r9":      {uno.R9, func(r *rig) { r.gantry.Halt("HALT") }, "HALT", false},
		"a dropped piece": {uno.KoiA, func(r *rig) { r.board.Drop() }, "", false},
		"lost steps":      {uno.KoiA, func(r *rig) { r.uno.LoseSteps(robot.Point{Y: 40}) }, "", false},
		"unplugging":      {uno.KoiA, func(r *rig) { r.uno.Unplug(); time.AfterFunc(time.Second, r.uno.Replug) }, "plug", false},
		"a reset":         {uno.R9, func(r *rig) { r.uno.Reset() }, "restarted", false},
		"garbage":         {uno.KoiA, func(r *rig) { r.uno.GarbleReplies("\xfe\x00K?\r\n") }, "", false},
		"a hand":          {uno.KoiA, func(r *rig) { r.ok(r.board.Transfer(8, 8)) }, "hand", true},
	} {
		t.Run(name, func(t *testing.T) {
			simulate(t, c.model, rooks, func(r *rig) {
				r.script.replies <- "Rh2"
				r.midCarry(2)
				c.inject(r)
				s := r.halts("")
				if g := s.Robot.Gantry; !strings.Contains(g.Cause, c.cause) || g.Known != c.parked || s.Reply == nil {
					t.Errorf("halted because %s, parked %t, with the reply %v", g.Cause, g.Known, s.Reply)
				}
				r.recovers()
				r.reaches("Rh2")
			})
		})
	}
}

func TestAHaltedMoveIsFinishedByHand(t *testing.T) {
	simulate(t, uno.KoiA, rooks, func(r *rig) {
		r.script.replies <- "Rh2"
		r.midCarry(2)
		r.gantry.Halt("HALT")
		r.halts("")
		r.ok(r.board.Move(47, 15, 0)) // h6 to h2
		r.until("the move counts", func(s *table.Snapshot) bool { return len(s.Game.Plies()) == 1 })
		r.recovers()
		r.reaches("Rh2")
	})
}

func TestNothingMovesUntilAPieceDroppedOnALineIsAccountedFor(t *testing.T) {
	simulate(t, uno.KoiA, "rnbqkbnr/ppp1pppp/8/3P4/8/8/PPPP1PPP/RNBQKBNR b KQkq - 0 2", func(r *rig) {
		r.script.replies <- "Qxd5"
		r.midCarry(3)
		r.gantry.Halt("HALT")
		r.halts("")
		for range 2 {
			r.stop()
			r.start(nil)
			r.recovers()
		}
		r.until("the robot is offered", func(s *table.Snapshot) bool { return s.Robot.Could })
		r.ok(r.table.UseRobot(r.here()))
		s := r.until("it asks", func(s *table.Snapshot) bool { return s.Robot.Requests != nil })
		if r.stillFor(2 * time.Second); !strings.HasPrefix(s.Robot.Requests[0].String(), "Find the white pawn that was on its way from d5") {
			t.Fatal(s.Robot.Requests)
		}
		r.board.Arrange(s.Game.Position().Board())
		r.reaches("Qxd5")
	})
}

func TestAnUnfinishedIntentMeansHaltedAfterARestart(t *testing.T) {
	simulate(t, uno.KoiA, rooks, func(r *rig) {
		r.script.replies <- "Rh2"
		r.midCarry(2)
		r.stop()
		r.forgetLatch() // a power cut leaves none
		r.start(nil)
		if s := r.halts(""); !strings.Contains(s.Robot.Gantry.Cause, "koi stopped while") {
			t.Error(s.Robot.Gantry.Cause)
		}
		r.recovers()
		r.until("the robot is offered", func(s *table.Snapshot) bool { return s.Robot.Could })
		r.ok(r.table.UseRobot(r.here()))
		r.reaches("Rh2")
	})
}

func (r *rig) forgetLatch() {
	g, err := gantry.Open(gantry.Config{Dir: r.dir})
	r.ok(err)
	defer g.Close()
	r.ok(g.Enable(r.Context()))
}

func TestNothingStartsUnderAHand(t *testing.T) {
	simulate(t, uno.R9, rooks, func(r *rig) {
		r.ok(r.board.RestArm(game.Square(27)))
		time.Sleep(2 * time.Second)
		r.script.replies <- "Rh6"
		s := r.until("it says why it waits", func(s *table.Snapshot) bool { return s.Robot.AtWork && s.Robot.Obstacle != "" })
		time.Sleep(2 * time.Second)
		if at := r.uno.State().Steps; at != [2]int{} || !strings.Contains(s.Robot.Obstacle, "hand") {
			t.Fatalf("the carriage is at %v, for %q", at, s.Robot.Obstacle)
		}
		r.board.LiftArm()
		r.reaches("Rh6")
	})
}
