// Package coturn runs a real TURN server on loopback.
package coturn

import (
	"crypto/rand"
	"net"
	"os"
	"path/filepath"
	"testing"

	"koi/internal/testkit"
	"koi/internal/testkit/daemon"
)

// Server answers STUN and TURN at Address, by UDP and TCP, to credentials made from Secret.
type Server struct{ Address, Secret string }

// Start runs a server until the test ends. It listens and relays on 127.0.0.1 alone.
func Start(t testing.TB) Server {
	t.Helper()
	program, err := daemon.Find("turnserver")
	if err != nil {
		testkit.Missing(t, err.Error())
	}
	free, err := daemon.FreeAddresses(1)
	if err != nil {
		t.Fatal(err)
	}
	s, dir := Server{Address: free[0], Secret: rand.Text()}, t.TempDir()
	_, port, _ := net.SplitHostPort(s.Address)
	process, err := daemon.Start(dir, s.Address, program, "-n", "--listening-ip=127.0.0.1", "--relay-ip=127.0.0.1", "--listening-port="+port,
		"--use-auth-secret", "--static-auth-secret="+s.Secret, "--realm=koi.test", "--allow-loopback-peers", "--no-multicast-peers",
		"--no-cli", "--no-tls", "--no-dtls", "--no-rfc5780", "--relay-threads=1", "--log-file=stdout", "--pidfile=pid", "--userdb=users")
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() {
		process.Kill()
		if logged, _ := os.ReadFile(filepath.Join(dir, "log")); t.Failed() {
			t.Logf("coturn:\n%s", logged)
		}
	})
	return s
}
