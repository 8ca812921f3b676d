package table

import (
	"context"
	"errors"

	"koi/game"
	"koi/internal/foresee"
	"koi/internal/gantry"
	"koi/internal/porter"
	"koi/internal/store"
	"koi/internal/tracker"
	"koi/robot/plan"
)

// Robot fulfils expectations in place of a hand. None of its methods may block.
type Robot interface {
	Assign(*porter.Task)
	Confirmed(game.Board, []game.Ply)
	Await([]plan.Likely)
	Halt(cause string)
	Status() porter.Status
}

// robotics is the state of the table's dealings with the robot.
type robotics struct {
	status porter.Status
	// task is the one assigned, in the position with the ID in taskAt.
	task   *porter.Task
	taskAt string
	// errand is what the robot may do about the present position.
	errand errand
	// allowedIn is the ID of the game in which it may move for the remote player.
	allowedIn int64
	// foreseenAt is the ID of the position whose replies the carriage waits for, and cancel ends the search for them.
	foreseenAt string
	cancel     context.CancelFunc
}

type errand int

const (
	// repliesOnly leaves a layout to people, since after an edit or a restart it is the real board that may be right.
	repliesOnly errand = iota
	rearrange
	// setUpAfresh is a layout from another game.
	setUpAfresh
	byHand
)

// robotAtWork keeps the camera from reading moves, since the pieces pass through layouts that mean nothing.
func (t *Table) robotAtWork() bool {
	r := &t.robot
	return r.status.Carry != nil || r.task != nil && r.status.Finished != r.task
}

// robotDelivered reports that the robot has made the change that the board waits for, and the camera has yet to agree.
func (t *Table) robotDelivered() bool {
	r := &t.robot
	return r.task != nil && r.status.Finished == r.task && r.status.Carried && r.status.Problem == ""
}

// robotInCharge is what people are told: the moment that the camera takes to agree is no call for their hands.
func (t *Table) robotInCharge() bool { return t.robotAtWork() || t.robotDelivered() && t.seen == nil }

// robotAllowed is false while a move from another room would set the machine going with nobody's leave.
func (t *Table) robotAllowed() bool {
	return t.record.Mode != store.Remote || t.robot.allowedIn == t.record.ID
}

func (t *Table) robotAble() bool {
	s := &t.robot.status
	return (s.Gantry.State == gantry.Ready || s.Gantry.State == gantry.Moving) && s.Informed && t.seeing() && t.corners != nil
}

// robotTask is what the robot should be doing, if anything.
func (t *Table) robotTask() *porter.Task {
	switch waiting, errand := t.waiting(), t.robot.errand; {
	case !t.robotAble() || errand == byHand:
	case waiting == ForCarry && t.robotAllowed():
		return &porter.Task{Want: t.upcoming().Position().Board()}
	case waiting == ForLayout && errand != repliesOnly:
		return &porter.Task{Want: t.record.Game.Position().Board(), Fresh: errand == setUpAfresh}
	}
	return nil
}

// directRobot is called after every event.
func (t *Table) directRobot(ctx context.Context) {
	if t.Robot == nil {
		return
	}
	r := &t.robot
	r.status = t.Robot.Status()
	task := t.robotTask()
	if (task == nil) != (r.task == nil) || task != nil && (*task != *r.task || r.taskAt != t.positionID) {
		r.task, r.taskAt = task, t.positionID
		t.Robot.Assign(task)
		r.status = t.Robot.Status() // it may have set off just before
	}
	t.foresee(ctx)
}

// checkRobot halts the robot if the camera disputes what it has just done. Where only the kinds of pieces are in
// doubt, the robot's word is taken: it knows which it carried, and two can look alike from above.
func (t *Table) checkRobot(r tracker.Reading) {
	switch {
	case !t.robotDelivered() || r.Partly || r.Moves != nil:
	case outlineOf(t.robot.task.Want, r.Seen).count() > 0:
		t.Robot.Halt("the board does not show what the robot was to do")
	case t.waiting() == ForLayout:
		t.vouch()
	}
}

// foresee sends the carriage to wait for the engine's likely reply. In any other mode its sound would give something away.
func (t *Table) foresee(ctx context.Context) {
	r, at := &t.robot, ""
	if (t.record.Mode == store.Engine || t.record.Mode == store.Guided) && t.waiting() == ForPerson && t.robotAble() && r.status.Gantry.Firmware.Interruptible {
		at = t.positionID
	}
	if r.foreseenAt != at && r.foreseenAt != "" {
		r.cancel()
		r.foreseenAt = ""
		t.Robot.Await(nil)
	}
	if r.foreseenAt == at || len(t.wanted()) > 0 { // the coach comes first
		return
	}
	g := t.record.Game
	r.foreseenAt = at
	ctx, r.cancel = context.WithCancel(ctx)
	go func() {
		likely, _ := foresee.Replies(ctx, t.Engine, g) // with none, the carriage stays
		_ = t.post(ctx, func() {                       // an answer that cannot be delivered is no longer wanted
			if ctx.Err() == nil {
				t.Robot.Await(likely)
			}
		})
	}()
}

// ErrNoRobot answers a command for the robot.
var ErrNoRobot = errors.New("the robot is off: start koi with --robot")

var errCarrying = errors.New("the robot is carrying a piece: wait until it is down")

// AllowRobot lets the robot move for the remote player, until this game is put away or koi restarts.
func (t *Table) AllowRobot(ctx context.Context, positionID string) error {
	return t.doRobot(ctx, positionID, func() error {
		if t.record.Mode != store.Remote {
			return errNotRemote
		}
		t.robot.allowedIn = t.record.ID
		return nil
	})
}

// UseRobot has the robot make the change that the board waits for.
func (t *Table) UseRobot(ctx context.Context, positionID string) error {
	return t.doRobot(ctx, positionID, func() error {
		if !t.robotCould() {
			return errors.New("there is nothing that the robot could do now")
		}
		t.robot.errand, t.robot.taskAt = rearrange, ""
		return nil
	})
}

func (t *Table) robotCould() bool {
	waiting := t.waiting()
	return t.robotAble() && !t.robotInCharge() && (waiting == ForLayout || waiting == ForCarry && t.robotAllowed())
}

// SpareRobot leaves that change to people.
func (t *Table) SpareRobot(ctx context.Context, positionID string) error {
	return t.doRobot(ctx, positionID, func() error {
		if !t.robotInCharge() {
			return errors.New("the robot is not at work")
		}
		t.robot.errand = byHand
		return nil
	})
}

func (t *Table) doRobot(ctx context.Context, positionID string, command func() error) error {
	if t.Robot == nil {
		return ErrNoRobot
	}
	return t.doAt(ctx, positionID, command)
}

// RobotState is what a snapshot says of the robot.
type RobotState struct {
	porter.Status
	// AtWork means that people should keep clear, unless it has Requests. Could is whether UseRobot would be accepted.
	AtWork, Could bool
	// Allowed is false in a remote game until someone at the board has said so.
	Allowed bool
}

func (t *Table) robotState() *RobotState {
	if t.Robot == nil {
		return nil
	}
	return &RobotState{t.robot.status, t.robotInCharge(), t.robotCould(), t.robotAllowed()}
}
