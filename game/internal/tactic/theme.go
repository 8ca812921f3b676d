package tactic

import (
	"fmt"
	"slices"

	"koi/game"
	"koi/game/internal/motif"
)

// Themes are in alphabetical order.
func (t Tactic) Themes() []string {
	moves := len(t.Moves) / 2
	themes := []string{[]string{"oneMove", "short", "long", "veryLong"}[min(moves, 4)-1], phase(t.Positions[1])}
	if motif.Mated(t.End()) {
		themes = append(themes, "mate", fmt.Sprint("mateIn", min(moves, longestNamedMate)))
	}
	for i := 1; i < len(t.Moves); i += 2 {
		for theme, present := range t.motifs(i) {
			if present {
				themes = append(themes, theme)
			}
		}
	}
	slices.Sort(themes)
	return slices.Compact(themes)
}

// longestNamedMate stands for any longer one too.
const longestNamedMate = 5

// motifs are those of the solver's move i. A fork or a skewer is a puzzle's theme only if the puzzle goes on from it.
func (t Tactic) motifs(i int) map[string]bool {
	p, _ := motif.Of(t.Positions[i], t.Moves[i])
	goesOn := i+2 < len(t.Moves)
	victim, takes := p.Victim()
	uncovered, discovers := p.Discovery()
	return map[string]bool{
		"fork":             goesOn && found(p.Fork()),
		"skewer":           goesOn && found(p.Skewer()) && t.takesWithSamePiece(i),
		"pin":              goesOn && (found(p.Pin()) || found(p.Pressure())) || found(p.PinnedGuard()),
		"discoveredAttack": discovers && (goesOn || uncovered.Kind == game.King),
		"discoveredCheck":  uncovered.Kind == game.King,
		"doubleCheck":      p.DoubleCheck(),
		"hangingPiece":     i == 1 && takes && victim.Kind != game.Pawn && p.Untouchable() && !t.takesBack(victim),
		"castling":         p.Castles(),
		"enPassant":        takes && victim.Square != p.To,
		"promotion":        p.Promotion != 0,
	}
}

func found[T any](_ T, ok bool) bool { return ok }

// takesWithSamePiece reports that the solver's next move is a capture by the piece that made move i.
func (t Tactic) takesWithSamePiece(i int) bool {
	_, takes := t.Positions[i+2].Victim(t.Moves[i+2])
	return takes && t.Moves[i+2].From == t.Moves[i].To
}

// takesBack reports that the solver's first victim has just taken as much as it is worth.
func (t Tactic) takesBack(victim motif.Man) bool {
	return t.Moves[0].To == victim.Square && motif.Value(t.Positions[0].Board()[victim.Square].Kind()) >= motif.Value(victim.Kind)
}

const (
	// An ending has at most endingPieces, not counting kings and pawns. An opening still has openingPieces.
	endingPieces, openingPieces = 6, 11
	// openingMoves is when development is over, as a rule.
	openingMoves = 13
)

func phase(p *game.Position) string {
	pieces := 0
	for _, piece := range p.Board() {
		if k := piece.Kind(); k != 0 && k != game.Pawn && k != game.King {
			pieces++
		}
	}
	switch {
	case pieces <= endingPieces:
		return "endgame"
	case pieces >= openingPieces && p.Number() <= openingMoves:
		return "opening"
	}
	return "middlegame"
}
