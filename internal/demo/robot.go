package demo

import (
	"sync/atomic"

	"koi/game"
	"koi/internal/sim"
	"koi/internal/sim/uno"
	"koi/robot"
	"koi/robot/plan"
)

// Robot is a simulated Uno whose magnet runs under a simulated board. koi reaches it only as a serial port.
type Robot struct {
	*uno.Uno
	rig atomic.Pointer[sim.Rig]
}

// NewRobot is the V2 machine, under no board as yet.
func NewRobot(o uno.Options) *Robot {
	r := &Robot{}
	o.Observe = func(s uno.State) {
		if rig := r.rig.Load(); rig != nil {
			rig.Magnet(robot.V2().Over(s.At), s.Duty > 0) // the pieces' magnets are the usual way up
		}
	}
	r.Uno = uno.New(o)
	return r
}

// Under puts the machine under a board.
func (r *Robot) Under(rig *sim.Rig) { r.rig.Store(rig) }

// LayOut stands the physical pieces of a panel on a rig.
func LayOut(rig *sim.Rig, panel plan.Panel) {
	var board game.Board
	var slots [robot.Slots]game.Piece
	for s := range board {
		board[s] = panel.At(robot.Place(s)).Piece
	}
	for n := range slots {
		slots[n] = panel.At(robot.Slot(n)).Piece
	}
	rig.ArrangePanel(board, slots)
}
