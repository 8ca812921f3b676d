package puzzle

import (
	"slices"
	"strings"

	"koi/game"
)

// Mirrored is the same puzzle for the other colour: the ranks are flipped and the colours swapped.
func (p Puzzle) Mirrored() Puzzle {
	p.Position, p.Lead = mirrorPosition(p.Position), mirrorMove(p.Lead)
	p.Solution = slices.Clone(p.Solution)
	for i, m := range p.Solution {
		p.Solution[i] = mirrorMove(m)
	}
	return p
}

func mirrorMove(m game.Move) game.Move {
	if m == (game.Move{}) {
		return m
	}
	const rankBits = 0b111000
	return game.Move{From: m.From ^ rankBits, To: m.To ^ rankBits, Promotion: m.Promotion}
}

var (
	otherCase = strings.NewReplacer(strings.Split("PpNnBbRrQqKkpPnNbBrRqQkK", "")...)
	otherSide = strings.NewReplacer("w", "b", "b", "w")
	otherRank = strings.NewReplacer("3", "6", "6", "3")
)

func mirrorPosition(p *game.Position) *game.Position {
	f := strings.Fields(p.FEN())
	ranks := strings.Split(otherCase.Replace(f[0]), "/")
	slices.Reverse(ranks)
	f[0], f[1], f[2], f[3] = strings.Join(ranks, "/"), otherSide.Replace(f[1]), otherCase.Replace(f[2]), otherRank.Replace(f[3])
	mirrored, err := game.ParseFEN(strings.Join(f, " "))
	if err != nil { // play has taken a move counter past what a FEN may hold
		mirrored, err = game.ParseFEN(strings.Join(f[:4], " "))
	}
	if err != nil {
		panic(err) // the rules are the same for both colours
	}
	return mirrored
}
