package ui

import (
	"encoding/base64"
	"net/http"
	"net/netip"
	"net/url"

	"github.com/skip2/go-qrcode"

	"koi/internal/access"
	"koi/ui/internal/wire"
)

// entrances are what comes before a role's token. What follows # never leaves the browser.
var entrances = map[access.Role]string{
	access.Owner: "/#token=", access.Board: "/play#token=", access.Remote: "/play#token=",
	access.Spectator: "/watch#token=", access.Feed: "/api/v1/games/current/pgn?token=",
}

// qrModule is in pixels, and sharp enough on any phone.
const qrModule = 8

func (s *Server) links(w http.ResponseWriter, r *http.Request) {
	var links []wire.Link
	for _, role := range access.Roles {
		links = append(links, s.link(r, role))
	}
	writeJSON(w, links)
}

// changeLink replaces or revokes one.
func (s *Server) changeLink(change func(access.Role) error) http.HandlerFunc {
	return func(w http.ResponseWriter, r *http.Request) {
		role := access.Role(r.PathValue("role"))
		if err := change(role); err != nil {
			http.Error(w, err.Error(), http.StatusConflict)
			return
		}
		writeJSON(w, s.link(r, role))
	}
}

func (s *Server) link(r *http.Request, role access.Role) wire.Link {
	link := wire.Link{Role: string(role), Fixed: s.Keys.Fixed(role)}
	if token := s.Keys.Token(role); token != "" {
		link.URL = s.sharedOrigin(r) + entrances[role] + url.QueryEscape(token)
		if picture, err := qrcode.Encode(link.URL, qrcode.Medium, -qrModule); err == nil { // else it is too long for a code, and still works
			link.QR = "data:image/png;base64," + base64.StdEncoding.EncodeToString(picture)
		}
	}
	return link
}

// sharedOrigin is the one that the owner came by, unless that works only on koi's own machine.
func (s *Server) sharedOrigin(r *http.Request) string {
	if address, _ := netip.ParseAddr(hostOf(r)); s.Address != nil && (hostOf(r) == "localhost" || address.IsLoopback() || address.IsUnspecified()) {
		if lan := s.Address(); !lan.IP.IsLoopback() {
			return "http://" + lan.String()
		}
	}
	if r.Header.Get("X-Forwarded-Proto") == "https" {
		return "https://" + r.Host
	}
	return "http://" + r.Host
}
