// Package ui is koi's face to the network: HTTP, access, the page's shell and
// the messages on its data channel. It decides nothing about the game.
package ui

import (
	"context"
	"encoding/json"
	"net/http"

	"github.com/a-h/templ"
	"golang.org/x/time/rate"

	"koi/internal/demo"
	"koi/internal/table"
	"koi/internal/tracker"
	"koi/stream"
)

// Server is what the routes serve.
type Server struct {
	Table   *table.Table
	Tracker *tracker.Live
	Capture *stream.Capture
	Hub     *stream.Hub
	// BundleDir is where bundles are kept.
	BundleDir string
	// Hands is nil unless the camera is the simulator.
	Hands      *demo.Hands
	OwnerToken string
}

// Handler serves every route. Data channels are served until ctx ends.
func (s *Server) Handler(ctx context.Context) http.Handler {
	private := http.NewServeMux()
	private.HandleFunc("GET /api/v1/state", s.state)
	private.HandleFunc("GET /api/v1/cameras", s.cameras)
	private.HandleFunc("GET /api/v1/cameras/preview", s.preview)
	private.HandleFunc("GET /api/v1/diagnostics", s.diagnostics)
	private.HandleFunc("POST /api/v1/bundle", s.bundle(rate.NewLimiter(rate.Every(bundleEvery), bundleBurst)))
	private.HandleFunc("POST /whep", func(w http.ResponseWriter, r *http.Request) { s.join(ctx, w, r) })
	private.HandleFunc("DELETE /whep/{id}", s.leave)

	// Whatever is not listed here needs the token, so a new route is private unless it is made otherwise.
	mux := http.NewServeMux()
	mux.Handle("/", s.owner(private))
	mux.Handle("GET /{$}", templ.Handler(shell()))
	mux.Handle("GET /static/{name}", staticFiles())
	mux.HandleFunc("GET /healthz", func(w http.ResponseWriter, _ *http.Request) { _, _ = w.Write([]byte("ok\n")) })
	return withHeaders(mux)
}

func withHeaders(next http.Handler) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		h := w.Header()
		h.Set("Content-Security-Policy", "default-src 'self'; img-src 'self' data: blob:; media-src 'self' blob:; frame-ancestors 'none'")
		h.Set("X-Content-Type-Options", "nosniff")
		h.Set("Referrer-Policy", "no-referrer")
		h.Set("Cache-Control", "no-store")
		next.ServeHTTP(w, r)
	})
}

func (s *Server) state(w http.ResponseWriter, _ *http.Request) {
	snapshot, _, _ := s.snapshot()
	writeJSON(w, snapshot)
}

func writeJSON(w http.ResponseWriter, value any) {
	w.Header().Set("Content-Type", "application/json")
	_ = json.NewEncoder(w).Encode(value) // fails only when the client has gone
}
