// Package certs supplies the certificate for HTTPS: the owner's, or a self-signed one.
package certs

import (
	"bytes"
	"crypto/tls"
	"fmt"
	"io"
	"log"
	"os"
	"sync"
	"time"
)

// maxFileSize is a hundred times a certificate with its chain.
const maxFileSize = 1 << 20

// Files is a certificate and its key, which another program may renew.
type Files struct {
	certPath, keyPath string

	mu        sync.Mutex
	cert, key []byte
	current   *tls.Certificate
	complaint string // the last one logged
}

// Open reads a PEM certificate, followed by its chain, and its PEM key.
func Open(certPath, keyPath string) (*Files, error) {
	f := &Files{certPath: certPath, keyPath: keyPath}
	if err := f.load(); err != nil {
		return nil, err
	}
	return f, nil
}

// Certificate is for tls.Config. It looks at the files for each handshake, which costs
// less than the handshake does, and keeps the last good pair through a renewal.
func (f *Files) Certificate(*tls.ClientHelloInfo) (*tls.Certificate, error) {
	f.mu.Lock()
	defer f.mu.Unlock()
	if err := f.load(); err == nil {
		f.complaint = ""
	} else if err.Error() != f.complaint {
		f.complaint = err.Error()
		log.Print("the previous certificate stays in use: ", err)
	}
	return f.current, nil
}

func (f *Files) load() error {
	cert, err := read(f.certPath)
	if err != nil {
		return fmt.Errorf("read the certificate: %w", err)
	}
	key, err := read(f.keyPath)
	if err != nil {
		return fmt.Errorf("read the certificate's key: %w", err)
	}
	if f.current != nil && bytes.Equal(cert, f.cert) && bytes.Equal(key, f.key) {
		return nil
	}
	pair, err := tls.X509KeyPair(cert, key)
	if err != nil {
		return fmt.Errorf("%s and %s are not a PEM certificate and its unencrypted key: %w", f.certPath, f.keyPath, err)
	}
	// This is no error, since a Pi's clock may be wrong until the network is up.
	if time.Now().After(pair.Leaf.NotAfter) {
		log.Printf("%s expired on %s: renew it, and koi will pick it up", f.certPath, pair.Leaf.NotAfter.Format(time.DateOnly))
	}
	f.cert, f.key, f.current = cert, key, &pair
	return nil
}

func read(path string) ([]byte, error) {
	file, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	defer func() { _ = file.Close() }() // it was only read
	content, err := io.ReadAll(io.LimitReader(file, maxFileSize+1))
	if len(content) > maxFileSize {
		return nil, fmt.Errorf("%s is over 1 MiB", path)
	}
	return content, err
}
