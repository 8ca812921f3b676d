package main

import (
	"crypto/sha256"
	"crypto/tls"
	"crypto/x509"
	"fmt"
	"io"
	"net"
	"net/http"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/coder/websocket"
	"github.com/pion/ice/v4"
	"github.com/pion/webrtc/v4"

	"koi/internal/testkit/daemon"
)

func ask(t *testing.T, client *http.Client, method, url, body string, headers ...string) (*http.Response, string) {
	t.Helper()
	request, err := http.NewRequestWithContext(t.Context(), method, url, strings.NewReader(body))
	must(t, err)
	for _, header := range headers {
		name, value, _ := strings.Cut(header, ": ")
		if request.Header.Set(name, value); name == "Host" {
			request.Host = value
		}
	}
	response, err := client.Do(request)
	must(t, err)
	defer func() { _ = response.Body.Close() }()
	text, err := io.ReadAll(response.Body)
	must(t, err)
	return response, string(text)
}

const asOwner = "Authorization: Bearer secret"

// joinByTCP opens a data channel over ICE-TCP, and returns the answer.
func joinByTCP(t *testing.T, client *http.Client, base string) string {
	t.Helper()
	var settings webrtc.SettingEngine
	settings.SetICEMulticastDNSMode(ice.MulticastDNSModeDisabled)
	settings.SetIncludeLoopbackCandidate(true)
	settings.SetIPFilter(net.IP.IsLoopback)
	settings.SetRemoteIPFilter(net.IPv4(127, 0, 0, 1).Equal)
	settings.SetNetworkTypes([]webrtc.NetworkType{webrtc.NetworkTypeTCP4})
	conn, err := webrtc.NewAPI(webrtc.WithSettingEngine(settings)).NewPeerConnection(webrtc.Configuration{})
	must(t, err)
	defer func() { _ = conn.Close() }()
	channel, err := conn.CreateDataChannel("table", nil)
	must(t, err)
	opened := make(chan struct{})
	channel.OnOpen(func() { close(opened) })
	offer, err := conn.CreateOffer(nil)
	must(t, err)
	must(t, conn.SetLocalDescription(offer))
	_, answer := ask(t, client, "POST", base+"/whep", offer.SDP, asOwner, "Content-Type: application/sdp")
	// The public candidates lead nowhere.
	inside := regexp.MustCompile(`a=candidate:public.*\n`).ReplaceAllString(answer, "")
	must(t, conn.SetRemoteDescription(webrtc.SessionDescription{Type: webrtc.SDPTypeAnswer, SDP: inside}))
	select {
	case <-opened:
	case <-time.After(time.Minute):
		t.Fatalf("no channel opened by:\n%s", answer)
	}
	return answer
}

func TestHTTPSAndWebRTCShareOnePort(t *testing.T) {
	data := t.TempDir()
	free, err := daemon.FreeAddresses(1)
	must(t, err)
	cmd := command(t, "demo", "--listen", "127.0.0.1:0", "--data", data, "--tls-self-signed", "--public-address", "127.0.0.2:9443",
		"--relay", "http://"+free[0]+"/board/whip?key=hunter2")
	cmd.Env = append(cmd.Env, "KOI_OWNER_TOKEN=secret", "KOI_RELAY_TOKEN=hunter2")
	output, w := pipe(t)
	cmd.Stderr = w
	launch(t, cmd)
	must(t, w.Close())
	found, logged := awaitLine(t, output, `listening on https://(\S+)`)
	address := found[1]

	kept, err := os.ReadFile(filepath.Join(data, "demo", "tls.pem"))
	must(t, err)
	roots := x509.NewCertPool()
	roots.AppendCertsFromPEM(kept)
	client := func(http2 bool) *http.Client {
		return &http.Client{Transport: &http.Transport{TLSClientConfig: &tls.Config{RootCAs: roots}, ForceAttemptHTTP2: http2}}
	}
	response, body := ask(t, client(true), "GET", "http://"+address+"/healthz", "")
	if body != "ok\n" || response.ProtoMajor != 2 {
		t.Fatalf("plain HTTP led to %s: %s", response.Proto, body)
	}
	if fingerprint := fmt.Sprintf("%X", sha256.Sum256(response.TLS.PeerCertificates[0].Raw)); !strings.Contains(strings.ReplaceAll(logged, ":", ""), fingerprint) {
		t.Errorf("%s is not in:\n%s", fingerprint, logged)
	}
	if response, body := ask(t, client(true), "GET", "http://"+address+"/api/v1/state", "", asOwner); response.StatusCode != 400 || !strings.Contains(body, "https://") {
		t.Errorf("a token in the clear got %s: %s", response.Status, body)
	}
	if _, body := ask(t, client(false), "POST", "https://"+address+"/api/v1/links/spectator", "", asOwner); !strings.Contains(body, "https://127.0.0.2:9443/watch#") {
		t.Errorf("the link: %.120s", body)
	}
	// Like a browser's, this client would take HTTP/2, and has to be left HTTP/1.1 for an upgrade.
	socket, _, err := websocket.Dial(t.Context(), "wss://"+address+"/api/v1/socket", &websocket.DialOptions{
		HTTPClient: client(true), Subprotocols: []string{"koi", fmt.Sprintf("bearer.%x", "secret")},
	})
	must(t, err)
	socket.SetReadLimit(-1)
	if _, snapshot, err := socket.Read(t.Context()); !strings.Contains(string(snapshot), `"fen"`) {
		t.Errorf("the WebSocket gave %.80s, %v", snapshot, err)
	}
	must(t, socket.CloseNow())
	answer := joinByTCP(t, client(true), "https://"+address)
	for _, at := range []string{strings.Replace(address, ":", " ", 1), "127.0.0.2 9443"} {
		if !regexp.MustCompile(`udp \d+ `+at).MatchString(answer) || !regexp.MustCompile(`tcp \d+ `+at).MatchString(answer) {
			t.Errorf("%s is not in:\n%s", at, answer)
		}
	}

	must(t, cmd.Process.Signal(syscall.SIGTERM))
	rest, err := io.ReadAll(output)
	must(t, err)
	must(t, cmd.Wait())
	if logged += string(rest); strings.Contains(logged, "hunter2") {
		t.Errorf("the log has the relay's secret:\n%s", logged)
	}
}

func TestWebRTCOnAPortOfItsOwn(t *testing.T) {
	cmd := command(t, "demo", "--listen", "127.0.0.1:0", "--rtc-listen", "0", "--public-address", "localhost:9443")
	cmd.Env = append(cmd.Env, "KOI_OWNER_TOKEN=secret")
	output, w := pipe(t)
	cmd.Stderr = w
	launch(t, cmd)
	base, _ := awaitLine(t, output, `listening on (\S+)`)
	rtc, _ := awaitLine(t, output, `WebRTC uses 127.0.0.1:(\d+)`)
	if answer := joinByTCP(t, http.DefaultClient, base[1]); !strings.Contains(answer, " "+rtc[1]+" typ") || strings.Contains(answer, " 9443 typ") {
		t.Errorf("the answer is not for port %s:\n%s", rtc[1], answer)
	}
	if response, err := http.Get("http://127.0.0.1:" + rtc[1]); err == nil {
		t.Errorf("WebRTC's port serves the page: %s", response.Status)
	}
}

func TestBadReachGetsOneLine(t *testing.T) {
	free, err := daemon.FreeAddresses(1)
	must(t, err)
	taken, err := net.ListenPacket("udp", free[0])
	must(t, err)
	defer func() { must(t, taken.Close()) }()
	for args, cause := range map[string]string{
		"--listen " + free[0]:                        "in use for UDP",
		"--rtc-listen " + free[0]:                    "in use for UDP",
		"--rtc-listen soon":                          "--rtc-listen soon",
		"--public-address 127.0.0.300":               "IP address or a name",
		"--public-address localhost:0":               "IP address or a name",
		"--ice-server turn:127.0.0.1":                "KOI_TURN_SECRET",
		"--ice-server turn:me:hunter2@127.0.0.1":     "cannot hold",
		"--relay rtmp://me:hunter2@127.0.0.1/whip":   "must be like",
		"--relay-watch http://127.0.0.1/whep":        "needs --relay",
		"--tls-cert a.pem":                           "go together",
		"--tls-cert a.pem --tls-key b.pem":           "a.pem: no such file",
		"--tls-cert main.go --tls-key main.go":       "not a PEM certificate",
		"--tls-cert a --tls-key b --tls-self-signed": "not both",
		"--max-viewers 0":                            "1 or more",
		"--guest-picture faces":                      "board or full",
	} {
		r := finish(t, command(t, strings.Fields("demo --listen 127.0.0.1:0 "+args)...))
		if r.exit == 0 || strings.Count(r.stderr, "\n") != 1 || !strings.Contains(r.stderr, cause) || strings.Contains(r.stderr, "hunter2") {
			t.Errorf("%s: got %+v, want %q", args, r, cause)
		}
	}
}

func TestSecretComesFromAVariableOrAFile(t *testing.T) {
	path := filepath.Join(t.TempDir(), "secret")
	must(t, os.WriteFile(path, []byte("hunter2\n"), 0o600))
	for _, c := range [][3]string{{"plain", "", "plain<nil>"}, {"", path, "hunter2<nil>"}, {"plain", path, "not both"}, {"", path + "x", "no such file"}} {
		t.Setenv("KOI_TURN_SECRET", c[0])
		t.Setenv("KOI_TURN_SECRET_FILE", c[1])
		if value, err := secret("KOI_TURN_SECRET"); !strings.Contains(fmt.Sprint(value, err), c[2]) {
			t.Errorf("%q: %q, %v", c, value, err)
		}
	}
}

func FuzzPublicAddress(f *testing.F) {
	for _, seed := range []string{"home.test", "home.test:8443", "[::1]:80", "::1", "127.0.0.1"} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, text string) {
		host, port, err := parsePublicAddress(text)
		if err != nil {
			return
		}
		if again, _, err := parsePublicAddress(net.JoinHostPort(host, fmt.Sprint(max(port, 1)))); err != nil || again != host {
			t.Errorf("%q gave %q, then %q, %v", text, host, again, err)
		}
	})
}
