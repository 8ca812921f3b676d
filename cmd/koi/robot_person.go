package main

import (
	"bufio"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"strings"

	"golang.org/x/term"
)

// mostTypedBytes is the longest line that a terminal takes.
const mostTypedBytes = 4096

// person is whoever, or whatever, is on standard input.
type person struct {
	present bool
	lines   *bufio.Scanner
}

func newPerson() *person {
	p := &person{present: term.IsTerminal(int(os.Stdin.Fd())), lines: bufio.NewScanner(os.Stdin)}
	p.lines.Buffer(nil, mostTypedBytes)
	return p
}

// ask returns io.EOF when there is no more. After any error it must not be called again.
func (p *person) ask(ctx context.Context, prompt string) (string, error) {
	if p.present {
		fmt.Fprint(os.Stderr, prompt)
	}
	scanned := make(chan bool, 1)
	go func() { scanned <- p.lines.Scan() }()
	select {
	case <-ctx.Done():
		return "", ctx.Err()
	case ok := <-scanned:
		if ok {
			return strings.TrimSpace(p.lines.Text()), nil
		}
	}
	if err := p.lines.Err(); errors.Is(err, bufio.ErrTooLong) {
		return "", fmt.Errorf("a line of standard input is over %d bytes long", mostTypedBytes)
	} else if err != nil {
		return "", fmt.Errorf("standard input cannot be read: %w", err)
	}
	return "", io.EOF
}
