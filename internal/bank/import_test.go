package bank

import (
	"context"
	"os"
	"regexp"
	"slices"
	"strings"
	"sync"
	"testing"

	"golang.org/x/text/encoding/unicode"

	"koi/internal/testkit"
)

func TestFormsLoadAlike(t *testing.T) {
	clean := header + three
	want, _ := sampled(t, clean, 10)
	if first := "a\t900\t6k1/p4ppp/8/8/8/8/5PPP/3R2K1 b - - 0 30\ta7a6 d1d8\tmate backRankMate\n"; len(want) != 3 || want[0] != first {
		t.Fatalf("the clean file gave %q", want)
	}
	swap := func(pairs ...string) string { return strings.NewReplacer(pairs...).Replace(clean) }
	columns := func(text string, order ...int) (out string) {
		for line := range strings.Lines(text) {
			var cells []string
			for _, i := range order {
				cells = append(cells, strings.Split(line, ",")[i])
			}
			out += strings.Join(cells, ",") + "\n"
		}
		return out
	}
	utf16 := func(order unicode.Endianness) string {
		text, err := unicode.UTF16(order, unicode.UseBOM).NewEncoder().String(swap(",", "\t", "\n", "\r\n"))
		must(t, err)
		return text
	}
	for name, text := range map[string]string{
		"BOM":                   "\ufeff" + three,
		"UTF-16 LE":             utf16(unicode.LittleEndian),
		"UTF-16 BE":             utf16(unicode.BigEndian),
		"CRLF":                  swap("\n", "\r\n"),
		"CR":                    swap("\n", "\r"),
		"no last line break":    strings.TrimSpace(clean),
		"semicolons":            "sep=;\n" + swap(",", ";", "1250", "1.250,00"),
		"spaces":                swap(",", " , "),
		"quotes":                regexp.MustCompile(`[^,\n]+`).ReplaceAllString(clean, `"$0"`),
		"stray quotes":          swap("\na,", "\n\"a,", ",promotion", `,"promotion`, "opening,", "opening\","),
		"line break in a cell":  swap("mate backRankMate", "\"mate\nbackRankMate\""),
		"no header":             three,
		"no header, old width":  columns(three, 0, 1, 2, 3, 4, 5, 6, 7, 8),
		"no header, new width":  strings.ReplaceAll(three, "\n", ",2026\n"),
		"title and blank rows":  "My puzzles, 2026,,,\n\n" + swap("\n", "\n,,,\n\n"),
		"title and no header":   "My puzzles,,,,,\n" + three,
		"header again":          swap("\nb,", "\n\ufeff"+header+"# more\nb,"),
		"other order and case":  strings.Replace(columns(clean, 7, 4, 3, 2, 0, 1), "Moves,PuzzleId", "MOVES,Puzzle ID", 1),
		"Player Koi":            "id,fen,moves,rating,themes,pieces\n" + columns(three, 0, 1, 2, 3, 7, 4),
		"Player Koi, no header": columns(three, 0, 1, 2, 3, 7, 4),
		"spreadsheet ratings":   swap("900", "900.0", "1250", `"1,250"`, "2100", "2.1E+03"),
		"typed moves":           swap("a7a6 d1d8", "a6  Rd8#", "e7e8q", "E7E8Q"),
		"listed themes":         swap("mate opening", `"['mate', 'opening']"`),
		"pzstd":                 parallelZstd(t, clean, 100),
		"plain zstd":            parallelZstd(t, clean, 1000)[12:],
	} {
		t.Run(name, func(t *testing.T) {
			if got, report := sampled(t, text, 10); !slices.Equal(got, want) || report.Bad > 0 {
				t.Errorf("got %q and %+v", got, report)
			}
		})
	}
}

func TestBadRowsAreNamed(t *testing.T) {
	for want, bad := range map[string]string{
		`line 5, ID "x": move 2: "d1e8" is not a legal move`: row("x", illegal, 900, ""),
		"end with the solver's":                              row("x", strings.TrimSuffix(backRank, " d1d8"), 900, ""),
		"bad FEN":                                            row("x", "8/8,a2a3 a7a6", 900, ""),
		"black has no king":                                  row("x", strings.Replace(backRank, "k", "1", 1), 900, ""),
		`its rating is "NaN"`:                                row("x", backRank, "NaN", ""),
		`its rating is "1"`:                                  row("x", backRank, "1,250", ""),
		"same ID":                                            row("a", promote, 900, ""),
		"line 5: it has no ID":                               row("", promote, 900, ""),
		"not plain text":                                     row("x\x1b", promote, 900, ""),
		"longer than 1000":                                   row("x", promote, 900, strings.Repeat("a", 1001)),
		"ends after column 2":                                "\"x,y\n",
		"ends in the middle":                                 "x," + promote + ",120",
	} {
		// With room for one, the bad row is found although it would not be kept.
		_, report := sampled(t, header+three+bad, 1)
		if report.Rows != 4 || report.Bad != 1 || !strings.Contains(report.Named[0], want) {
			t.Errorf("want %s, got %+v", want, report)
		}
	}
	lines, report := sampled(t, many(30, func(id string, _ int) string { return row(id, "?,?", 900, "") })+three, 10)
	if len(lines) != 3 || report.Bad != 30 || len(report.Named) != mostNamed {
		t.Errorf("with bad rows first and no header, got %+v", report)
	}
}

func TestFailureLeavesTheBank(t *testing.T) {
	dir := stocked(t)
	text := header + many(20, func(id string, _ int) string { return row(id, promote, 900, "promotion") })
	packed := parallelZstd(t, text, 1000)
	fails := func(ctx context.Context, from Source, want string) {
		t.Helper()
		if _, err := Import(ctx, dir, from, 10, quiet); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("want %q, got %v", want, err)
		}
		holds(t, dir, 3)
	}
	for want, text := range map[string]string{
		"empty":             "\n\n",
		"no usable puzzle":  header + row("x", illegal, 900, ""),
		"no Rating column":  "id,fen,moves\nx," + promote + "\n",
		"does not begin":    "<html>\n",
		"line 5 is longer":  header + three + strings.Repeat("x", longestLine),
		"save it as CSV":    "PK\x03\x04",
		"get a fresh copy":  packed[:len(packed)-1] + "?",
		"needs over 128 Mi": "\x28\xb5\x2f\xfd\x00\xa0",
	} {
		fails(t.Context(), fromText(text), want)
	}
	for cut := 4; cut < len(packed); cut++ {
		if err := newImporter(10).fetch(t.Context(), fromText(packed[:cut]), quiet); err == nil {
			t.Errorf("a file cut to %d bytes of %d was taken", cut, len(packed))
		}
	}
	fails(t.Context(), File(dir), "is a folder")
	fails(t.Context(), File(dir+"/none.csv"), "none.csv: no such file")
	stopped, stop := context.WithCancel(t.Context())
	stop()
	fails(stopped, fromText(text), "interrupted")
}

func TestImportsAtOnce(t *testing.T) {
	dir := t.TempDir()
	must(t, os.WriteFile(draftPath(dir), []byte(strings.Repeat("left by a kill", 1000)), 0o600))
	var imports sync.WaitGroup
	for range 8 {
		imports.Go(func() {
			if _, err := Import(t.Context(), dir, fromText(three), 10, quiet); err != nil {
				t.Error(err)
			}
			sweep(dir)
		})
	}
	imports.Wait()
	holds(t, dir, 3)
}

func TestSliceIsBalanced(t *testing.T) {
	// Most rows are rated 1500, one in fifty has a twin that is illegal, and the rarities come late.
	text := header + many(6000, func(id string, i int) string {
		rating := 1500
		if i%4 == 0 {
			rating = 600 + i/4%20*100
		}
		switch {
		case i == 5001:
			return row(id, backRank, rating, "mate zugzwang")
		case i == 5002:
			return row(id, promote, rating, "mate")
		case i%50 == 0:
			return row(id, illegal, rating, "mate") + row(id, backRank, rating, "mate")
		}
		return row(id, backRank, rating, "mate")
	})
	// Starting the count late makes it a long file, of which only the rows that are kept are replayed.
	im := newImporter(200)
	im.Rows = CheckedRows
	must(t, im.fetch(t.Context(), fromText(text), quiet))
	lines := im.sample.lines()
	bands := map[int]int{}
	for _, line := range lines {
		r, _ := parseLine(line)
		_, err := r.puzzle()
		must(t, err)
		bands[r.rating]++
	}
	for rating := 600; rating < 2600; rating += 100 {
		if bands[rating] != 10 {
			t.Errorf("%d puzzles at %d, want 10", bands[rating], rating)
		}
	}
	if all := strings.Join(lines, ""); !strings.Contains(all, "p05001") || !strings.Contains(all, "p05002") {
		t.Error("the rare theme or the position with few pieces was left out")
	}
	if len(im.ids) != 200 {
		t.Errorf("%d IDs are remembered for 200 puzzles", len(im.ids))
	}
}

func TestLichessSample(t *testing.T) {
	text, err := os.ReadFile(testkit.Shared(t, "puzzles", "lichess-sample.csv"))
	must(t, err)
	lines, report := sampled(t, string(text), DefaultCount)
	if want := strings.Count(string(text), "\n") - 1; len(lines) != want || report.Bad > 0 {
		t.Errorf("kept %d of %d: %+v", len(lines), want, report)
	}
}

// FuzzImport holds that whatever is kept can be read back, and is legal by the full rules.
func FuzzImport(f *testing.F) {
	f.Add(header + three)
	f.Add("sep=;\n" + strings.ReplaceAll(three, ",", `";"`))
	f.Add("a,r3k2r/3p4/8/4P3/8/8/8/R3K2R b Kq - 3 20,d7d5 e5d6 e8c8 e1g1,1.798,\"x\ny\"")
	f.Fuzz(func(t *testing.T, text string) {
		im := newImporter(2)
		if strings.Contains(text, "\xb5\x2f\xfd") || im.fetch(t.Context(), fromText(text), quiet) != nil {
			return // zstd has its own fuzzers
		}
		s, err := shelveLines(strings.Join(im.sample.lines(), ""))
		must(t, err)
		if len(s.entries) != min(2, im.Rows-im.Bad) {
			t.Fatalf("kept %d: %+v", len(s.entries), im.Report)
		}
		for i, e := range s.entries {
			p, err := s.puzzle(i)
			must(t, err)
			if board := p.Mirrored().Position.Board(); layoutOf(&board) != e.layout.mirrored() || p.Position.Turn() != e.solver {
				t.Fatalf("the index is wrong for %s", p.Position.FEN())
			}
		}
	})
}
