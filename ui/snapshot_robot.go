package ui

import (
	"cmp"
	"fmt"
	"slices"

	"koi/game"
	"koi/internal/access"
	"koi/internal/gantry"
	"koi/internal/porter"
	"koi/internal/table"
	"koi/robot"
	"koi/robot/plan"
	"koi/ui/internal/wire"
)

func wireRobot(t *table.Snapshot, role access.Role) *wire.Robot {
	r := t.Robot
	if r == nil {
		return nil
	}
	g := &r.Gantry
	w := &wire.Robot{State: string(g.State), AtWork: r.AtWork}
	if !role.AtTheBoard() {
		return w
	}
	w.Cause, w.Problem, w.Drift = g.Cause, cmp.Or(g.Problem, g.Unsaved, r.Problem), r.Drift
	w.Could, w.MayStandIn, w.MaySwap, w.MayAllow = r.Could, r.MayStandIn, r.MaySwap, !r.Allowed && !t.Game.Outcome().Over()
	if r.AtWork {
		addWork(w, r)
	} else if slot := r.Slots[t.Game.Position().Turn()]; slot != nil && t.Waiting == table.ForPerson && canCapture(t.Game.Position()) {
		w.Slot, w.Places = porter.Describe(*slot), []string{placeName(*slot)}
	}
	if f := g.Firmware; g.Connected {
		w.Machine = &wire.Machine{
			Firmware: f.Name, Parked: g.Known, Homes: f.Homes, Corner: g.Geometry.Seating,
			Watchdog: f.Watchdog, StopsByReset: f.StopsByReset, Verified: g.Settings.HaltVerified,
		}
	}
	if role == access.Owner {
		w.Bench = wireBench(g, r.Panel)
	}
	return w
}

func addWork(w *wire.Robot, r *table.RobotState) {
	w.Doing, w.Left, w.Obstacle = plan.Step{Carry: r.Carry}.String(), r.Left, r.Obstacle
	for _, step := range r.Requests {
		w.Requests, w.Places = append(w.Requests, step.String()), append(w.Places, each(step.Request.Places, placeName)...)
	}
}

func canCapture(p *game.Position) bool {
	return slices.ContainsFunc(p.Moves(), func(m game.Move) bool {
		_, captures := p.Victim(m)
		return captures
	})
}

func placeName(p robot.Place) string {
	spot := p.Spot()
	return fmt.Sprintf("%c%.0f", "zabcdefghi"[int(spot.File)+1], spot.Rank+1)
}

func wireBench(g *gantry.Status, panel plan.Panel) *wire.Bench {
	b := &wire.Bench{Port: g.Port, At: pair(g.At), Settings: wireSettings(g.Settings)}
	if walk := g.Walk; walk != nil {
		b.Walk = fmt.Sprintf("%s (%d of %d)", walk.To, walk.Done+1, walk.Total)
	}
	for n := 0; n < robot.Slots && g.Geometry.Graveyard; n++ {
		if o := panel.At(robot.Slot(n)); o.Unknown {
			b.Unknown++
		} else if o.Piece != 0 {
			b.Known++
		}
	}
	return b
}
