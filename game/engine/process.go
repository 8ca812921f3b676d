package engine

import (
	"bufio"
	"context"
	"errors"
	"fmt"
	"io"
	"os/exec"
	"strings"
	"syscall"
)

// process is one run of an engine's executable.
type process struct {
	cmd   *exec.Cmd
	input io.Writer
	// lines closes when the engine's output ends.
	lines chan string
	done  chan struct{}
}

// niceness gives an engine a tenth of a core that video or vision wants, and all of an idle one.
const niceness = 10

var errExited = errors.New("it exited")

func startProcess(path string) (*process, error) {
	cmd := exec.Command(path)
	// A group of its own keeps Ctrl-C from it, and lets kill reach what a wrapper script started.
	cmd.SysProcAttr = &syscall.SysProcAttr{Setpgid: true, Pdeathsig: syscall.SIGKILL}
	input, err := cmd.StdinPipe()
	if err != nil {
		return nil, err
	}
	output, err := cmd.StdoutPipe()
	if err != nil {
		return nil, err
	}
	if err := cmd.Start(); err != nil {
		return nil, err
	}
	// Linux keeps a priority for each thread. The group's covers all that there are, and later ones inherit it.
	_ = syscall.Setpriority(syscall.PRIO_PGRP, cmd.Process.Pid, niceness) // refused only if koi itself runs lower still
	p := &process{cmd: cmd, input: input, lines: make(chan string), done: make(chan struct{})}
	go func() {
		defer close(p.lines)
		for scanner := bufio.NewScanner(output); scanner.Scan(); {
			select {
			case p.lines <- scanner.Text():
			case <-p.done:
				return
			}
		}
	}()
	return p, nil
}

// ask sends commands and returns the words after the first line that starts with answer.
// Reports before it go to heard, if that is set.
func (p *process) ask(ctx context.Context, commands, answer string, heard *tally) ([]string, error) {
	if _, err := fmt.Fprintln(p.input, commands); err != nil {
		return nil, errExited
	}
	for {
		select {
		case line, ok := <-p.lines:
			switch words := strings.Fields(line); {
			case !ok:
				return nil, errExited
			case len(words) == 0:
			case words[0] == answer:
				return words[1:], nil
			case words[0] == "info" && heard != nil:
				heard.add(words[1:])
			}
		case <-ctx.Done():
			return nil, context.Cause(ctx)
		}
	}
}

func (p *process) kill() {
	close(p.done)
	_ = syscall.Kill(-p.cmd.Process.Pid, syscall.SIGKILL) // it may be gone already
	_ = p.cmd.Wait()                                      // being killed is the expected error
}
