// Package mediamtx runs a real MediaMTX on loopback, with WebRTC alone and no ICE servers.
package mediamtx

import (
	"fmt"
	"os"
	"path/filepath"
	"testing"

	"koi/internal/testkit"
	"koi/internal/testkit/daemon"
)

const config = `logLevel: info
api: false
metrics: false
pprof: false
playback: false
rtmp: false
hls: false
srt: false
rtsp: %t
rtspTransports: [tcp]
rtspAddress: %s
webrtc: true
webrtcAddress: %s
webrtcLocalUDPAddress: %s
webrtcLocalTCPAddress: ''
webrtcIPsFromInterfaces: false
webrtcAdditionalHosts: [127.0.0.1]
webrtcICEServers2: []
paths:
  all_others:
%s
`

// Options are what may be added to WebRTC.
type Options struct {
	// RTSP lets ffmpeg publish, over TCP.
	RTSP bool
	// YAML holds further top-level settings.
	YAML string
}

// Server takes any path: publish to URL/NAME/whip or RTSP/NAME, and watch at URL/NAME/whep.
type Server struct {
	*daemon.Process
	// URL is http://127.0.0.1:PORT, and RTSP is rtsp://127.0.0.1:PORT if that was asked for.
	URL, RTSP string

	dir, address, program string
}

// Run starts a server whose configuration and log are kept in dir.
func Run(dir string, o Options) (*Server, error) {
	program, err := daemon.Find("mediamtx")
	if err != nil {
		return nil, fmt.Errorf("this needs %w", err)
	}
	free, err := daemon.FreeAddresses(3)
	if err != nil {
		return nil, err
	}
	s := &Server{URL: "http://" + free[1], dir: dir, address: free[1], program: program}
	if o.RTSP {
		s.RTSP = "rtsp://" + free[0]
	}
	text := fmt.Appendf(nil, config, o.RTSP, free[0], free[1], free[2], o.YAML)
	if err := os.WriteFile(filepath.Join(dir, "mediamtx.yml"), text, 0o600); err != nil {
		return nil, err
	}
	return s, s.Restart()
}

// Restart starts a server that was killed, on the same ports.
func (s *Server) Restart() error {
	process, err := daemon.Start(s.dir, s.address, s.program, "mediamtx.yml")
	if err == nil {
		s.Process = process
	}
	return err
}

// Start runs a server until the test ends.
func Start(t testing.TB, o Options) *Server {
	t.Helper()
	if _, err := daemon.Find("mediamtx"); err != nil {
		testkit.Missing(t, err.Error())
	}
	s, err := Run(t.TempDir(), o)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() {
		s.Kill()
		if logged, _ := os.ReadFile(filepath.Join(s.dir, "log")); t.Failed() {
			t.Logf("MediaMTX:\n%s", logged)
		}
	})
	return s
}
