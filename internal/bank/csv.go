package bank

import (
	"bufio"
	"bytes"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"
)

const (
	// longestLine is thousands of times a real row. A file with a longer one is not a table.
	longestLine = 1 << 20
	// tallestRow is how many lines one row may span, through line breaks in quoted cells.
	tallestRow = 20
)

var errLongLine = errors.New("is longer than 1 MiB, so this is not a puzzle file")

// line is one line of the text, without its ending.
type line struct {
	text   string
	number int
	// unended is true of a last line that no line break follows.
	unended bool
}

// csvReader splits text into cells. Unlike encoding/csv, it confines a stray quote to its own line.
type csvReader struct {
	scanner *bufio.Scanner
	number  int
	unended bool
	// ahead are lines that were read and put back.
	ahead []line
	cells []string
}

func newCSVReader(text io.Reader) *csvReader {
	r := &csvReader{scanner: bufio.NewScanner(text)}
	r.scanner.Buffer(nil, longestLine)
	r.scanner.Split(r.cutLine)
	return r
}

// cutLine ends a line at LF, CR or CRLF.
func (r *csvReader) cutLine(data []byte, atEOF bool) (advance int, token []byte, err error) {
	end := bytes.IndexByte(data, '\n')
	if end < 0 {
		end = len(data)
	}
	if cr := bytes.IndexByte(data[:end], '\r'); cr >= 0 && cr+1 < end {
		return cr + 1, data[:cr], nil
	}
	if end == len(data) && (!atEOF || end == 0) {
		return 0, nil, nil
	}
	token, cr := bytes.CutSuffix(data[:end], []byte("\r"))
	r.unended = end == len(data) && !cr
	return min(end+1, len(data)), token, nil
}

func (r *csvReader) line() (l line, ok bool) {
	if len(r.ahead) > 0 {
		l, r.ahead = r.ahead[0], r.ahead[1:]
		return l, true
	}
	if r.err() != nil || !r.scanner.Scan() {
		return l, false
	}
	r.number++
	return line{r.scanner.Text(), r.number, r.unended}, true
}

func (r *csvReader) putBack(lines []line) { r.ahead = slices.Concat(lines, r.ahead) }

func (r *csvReader) err() error {
	if errors.Is(r.scanner.Err(), bufio.ErrTooLong) {
		return fmt.Errorf("line %d %w", r.number+1, errLongLine)
	}
	return r.scanner.Err()
}

// row gives the next row's cells, which are good until the next call, and the line that it starts on.
func (r *csvReader) row(separator byte) (cells []string, first line, ok bool) {
	if first, ok = r.line(); !ok {
		return nil, first, false
	}
	var closed bool
	if r.cells, closed = split(r.cells[:0], first.text, separator); closed {
		return r.cells, first, true
	}
	// The open quote is a cell with line breaks if it closes before a second position comes, and else a stray.
	var taken []line
	for text := first.text; len(taken) < tallestRow-1; {
		next, ok := r.line()
		if !ok {
			break
		}
		if taken = append(taken, next); placement.MatchString(text) && placement.MatchString(next.text) {
			break
		}
		text += " " + next.text
		if joined, closed := split(nil, text, separator); closed {
			return joined, first, true
		}
	}
	r.putBack(taken)
	return r.cells, first, true
}

// split appends the cells of text, trimmed. A quote that nothing closes is passed over, and closed is then false.
func split(cells []string, text string, separator byte) (_ []string, closed bool) {
	closed = true
	for {
		if inside, opens := strings.CutPrefix(strings.TrimLeft(text, " "), `"`); opens {
			if cell, rest, ok := unquote(inside, separator); !ok {
				text, closed = inside, false
			} else if cells = append(cells, strings.TrimSpace(cell)); rest == "" {
				return cells, closed
			} else {
				text = rest[1:]
				continue
			}
		}
		end := strings.IndexByte(text, separator)
		if end < 0 {
			return append(cells, strings.TrimSpace(text)), closed
		}
		cells, text = append(cells, strings.TrimSpace(text[:end])), text[end+1:]
	}
}

// unquote reads up to a closing quote, which the separator or the end must follow.
func unquote(text string, separator byte) (cell, rest string, ok bool) {
	for end := 0; ; end += 2 {
		next := strings.IndexByte(text[end:], '"')
		if next < 0 {
			return "", "", false
		}
		if end += next; !strings.HasPrefix(text[end+1:], `"`) {
			rest = strings.TrimLeft(text[end+1:], " ")
			return strings.ReplaceAll(text[:end], `""`, `"`), rest, rest == "" || rest[0] == separator
		}
	}
}
