package pgn

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"strings"
	"unicode/utf8"

	"golang.org/x/text/encoding/charmap"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

// lineEnds also drops the Ctrl-Z with which DOS programs end a file.
var lineEnds = strings.NewReplacer("\r\n", "\n", "\r", "\n", "\x1a", "")

// decode gives UTF-8 with \n line ends.
func decode(r io.Reader) (string, error) {
	raw, err := io.ReadAll(io.LimitReader(r, MaxBytes+1))
	if err != nil {
		return "", err
	}
	if len(raw) > MaxBytes {
		return "", fmt.Errorf("a PGN may be at most %d MiB: split it", MaxBytes>>20)
	}
	raw, _, err = transform.Bytes(unicode.BOMOverride(transform.Nop), raw)
	if err != nil || bytes.IndexByte(raw, 0) >= 0 {
		return "", errors.New("this is not a text file: export the game as PGN, in UTF-8")
	}
	// The standard says Latin-1 and most programs write UTF-8. Collections are joined from both, so each line decides.
	var text strings.Builder
	latin := charmap.Windows1252.NewDecoder()
	for line := range strings.Lines(lineEnds.Replace(string(raw))) {
		if !utf8.ValidString(line) {
			if line, err = latin.String(line); err != nil {
				return "", err
			}
		}
		text.WriteString(line)
	}
	return text.String(), nil
}
