package harvest

import (
	"bytes"
	"errors"
	"fmt"
	"image"
	"image/png"
	"io/fs"
	"log"
	"os"
	"path/filepath"
	"sync"
)

const (
	// maxFiles is some twenty games and 80 MB: as many crops as the stock photographs.
	maxFiles = 20_000
	// maxWaiting is how many crops, of 4 kB each, may wait for a slow disk.
	maxWaiting = 1024
)

// folder writes and removes files in the order asked, on a goroutine of its own.
type folder struct {
	dir string

	mutex   sync.Mutex
	changed *sync.Cond
	// queue is bounded by maxWaiting crops, and one removal for each crop that was let in.
	queue   []chore
	waiting int
	closed  bool

	// The goroutine owns these until it is done.
	room     int
	toldFull bool
	err      error
	done     chan struct{}
}

// chore writes a crop, or removes the file if there is none.
type chore struct {
	name string
	crop *image.RGBA
}

func openFolder(dir string) (*folder, error) {
	f := &folder{dir: dir, room: maxFiles, done: make(chan struct{})}
	f.changed = sync.NewCond(&f.mutex)
	for _, label := range labels {
		files, err := prepare(filepath.Join(dir, label))
		if err != nil {
			return nil, fmt.Errorf("cannot harvest into %s: %w", dir, err)
		}
		f.room -= files
	}
	go f.work()
	return f, nil
}

// prepare makes sure of a folder that takes files, and counts those it has.
func prepare(dir string) (int, error) {
	if err := os.MkdirAll(dir, 0o700); err != nil {
		return 0, err
	}
	trial, err := os.CreateTemp(dir, ".trial")
	if err != nil {
		return 0, err
	}
	if err := errors.Join(trial.Close(), os.Remove(trial.Name())); err != nil {
		return 0, err
	}
	files, err := os.ReadDir(dir)
	return len(files), err
}

// write is false if the crop was dropped, because the disk is too far behind.
func (f *folder) write(name string, crop *image.RGBA) bool {
	f.mutex.Lock()
	defer f.mutex.Unlock()
	if f.waiting == maxWaiting {
		return false
	}
	f.waiting++
	f.queue = append(f.queue, chore{name, crop})
	f.changed.Signal()
	return true
}

func (f *folder) remove(name string) {
	f.mutex.Lock()
	defer f.mutex.Unlock()
	f.queue = append(f.queue, chore{name: name})
	f.changed.Signal()
}

func (f *folder) close() error {
	f.mutex.Lock()
	f.closed = true
	f.changed.Signal()
	f.mutex.Unlock()
	<-f.done
	return f.err
}

// next waits for a chore, and is false once the folder is closed and has none left.
func (f *folder) next() (c chore, ok bool) {
	f.mutex.Lock()
	defer f.mutex.Unlock()
	for len(f.queue) == 0 {
		if f.closed {
			return c, false
		}
		f.changed.Wait()
	}
	c, f.queue = f.queue[0], f.queue[1:]
	if c.crop != nil {
		f.waiting--
	}
	return c, true
}

func (f *folder) work() {
	defer close(f.done)
	for c, ok := f.next(); ok; c, ok = f.next() {
		if err := f.do(c); err != nil && f.err == nil {
			f.err = fmt.Errorf("the harvest is incomplete: %w", err)
			log.Print(f.err)
		}
	}
}

func (f *folder) do(c chore) (err error) {
	path := filepath.Join(f.dir, c.name)
	switch {
	case c.crop == nil:
		if err = os.Remove(path); err == nil {
			f.room++
		} else if errors.Is(err, fs.ErrNotExist) {
			return nil // there was no room for it, or the owner has weeded it out
		}
	case f.room > 0:
		if err = writePNG(path, c.crop); err == nil {
			f.room--
		}
	case !f.toldFull:
		f.toldFull = true
		log.Printf("the harvest in %s is full at %d files: name another folder to save more", f.dir, maxFiles)
	}
	return err
}

// writePNG leaves no half of a picture behind, which would stop a training.
func writePNG(path string, crop *image.RGBA) error {
	var file bytes.Buffer
	if err := png.Encode(&file, crop); err != nil {
		return err
	}
	part := path + ".part"
	err := os.WriteFile(part, file.Bytes(), 0o600)
	if err == nil {
		err = os.Rename(part, path)
	}
	if err != nil {
		_ = os.Remove(part) // the first error says more
	}
	return err
}
