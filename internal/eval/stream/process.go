package main

import (
	"bytes"
	"context"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"strings"
	"sync"
	"syscall"
	"time"

	"golang.org/x/sys/unix"
)

const (
	// pipeSize is the most that Linux gives by default, and saves a frame twenty wake-ups.
	pipeSize = 1 << 20
	// clockTick is the unit of CPU time in /proc.
	clockTick = 10 * time.Millisecond
)

// process is a program under measurement.
type process struct {
	cmd *exec.Cmd
	// unfeed is nil unless it is given video.
	unfeed func()

	mu      sync.Mutex
	printed bytes.Buffer
}

func start(cmd *exec.Cmd) (*process, error) {
	p := &process{cmd: cmd}
	cmd.Stderr, cmd.SysProcAttr = p, &syscall.SysProcAttr{Pdeathsig: syscall.SIGKILL}
	if cmd.Stdout == nil {
		cmd.Stdout = p
	}
	return p, cmd.Start()
}

// startFed starts a program with live video on its standard input.
func startFed(cmd *exec.Cmd, frame func(n int) []byte) (*process, error) {
	r, w, err := os.Pipe()
	if err != nil {
		return nil, err
	}
	defer func() { _ = r.Close() }()
	_, _ = unix.FcntlInt(r.Fd(), unix.F_SETPIPE_SZ, pipeSize) // a smaller pipe still works, for both servers alike
	cmd.Stdin = r
	p, err := start(cmd)
	if err != nil {
		_ = w.Close()
		return nil, err
	}
	ctx, cancel := context.WithCancel(context.Background())
	var feeding sync.WaitGroup
	feeding.Go(func() { project(ctx, w, frame) })
	p.unfeed = func() {
		cancel()
		_ = w.Close()
		feeding.Wait()
	}
	return p, nil
}

func (p *process) Write(text []byte) (int, error) {
	p.mu.Lock()
	defer p.mu.Unlock()
	return p.printed.Write(text)
}

func (p *process) log() string {
	p.mu.Lock()
	defer p.mu.Unlock()
	return p.printed.String()
}

// explain adds what the program printed to an error.
func (p *process) explain(err error) error {
	return fmt.Errorf("%w\n%s printed:\n%s", err, filepath.Base(p.cmd.Path), p.log())
}

func (p *process) pid() int { return p.cmd.Process.Pid }

func (p *process) stop() {
	_ = p.cmd.Process.Kill()
	_ = p.cmd.Wait() // it reports the kill
	if p.unfeed != nil {
		p.unfeed()
	}
}

// usage is what processes have taken, without their children.
type usage struct {
	cpu        time.Duration
	residentMB float64
	files      int
}

func usageOf(pids ...int) (total usage, err error) {
	// The fields of proc_pid_stat(5), counted from the one after the name.
	const userTicks, systemTicks, residentPages = 11, 12, 21
	for _, pid := range pids {
		stat, err := os.ReadFile(fmt.Sprintf("/proc/%d/stat", pid))
		if err != nil {
			return usage{}, err
		}
		fields := strings.Fields(string(stat[bytes.LastIndexByte(stat, ')')+1:]))
		if fields[0] == "Z" {
			return usage{}, fmt.Errorf("process %d has exited", pid)
		}
		number := func(field int) int {
			n, _ := strconv.Atoi(fields[field]) // the kernel writes only numbers here
			return n
		}
		files, err := os.ReadDir(fmt.Sprintf("/proc/%d/fd", pid))
		if err != nil {
			return usage{}, err
		}
		total.cpu += time.Duration(number(userTicks)+number(systemTicks)) * clockTick
		total.residentMB += float64(number(residentPages)*os.Getpagesize()) / 1e6
		total.files += len(files)
	}
	return total, nil
}

func childrenOf(parent int) (pids []int) {
	stats, _ := filepath.Glob("/proc/[0-9]*/stat") // the pattern is sound
	for _, path := range stats {
		stat, _ := os.ReadFile(path) // empty for one that has just gone
		if fields := strings.Fields(string(stat[bytes.LastIndexByte(stat, ')')+1:])); len(fields) > 1 && fields[1] == strconv.Itoa(parent) {
			pid, _ := strconv.Atoi(filepath.Base(filepath.Dir(path)))
			pids = append(pids, pid)
		}
	}
	return pids
}

// share is CPU time as a percentage of one core.
func share(cpu, elapsed time.Duration) float64 { return 100 * cpu.Seconds() / elapsed.Seconds() }
