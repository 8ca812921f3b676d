package main

import (
	"bufio"
	"encoding/json"
	"fmt"
	"io"
	"net"
	"net/http"
	"os"
	"os/exec"
	"regexp"
	"slices"
	"strings"
	"syscall"
	"testing"
	"time"

	"golang.org/x/sys/unix"
)

// awaitLine reads up to a line that matches, and returns its groups and all that it read.
func awaitLine(t *testing.T, lines *bufio.Reader, pattern string) (groups []string, read string) {
	t.Helper()
	for groups == nil {
		line, err := lines.ReadString('\n')
		if read += line; err != nil {
			t.Fatalf("no line matches %s (%v) in:\n%s", pattern, err, read)
		}
		groups = regexp.MustCompile(pattern).FindStringSubmatch(line)
	}
	return groups, read
}

func pipe(t *testing.T) (*bufio.Reader, *os.File) {
	r, w, err := os.Pipe()
	must(t, err)
	must(t, r.SetReadDeadline(time.Now().Add(2*time.Minute)))
	t.Cleanup(func() { _, _ = r.Close(), w.Close() })
	return bufio.NewReader(r), w
}

func launch(t *testing.T, cmd *exec.Cmd) {
	must(t, cmd.Start())
	t.Cleanup(func() { _ = cmd.Wait() }) // the test's context has ended it
}

type state struct {
	Moves   []string
	Corners map[string][2]float64
	Setup   struct {
		Name   string
		Learnt int
	}
}

func getState(t *testing.T, base, token string) (s state) {
	t.Helper()
	request, err := http.NewRequest("GET", base+"/api/v1/state", nil)
	must(t, err)
	request.Header.Set("Authorization", "Bearer "+token)
	response, err := http.DefaultClient.Do(request)
	must(t, err)
	defer func() { _ = response.Body.Close() }()
	must(t, json.NewDecoder(response.Body).Decode(&s))
	return s
}

func TestServeTracksWithNoViewerAndResumesAfterKill(t *testing.T) {
	f, data := loadFootage(t, "butler-1"), t.TempDir()
	serve := func(args ...string) (cmd *exec.Cmd, stdout *bufio.Reader, base string) {
		cmd = command(t, append([]string{"serve", "--listen", "127.0.0.1:0", "--data", data}, args...)...)
		cmd.Env = append(cmd.Env, "KOI_OWNER_TOKEN=secret")
		var stderr *bufio.Reader
		stdout, cmd.Stdout = pipe(t)
		stderr, cmd.Stderr = pipe(t)
		launch(t, cmd)
		groups, _ := awaitLine(t, stderr, `listening on (\S+)`)
		return cmd, stdout, groups[1]
	}
	cmd, stdout, _ := serve("--camera", stills(t, f, 0, 1, 2, 3), "--setup", "Den", "--fen", f.StartFEN)
	if _, printed := awaitLine(t, stdout, "Nf3"); printed != "1. e4\n1... c5\n2. Nf3\n" {
		t.Errorf("printed %q", printed)
	}
	must(t, cmd.Process.Kill())
	_ = cmd.Wait()

	cmd, stdout, base := serve("--camera", stills(t, f, 3, 4), "--fen", f.StartFEN)
	awaitLine(t, stdout, `2\.\.\. d6`)
	if s := getState(t, base, "secret"); !slices.Equal(s.Moves, f.Moves[:4]) || s.Corners == nil || s.Setup.Name != "Den" || s.Setup.Learnt < 4 {
		t.Errorf("after the restart: %+v", s)
	}
	must(t, cmd.Process.Signal(syscall.SIGTERM))
	must(t, cmd.Wait())
}

func terminal(t *testing.T) (*bufio.Reader, *os.File) {
	master, err := os.OpenFile("/dev/ptmx", os.O_RDWR|unix.O_NOCTTY, 0)
	must(t, err)
	must(t, unix.IoctlSetPointerInt(int(master.Fd()), unix.TIOCSPTLCK, 0))
	n, err := unix.IoctlGetInt(int(master.Fd()), unix.TIOCGPTN)
	must(t, err)
	slave, err := os.OpenFile(fmt.Sprintf("/dev/pts/%d", n), os.O_RDWR|unix.O_NOCTTY, 0)
	must(t, err)
	t.Cleanup(func() { _ = master.Close() })
	return bufio.NewReader(master), slave
}

func TestOnlyATerminalGetsTheLink(t *testing.T) {
	data := t.TempDir()
	cmd := command(t, "demo", "--listen", "127.0.0.1:0", "--data", data)
	screen, tty := terminal(t)
	cmd.Stderr = tty
	launch(t, cmd)
	must(t, tty.Close())
	link, shown := awaitLine(t, screen, `(http://\S+)/#token=(\w+)`)
	if !strings.Contains(shown, "▀") {
		t.Errorf("no QR code in:\n%s", shown)
	}
	getState(t, link[1], link[2])
	must(t, cmd.Process.Signal(os.Interrupt))
	must(t, cmd.Wait())

	cmd = command(t, "demo", "--listen", "127.0.0.1:0", "--data", data)
	output, w := pipe(t)
	cmd.Stdout, cmd.Stderr = w, w
	launch(t, cmd)
	must(t, w.Close())
	address, logged := awaitLine(t, output, `listening on (\S+)`)
	getState(t, address[1], link[2]) // the token was kept
	must(t, cmd.Process.Signal(os.Interrupt))
	rest, err := io.ReadAll(output)
	must(t, err)
	if logged += string(rest); strings.Contains(logged, link[2]) || strings.Contains(logged, "▀") {
		t.Errorf("the log has the link:\n%s", logged)
	}
}

func TestTheLinkPrefersTheLAN(t *testing.T) {
	const routes = "Iface\tDestination\nwlan0\t00000000\t0101A8C0\ndocker0\t000011AC\t00000000\n"
	var ranks []int
	for _, c := range []struct {
		name, ip string
		flags    net.Flags
	}{
		{"lo", "127.0.0.1", net.FlagRunning},
		{"eth0", "192.0.2.9", 0},
		{"tun0", "192.0.2.8", net.FlagRunning | net.FlagPointToPoint},
		{"docker0", "192.0.2.7", net.FlagRunning},
		{"wlan0", "192.0.2.6", net.FlagRunning},
	} {
		ranks = append(ranks, rankAddress(net.Interface{Name: c.name, Flags: c.flags}, net.ParseIP(c.ip), routes))
	}
	if !slices.Equal(ranks, []int{0, 0, 1, 2, 3}) {
		t.Errorf("ranks: %v", ranks)
	}
}
