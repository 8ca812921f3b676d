package engine

import (
	"fmt"
	"os"
	"strconv"
	"syscall"
	"testing"

	"koi/internal/testkit"
)

func TestEveryThreadOfStockfishRunsAtLowPriority(t *testing.T) {
	path, err := find()
	if err != nil {
		testkit.Missing(t, "Debian's stockfish package")
	}
	p, err := startProcess(path)
	if err != nil {
		t.Fatal(err)
	}
	defer p.kill()
	if _, err := p.ask(t.Context(), "setoption name Threads value 2\nisready", "readyok", nil); err != nil {
		t.Fatal(err)
	}
	threads, err := os.ReadDir(fmt.Sprintf("/proc/%d/task", p.cmd.Process.Pid))
	if err != nil || len(threads) < 3 {
		t.Fatalf("%d threads: %v", len(threads), err)
	}
	for _, thread := range threads {
		id, _ := strconv.Atoi(thread.Name())
		// The system call gives 20 less the niceness.
		if priority, err := syscall.Getpriority(syscall.PRIO_PROCESS, id); err != nil || 20-priority < niceness {
			t.Errorf("thread %d has niceness %d: %v", id, 20-priority, err)
		}
	}
}
