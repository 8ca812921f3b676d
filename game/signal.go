package game

import "slices"

// centre is d4, e4, d5 and e5, where players put both kings to show a result:
// on the light squares if White won, on the dark if Black did, and one on each for a draw.
var centre = []Square{27, 28, 35, 36}

func (s Square) light() bool { return (s.File()+s.Rank())%2 == 1 }

// beginsSignal reports whether m is what a king does when it is put in the centre to show a result.
func (p *Position) beginsSignal(m Move) bool {
	return p.board[m.From].Kind() == King && slices.Contains(centre, m.To)
}

// signal is the result that the board shows, if the kings have left their squares for the centre.
// They then stand side by side, so it is never a position of the game.
func (p *Position) signal(shows *[64]Color) Outcome {
	var lights int
	for _, c := range []Color{White, Black} {
		at := p.board.king(c)
		if shows[at] != c {
			i := slices.IndexFunc(centre, func(s Square) bool { return shows[s] == c && p.board[s].Color() != c })
			if i < 0 {
				return Outcome{}
			}
			at = centre[i]
		}
		if !slices.Contains(centre, at) {
			return Outcome{}
		}
		if at.light() {
			lights++
		}
	}
	return agreed([...]Color{Black, NoColor, White}[lights])
}
