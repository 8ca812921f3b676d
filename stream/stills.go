package stream

import (
	"errors"
	"fmt"
	"image"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync/atomic"
	"time"

	"koi/stream/internal/still"
)

// stillInterval is long enough to see each position when a folder is played.
const stillInterval = time.Second

// stills is a run of photographs of one size.
type stills struct {
	paths  []string
	next   int
	closed atomic.Bool
}

func openFolder(dir string) (Source, error) {
	entries, err := os.ReadDir(dir)
	if err != nil {
		return nil, about(dir, err)
	}
	var paths []string
	for _, entry := range entries {
		if strings.HasPrefix(entry.Name(), ".") || !still.Named(entry.Name()) {
			continue
		}
		path := filepath.Join(dir, entry.Name())
		info, err := os.Stat(path)
		if err != nil {
			return nil, about(path, err)
		}
		if info.Mode().IsRegular() {
			paths = append(paths, path)
		}
	}
	if len(paths) == 0 {
		return nil, about(dir, errors.New("the folder has no JPEG, PNG, WebP or BMP images"))
	}
	slices.SortFunc(paths, still.CompareNames)
	return openStills(paths)
}

// openStills reads every header now, so that a stray file is named before any work is done.
func openStills(paths []string) (Source, error) {
	var first image.Point
	for i, path := range paths {
		size, err := still.Size(path)
		if err != nil {
			return nil, about(path, err)
		}
		if i == 0 {
			first = size
		}
		if size != first {
			return nil, about(path, fmt.Errorf("the picture is %dx%d but the first is %dx%d: all the stills must be one size",
				size.X, size.Y, first.X, first.Y))
		}
	}
	return &stills{paths: paths}, nil
}

func (s *stills) Read() (Frame, error) {
	if s.closed.Load() {
		return Frame{}, os.ErrClosed
	}
	if s.next == len(s.paths) {
		return Frame{}, io.EOF
	}
	index := s.next
	picture, err := still.Decode(s.paths[index])
	if err != nil {
		return Frame{}, about(s.paths[index], err)
	}
	s.next++
	return Frame{Image: picture, Index: index, Time: time.Duration(index) * stillInterval, Settled: true}, nil
}

func (s *stills) Close() error {
	s.closed.Store(true)
	return nil
}
