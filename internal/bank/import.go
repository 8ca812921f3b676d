package bank

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"strings"

	"github.com/klauspost/compress/zstd"
)

const (
	// DefaultCount lasts a family for years, and takes a few megabytes.
	DefaultCount = 50_000
	// MostCount still fits in the memory of a small Raspberry Pi.
	MostCount = 500_000
	// CheckedRows is how many rows are all replayed: more than any file made by hand. Past it, only those kept are.
	CheckedRows = 100_000
	// mostNamed shows the pattern in the bad rows without filling the screen.
	mostNamed = 10
)

// Progress is how far an import has come. Total is 0 if the size is not known.
type Progress struct {
	Bytes, Total int64
	Rows         int
}

// Report is what an import found. Rows counts the good and the bad, and Named describes the first few bad ones.
type Report struct {
	Loaded, Rows, Bad int
	Named             []string
}

var errCutShort = errors.New("it is cut short: get a whole copy")

// Import replaces the bank in dataDir with up to count puzzles. If it fails, the bank is as it was.
// progress is called often, and on the caller's goroutine.
func Import(ctx context.Context, dataDir string, from Source, count int, progress func(Progress)) (Report, error) {
	if err := prepare(dataDir); err != nil {
		return Report{}, fmt.Errorf("cannot use the data folder: %w", err)
	}
	im := newImporter(count)
	err := im.fetch(ctx, from, progress)
	if ctx.Err() != nil {
		return im.Report, errors.New("interrupted; the bank is as it was")
	}
	if err != nil {
		return im.Report, fmt.Errorf("%s: %w", from.name, err)
	}
	lines := im.sample.lines()
	if err := save(dataDir, lines); err != nil {
		return im.Report, fmt.Errorf("cannot save the puzzles, so the bank is as it was: %w", err)
	}
	im.Loaded = len(lines)
	return im.Report, nil
}

// importer sorts rows into the kept, the passed over and the bad.
type importer struct {
	Report
	sample *sample
	// ids holds the hashes of the IDs that are kept, and, marked true, of all the good ones within CheckedRows.
	ids map[uint64]bool
}

func newImporter(count int) *importer {
	return &importer{sample: newSample(count), ids: map[uint64]bool{}}
}

// meter counts the bytes of a source, and remembers its error, which a decoder may take for the end.
type meter struct {
	io.Reader
	read  func(n int)
	fault error
}

func (m *meter) Read(p []byte) (int, error) {
	n, err := m.Reader.Read(p)
	if err != io.EOF {
		m.fault = cmp.Or(m.fault, err)
	}
	m.read(n)
	return n, err
}

func (im *importer) fetch(ctx context.Context, from Source, progress func(Progress)) error {
	body, size, err := from.open(ctx)
	if err != nil {
		return err
	}
	defer func() { _ = body.Close() }() // it was only read
	// Closing ends a read that is waiting on a pipe.
	defer context.AfterFunc(ctx, func() { _ = body.Close() })()
	var bytes int64
	raw := &meter{Reader: body, read: func(n int) {
		bytes += int64(n)
		progress(Progress{bytes, size, im.Rows})
	}}
	text, compressed, err := decode(raw)
	if err != nil {
		return err
	}
	csv := newCSVReader(text)
	err = im.read(ctx, csv, compressed || from.remote)
	switch fault := csv.err(); {
	case raw.fault != nil:
		return raw.fault
	case fault == nil:
		return err
	case errors.Is(fault, errLongLine):
		return fault
	case errors.Is(fault, io.ErrUnexpectedEOF):
		return errCutShort
	case errors.Is(fault, zstd.ErrWindowSizeExceeded), errors.Is(fault, zstd.ErrDecoderSizeExceeded):
		return fmt.Errorf("it needs over %d MiB to decompress: unpack it with zstd first", widestWindow>>20)
	default:
		return fmt.Errorf("it is damaged (%w): get a fresh copy", fault)
	}
}

// read takes every row. In a file that was packed or sent, half a row at the end means that the rest is missing:
// nothing else shows a cut between two of pzstd's frames.
func (im *importer) read(ctx context.Context, csv *csvReader, packedOrSent bool) error {
	c, err := findColumns(csv)
	if err != nil {
		return err
	}
	for width := 0; ctx.Err() == nil; {
		cells, l, ok := csv.row(c.separator)
		if !ok {
			break
		}
		r, err := c.record(cells)
		if err != nil && c.filler(cells) {
			continue
		}
		if l.unended && len(cells) < width {
			if packedOrSent {
				return errCutShort
			}
			if len(cells) <= max(c.id, c.fen, c.moves, c.rating, c.themes)+1 {
				err = cmp.Or(err, errors.New("the file ends in the middle of it"))
			}
		}
		width = len(cells)
		im.Rows++
		if err == nil {
			err = im.offer(r)
		}
		if err != nil {
			im.reject(l.number, r.id, err)
		}
	}
	if im.Rows == im.Bad {
		return errors.New("it has no usable puzzle; the bank is as it was")
	}
	return nil
}

var errRepeat = errors.New("an earlier row has the same ID")

func (im *importer) offer(r record) (err error) {
	id := hash(r.id)
	if _, known := im.ids[id]; known {
		return errRepeat
	}
	lot, wanted := im.sample.draw(r)
	if early := im.Rows <= CheckedRows; wanted || early {
		if r, err = r.checked(); err != nil {
			return err
		}
		im.ids[id] = early
	}
	im.sample.tally()
	if !wanted {
		return nil
	}
	if displaced, _, ok := strings.Cut(im.sample.keep(r, lot), "\t"); ok && !im.ids[hash(displaced)] {
		delete(im.ids, hash(displaced))
	}
	return nil
}

func (im *importer) reject(line int, id string, cause error) {
	if im.Bad++; im.Bad > mostNamed {
		return
	}
	where := fmt.Sprintf("line %d", line)
	if id != "" {
		where += ", ID " + quoted(id)
	}
	im.Named = append(im.Named, fmt.Sprintf("%s: %v", where, cause))
}
