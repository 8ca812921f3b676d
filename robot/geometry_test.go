package robot

import (
	"math"
	"strings"
	"testing"
)

func TestV2HasTheRigsOwnFigures(t *testing.T) {
	for place, want := range map[Place]Point{
		0: {-415, 60}, 7: {-65, 60}, 63: {-65, 410}, 56: {-415, 410},
		Slot(0): {-415, 10}, Slot(8): {-15, 60}, Slot(16): {-65, 460}, Slot(24): {-465, 410}, Slot(31): {-465, 60},
	} {
		if got := V2().At(place.Spot()); got != want {
			t.Errorf("%s is at %v, want %v", place, got, want)
		}
	}
}

func TestASeatingTurnsTheBoardWithoutMirroringIt(t *testing.T) {
	for seating, corners := range map[string][2]Place{"h1": {7, 63}, "h8": {63, 56}, "a8": {56, 0}, "a1": {0, 7}} {
		g := V2()
		g.Seating = seating
		if near, next := g.At(corners[0].Spot()), g.At(corners[1].Spot()); near != (Point{-65, 60}) || next != (Point{-65, 410}) || g.Check() != nil {
			t.Errorf("%s: %v, %v, %v", seating, near, next, g.Check())
		}
		if spot := (Spot{-1, 2.5}); g.Over(g.At(spot)) != spot {
			t.Errorf("%s: Over does not undo At", seating)
		}
	}
}

func TestAnImpossibleGeometryIsRefused(t *testing.T) {
	for reason, change := range map[string]func(*Geometry){
		"seating":        func(g *Geometry) { g.Seating = "e4" },
		"20 to 80":       func(g *Geometry) { g.Pitch = Millimetres(math.NaN()) },
		"slot 0 would":   func(g *Geometry) { g.Pitch = 55 },
		"include 0, 0":   func(g *Geometry) { g.Min.Y = 5 },
		"at most 1000 m": func(g *Geometry) { g.Max.X = 5000 },
	} {
		g := V2()
		if change(&g); g.Check() == nil || !strings.Contains(g.Check().Error(), reason) {
			t.Errorf("got %v, want %q", g.Check(), reason)
		}
	}
}
