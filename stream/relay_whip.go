package stream

import (
	"context"
	"errors"
	"fmt"
	"io"
	"net"
	"net/http"
	"net/url"
	"strconv"
	"strings"
	"time"
)

const (
	// maxRedirects is more than any balancer needs.
	maxRedirects = 5
	// endPatience keeps a dead relay from holding up a shutdown. A live one times the session out itself.
	endPatience = 2 * time.Second
	// maxRetryAfter is as long as a relay may send koi away for.
	maxRetryAfter = 5 * time.Minute
)

// whipClient speaks WHIP's HTTP. Its errors reach logs and pages, so they
// quote neither a URL nor the server's words, which may hold a key.
type whipClient struct {
	endpoint      *url.URL
	authorization string
	http          http.Client
	offered       []ICEServer // with the last answer, by a server that ignores OPTIONS
}

// whipSession is the zero value until a server has made one.
type whipSession struct {
	answer        string
	location      *url.URL
	authorization string
}

// whipRefusal is a reply other than 201.
type whipRefusal struct {
	status     int
	retryAfter time.Duration
}

func (r *whipRefusal) Error() string {
	advice := "see its log"
	switch r.status {
	case http.StatusUnauthorized, http.StatusForbidden:
		advice = "check the token, or the user and password"
	case http.StatusNotFound, http.StatusMethodNotAllowed, http.StatusOK:
		advice = "check that the address is its WHIP endpoint"
	case http.StatusMovedPermanently, http.StatusFound, http.StatusSeeOther:
		advice = "give the address that it has moved to"
	}
	return fmt.Sprintf("the relay answered %d %s: %s", r.status, http.StatusText(r.status), advice)
}

func newWHIPClient(endpoint *url.URL, authorization string) *whipClient {
	transport := &http.Transport{Proxy: http.ProxyFromEnvironment, DisableKeepAlives: true}
	return &whipClient{endpoint: endpoint, authorization: authorization, http: http.Client{Transport: transport, CheckRedirect: checkRedirect}}
}

// checkRedirect follows 307 and 308. net/http passes credentials on only to the same host and its subdomains.
func checkRedirect(next *http.Request, earlier []*http.Request) error {
	next.Header.Del("Referer")
	switch {
	case next.Method != earlier[0].Method:
		return http.ErrUseLastResponse
	case len(earlier) > maxRedirects:
		return errors.New("it redirects in a circle")
	case earlier[len(earlier)-1].URL.Scheme == "https" && next.URL.Scheme != "https":
		return errors.New("it redirects from HTTPS to plain HTTP")
	}
	return nil
}

func (c *whipClient) do(ctx context.Context, method string, to *url.URL, authorization, offer string) (*http.Response, string, error) {
	request, err := http.NewRequestWithContext(ctx, method, to.String(), strings.NewReader(offer))
	if err != nil {
		return nil, "", unreachable(err)
	}
	if offer != "" {
		request.Header.Set("Content-Type", "application/sdp")
	}
	if authorization != "" {
		request.Header.Set("Authorization", authorization)
	}
	response, err := c.http.Do(request)
	if err != nil {
		return nil, "", unreachable(err)
	}
	defer func() { _ = response.Body.Close() }() // It was only read.
	body, err := io.ReadAll(io.LimitReader(response.Body, maxOfferSize+1))
	if err != nil {
		return nil, "", unreachable(err)
	}
	return response, string(body), nil
}

// unreachable drops the URL, and the local port that would make each failure look new.
func unreachable(err error) error {
	if inner, ok := errors.AsType[*url.Error](err); ok {
		err = inner.Err
	}
	if inner, ok := errors.AsType[*net.DNSError](err); ok {
		err = fmt.Errorf("the name %s was not found", inner.Name)
	} else if inner, ok := errors.AsType[*net.OpError](err); ok {
		err = inner.Err
	}
	return fmt.Errorf("the relay cannot be reached: %w", err)
}

// iceServers asks ahead of the offer, since that has to hold every candidate.
func (c *whipClient) iceServers(ctx context.Context) ([]ICEServer, error) {
	response, _, err := c.do(ctx, http.MethodOptions, c.endpoint, c.authorization, "")
	if err != nil {
		return nil, err
	}
	if servers := parseICELinks(response.Header.Values("Link")); len(servers) > 0 {
		return servers, nil
	}
	return c.offered, nil
}

// begin trades an offer for a session, which has to be ended even if there is an error.
func (c *whipClient) begin(ctx context.Context, offer string) (whipSession, error) {
	response, answer, err := c.do(ctx, http.MethodPost, c.endpoint, c.authorization, offer)
	if err != nil {
		return whipSession{}, err
	}
	if response.StatusCode != http.StatusCreated {
		seconds, _ := strconv.ParseUint(response.Header.Get("Retry-After"), 10, 16)
		return whipSession{}, &whipRefusal{response.StatusCode, min(time.Duration(seconds)*time.Second, maxRetryAfter)}
	}
	c.offered = parseICELinks(response.Header.Values("Link"))
	session, asked := whipSession{answer: answer}, response.Request
	if session.location, err = response.Location(); err == nil && session.location.Scheme == asked.URL.Scheme && session.location.Hostname() == asked.URL.Hostname() {
		session.authorization = asked.Header.Get("Authorization")
	}
	if len(answer) > maxOfferSize || !strings.HasPrefix(answer, "v=0") {
		return session, errors.New("the relay's answer is not SDP of at most 128 KiB")
	}
	return session, nil
}

func (c *whipClient) end(session whipSession) {
	if session.location == nil {
		return
	}
	ctx, cancel := context.WithTimeout(context.Background(), endPatience)
	defer cancel()
	_, _, _ = c.do(ctx, http.MethodDelete, session.location, session.authorization, "")
}
