package ui

import (
	"fmt"
	"net/http"
	"net/netip"
	"net/url"
	"os"
	"slices"
	"strings"
)

// localDomains are never in the public DNS, or belong to a maker of routers, so no stranger can point a name in them at koi.
var localDomains = []string{"", ".local", ".lan", ".home", ".home.arpa", ".internal", ".localdomain", ".fritz.box"}

// knownHosts refuses a request by any name but koi's own: another is what a page sends that has had its own name rebound to koi's address.
func (s *Server) knownHosts(next http.Handler) http.Handler {
	names := append([]string{"localhost"}, s.Hosts...)
	if machine, err := os.Hostname(); err == nil {
		short, _, _ := strings.Cut(machine, ".")
		for _, domain := range localDomains {
			names = append(names, short+domain)
		}
		names = append(names, machine)
	}
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		host := strings.TrimSuffix(hostOf(r), ".")
		if _, err := netip.ParseAddr(host); err != nil && !slices.ContainsFunc(names, func(name string) bool { return strings.EqualFold(name, host) }) {
			http.Error(w, fmt.Sprintf("koi does not answer to the name %.80q: use its IP address, or start it with --host and that name", host), http.StatusForbidden)
			return
		}
		next.ServeHTTP(w, r)
	})
}

func hostOf(r *http.Request) string { return (&url.URL{Host: r.Host}).Hostname() }

// crossOrigin reports whether another site's page has sent a request. Following a link from one is not that.
func crossOrigin(r *http.Request) bool {
	switch r.Header.Get("Sec-Fetch-Site") {
	case "cross-site", "same-site":
		return r.Method != http.MethodGet || r.Header.Get("Sec-Fetch-Dest") != "document"
	case "same-origin": // the browser knows this better than a Host that a proxy has rewritten
		return false
	}
	// Over plain HTTP a browser sends only the Origin.
	origin, err := url.Parse(r.Header.Get("Origin"))
	return r.Header.Get("Origin") != "" && (err != nil || !strings.EqualFold(origin.Host, r.Host))
}
