package motif

import (
	"slices"

	"koi/game"
)

// Pair is the two enemy pieces in a fork, a pin or a skewer: the greater first in a fork, else the nearer.
type Pair struct{ First, Second Man }

// Fork is two pieces that the moved one threatens at once.
func (p *Play) Fork() (Pair, bool) {
	men := p.now.targets(p.To)
	if len(men) < 2 || !p.stands(p.To) {
		return Pair{}, false
	}
	return Pair{men[0], men[1]}, true
}

// Attack is a piece, other than the king, that the moved one threatens and that was in no danger before.
func (p *Play) Attack() (Man, bool) {
	for _, man := range p.now.targets(p.To) {
		if man.Kind != game.King && !p.was.endangered(man.Square) && p.stands(p.To) {
			return man, true
		}
	}
	return Man{}, false
}

// Hanging reports that the mover could take the enemy on s next, and nothing could take back.
func (p *Play) Hanging(s game.Square) bool {
	return slices.ContainsFunc(p.now.aimers(s, p.Before.Turn()), func(from game.Square) bool {
		after, _, legal := p.now.take(from, s)
		if !legal {
			return false
		}
		_, defended := after.exchange(s, p.After.Turn())
		return !defended
	})
}

// newLine is a line of the right sort that the move makes, by a piece that cannot simply be taken.
func (p *Play) newLine(right func(line) bool) (Pair, bool) {
	old := p.was.lines(p.Before.Turn())
	for _, l := range p.now.lines(p.Before.Turn()) {
		stood := slices.ContainsFunc(old, func(o line) bool { return o.front == l.front && o.back == l.back })
		if !stood && right(l) && p.stands(l.slider) {
			return Pair{p.now.man(l.front), p.now.man(l.back)}, true
		}
	}
	return Pair{}, false
}

// Pin is a piece that the move pins, and the greater one behind it.
func (p *Play) Pin() (Pair, bool) {
	return p.newLine(func(l line) bool { return p.now.isPiece(l.front, p.After.Turn()) && p.now.pins(l) })
}

// Skewer is a piece that the move threatens, and one behind it, no greater, that is threatened once it steps aside.
func (p *Play) Skewer() (Pair, bool) {
	return p.newLine(func(l line) bool {
		return p.now.isPiece(l.back, p.After.Turn()) && p.now.value(l.front) >= p.now.value(l.back) &&
			p.now.threatens(l.slider, l.front) && p.now.bites(l)
	})
}

// Pressure is a piece that another has pinned and the moved one now threatens, with the piece behind it.
func (p *Play) Pressure() (Pair, bool) {
	for _, l := range p.now.lines(p.Before.Turn()) {
		if l.slider != p.To && p.now.isPiece(l.front, p.After.Turn()) && p.now.pins(l) &&
			p.now.threatens(p.To, l.front) && p.stands(p.To) && p.stands(l.slider) {
			return Pair{p.now.man(l.front), p.now.man(l.back)}, true
		}
	}
	return Pair{}, false
}

// PinnedGuard is a piece that would gain by taking the moved one, were it not pinned to its king.
func (p *Play) PinnedGuard() (Man, bool) {
	guards := p.now.aimers(p.To, p.After.Turn())
	for _, l := range p.now.lines(p.Before.Turn()) {
		if l.slider == p.To || p.now[l.back].Kind() != game.King || !slices.Contains(guards, l.front) || !p.stands(p.To) {
			continue
		}
		after, gain, _ := p.now.take(l.front, p.To)
		if len(after.aimers(p.To, p.Before.Turn())) == 0 || gain >= p.now.value(l.front) {
			return p.now.man(l.front), true
		}
	}
	return Man{}, false
}

// Discovery is the greatest piece, or the king, that another of the mover's threatens because the move cleared its way.
func (p *Play) Discovery() (target Man, ok bool) {
	if p.Castles() {
		return Man{}, false
	}
	for s := range game.Square(len(p.now)) {
		if s == p.To || p.now[s].Color() != p.Before.Turn() {
			continue
		}
		for _, man := range p.now.targets(s) {
			if Value(man.Kind) > Value(target.Kind) && !slices.Contains(p.was.aimers(man.Square, p.Before.Turn()), s) &&
				(man.Kind == game.King || p.stands(s)) {
				target, ok = man, true
			}
		}
	}
	return target, ok
}

// DoubleCheck reports that two pieces give check.
func (p *Play) DoubleCheck() bool { return len(p.now.checkers(p.After.Turn())) > 1 }
