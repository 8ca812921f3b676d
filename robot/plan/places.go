package plan

import (
	"math"
	"slices"
	"strings"

	"koi/game"
	"koi/robot"
	"koi/robot/plan/internal/route"
)

// places are in rising order, which settles every tie.
type places []robot.Place

func (ps places) nearest(to robot.Spot) (best robot.Place, ok bool) {
	least := math.Inf(1)
	for _, p := range ps {
		if length := route.Length(centres[p], to); length < least {
			best, least = p, length
		}
	}
	return best, len(ps) > 0
}

func (ps places) without(p robot.Place) places {
	return slices.DeleteFunc(ps, func(q robot.Place) bool { return q == p })
}

func apart(a, b robot.Place) float64 { return route.Length(centres[a], centres[b]) }

// index is a piece's in allPieces.
func index(piece game.Piece) int { return strings.IndexByte(allPieces, byte(piece)) }

func (p *Panel) slots(such func(cell) bool) (found places) {
	for slot := firstSlot; slot < robot.Places; slot++ {
		if such(p.cells[slot]) {
			found = append(found, slot)
		}
	}
	return found
}

func (p *Panel) freeSlots() places    { return p.slots(func(c cell) bool { return !c.taken() }) }
func (p *Panel) unknownSlots() places { return p.slots(func(c cell) bool { return c.unknown }) }
