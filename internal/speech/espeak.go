package speech

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"os/exec"
	"strings"
	"time"
)

// speakingTime is twice what the longest cue takes, so a stuck sound device cannot hold the rest up.
const speakingTime = 40 * time.Second

// Espeak says a line on this machine, and returns when it has been said.
func Espeak(ctx context.Context, line string) error {
	path, err := exec.LookPath("espeak-ng")
	if err != nil {
		return errors.New("espeak-ng is not installed: install it with `sudo apt install espeak-ng`")
	}
	ctx, cancel := context.WithTimeout(ctx, speakingTime)
	defer cancel()
	var complaints bytes.Buffer
	cmd := exec.CommandContext(ctx, path, "-v", "en", "-b", "1", "--stdin")
	// It would read a name in [[ ]] as phonemes.
	cmd.Stdin, cmd.Stderr, cmd.WaitDelay = strings.NewReader(strings.ReplaceAll(line, "[", " ")), &complaints, time.Second
	if err := cmd.Run(); err != nil {
		return fmt.Errorf("espeak-ng failed: %w", err)
	}
	// With no sound device it still exits with 0.
	for complaint := range strings.Lines(complaints.String()) {
		if cause, ok := strings.CutPrefix(complaint, "error: "); ok {
			return fmt.Errorf("espeak-ng could not play (%s): plug in a speaker, and put koi's user in the audio group", strings.TrimSpace(cause))
		}
	}
	return nil
}
