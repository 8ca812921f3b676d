// Package child runs a program whose output is read from pipes and which
// never outlives this process.
package child

import (
	"context"
	"os"
	"os/exec"
	"runtime"
	"strings"
	"syscall"
	"time"
)

const (
	// logSize keeps the end of standard error, where a program says why it stopped.
	logSize = 16 << 10
	// strayWait is how long a grandchild may hold standard error open after the exit.
	strayWait = time.Second
)

// Process is a running program.
type Process struct {
	// Stdout is the program's standard output, and Side its descriptor 3.
	Stdout, Side *os.File

	kill   context.CancelFunc
	exited chan struct{}
	err    error
	log    tail
}

// Start runs a program until it exits, ctx ends or Close is called.
func Start(ctx context.Context, program string, args ...string) (*Process, error) {
	stdout, stdoutEnd, err := os.Pipe()
	if err != nil {
		return nil, err
	}
	defer func() { _ = stdoutEnd.Close() }()
	side, sideEnd, err := os.Pipe()
	if err != nil {
		_ = stdout.Close()
		return nil, err
	}
	defer func() { _ = sideEnd.Close() }()

	ctx, kill := context.WithCancel(ctx)
	p := &Process{Stdout: stdout, Side: side, kill: kill, exited: make(chan struct{})}
	cmd := exec.CommandContext(ctx, program, args...)
	cmd.Stdout, cmd.Stderr, cmd.ExtraFiles = stdoutEnd, &p.log, []*os.File{sideEnd}
	// In a group of its own, Ctrl-C does not reach it first and look like a fault.
	cmd.SysProcAttr = &syscall.SysProcAttr{Setpgid: true, Pdeathsig: syscall.SIGKILL}
	cmd.Cancel = func() error { return syscall.Kill(-cmd.Process.Pid, syscall.SIGKILL) }
	cmd.WaitDelay = strayWait

	started := make(chan error)
	go func() {
		// The death signal follows the thread that forked, so that thread is kept.
		runtime.LockOSThread()
		defer runtime.UnlockOSThread()
		defer close(p.exited)
		err := cmd.Start()
		started <- err
		if err == nil {
			p.err = cmd.Wait()
		}
	}()
	if err := <-started; err != nil {
		_ = p.Close()
		return nil, err
	}
	return p, nil
}

// Wait returns, once the program has exited, the end of its standard error and how it exited.
func (p *Process) Wait() (log string, err error) {
	<-p.exited
	return string(p.log), p.err
}

// Close kills the program, waits for it and ends any read of its pipes. It may be called again.
func (p *Process) Close() error {
	_ = p.Stdout.Close()
	_ = p.Side.Close()
	p.kill()
	<-p.exited
	return nil
}

// LastLine returns the last line of a log that says anything.
func LastLine(log string) string {
	log = strings.TrimSpace(log)
	return strings.TrimSpace(log[strings.LastIndexAny(log, "\r\n")+1:])
}

type tail []byte

func (t *tail) Write(p []byte) (int, error) {
	*t = append(*t, p...)
	if extra := len(*t) - logSize; extra > 0 {
		*t = append((*t)[:0], (*t)[extra:]...)
	}
	return len(p), nil
}
