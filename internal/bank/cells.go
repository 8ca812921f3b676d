package bank

import (
	"errors"
	"fmt"
	"math"
	"regexp"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"
)

const (
	// Lichess's ratings lie well inside these. The lower also catches a thousands comma that split the cell.
	lowestRating, highestRating = 100, 4000
	// longestID and longestCell, in bytes, are many times Lichess's, and bound what a kept puzzle costs.
	longestID, longestCell = 64, 1000
)

// record reads a row, making only the checks that are cheap enough for millions.
func (c columns) record(cells []string) (r record, err error) {
	r = record{id: cell(cells, c.id), fen: cell(cells, c.fen), moves: cell(cells, c.moves), themes: cell(cells, c.themes)}
	if !plainWords(r.id) {
		r.id = strings.Trim(r.id, "\ufeff\u200b\"")
	}
	switch needed := max(c.id, c.fen, c.moves, c.rating) + 1; {
	case len(cells) < needed:
		return r, fmt.Errorf("it ends after column %d, and a puzzle needs %d", len(cells), needed)
	case r.id == "":
		return r, errors.New("it has no ID")
	case len(r.id) > longestID:
		return r, fmt.Errorf("its ID is longer than %d bytes", longestID)
	case !readable(r.id):
		return r, errors.New("its ID is not plain text: save the file as UTF-8")
	case r.fen == "":
		return r, errors.New("it has no FEN")
	case r.moves == "":
		return r, errors.New("it has no moves")
	case len(r.moves) > longestCell || len(r.themes) > longestCell:
		return r, fmt.Errorf("its moves or themes are longer than %d bytes", longestCell)
	}
	if !plainWords(r.themes) {
		if r.themes = strings.Join(strings.FieldsFunc(r.themes, separatesWords), " "); !readable(r.themes) {
			return r, errors.New("its themes are not plain text: save the file as UTF-8")
		}
	}
	r.rating, err = parseRating(cells[c.rating])
	return r, err
}

func readable(text string) bool {
	return utf8.ValidString(text) && !strings.ContainsFunc(text, unicode.IsControl)
}

// plainWords reports whether text is ASCII letters and digits with single spaces, as nearly every cell is.
func plainWords(text string) bool {
	for i := range len(text) {
		if c := text[i]; c|0x20-'a' >= 26 && c-'0' >= 10 && (c != ' ' || i == 0 || text[i-1] == ' ') {
			return false
		}
	}
	return true
}

// separatesWords allows for a list of moves or themes as a person, Python or JSON writes it.
func separatesWords(r rune) bool { return unicode.IsSpace(r) || strings.ContainsRune(`,;|[]"'`, r) }

var (
	digitSpacing = strings.NewReplacer(" ", "", "\u00a0", "", "\xa0", "", "\u202f", "", "\u2009", "", "'", "", "’", "", `"`, "", "=", "")
	// No rating is below 10, so a mark after the first of four digits can only group thousands.
	thousands = regexp.MustCompile(`^(\d)[.,](\d{3}([.,]\d*)?)$`)
)

// parseRating reads 1798 in the ways that spreadsheets write it: 1,798, 1.798, 1 798, 1798,0 or 1.798E+03.
func parseRating(text string) (int, error) {
	if n, err := strconv.Atoi(text); err == nil && n >= lowestRating && n <= highestRating {
		return n, nil
	}
	plain := strings.ReplaceAll(thousands.ReplaceAllString(digitSpacing.Replace(text), "$1$2"), ",", ".")
	if n, err := strconv.ParseFloat(plain, 64); err == nil && n >= lowestRating && n <= highestRating {
		return int(math.Round(n)), nil
	}
	return 0, fmt.Errorf("its rating is %s, not a number from %d to %d", quoted(text), lowestRating, highestRating)
}

// quoted repeats a user's text in a message, cut so that it stays one short line.
func quoted(text string) string { return fmt.Sprintf("%.24q", text) }
