package main

import (
	"fmt"
	"io"
	"strings"
	"time"

	"koi/internal/bank"
)

const (
	// A terminal's bar is redrawn often enough to move; a log gets a line seldom enough to be read.
	redrawEvery, logEvery = 100 * time.Millisecond, 5 * time.Second
	barCells              = 24
	eraseLine             = "\r\x1b[K"
)

// progressBar shows how far an import has come.
type progressBar struct {
	out             io.Writer
	terminal, drawn bool
	last            time.Time
}

func (b *progressBar) show(p bank.Progress, now time.Time) {
	if since := now.Sub(b.last); since < redrawEvery || !b.terminal && since < logEvery {
		return
	}
	b.last = now
	bar, text := "", fmt.Sprintf("%.1f MB, %d rows", float64(p.Bytes)/1e6, p.Rows)
	if p.Total > 0 {
		part := min(float64(p.Bytes)/float64(p.Total), 1)
		bar = fmt.Sprintf("[%-*s] ", barCells, strings.Repeat("#", int(part*barCells)))
		text = fmt.Sprintf("%d%% of %.1f MB, %d rows", int(part*100), float64(p.Total)/1e6, p.Rows)
	}
	if b.drawn = b.terminal; b.terminal {
		text = eraseLine + bar + text
	} else {
		text += "\n"
	}
	_, _ = io.WriteString(b.out, text) // the import matters more than its bar
}

func (b *progressBar) clear() {
	if b.drawn {
		_, _ = io.WriteString(b.out, eraseLine)
	}
}
