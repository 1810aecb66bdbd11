package client

import (
	"cmp"
	"errors"
	"net/http"
	"net/url"
	"strings"
	"time"
)

// Config says how to reach a server.
type Config struct {
	// URL is the server's address, such as http://127.0.0.1:8420. It may have a path.
	URL string
	// Key is the credential: a key, a token or a JWT.
	Key string
	// HTTPClient is http.DefaultClient unless given. Its Timeout would also cut uploads, pulls and streams short, so
	// prefer a deadline on a call's context.
	HTTPClient *http.Client
	// MaxAttempts is how often one request may be sent: 5 by default, and 1 for no retries.
	MaxAttempts int
	// Backoff is the longest wait before the first retry, 250 ms by default. It doubles up to 30 seconds.
	Backoff time.Duration
}

// A Client calls one server with one credential. It is safe for concurrent use.
type Client struct {
	base, key      string
	user           string
	idempotencyKey string
	http           *http.Client
	maxAttempts    int
	backoff        time.Duration
}

// New checks a configuration. It sends nothing.
func New(config Config) (*Client, error) {
	address, err := url.Parse(config.URL)
	key := strings.TrimSpace(config.Key)
	switch {
	case err != nil || (address.Scheme != "http" && address.Scheme != "https") || address.Host == "" || strings.ContainsAny(config.URL, "?#"):
		return nil, errors.New("the URL is not a server's address; write one like http://127.0.0.1:8420")
	case key == "" || hasControl(key):
		return nil, errors.New("the key is empty or has control characters; give a key or a token that the server issued")
	case config.MaxAttempts < 0 || config.Backoff < 0:
		return nil, errors.New("MaxAttempts and Backoff cannot be negative; leave them 0 for the defaults")
	}
	transport := *cmp.Or(config.HTTPClient, http.DefaultClient)
	if transport.CheckRedirect == nil {
		transport.CheckRedirect = keepMethod
	}
	return &Client{
		base: strings.TrimRight(config.URL, "/"), key: key, http: &transport,
		maxAttempts: cmp.Or(config.MaxAttempts, 5), backoff: cmp.Or(config.Backoff, 250*time.Millisecond),
	}, nil
}

// keepMethod refuses a redirect that turns a write into a GET, whose reply would pass for the write's.
func keepMethod(next *http.Request, before []*http.Request) error {
	if next.Method != before[0].Method || len(before) >= 10 {
		return http.ErrUseLastResponse
	}
	return nil
}

func hasControl(text string) bool {
	return strings.ContainsFunc(text, func(r rune) bool { return r < ' ' || r == 0x7f })
}

// As returns a client that acts for a user with this one's tenant key. It is cheap, and shares the connections.
func (c *Client) As(user string) *Client {
	derived := *c
	derived.user = user
	return &derived
}

// WithIdempotencyKey returns a client whose POSTs carry key instead of a random one, so that a request takes effect
// once even if your program restarts and makes it again. Use it for one request: another gets [ErrConflict].
func (c *Client) WithIdempotencyKey(key string) *Client {
	derived := *c
	derived.idempotencyKey = key
	return &derived
}
