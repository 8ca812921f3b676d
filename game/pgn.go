package game

import (
	"fmt"
	"strings"
)

// pgnWidth is the longest line that PGN's export format allows.
const pgnWidth = 79

// Label is the ply with its number, as "12. Nf3" or "12... Nf6".
func (p Ply) Label() string {
	if p.Before.turn == White {
		return fmt.Sprintf("%d. %s", p.Before.count, p.SAN)
	}
	return fmt.Sprintf("%d... %s", p.Before.count, p.SAN)
}

// PGN writes the game. PGN cannot express an edit, so each segment is a game of its own.
func (g Game) PGN() string {
	segments := g.Segments()
	games := make([]string, len(segments))
	for i, segment := range segments {
		score := "*"
		if i == len(segments)-1 {
			score = g.Outcome().Score()
		}
		games[i] = segment.pgn(score)
	}
	return strings.Join(games, "\n")
}

func (s Segment) pgn(score string) string {
	var text strings.Builder
	text.WriteString("[Event \"?\"]\n[Site \"?\"]\n[Date \"????.??.??\"]\n[Round \"?\"]\n[White \"?\"]\n[Black \"?\"]\n")
	fmt.Fprintf(&text, "[Result %q]\n", score)
	if fen := s.Start.FEN(); fen != Start().FEN() {
		fmt.Fprintf(&text, "[SetUp \"1\"]\n[FEN %q]\n", fen)
	}
	var words []string
	for i, ply := range s.Plies {
		if i == 0 || ply.Before.turn == White {
			words = append(words, ply.Label())
		} else {
			words = append(words, ply.SAN)
		}
	}
	column := pgnWidth
	for _, word := range append(words, score) {
		if column += 1 + len(word); column > pgnWidth {
			text.WriteString("\n" + word)
			column = len(word)
		} else {
			text.WriteString(" " + word)
		}
	}
	return text.String() + "\n"
}
