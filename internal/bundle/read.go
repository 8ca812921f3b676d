package bundle

import (
	"archive/zip"
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path"
	"path/filepath"

	"koi/game"
	"koi/internal/tracker"
	"koi/vision"
)

// The limits are several times what koi writes.
const (
	mostFrames      = 100
	largestManifest = 8 << 20
	largestPicture  = 32 << 20
)

// Bundle is one that has been opened. It must be closed.
type Bundle struct {
	// Corners is nil if koi had not found the board.
	Corners     *vision.Corners
	Sensitivity game.Sensitivity

	name     string
	files    fs.FS
	pictures []string
	cues     []tracker.Cue
	model    string
	lessons  []tracker.Lesson
	io.Closer
}

// Is reports whether a path is meant as a bundle: a zip file, or the folder or manifest of an unpacked one.
func Is(name string) bool {
	name = folderOf(name)
	info, err := os.Stat(name)
	if err != nil || !info.Mode().IsRegular() {
		return err == nil && info.IsDir() && root(os.DirFS(name)) != ""
	}
	file, err := os.Open(name)
	if err != nil {
		return false
	}
	defer func() { _ = file.Close() }() // it was only read
	magic := make([]byte, 2)
	_, _ = file.Read(magic)
	return string(magic) == "PK"
}

func folderOf(name string) string {
	if filepath.Base(name) == manifestName {
		return filepath.Dir(name)
	}
	return name
}

// root is the folder of the manifest, or "". Zipping an unpacked bundle again puts it one folder down.
func root(files fs.FS) string {
	for _, pattern := range []string{manifestName, "*/" + manifestName} {
		if found, _ := fs.Glob(files, pattern); len(found) == 1 { // the patterns are well formed
			return path.Dir(found[0])
		}
	}
	return ""
}

// Open reads and checks everything but the pictures.
func Open(name string) (*Bundle, error) {
	name = folderOf(name)
	b := &Bundle{name: name, files: os.DirFS(name), Closer: io.NopCloser(nil)}
	if info, err := os.Stat(name); err != nil || !info.IsDir() {
		archive, err := zip.OpenReader(name)
		if err != nil {
			return nil, fmt.Errorf("%s: the zip file is damaged or cut short (%w)", name, err)
		}
		b.files, b.Closer = archive, archive
	}
	dir := root(b.files)
	err := errors.New("it is no bundle of koi's, since it has no " + manifestName)
	if dir != "" {
		b.files, _ = fs.Sub(b.files, dir) // a folder that was just found is a valid path
		var text []byte
		if text, err = b.read(manifestName, largestManifest); err == nil {
			err = b.parse(text)
		}
	}
	if err != nil {
		_ = b.Close() // it was only read
		return nil, fmt.Errorf("%s: %w", name, err)
	}
	return b, nil
}

func (b *Bundle) read(name string, limit int64) ([]byte, error) {
	file, err := b.files.Open(name)
	if err != nil {
		return nil, fmt.Errorf("%.60q is missing", name)
	}
	defer func() { _ = file.Close() }() // it was only read
	content, err := io.ReadAll(io.LimitReader(file, limit+1))
	if err != nil {
		return nil, fmt.Errorf("%s is damaged: %w", name, err)
	} else if int64(len(content)) > limit {
		return nil, fmt.Errorf("%s is larger than %d MiB", name, limit>>20)
	}
	return content, nil
}

func (b *Bundle) parse(text []byte) (err error) {
	var m manifest
	err = json.Unmarshal(bytes.TrimPrefix(text, []byte("\uFEFF")), &m)
	switch mistyped, _ := errors.AsType[*json.UnmarshalTypeError](err); {
	case m.Format > format:
		return fmt.Errorf("a newer koi wrote it (format %d; this one reads up to %d): upgrade koi", m.Format, format)
	case mistyped != nil:
		return fmt.Errorf("%s: %q cannot be a JSON %s", manifestName, mistyped.Field, mistyped.Value)
	case err != nil:
		return fmt.Errorf("%s: %w", manifestName, err)
	case len(m.Frames) == 0 || len(m.Frames) > mostFrames:
		return fmt.Errorf("it lists %d pictures, and a bundle has 1 to %d", len(m.Frames), mostFrames)
	case m.Frames[0].FEN == "":
		return errors.New("its first picture has no fen")
	}
	if b.Sensitivity, err = game.ParseSensitivity(m.Sensitivity); err != nil {
		return err
	}
	for _, f := range m.Frames {
		cue := tracker.Cue{Vouched: f.Vouched}
		if f.FEN != "" {
			if cue.Position, err = game.ParseFEN(f.FEN); err != nil {
				return fmt.Errorf("the fen of %.60q: %w", f.File, err)
			}
		}
		b.pictures, b.cues = append(b.pictures, filepath.ToSlash(f.File)), append(b.cues, cue)
	}
	for i, l := range m.Lessons {
		board, err := game.ParseBoard(l.Board)
		if err != nil {
			return fmt.Errorf("lesson %d: %w", i+1, err)
		}
		b.lessons = append(b.lessons, tracker.Lesson{Number: int64(i), Board: board, Doubted: l.Doubted, Traits: l.Traits})
	}
	if b.model = m.Model; m.Corners != nil && string(m.Corners) != "null" {
		corners, err := vision.ParseCorners(string(m.Corners))
		b.Corners = &corners
		return err
	}
	return nil
}
