package porter

import (
	"slices"

	"koi/game"
	"koi/internal/tracker"
	"koi/robot"
	"koi/robot/plan"
)

// reconcile brings the ledger into line with a survey, as far as it can tell which piece is which: where a person has
// done what was asked, or part of the robot's work, or a carry was cut short. The rest it asks them to undo.
func (l *ledger) reconcile(s *tracker.Survey, want game.Board, asked []plan.Step) (objections []plan.Step) {
	for _, step := range asked {
		if after := l.Panel.After(step); shows(s, after, l.Panel, step.Request.Places) {
			l.Panel = after
		}
	}
	l.findDropped(s)
	l.dropDisputes()
	for place := range robot.Slot(0) {
		if !contradicts(s, l.Panel, place) {
			continue
		}
		if undo := l.explain(s, place, want[place]); undo != nil {
			objections = append(objections, plan.Step{Request: undo})
			l.disputes[place] = dispute{seen: s[place].Holds, believed: l.Panel.At(place).Piece}
		}
	}
	l.readRing(s)
	for place := range robot.Place(robot.Places) {
		l.locate(s, place)
	}
	return objections
}

// shows reports whether some places plainly look as they would after a step, and no longer as before it.
func shows(s *tracker.Survey, after, before plan.Panel, places []robot.Place) bool {
	against := func(panel plan.Panel) bool {
		return slices.ContainsFunc(places, func(place robot.Place) bool { return contradicts(s, panel, place) })
	}
	return against(before) && !against(after)
}

// findDropped takes the only new piece of its colour on the board for the one that the robot was carrying.
func (l *ledger) findDropped(s *tracker.Survey) {
	if l.dropped == nil {
		return
	}
	from, piece := *l.dropped, l.taken
	l.dropped = nil
	var found []robot.Place
	for place := range robot.Slot(0) {
		if contradicts(s, l.Panel, place) && s[place].Holds == tracker.HoldingOf(piece.Color()) {
			found = append(found, place)
		}
	}
	if len(found) != 1 || s[from].Holds == s[found[0]].Holds {
		return
	}
	if l.Panel.At(from).Unknown {
		l.Panel = l.Panel.With(found[0], piece)
	} else {
		l.Panel = l.Panel.After(plan.Step{Carry: &robot.Carry{Piece: l.Panel.At(from).Role, From: from, To: found[0]}})
	}
	l.taken, l.askew = 0, new(game.Square(found[0]))
}

// explain accounts for a square that differs from the panel, or says how to put it back.
func (l *ledger) explain(s *tracker.Survey, place robot.Place, wanted game.Piece) *plan.Request {
	seen, had := s[place].Holds, l.Panel.At(place)
	switch {
	case seen == tracker.Empty && had.Role == wanted:
		return &plan.Request{Kind: plan.Put, Piece: had.Piece, Places: []robot.Place{place}}
	case seen == tracker.Empty:
		l.Panel, l.taken = l.Panel.With(place, 0), had.Piece
	case seen == tracker.HoldingOf(wanted.Color()):
		l.Panel = l.Panel.With(place, wanted)
	case l.confirmed != nil && seen == tracker.HoldingOf(l.confirmed[place].Color()):
		l.Panel = l.Panel.With(place, l.confirmed[place])
	default:
		return &plan.Request{Kind: plan.Clear, Places: []robot.Place{place}}
	}
	return nil
}

// readRing takes the camera's word for the slots that it sees. A piece that is new there is known only if it can be no other.
func (l *ledger) readRing(s *tracker.Survey) {
	arrivals := map[tracker.Holding][]robot.Place{}
	for n := range robot.Slots {
		slot := robot.Slot(n)
		seen := s[slot].Holds
		switch l.visible[n] = seen != tracker.Unknown; {
		case !l.visible[n], seen == holding(l.Panel.At(slot)):
		case seen == tracker.Empty:
			l.Panel = l.Panel.With(slot, 0)
		default:
			arrivals[seen] = append(arrivals[seen], slot)
		}
	}
	for seen, slots := range arrivals {
		l.identify(seen, slots)
	}
	l.unread = false
}

// identify deals with the slots that show pieces of one colour which the panel does not have there.
func (l *ledger) identify(seen tracker.Holding, slots []robot.Place) {
	fresh := slices.DeleteFunc(slices.Clone(slots), func(slot robot.Place) bool { return l.Panel.At(slot).Unknown })
	for _, slot := range slots {
		l.Panel = l.Panel.WithUnknown(slot)
	}
	otherColour := func(piece game.Piece) bool { return tracker.HoldingOf(piece.Color()) != seen }
	if len(fresh) == 1 && !otherColour(l.taken) {
		l.Panel, l.taken = l.Panel.With(fresh[0], l.taken), 0
		slots = slices.DeleteFunc(slots, func(slot robot.Place) bool { return slot == fresh[0] })
	}
	if missing := slices.DeleteFunc(unaccounted(l.Panel), otherColour); sole(missing) != 0 && len(slots) <= len(missing) {
		for _, slot := range slots {
			l.Panel = l.Panel.With(slot, missing[0])
		}
	}
}

func (l *ledger) locate(s *tracker.Survey, place robot.Place) {
	if !s[place].Located {
		return
	}
	at := place.Spot()
	if offsetOf(s, place).size() > tracker.Centred {
		at = s[place].Base
	}
	l.Panel = l.Panel.Seen(place, at)
}
