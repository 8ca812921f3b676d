package bundle

import (
	"archive/zip"
	"context"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"testing"
	"time"

	"koi/game"
	"koi/internal/sim"
	"koi/internal/testkit/gametest"
	"koi/internal/tracker"
	"koi/stream"
)

func must(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// evening is a live tracker on a simulated rig, and a table that accepts what it reads.
type evening struct {
	live   tracker.Live
	rig    *sim.Rig
	frames chan stream.Frame
	now    time.Duration

	mu   sync.Mutex
	game game.Game
}

func (e *evening) Behold(context.Context, bool)                  {}
func (e *evening) Notice(context.Context, []tracker.Problem)     {}
func (e *evening) Keep(context.Context, int64, []tracker.Lesson) {}

func (e *evening) Report(_ context.Context, r tracker.Reading) {
	if r.Verdict == tracker.Moved || r.Verdict == tracker.Matches && r.Awaited {
		e.live.Accept(r.ID, r.Leaves().Position().Board())
		e.expect(tracker.AnyMove, r.Leaves())
	}
}

func (e *evening) expect(kind tracker.Kind, g game.Game) {
	e.mu.Lock()
	defer e.mu.Unlock()
	e.game = g
	e.live.Expect(tracker.Expectation{Kind: kind, Game: g})
}

func (e *evening) played() game.Game {
	e.mu.Lock()
	defer e.mu.Unlock()
	return e.game
}

func (e *evening) show() {
	e.rig.Skip(2)
	f := e.rig.Step()
	picture := *f.Image
	picture.Y, picture.Cb, picture.Cr = append([]byte{}, picture.Y...), append([]byte{}, picture.Cb...), append([]byte{}, picture.Cr...)
	e.now += time.Second / 10
	e.frames <- stream.Frame{Image: &picture, Time: e.now}
}

// watch shows the hand's work, and then two seconds of the board.
func (e *evening) watch() {
	for busy := true; busy; _, busy, _ = e.rig.State() {
		e.show()
	}
	for range 20 {
		e.show()
	}
}

// saved plays quickly, with a typed move and at last an illegal one, and saves a bundle.
func saved(t *testing.T) string {
	look := sim.DefaultLook()
	look.Width, look.Height = 400, 340
	e := &evening{rig: sim.New(look, game.Start().Board(), 1), frames: make(chan stream.Frame)}
	reader, err := tracker.New(tracker.Options{})
	must(t, err)
	defer reader.Close()
	ctx, cancel := context.WithCancel(t.Context())
	var running sync.WaitGroup
	defer running.Wait()
	defer cancel()
	e.expect(tracker.ReachLayout, game.New(game.Start()))
	running.Go(func() {
		_ = e.live.Run(ctx, reader, func(ctx context.Context) (f stream.Frame, err error) {
			select {
			case f = <-e.frames:
			case <-ctx.Done():
			}
			if f.Image == nil {
				err = ctx.Err()
			}
			return f, err
		}, e)
	})
	carry := func(moves ...game.Move) {
		for _, m := range moves {
			must(t, e.rig.Move(m.From, m.To, 0))
		}
		e.watch()
	}
	e.watch()
	e.rig.Hurry(true)
	carry(game.Move{From: 12, To: 28}, game.Move{From: 52, To: 36}, game.Move{From: 6, To: 21})
	e.expect(tracker.ReachLayout, gametest.Play(t, e.played(), "Nc6"))
	carry(game.Move{From: 57, To: 42})
	carry(game.Move{From: 11, To: 35})

	albums := make(chan tracker.Album)
	go func() {
		album, err := e.live.Album(ctx)
		for ; err != nil && ctx.Err() == nil; album, err = e.live.Album(ctx) { // a busy machine may be too slow for its patience
		}
		albums <- album
	}()
	for {
		select {
		case album := <-albums:
			path, err := Save(t.TempDir(), album, time.Now())
			must(t, err)
			return path
		default:
			e.show()
		}
	}
}

func replay(path string) (tracker.Transcript, error) {
	b, err := Open(path)
	if err != nil {
		return tracker.Transcript{}, err
	}
	defer func() { _ = b.Close() }()
	return b.Replay(nil, tracker.Options{})
}

func unpacked(t *testing.T, path string) string {
	archive, err := zip.OpenReader(path)
	must(t, err)
	defer func() { _ = archive.Close() }()
	dir := filepath.Join(t.TempDir(), "inner")
	must(t, os.CopyFS(dir, archive))
	return dir
}

func TestABundle(t *testing.T) {
	path := saved(t)
	t.Run("replays what was seen, zipped or not", func(t *testing.T) {
		dir := unpacked(t, path)
		for _, name := range []string{path, dir, filepath.Dir(dir), filepath.Join(dir, manifestName)} {
			got, err := replay(name)
			if !Is(name) || err != nil || gametest.SAN(got.Game) != "e4 e5 Nf3 Nc6" || len(got.Retracted) > 0 {
				t.Fatalf("%s: %v, %+v", name, err, got)
			}
			if last := got.Flags[len(got.Flags)-1]; !strings.Contains(last.Reason, "from d2 to d5") {
				t.Errorf("the last flag is %q", last.Reason)
			}
		}
	})
	t.Run("is refused with the cause when damaged", func(t *testing.T) {
		for cause, change := range map[string][2]string{
			"newer koi":     {`"format": 1`, `"format": 2`},
			"bundle.json":   {`"frames"`, `frames`},
			"1 to 100":      {`"frames"`, `"others"`},
			"the fen of":    {`   "fen": "rnbqk`, `   "fen": "rnbqq`},
			"is missing":    {`frames/01.jpg`, `../01.jpg`},
			"bundle.json.j": {`frames/01.jpg`, `bundle.json`},
			"a JSON string": {`"format": 1`, `"format": "1"`},
			"8 numbers":     {`"corners": [`, `"corners": [null,`},
			"or eager":      {`"normal"`, `"bold"`},
		} {
			manifest := filepath.Join(unpacked(t, path), manifestName)
			text, err := os.ReadFile(manifest)
			must(t, err)
			must(t, os.WriteFile(manifest, []byte(strings.Replace(string(text), change[0], change[1], 1)), 0o600))
			if _, err := replay(filepath.Dir(manifest)); err == nil || !strings.Contains(err.Error(), cause) {
				t.Errorf("%v: got %v, want %q", change, err, cause)
			}
		}
	})
	t.Run("is private", func(t *testing.T) {
		if info, err := os.Stat(path); err != nil || info.Mode().Perm() != fs.FileMode(0o600) {
			t.Errorf("%v, %v", info, err)
		}
	})
}

func FuzzManifest(f *testing.F) {
	f.Add([]byte(`{"format":1,"sensitivity":"eager","frames":[{"file":"a","fen":"4k3/8/8/8/8/8/8/4K3"}],"lessons":[{"board":"8/8/8/8/8/8/8/8","traits":"AAAA"}]}`))
	f.Fuzz(func(t *testing.T, text []byte) {
		var b Bundle
		if err := b.parse(text); err == nil && (b.cues[0].Position == nil || len(b.cues) != len(b.pictures)) {
			t.Errorf("accepted %s", text)
		}
	})
}
