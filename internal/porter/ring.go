package porter

import (
	"slices"

	"koi/game"
	"koi/internal/tracker"
	"koi/robot"
)

// readRing takes the camera's word for the slots that it sees.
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
	for _, side := range []game.Color{game.White, game.Black} {
		l.identify(side, arrivals[tracker.HoldingOf(side)])
	}
	l.unread = false
}

// identify deals with the slots that show pieces of one colour which the panel does not have there.
// One is known if it is the piece that has just been taken, or if it can be no other kind.
func (l *ledger) identify(side game.Color, slots []robot.Place) {
	fresh := slices.DeleteFunc(slices.Clone(slots), func(slot robot.Place) bool { return l.Panel.At(slot).Unknown })
	for _, slot := range slots {
		l.Panel = l.Panel.WithUnknown(slot)
	}
	if len(fresh) == 1 && l.taken[side] != 0 {
		l.Panel, l.taken[side] = l.Panel.With(fresh[0], l.taken[side]), 0
		slots = slices.DeleteFunc(slots, func(slot robot.Place) bool { return slot == fresh[0] })
	}
	if missing := ofColour(unaccounted(l.Panel), side); sole(missing) != 0 && len(slots) <= len(missing) {
		for _, slot := range slots {
			l.Panel = l.Panel.With(slot, missing[0])
		}
	}
}
