package main

import (
	"context"
	"fmt"
	"log"
	"os"
	"runtime/debug"
	"time"

	"golang.org/x/term"

	"koi/internal/bank"
)

// importGC lets garbage grow to half of what is live, which keeps a long import small.
const importGC = 50

func dataCommand(ctx context.Context, args []string) error {
	f := newFlags("data", "get puzzles [--from PATH] [--count N] [--data DIR]")
	from := f.String("from", "", "`PATH` is a .csv or .csv.zst file to read (default: download the Lichess database)")
	count := f.Int("count", bank.DefaultCount, "`N` is the most puzzles to keep")
	words, err := f.parse(args, 2)
	switch {
	case err != nil:
		return err
	case words[0] != "get":
		return wrongCall("usage: koi data " + f.synopsis)
	case words[1] != "puzzles":
		return wrongCall(fmt.Sprintf("there is no %q to get: only puzzles", words[1]))
	case *count < 1 || *count > bank.MostCount:
		return wrongCall(fmt.Sprintf("--count is from 1 to %d, not %d", bank.MostCount, *count))
	case f.given("from") && *from == "":
		return wrongCall("--from needs the path of a file")
	}
	dir, err := f.dataDir()
	if err != nil {
		return err
	}
	source := bank.Lichess()
	if *from != "" {
		source = bank.File(*from)
	}
	debug.SetGCPercent(importGC)
	bar := &progressBar{out: os.Stderr, terminal: term.IsTerminal(int(os.Stderr.Fd())), last: time.Now()}
	report, err := bank.Import(ctx, dir, source, *count, func(p bank.Progress) { bar.show(p, time.Now()) })
	bar.clear()
	for _, row := range report.Named {
		log.Print("skipped ", row)
	}
	if more := report.Bad - len(report.Named); more > 0 {
		log.Printf("and %d more", more)
	}
	if err != nil {
		return err
	}
	fmt.Println(importSummary(report))
	return nil
}

func importSummary(r bank.Report) string {
	counted := func(n int, noun string) string {
		if n != 1 {
			noun += "s"
		}
		return fmt.Sprint(n, " ", noun)
	}
	text := "loaded " + counted(r.Loaded, "puzzle")
	if r.Rows > r.Loaded {
		text += " from " + counted(r.Rows, "row")
	}
	if r.Bad > 0 {
		text += "; skipped " + counted(r.Bad, "bad row")
	}
	if r.Bad > 0 && r.Rows > bank.CheckedRows && r.Rows > r.Loaded+r.Bad {
		text += " (not every row of so long a file is checked)"
	}
	return text
}
