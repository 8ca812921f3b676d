package main

import (
	"bytes"
	"crypto/tls"
	"log"
	"net"
	"net/http"
	"path/filepath"
	"slices"

	"koi/internal/certs"
	"koi/internal/hostnames"
	"koi/internal/sniff"
)

// openTLS returns nil for plain HTTP.
func openTLS(o serveOptions, address *net.TCPAddr) (*tls.Config, error) {
	if o.reach.cert != nil {
		return &tls.Config{GetCertificate: o.reach.cert.Certificate}, nil
	}
	if !o.reach.selfSigned {
		return nil, nil
	}
	hosts := slices.Concat(hostnames.Own(), o.hosts, []string{reachable(address).IP.String()})
	if o.reach.publicHost != "" {
		hosts = append(hosts, o.reach.publicHost)
	}
	own, err := certs.SelfSign(filepath.Join(o.data, "tls.pem"), hosts)
	if err != nil {
		return nil, err
	}
	return &tls.Config{GetCertificate: own.Certificate}, nil
}

// serveWeb serves HTTP, or else HTTPS with directions for whoever speaks plain HTTP to it.
func serveWeb(web *http.Server, listener net.Listener) error {
	if web.TLSConfig == nil {
		return web.Serve(listener)
	}
	secure, plain := sniff.Split(listener, sniff.TLS)
	signpost := &http.Server{Handler: http.HandlerFunc(toHTTPS), ReadTimeout: requestTime, WriteTimeout: requestTime}
	defer func() { _ = signpost.Close() }()
	go func() { _ = signpost.Serve(plain) }() // it fails only with the other half
	web.ErrorLog = log.New(withoutHandshakes{}, "", 0)
	return web.ServeTLS(secure, "", "")
}

// toHTTPS redirects for now and not for good, since koi may next be started without a certificate.
// A program that sends a token is refused, or it would go on sending it in the clear.
func toHTTPS(w http.ResponseWriter, r *http.Request) {
	if r.Host == "" || r.Method != http.MethodGet && r.Method != http.MethodHead || r.Header.Get("Authorization") != "" {
		http.Error(w, "koi serves HTTPS on this port: begin the address with https://", http.StatusBadRequest)
		return
	}
	http.Redirect(w, r, "https://"+r.Host+r.URL.RequestURI(), http.StatusTemporaryRedirect)
}

// withoutHandshakes keeps out of the log each scanner, and each browser that has yet to accept the certificate.
type withoutHandshakes struct{}

func (withoutHandshakes) Write(line []byte) (int, error) {
	if bytes.Contains(line, []byte("TLS handshake error")) {
		return len(line), nil
	}
	return log.Writer().Write(line)
}
