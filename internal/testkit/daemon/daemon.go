// Package daemon runs other people's servers on loopback, for tests and benchmarks.
package daemon

import (
	"errors"
	"fmt"
	"net"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"syscall"
	"time"
)

// startPatience is generous, for a busy machine.
const startPatience = time.Minute

// Find returns the path of a program that ./task has put in .tools/bin, or else that is on PATH.
func Find(name string) (string, error) {
	_, source, _, _ := runtime.Caller(0)
	if path, err := exec.LookPath(filepath.Join(filepath.Dir(source), "..", "..", "..", ".tools", "bin", name)); err == nil {
		return path, nil
	}
	if path, err := exec.LookPath(name); err == nil {
		return path, nil
	}
	return "", fmt.Errorf("%s, which ./task servers installs", name)
}

// FreeAddresses returns n loopback addresses, each free for both TCP and UDP. Their
// ports lie below those that the kernel hands out, so they stay free across a restart.
func FreeAddresses(n int) ([]string, error) {
	const lowest, count = 20000, 12000
	var free []string
	for i, first := 0, int(time.Now().UnixMicro()%count); i < count && len(free) < n; i++ {
		address := fmt.Sprintf("127.0.0.1:%d", lowest+(first+i)%count)
		tcp, err := net.Listen("tcp", address)
		if err != nil {
			continue
		}
		if udp, err := net.ListenPacket("udp", address); err == nil {
			free = append(free, address)
			_ = udp.Close()
		}
		_ = tcp.Close()
	}
	if len(free) < n {
		return nil, errors.New("no free port on loopback")
	}
	return free, nil
}

// Process is a running server. It does not outlive the process that started it.
type Process struct {
	cmd   *exec.Cmd
	ended chan struct{}
}

// Start runs a program in dir, logging to dir/log, and waits until it accepts TCP on address.
func Start(dir, address, program string, args ...string) (*Process, error) {
	log, err := os.OpenFile(filepath.Join(dir, "log"), os.O_CREATE|os.O_APPEND|os.O_WRONLY, 0o600)
	if err != nil {
		return nil, err
	}
	defer func() { _ = log.Close() }() // the child has its own copy
	p := &Process{cmd: exec.Command(program, args...), ended: make(chan struct{})}
	p.cmd.Dir, p.cmd.Stdout, p.cmd.Stderr = dir, log, log
	p.cmd.SysProcAttr = &syscall.SysProcAttr{Pdeathsig: syscall.SIGKILL}
	if err := p.cmd.Start(); err != nil {
		return nil, err
	}
	go func() {
		_ = p.cmd.Wait()
		close(p.ended)
	}()
	if !p.listens(address) {
		p.Kill()
		logged, _ := os.ReadFile(log.Name())
		return nil, fmt.Errorf("%s did not come up on %s:\n%s", program, address, logged)
	}
	return p, nil
}

func (p *Process) listens(address string) bool {
	for deadline := time.Now().Add(startPatience); time.Now().Before(deadline); {
		if conn, err := net.Dial("tcp", address); err == nil {
			return conn.Close() == nil
		}
		select {
		case <-p.ended:
			return false
		case <-time.After(20 * time.Millisecond):
		}
	}
	return false
}

// PID is the process's id.
func (p *Process) PID() int { return p.cmd.Process.Pid }

// Kill ends the process as a crash would, and waits for it.
func (p *Process) Kill() {
	_ = p.cmd.Process.Kill() // it may have ended already
	<-p.ended
}
