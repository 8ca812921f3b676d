package speech

import (
	"fmt"
	"regexp"
	"strings"
	"unicode"
	"unicode/utf8"

	"koi/game"
)

var (
	// notation is a move in SAN, of which a bare square is one.
	notation = regexp.MustCompile(`\b([KQRBN])?([a-h]?[1-8]?)(x)?([a-h][1-8])(?:=([QRBN]))?\b([+#])?|\b(O-O(?:-O)?)\b([+#])?`)
	suffixes = map[string]string{"+": ", check", "#": ", checkmate"}
	castles  = map[string]string{"O-O": "castles kingside", "O-O-O": "castles queenside"}
	scores   = strings.NewReplacer("1/2-1/2", "a draw", "1-0", "a win for White", "0-1", "a win for Black")
)

// pronounce rewrites the notation in a line for a synthesiser. Squares go in capitals, or "a4" is read as "uh four".
func pronounce(line string) string {
	return scores.Replace(notation.ReplaceAllStringFunc(line, func(move string) string {
		m := notation.FindStringSubmatch(move)
		if m[7] != "" {
			return castles[m[7]] + suffixes[m[8]]
		}
		piece, from, takes, to, promotion := m[1], strings.ToUpper(m[2]), m[3], strings.ToUpper(m[4]), m[5]
		if len(from) == 1 && from >= "A" {
			from = `"` + from + `"` // a lone letter is quoted for the same reason
		}
		verb := ""
		switch {
		case takes != "":
			verb = "takes"
		case piece != "":
			verb = "to"
		}
		words := strings.Join(strings.Fields(strings.Join([]string{pieceName(piece), from, verb, to}, " ")), " ")
		if promotion != "" {
			words += ", promoting to a " + pieceName(promotion)
		}
		return words + suffixes[m[6]]
	}))
}

func pieceName(letter string) string {
	if letter == "" {
		return ""
	}
	return game.Piece(letter[0]).Kind().String()
}

// moveWords is a move as a person would tell it to someone who is looking at the board.
func moveWords(ply game.Ply) string {
	p, m := ply.Before, ply.Move
	if _, castling := p.CastlingRook(m); castling {
		return pronounce(ply.SAN)
	}
	board := p.Board()
	words := board[m.From].Kind().String()
	for _, other := range p.Moves() {
		if other.To == m.To && other.From != m.From && board[other.From] == board[m.From] {
			words += " from " + m.From.String()
			break
		}
	}
	switch victim, captures := p.Victim(m); {
	case captures && victim != m.To:
		words += fmt.Sprintf(" takes en passant on %s", m.To)
	case captures:
		words += fmt.Sprintf(" takes %s on %s", board[victim].Kind(), m.To)
	default:
		words += " to " + m.To.String()
	}
	if m.Promotion != 0 {
		words += ", promoting to a " + m.Promotion.String()
	}
	return pronounce(words) + suffixes[ply.SAN[len(ply.SAN)-1:]]
}

// sentence gives a line its capital and its full stop.
func sentence(line string) string {
	first, size := utf8.DecodeRuneInString(line)
	if size == 0 {
		return ""
	}
	if !strings.ContainsAny(line[len(line)-1:], ".?!") {
		line += "."
	}
	return string(unicode.ToUpper(first)) + line[size:]
}

// say joins sentences, of which some may be "".
func say(lines ...string) string {
	var sentences []string
	for _, line := range lines {
		if line != "" {
			sentences = append(sentences, sentence(line))
		}
	}
	return strings.Join(sentences, " ")
}

func listOf(squares []game.Square) string {
	names := make([]string, len(squares))
	for i, square := range squares {
		names[i] = square.String()
	}
	last := len(names) - 1
	if last == 0 {
		return names[0]
	}
	return strings.Join(names[:last], ", ") + " and " + names[last]
}
