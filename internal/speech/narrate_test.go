package speech

import (
	"context"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"sync/atomic"
	"testing"
	"testing/synctest"
	"time"

	"koi/game"
	"koi/internal/store"
	"koi/internal/table"
	"koi/internal/testkit"
	"koi/internal/testkit/gametest"
)

func TestEachLineIsSaidOnceAndCutShortWhenItNoLongerHolds(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		var latest atomic.Pointer[table.Snapshot]
		show := func(moves, flag string, on bool, lasting time.Duration) {
			s := table.State{PositionID: moves, Record: store.Record{Game: gametest.Play(t, game.New(game.Start()), moves)}, Played: true}
			if s.Home.Preferences.Speaker = on; flag != "" {
				s.Flag = &table.Flag{Step: table.Step{Text: flag}}
			}
			if old := latest.Swap(&table.Snapshot{State: s, Replaced: make(chan struct{})}); old != nil {
				close(old.Replaced)
			}
			time.Sleep(lasting)
		}
		show("e4", "", false, 0)
		heard := make(chan string, 100)
		go Narrate(t.Context(), latest.Load, func(ctx context.Context, line string) error {
			select {
			case <-time.After(2 * time.Second):
				heard <- line
			case <-ctx.Done():
				heard <- "(" + line + ")"
			}
			return ctx.Err()
		})
		synctest.Wait()
		show("e4", "", true, time.Minute)
		show("e4 e5", "", true, time.Second)
		show("e4 e5", "odd", true, time.Minute)
		show("e4 e5", "wrong", true, time.Second)
		show("e4 e5", "odd", true, time.Minute)
		show("e4 e5", "", true, time.Minute)
		show("e4 e5", "odd", true, time.Minute)
		var lines []string
		for len(heard) > 0 {
			lines = append(lines, <-heard)
		}
		if got := strings.Join(lines, " "); got != "(Pawn to E5.) Odd. Pawn to E5. (Wrong.) Odd." {
			t.Error(got)
		}
	})
}

func TestEspeakMakesSoundOrSaysWhyNot(t *testing.T) {
	if _, err := exec.LookPath("espeak-ng"); err != nil {
		testkit.Missing(t, "espeak-ng")
	}
	dir := t.TempDir()
	config, sound := filepath.Join(dir, "alsa.conf"), filepath.Join(dir, "sound.raw")
	t.Setenv("ALSA_CONFIG_PATH", config)
	t.Setenv("PULSE_SERVER", "unix:"+filepath.Join(dir, "none"))
	speak := func(devices string) error {
		if err := os.WriteFile(config, []byte(devices), 0o600); err != nil {
			t.Fatal(err)
		}
		return Espeak(t.Context(), "--help [[h@l]] Knight to F3.")
	}
	if err := speak(""); err == nil || !strings.Contains(err.Error(), "plug in a speaker") {
		t.Errorf("with no sound card: %v", err)
	}
	err := speak(`pcm.default { type file; file "|cat >>` + sound + `"; slave.pcm { type null } }`)
	if samples, _ := os.ReadFile(sound); err != nil || len(strings.Trim(string(samples), "\x00")) < 22050 {
		t.Errorf("%v, and %d bytes of sound", err, len(samples))
	}
	t.Setenv("PATH", dir)
	if err := speak(""); err == nil || !strings.Contains(err.Error(), "apt install espeak-ng") {
		t.Errorf("with no espeak-ng: %v", err)
	}
}
