package stream

import (
	"encoding/base64"
	"errors"
	"net/url"
	"slices"
	"strings"
)

// RelayConfig says where a Relay publishes.
type RelayConfig struct {
	// URL is the WHIP endpoint. It may hold a user and a password.
	URL string
	// Token is a bearer token, in their place.
	Token string
	// WatchURL is the WHEP address for spectators. By default it is URL with
	// /whip turned into /whep, and without its user, password and query.
	WatchURL string
}

// endpoint takes the credentials out of the URL, and returns them as an Authorization header.
func (c RelayConfig) endpoint() (endpoint *url.URL, authorization string, err error) {
	endpoint, ok := parseWebURL(c.URL)
	switch {
	case !ok:
		return nil, "", errors.New("the relay's address must be like https://relay.example.org/board/whip, with any password percent-encoded")
	case c.Token != "" && endpoint.User != nil:
		return nil, "", errors.New("the relay takes a token or a user and password, but not both")
	case strings.ContainsFunc(c.Token, func(r rune) bool { return r <= ' ' || r > '~' }):
		return nil, "", errors.New("the relay's token must be printable ASCII with no spaces")
	case c.Token != "":
		authorization = "Bearer " + c.Token
	case endpoint.User != nil:
		password, _ := endpoint.User.Password()
		authorization = "Basic " + base64.StdEncoding.EncodeToString([]byte(endpoint.User.Username()+":"+password))
	}
	endpoint.User = nil
	return endpoint, authorization, nil
}

func (c RelayConfig) watchURL(endpoint *url.URL) (string, error) {
	if c.WatchURL != "" {
		watch, ok := parseWebURL(c.WatchURL)
		if !ok || watch.User != nil {
			return "", errors.New("the relay's address for spectators must be like https://relay.example.org/board/whep, with no user or password")
		}
		return watch.String(), nil
	}
	// What follows /whip is often a stream's key, which spectators must not learn.
	segments := strings.Split(strings.TrimSuffix(endpoint.Path, "/"), "/")
	last := len(segments) - 1
	if segments[last] != "whip" {
		return "", errors.New("the relay's address does not end in /whip, so its address for spectators has to be given too")
	}
	watch := url.URL{Scheme: endpoint.Scheme, Host: endpoint.Host, Path: strings.Join(slices.Replace(segments, last, last+1, "whep"), "/")}
	return watch.String(), nil
}

// parseWebURL drops the parser's error, which would quote a password.
func parseWebURL(text string) (*url.URL, bool) {
	u, err := url.Parse(text)
	// An @ in the path is the end of a password with a bare / in it.
	return u, err == nil && (u.Scheme == "http" || u.Scheme == "https") && u.Hostname() != "" && !strings.Contains(u.Path, "@")
}
