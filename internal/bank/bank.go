// Package bank keeps a slice of the Lichess puzzle database in a file of the data folder, and picks puzzles from it.
package bank

import (
	"context"
	"errors"
	"math/rand/v2"
	"os"
	"sync"
	"time"

	"koi/game/puzzle"
)

const (
	// lookEvery is how soon a running koi notices what `koi data get puzzles` has written.
	lookEvery = time.Second
	// tellEvery moves a progress bar smoothly without flooding the pages.
	tellEvery = 250 * time.Millisecond
)

// Status is what a page shows of the bank. It is never changed once it has been handed out.
type Status struct {
	// Count is the number of imported puzzles. While it is 0, koi's Own serve.
	Count, Own int
	// Themes are those of the puzzles that serve, in alphabetical order.
	Themes []string
	// Download is nil unless one is running.
	Download *Progress
	// Problem says why the last download failed, or else why the bank's file cannot be used.
	Problem string
}

// Bank is the puzzles of one data folder. It is safe to share between goroutines.
type Bank struct {
	dir   string
	own   *shelf
	life  context.Context
	end   context.CancelFunc
	tasks sync.WaitGroup
	news  chan struct{}

	// loading is held while the file is read, so that mu never waits on the disk.
	loading sync.Mutex
	loaded  os.FileInfo

	mu              sync.Mutex
	imported        *shelf // nil if there is none
	damage, failure error
	progress        *Progress
	cancel          context.CancelFunc
}

// Open reads the bank and follows its file from then on. A file that cannot be used is left alone, and named in
// Status. changed is called when Status changes, from one goroutine and with no lock held.
func Open(dataDir string, changed func()) *Bank {
	b := &Bank{dir: dataDir, own: shelve(puzzle.Own()), news: make(chan struct{}, 1), cancel: func() {}}
	b.life, b.end = context.WithCancel(context.Background())
	sweep(dataDir)
	b.reload()
	b.tasks.Go(b.follow)
	b.tasks.Go(func() { b.tell(changed) })
	return b
}

// Pick chooses a puzzle, or names the limit that none meets.
func (b *Bank) Pick(q Query) (puzzle.Puzzle, error) {
	b.mu.Lock()
	from := b.serving()
	b.mu.Unlock()
	return from.pick(q, rand.IntN)
}

func (b *Bank) serving() *shelf {
	if b.imported == nil {
		return b.own
	}
	return b.imported
}

// Status never waits for the disk or the network.
func (b *Bank) Status() Status {
	b.mu.Lock()
	defer b.mu.Unlock()
	s := Status{Own: len(b.own.entries), Themes: b.serving().themes, Download: b.progress}
	if b.imported != nil {
		s.Count = len(b.imported.entries)
	}
	if b.failure != nil {
		s.Problem = b.failure.Error()
	} else if b.damage != nil {
		s.Problem = b.damage.Error()
	}
	return s
}

// Download starts to import the Lichess database, and returns at once.
func (b *Bank) Download() error {
	b.mu.Lock()
	defer b.mu.Unlock()
	if b.life.Err() != nil {
		return errors.New("koi is shutting down")
	}
	if b.progress != nil {
		return errors.New("the puzzles are already being downloaded")
	}
	ctx, cancel := context.WithCancel(b.life)
	b.progress, b.failure, b.cancel = &Progress{}, nil, cancel
	b.announce()
	b.tasks.Go(func() {
		defer cancel()
		_, err := Import(ctx, b.dir, Lichess(), DefaultCount, func(p Progress) { b.update(func() { b.progress = &p }) })
		if ctx.Err() != nil {
			err = nil // it was asked to stop
		}
		b.reload()
		b.update(func() { b.progress, b.failure = nil, err })
	})
	return nil
}

// Cancel stops a download, if one is running. The bank stays as it was.
func (b *Bank) Cancel() {
	b.mu.Lock()
	defer b.mu.Unlock()
	b.cancel()
}

// Close stops a download, and waits for a call of changed to return. There is none after it.
func (b *Bank) Close() {
	b.mu.Lock()
	b.end()
	b.mu.Unlock()
	b.tasks.Wait()
}

func (b *Bank) update(change func()) {
	b.mu.Lock()
	defer b.mu.Unlock()
	change()
	b.announce()
}

func (b *Bank) announce() {
	select {
	case b.news <- struct{}{}:
	default:
	}
}

func (b *Bank) tell(changed func()) {
	for b.rest(tellEvery) {
		select {
		case <-b.news:
			changed()
		case <-b.life.Done():
		}
	}
}

func (b *Bank) follow() {
	for b.rest(lookEvery) {
		b.reload()
	}
}

// rest waits, and reports whether the bank is still open.
func (b *Bank) rest(d time.Duration) bool {
	select {
	case <-time.After(d):
	case <-b.life.Done():
	}
	return b.life.Err() == nil
}

// reload reads the file if it is not the one that was read last.
func (b *Bank) reload() {
	b.loading.Lock()
	defer b.loading.Unlock()
	now, err := os.Stat(bankPath(b.dir))
	if sameVersion(now, b.loaded) {
		return
	}
	b.loaded = now
	var imported *shelf
	var damage error
	if err == nil {
		imported, damage = load(b.dir)
	}
	b.update(func() { b.imported, b.damage, b.failure = imported, damage, nil })
}

func sameVersion(a, b os.FileInfo) bool {
	if a == nil || b == nil {
		return a == b
	}
	return os.SameFile(a, b) && a.ModTime().Equal(b.ModTime()) && a.Size() == b.Size() && a.Mode() == b.Mode()
}
