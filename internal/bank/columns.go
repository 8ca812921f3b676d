package bank

import (
	"cmp"
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strings"
	"unicode"
)

const (
	// longestPreamble allows for a title and notes above the table, and refuses another kind of file quickly.
	longestPreamble = 100
	separators      = ",;\t|"
	absent          = -1
)

// columns says where a row has each part of a puzzle. Only themes may be absent.
type columns struct {
	separator                      byte
	id, fen, moves, rating, themes int
}

var (
	placement = regexp.MustCompile(`([1-8pnbrqkPNBRQK]{1,8}/){7}[1-8pnbrqkPNBRQK]`)
	uciMoves  = regexp.MustCompile(`^(?i:[a-h][1-8]){2}`)
)

// findColumns reads up to the header, or else works the columns out from the first puzzle.
func findColumns(r *csvReader) (columns, error) {
	var before []line
	var incomplete error
	for len(before) < longestPreamble {
		l, ok := r.line()
		if !ok {
			break
		}
		if strings.Trim(l.text, separators+` "`) == "" {
			continue
		}
		before = append(before, l)
		for _, separator := range []byte(separators) {
			cells, _ := split(nil, l.text, separator)
			if c, missing := named(cells, separator); len(missing) == 0 {
				return c, nil
			} else if len(missing) <= 2 {
				incomplete = fmt.Errorf("the header on line %d has no %s column: name the columns PuzzleId, FEN, Moves and Rating",
					l.number, strings.Join(missing, " or "))
			}
			if c, ok := unnamed(cells, separator); ok {
				// A line above that is as wide as a puzzle is a bad row, not a title.
				r.putBack(slices.DeleteFunc(before, func(above line) bool {
					cells, _ := split(nil, above.text, separator)
					return above != l && (len(cells) <= c.rating || !strings.ContainsFunc(cells[c.rating], unicode.IsDigit))
				}))
				return c, incomplete
			}
		}
	}
	if len(before) == 0 {
		return columns{}, errors.New("it is empty")
	}
	return columns{}, cmp.Or(incomplete,
		errors.New("it does not begin like a puzzle file: give a CSV file with the columns PuzzleId, FEN, Moves, Rating and Themes"))
}

// named reads a header, whatever its case, spaces and punctuation.
func named(cells []string, separator byte) (c columns, missing []string) {
	names := make([]string, len(cells))
	for i, cell := range cells {
		names[i] = columnName(cell)
	}
	find := func(title string) int {
		i := slices.Index(names, strings.ToLower(title))
		if i == absent {
			missing = append(missing, title)
		}
		return i
	}
	// A spreadsheet may number its rows under "id", beside the real IDs.
	id := slices.IndexFunc(cells, func(cell string) bool { return letters(cell) == "puzzleid" })
	if id == absent {
		id = find("ID")
	}
	c = columns{separator, id, find("FEN"), find("Moves"), find("Rating"), slices.Index(names, "themes")}
	return c, missing
}

func letters(cell string) string {
	return strings.Map(func(r rune) rune {
		if !unicode.IsLetter(r) {
			return -1
		}
		return unicode.ToLower(r)
	}, cell)
}

func columnName(cell string) string {
	name := strings.TrimPrefix(letters(cell), "puzzle")
	if name == "theme" {
		return "themes"
	}
	return name
}

// unnamed reads a puzzle in Lichess's order or Player Koi's. Both begin with the ID, FEN, moves and rating. Next
// Player Koi has the themes and one more column, and Lichess has three numbers and then the themes.
func unnamed(cells []string, separator byte) (columns, bool) {
	fen := slices.IndexFunc(cells, placement.MatchString)
	if fen < 1 || len(cells) < fen+3 || !uciMoves.MatchString(cells[fen+1]) {
		return columns{}, false
	}
	c := columns{separator, fen - 1, fen, fen + 1, fen + 2, fen + 6}
	if rest := cells[fen+3:]; len(rest) > 0 && (letters(rest[0]) != "" || rest[0] == "" && len(rest) <= 2) {
		c.themes = fen + 3
	}
	return c, true
}

func cell(cells []string, column int) string {
	if column == absent || column >= len(cells) {
		return ""
	}
	return cells[column]
}

// filler reports whether a row was never meant as a puzzle: it is blank, a comment, or the header again.
func (c columns) filler(cells []string) bool {
	return strings.Join(cells, "") == "" || columnName(cell(cells, c.fen)) == "fen" ||
		strings.HasPrefix(cells[0], "#") && !slices.ContainsFunc(cells, placement.MatchString)
}
