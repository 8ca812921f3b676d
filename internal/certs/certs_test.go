package certs

import (
	"crypto/tls"
	"crypto/x509"
	"net"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"
)

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// arrival is a connection to one of the machine's addresses.
type arrival struct {
	net.Conn
	at string
}

func (a arrival) LocalAddr() net.Addr { return &net.TCPAddr{IP: net.ParseIP(a.at)} }

func leafAt(t *testing.T, get func(*tls.ClientHelloInfo) (*tls.Certificate, error), address string) *x509.Certificate {
	t.Helper()
	cert, err := get(&tls.ClientHelloInfo{Conn: arrival{at: address}})
	must(t, err)
	return cert.Leaf
}

func selfSign(t *testing.T, path string, hosts ...string) (*SelfSigned, *x509.Certificate) {
	t.Helper()
	s, err := SelfSign(path, hosts)
	must(t, err)
	return s, leafAt(t, s.Certificate, "127.0.0.1")
}

func TestSelfSignedMeetsApplesRules(t *testing.T) {
	path := filepath.Join(t.TempDir(), "tls.pem")
	_, leaf := selfSign(t, path, "koi.test", "127.0.0.9", "nön ascii")
	roots := x509.NewCertPool()
	roots.AddCert(leaf)
	for _, host := range []string{"koi.test", "127.0.0.9", "127.0.0.1"} {
		_, err := leaf.Verify(x509.VerifyOptions{DNSName: host, Roots: roots})
		must(t, err)
	}
	if leaf.NotAfter.Sub(leaf.NotBefore) > 398*day || leaf.IsCA || leaf.SignatureAlgorithm != x509.ECDSAWithSHA256 ||
		!slices.Contains(leaf.ExtKeyUsage, x509.ExtKeyUsageServerAuth) {
		t.Errorf("%+v", leaf)
	}
	if info, err := os.Stat(path); err != nil || info.Mode() != 0o600 {
		t.Errorf("the key's file: %v, %v", info, err)
	}
}

func TestSelfSignedChangesOnlyWhenItMust(t *testing.T) {
	path := filepath.Join(t.TempDir(), "tls.pem")
	must(t, os.WriteFile(path, []byte("damaged"), 0o600))
	_, first := selfSign(t, path, "koi.test")
	if _, again := selfSign(t, path, "koi.test"); !again.Equal(first) {
		t.Error("a restart changed it")
	}
	s, renamed := selfSign(t, path, "club.test")
	must(t, renamed.VerifyHostname("club.test"))
	must(t, leafAt(t, s.Certificate, "127.0.0.7").VerifyHostname("127.0.0.7"))
	moved := leafAt(t, s.Certificate, "127.0.0.8")
	if !leafAt(t, s.Certificate, "127.0.0.7").Equal(moved) {
		t.Error("going back to an address changed it")
	}
	s.now = func() time.Time { return moved.NotAfter.Add(-day) }
	if !leafAt(t, s.Certificate, "127.0.0.1").NotAfter.After(moved.NotAfter) {
		t.Error("it was not renewed")
	}
}

func TestFilesAreReadAgainOnceBothAreRenewed(t *testing.T) {
	t.Chdir(t.TempDir())
	_, old := selfSign(t, "cert", "old.test")
	selfSign(t, "next", "new.test")
	copyFile := func(from, to string) {
		text, err := os.ReadFile(from)
		must(t, err)
		must(t, os.WriteFile(to, text, 0o600))
	}
	copyFile("cert", "key")
	files, err := Open("cert", "key")
	must(t, err)
	copyFile("next", "cert")
	if !leafAt(t, files.Certificate, "").Equal(old) {
		t.Error("half a renewal was used")
	}
	must(t, os.WriteFile("huge", make([]byte, maxFileSize+1), 0o600))
	for key, want := range map[string]string{"key": "does not match", "nowhere": "no such file", "huge": "over 1 MiB"} {
		if _, err := Open("cert", key); err == nil || !strings.Contains(err.Error(), want) || !strings.Contains(err.Error(), key) {
			t.Errorf("%s: %v", key, err)
		}
	}
	copyFile("next", "key")
	must(t, leafAt(t, files.Certificate, "").VerifyHostname("new.test"))
}
