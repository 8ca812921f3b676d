package porter

import (
	"slices"

	"koi/game"
	"koi/robot"
	"koi/robot/plan"
)

// standing lists the physical pieces on the first so many places.
func standing(panel plan.Panel, places robot.Place) (pieces []game.Piece) {
	for place := range places {
		if piece := panel.At(place).Piece; piece != 0 {
			pieces = append(pieces, piece)
		}
	}
	return pieces
}

func onBoard(panel plan.Panel) []game.Piece { return standing(panel, robot.Slot(0)) }

// unaccounted is what of a chess set has no known place.
func unaccounted(panel plan.Panel) []game.Piece {
	return lacking(onBoard(plan.Panel{}.Showing(game.Start().Board())), standing(panel, robot.Places))
}

// lacking is those of all that are not among some, counting each once. It uses all up.
func lacking(all, some []game.Piece) []game.Piece {
	for _, piece := range some {
		if i := slices.Index(all, piece); i >= 0 {
			all = slices.Delete(all, i, i+1)
		}
	}
	return all
}

// sole is the piece that they all are, or 0.
func sole(pieces []game.Piece) game.Piece {
	if len(pieces) == 0 || slices.Min(pieces) != slices.Max(pieces) {
		return 0
	}
	return pieces[0]
}

func ofColour(pieces []game.Piece, side game.Color) []game.Piece {
	return slices.DeleteFunc(slices.Clone(pieces), func(piece game.Piece) bool { return piece.Color() != side })
}

func piecesOf(occupants []plan.Occupant) (pieces []game.Piece) {
	for _, o := range occupants {
		pieces = append(pieces, o.Piece)
	}
	return pieces
}
