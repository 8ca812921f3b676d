package bank

import (
	"bytes"
	"context"
	"encoding/binary"
	"fmt"
	"io"
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/klauspost/compress/zstd"
	"go.uber.org/goleak"
)

func TestMain(m *testing.M) { goleak.VerifyTestMain(m) }

// Positions with their moves. White solves all but the last.
const (
	backRank = "6k1/p4ppp/8/8/8/8/5PPP/3R2K1 b - - 0 30,a7a6 d1d8"
	promote  = "8/4P3/8/8/8/k7/8/4K3 b - - 0 50,a3b3 e7e8q"
	fools    = "rnbqkbnr/pppp1ppp/8/4p3/8/5P2/PPPPP1PP/RNBQKBNR w KQkq - 0 2,g2g4 d8h4"
	illegal  = "6k1/p4ppp/8/8/8/8/5PPP/3R2K1 b - - 0 30,a7a6 d1e8"

	header = "PuzzleId,FEN,Moves,Rating,RatingDeviation,Popularity,NbPlays,Themes,GameUrl,OpeningTags\n"
)

func row(id, puzzle string, rating any, themes string) string {
	return fmt.Sprintf("%s,%s,%v,75,90,100,%s,https://example.org/#1,\n", id, puzzle, rating, themes)
}

var three = row("a", backRank, 900, "mate backRankMate") + row("b", promote, 1250, "promotion") + row("c", fools, 2100, "mate opening")

func many(n int, rowOf func(id string, i int) string) string {
	var text strings.Builder
	for i := range n {
		text.WriteString(rowOf(fmt.Sprintf("p%05d", i), i))
	}
	return text.String()
}

func must(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func fromText(text string) Source {
	return Source{name: "text", open: func(context.Context) (io.ReadCloser, int64, error) {
		return io.NopCloser(strings.NewReader(text)), int64(len(text)), nil
	}}
}

func quiet(Progress) {}

// sampled imports text without saving it.
func sampled(t testing.TB, text string, count int) ([]string, Report) {
	t.Helper()
	im := newImporter(count)
	must(t, im.fetch(t.Context(), fromText(text), quiet))
	return im.sample.lines(), im.Report
}

func shelved(t testing.TB, text string) *shelf {
	t.Helper()
	lines, _ := sampled(t, text, DefaultCount)
	s, err := shelveLines(strings.Join(lines, ""))
	must(t, err)
	return s
}

// stocked is a data folder with a bank of three.
func stocked(t testing.TB) string {
	t.Helper()
	dir := t.TempDir()
	_, err := Import(t.Context(), dir, fromText(three), DefaultCount, quiet)
	must(t, err)
	return dir
}

// holds checks that the folder has a whole bank of n puzzles, and nothing else.
func holds(t *testing.T, dir string, n int) {
	t.Helper()
	s, err := load(dir)
	must(t, err)
	if files, _ := os.ReadDir(dir); len(s.entries) != n || len(files) != 1 {
		t.Errorf("%d puzzles in %v, want %d in one file", len(s.entries), files, n)
	}
}

// parallelZstd packs text as pzstd does: in frames, each after a skippable one that gives its size.
func parallelZstd(t testing.TB, text string, frameSize int) string {
	t.Helper()
	encoder, err := zstd.NewWriter(nil, zstd.WithEncoderConcurrency(1), zstd.WithEncoderLevel(zstd.SpeedFastest))
	must(t, err)
	var out bytes.Buffer
	for part := range slices.Chunk([]byte(text), frameSize) {
		frame := encoder.EncodeAll(part, nil)
		must(t, binary.Write(&out, binary.LittleEndian, []uint32{0x184d2a50, 4, uint32(len(frame))}))
		out.Write(frame)
	}
	return out.String()
}
