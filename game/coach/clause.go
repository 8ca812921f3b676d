package coach

import (
	"fmt"

	"koi/game"
	"koi/game/internal/motif"
)

// A clause says what a move does, and reads on from "It", "That" or "which". Each rule here gives "" unless it applies.

// whose is the word for the pieces that a move acts on.
type whose string

const (
	theirs whose = "the"
	yours  whose = "your"
)

func (w whose) at(m motif.Man) string { return fmt.Sprintf("%s %s on %s", w, m.Kind, m.Square) }

func (w whose) piece(m motif.Man) string { return fmt.Sprintf("%s %s", w, m.Kind) }

// tactic is the most forcing thing that a move does, short of mate, other than take or promote.
func tactic(p *motif.Play, w whose) string {
	if len(p.After.Moves()) == 0 {
		return ""
	}
	if p.DoubleCheck() {
		return "gives double check"
	}
	if two, ok := p.Fork(); ok && two.First.Kind == two.Second.Kind {
		return fmt.Sprintf("forks %s %ss on %s and %s", w, two.First.Kind, two.First.Square, two.Second.Square)
	} else if ok {
		return fmt.Sprintf("forks %s and %s", w.piece(two.First), w.piece(two.Second))
	}
	if target, ok := p.Discovery(); ok && target.Kind == game.King {
		return "gives a discovered check"
	} else if ok {
		return "uncovers an attack on " + w.at(target)
	}
	if two, ok := p.Skewer(); ok {
		return fmt.Sprintf("skewers %s, with %s behind it", w.piece(two.First), w.at(two.Second))
	}
	if mate, ok := motif.MateThreat(p.After); ok {
		return "threatens mate with " + mate
	}
	if two, ok := p.Pin(); ok {
		return fmt.Sprintf("pins %s to %s", w.at(two.First), w.piece(two.Second))
	}
	if two, ok := p.Pressure(); ok {
		return fmt.Sprintf("attacks %s while it is pinned to %s", w.at(two.First), w.piece(two.Second))
	}
	if guard, ok := p.PinnedGuard(); ok {
		return fmt.Sprintf("uses a pin: %s cannot take on %s", w.at(guard), p.To)
	}
	return ""
}

// haul is a promotion or a capture that comes out ahead on its square. It never says "wins" or "free": a position
// does not tell whether the capture only takes back.
func haul(p *motif.Play, w whose) string {
	victim, takes := p.Victim()
	switch {
	case p.Gain() <= 0:
		return ""
	case p.Promotion != 0:
		return fmt.Sprintf("promotes to a %s", p.Promotion)
	case !takes:
		return ""
	case p.Untouchable():
		return fmt.Sprintf("takes %s, and nothing can take back", w.at(victim))
	case motif.Value(victim.Kind) > motif.Value(p.Mover().Kind):
		return fmt.Sprintf("takes %s with a mere %s", w.at(victim), p.Mover().Kind)
	}
	return fmt.Sprintf("takes %s, where the defenders are too few", w.at(victim))
}

// weighty, in pawns, is a gain that matters more than any threat made with it: a rook for a minor piece.
const weighty = 2

// point is a move's haul or its tactic, whichever matters more.
func point(p *motif.Play, w whose) string {
	if p.Gain() < weighty {
		if clause := tactic(p, w); clause != "" {
			return clause
		}
	}
	return haul(p, w)
}

// castles is true of every castling, which "makes the king safe" is not.
const castles = "moves the king away from the centre and brings the rook towards it"

// openingMoves is how long it is worth speaking of development and the centre.
const openingMoves = 15

// care is the quiet good that one of the player's own moves does.
func care(p *motif.Play) string {
	if _, was := motif.MateThreat(p.Before); was && len(motif.Mates(p.After)) == 0 {
		return "stops the threat of mate in one"
	}
	if p.Castles() {
		return castles
	}
	if _, takes := p.Victim(); takes {
		return ""
	}
	if saved, ok := p.Rescue(); ok && saved.Square == p.From {
		return fmt.Sprintf("moves your %s out of danger", saved.Kind)
	} else if ok {
		return "meets the threat to " + yours.at(saved)
	}
	if p.Before.Number() > openingMoves || p.Gain() < 0 {
		return ""
	}
	switch kind := p.Mover().Kind; {
	case (kind == game.Knight || kind == game.Bishop) && atHome(p) && p.To.Rank() != p.From.Rank():
		return fmt.Sprintf("develops your %s", kind)
	case kind == game.Pawn && central(p.To) && !central(p.From):
		return "puts a pawn in the centre"
	}
	return ""
}

func atHome(p *motif.Play) bool { return game.Start().Board()[p.From] == p.Before.Board()[p.From] }

func central(s game.Square) bool { return (s.File() == 3 || s.File() == 4) && (s.Rank() == 3 || s.Rank() == 4) }

// plain is what anyone can see a move do.
func plain(p *motif.Play) string {
	victim, takes := p.Victim()
	target, attacks := p.Attack()
	switch {
	case p.Promotion != 0:
		return fmt.Sprintf("promotes to a %s", p.Promotion)
	case takes:
		return "takes " + theirs.at(victim)
	case p.Before.InCheck():
		return "gets your king out of check"
	case p.After.InCheck():
		return "gives check"
	case attacks:
		return "attacks " + theirs.at(target)
	}
	return ""
}
