package game

import (
	"fmt"
	"slices"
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

// Tag is one of a PGN's headers.
type Tag struct{ Name, Value string }

// roster is the tags that every PGN begins with, but for the result, and their values when unknown.
var roster = []Tag{{"Event", "?"}, {"Site", "?"}, {"Date", "????.??.??"}, {"Round", "?"}, {"White", "?"}, {"Black", "?"}}

// PGN writes the game. PGN cannot express an edit, so each segment is a game of its own.
func (g Game) PGN() string { return g.AnnotatedPGN(nil, nil) }

// AnnotatedPGN is PGN with tags, and a comment for each ply from the first. Empty ones are left out.
func (g Game) AnnotatedPGN(tags []Tag, comments []string) string {
	segments := g.Segments()
	games := make([]string, len(segments))
	for i, segment := range segments {
		score := "*"
		if i == len(segments)-1 {
			score = g.Outcome().Score()
		}
		games[i] = segment.header(tags, score) + wrapped(append(segment.movetext(comments), score))
		comments = comments[min(len(segment.Plies), len(comments)):]
	}
	return strings.Join(games, "\n")
}

var (
	tagEscapes     = strings.NewReplacer(`\`, `\\`, `"`, `\"`)
	commentEscapes = strings.NewReplacer("{", "(", "}", ")")
)

func (s Segment) header(given []Tag, score string) string {
	tags := append(slices.Clone(roster), Tag{"Result", score})
	if fen := s.Start.FEN(); fen != Start().FEN() {
		tags = append(tags, Tag{"SetUp", "1"}, Tag{"FEN", fen})
	}
	for _, tag := range given {
		switch i := slices.IndexFunc(tags, func(t Tag) bool { return t.Name == tag.Name }); {
		case tag.Value == "":
		case i < 0:
			tags = append(tags, tag)
		case i < len(roster):
			tags[i] = tag
		}
	}
	var text strings.Builder
	for _, tag := range tags {
		fmt.Fprintf(&text, "[%s \"%s\"]\n", tag.Name, tagEscapes.Replace(strings.Join(strings.Fields(tag.Value), " ")))
	}
	return text.String()
}

func (s Segment) movetext(comments []string) (words []string) {
	numbered := true
	for i, ply := range s.Plies {
		if numbered || ply.Before.turn == White {
			words = append(words, ply.Label())
		} else {
			words = append(words, ply.SAN)
		}
		if numbered = i < len(comments) && comments[i] != ""; numbered {
			words = append(words, "{"+commentEscapes.Replace(strings.Join(strings.Fields(comments[i]), " "))+"}")
		}
	}
	return words
}

// wrapped starts on a new line, and breaks no word.
func wrapped(words []string) string {
	var text strings.Builder
	column := pgnWidth
	for _, word := range words {
		if column += 1 + len(word); column > pgnWidth {
			text.WriteString("\n" + word)
			column = len(word)
		} else {
			text.WriteString(" " + word)
		}
	}
	return text.String() + "\n"
}
