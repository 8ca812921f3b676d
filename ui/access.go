package ui

import (
	"crypto/subtle"
	"net/http"
	"strings"
)

// owner admits only requests that bear the owner's token.
func (s *Server) owner(next http.Handler) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		scheme, token, _ := strings.Cut(r.Header.Get("Authorization"), " ")
		token = strings.TrimSpace(token)
		if !strings.EqualFold(scheme, "Bearer") || token == "" || subtle.ConstantTimeCompare([]byte(token), []byte(s.OwnerToken)) != 1 {
			w.Header().Set("WWW-Authenticate", `Bearer realm="koi"`)
			http.Error(w, "this needs the owner's token: open the link that koi printed in its terminal", http.StatusUnauthorized)
			return
		}
		next.ServeHTTP(w, r)
	})
}
