package pgn

import (
	"errors"
	"regexp"
	"strings"
)

const (
	// moveShape is wider than the board, so that a mistyped first move is reported and not skipped.
	moveShape = `(?:[\pL♔-♟][\pL\d\p{Pd}\p{Mn}×:]{0,5}\d[qrbn]?|[O0]\p{Pd}[O0])`
	space     = `[\s\p{Z}\p{Cf}]`
	firstMove = `(?:[N♘♞n]\p{Mn}?)?(?:[a-h][12]\p{Pd}?)?[a-h][34][!?]*`
)

var (
	numberedStart = regexp.MustCompile(`^(\d{1,4})(?:[.…]|` + space + `){1,16}` + moveShape + `(?:$|[^\pL\pN])`)
	bareStart     = regexp.MustCompile(`^` + firstMove + `(?:` + gap + `(?:$|[\n{(;$*])|` + space + `+(?:` + moveShape + `|` + resultShape + `))`)
	buriedGame    = regexp.MustCompile(`\d\.` + gap + moveShape + `.*` + resultShape + gap + `$`)
)

// opens reports whether text that is outside any game begins one that has no tags.
// If not it is a title or a signature, and its line is skipped.
func (s *scanner) opens() (bool, error) {
	const enough = 64 // for a number and two moves
	window := s.window(enough)
	if parts := numberedStart.FindStringSubmatch(window); parts != nil {
		if parts[1] != "1" {
			return false, errors.New("these moves belong to no game: one starts at move 1, or with a FEN tag, and ends at its result")
		}
		return true, nil
	}
	if !s.midLine && bareStart.MatchString(window) {
		return true, nil
	}
	afterResult := s.midLine
	line := s.takeLine()
	if first, _, _ := strings.Cut(line, " "); afterResult && IsMove(bare(first)) {
		return false, errors.New("a move follows the result of the game before")
	}
	if buriedGame.MatchString(line) {
		return false, errors.New("there is text before the first move: put it on a line of its own, or in braces")
	}
	return false, nil
}

var move = regexp.MustCompile(`^(?i:[kqrbnp♔-♟]?[a-h]?[1-8]?[-x×:]?[a-h][1-8](?:[=(]?[qrbn♔-♟]\)?)?:?(?:e\.?p)?|[o0]-?[o0](?:-?[o0])?)$`)

// IsMove reports whether a Move's text is spelled like a move in some position.
func IsMove(text string) bool { return move.MatchString(text) }
