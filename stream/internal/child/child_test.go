package child

import (
	"bufio"
	"context"
	"fmt"
	"io"
	"os"
	"os/exec"
	"strings"
	"testing"
	"time"

	"go.uber.org/goleak"
)

const parentRole = "KOI_TEST_PARENT"

// TestMain can also be a parent that prints its child's id and waits to be killed.
func TestMain(m *testing.M) {
	if os.Getenv(parentRole) == "" {
		goleak.VerifyTestMain(m)
	}
	if p, err := Start(context.Background(), "sh", "-c", "echo $$; exec sleep 120"); err == nil {
		_, _ = io.Copy(os.Stdout, p.Stdout)
	}
}

func awaitDeath(t *testing.T, output io.Reader, kill func() error) {
	t.Helper()
	pid, err := bufio.NewReader(output).ReadString('\n')
	if err != nil {
		t.Fatal(err)
	}
	alive := func() bool {
		stat, err := os.ReadFile(fmt.Sprintf("/proc/%s/stat", strings.TrimSpace(pid)))
		return err == nil && !strings.Contains(string(stat), ") Z ")
	}
	if !alive() {
		t.Fatal("the process is not running")
	}
	if err := kill(); err != nil {
		t.Fatal(err)
	}
	for deadline := time.Now().Add(30 * time.Second); alive(); time.Sleep(5 * time.Millisecond) {
		if time.Now().After(deadline) {
			t.Fatal("the process lives on")
		}
	}
}

func TestChildDiesWithAKilledParent(t *testing.T) {
	parent := exec.Command(os.Args[0])
	parent.Env = append(os.Environ(), parentRole+"=1")
	output, err := parent.StdoutPipe()
	if err == nil {
		err = parent.Start()
	}
	if err != nil {
		t.Fatal(err)
	}
	awaitDeath(t, output, parent.Process.Kill)
	_ = parent.Wait()
}

func TestCloseKillsWhatAWrapperStarted(t *testing.T) {
	p, err := Start(context.Background(), "sh", "-c", "sleep 120 & echo $!; wait")
	if err != nil {
		t.Fatal(err)
	}
	awaitDeath(t, p.Stdout, p.Close)
}

func TestOutputsAndExit(t *testing.T) {
	p, err := Start(context.Background(), "sh", "-c", "echo out; echo side >&3; seq 20000 >&2; exit 3")
	if err != nil {
		t.Fatal(err)
	}
	defer func() { _ = p.Close() }()
	out, _ := io.ReadAll(p.Stdout)
	side, _ := io.ReadAll(p.Side)
	log, err := p.Wait()
	if string(out) != "out\n" || string(side) != "side\n" || len(log) != logSize || LastLine(log) != "20000" || err == nil {
		t.Errorf("got %q, %q, a log of %d bytes ending %q, and %v", out, side, len(log), LastLine(log), err)
	}
}
