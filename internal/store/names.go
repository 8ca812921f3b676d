package store

import (
	"errors"
	"fmt"
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"
)

const longestName = 40

// CleanName is a typed name with its spacing tidied, or why it cannot be one.
func CleanName(typed string) (string, error) {
	name := tidy(typed)
	switch n := utf8.RuneCountInString(name); {
	case n == 0 || n > longestName:
		return "", fmt.Errorf("a name has 1 to %d characters", longestName)
	case !utf8.ValidString(name) || strings.ContainsFunc(name, misleading) || !strings.ContainsFunc(name, unicode.IsGraphic):
		return "", errors.New("a name must be plain text")
	}
	return name, nil
}

func tidy(name string) string { return strings.Join(strings.Fields(norm.NFC.String(name)), " ") }

func misleading(r rune) bool { return unicode.IsControl(r) || unicode.Is(unicode.Bidi_Control, r) }
