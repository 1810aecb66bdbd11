package clients

import (
	"bufio"
	"io"
	"net/http"
	"net/http/httptest"
	"net/url"
	"slices"
	"strings"
	"sync"
	"testing"
)

// A mishap answers one request in a proxy's place. forward sends the request on to the server.
type mishap func(w http.ResponseWriter, forward func() *http.Response)

// flakyProxy stands before a server. Each request meets the next of its mishaps, and once they are used up passes through.
type flakyProxy struct {
	url string

	mu      sync.Mutex
	mishaps []mishap
	headers []http.Header
}

func startFlakyProxy(t *testing.T, target string) *flakyProxy {
	p, address, transport := &flakyProxy{}, got(url.Parse(target)).in(t), &http.Transport{}
	server := httptest.NewUnstartedServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		p.next(r)(w, func() *http.Response {
			out := r.Clone(r.Context())
			out.RequestURI, out.URL.Scheme, out.URL.Host = "", address.Scheme, address.Host
			response, err := transport.RoundTrip(out)
			if err != nil {
				panic(http.ErrAbortHandler)
			}
			return response
		})
	}))
	// net/http itself repeats some requests that fail on a used connection, which would hide the client's retries.
	server.Config.SetKeepAlivesEnabled(false)
	server.Start()
	t.Cleanup(func() { server.CloseClientConnections(); server.Close(); transport.CloseIdleConnections() })
	p.url = server.URL
	return p
}

func (p *flakyProxy) next(r *http.Request) (m mishap) {
	p.mu.Lock()
	defer p.mu.Unlock()
	if p.headers = append(p.headers, r.Header.Clone()); len(p.mishaps) == 0 {
		return cutAfter("")
	}
	m, p.mishaps = p.mishaps[0], p.mishaps[1:]
	return m
}

// plan sets the mishaps to come, and forgets the requests so far.
func (p *flakyProxy) plan(mishaps ...mishap) {
	p.mu.Lock()
	defer p.mu.Unlock()
	p.mishaps, p.headers = mishaps, nil
}

// saw returns a header of each request since the last plan.
func (p *flakyProxy) saw(header string) (values []any) {
	p.mu.Lock()
	defer p.mu.Unlock()
	for _, h := range p.headers {
		values = append(values, h.Get(header))
	}
	return values
}

func (p *flakyProxy) attempts() int { return len(p.saw("")) }

// loseReply lets the server commit, and then hangs up.
func loseReply(_ http.ResponseWriter, forward func() *http.Response) {
	response := forward()
	_, _ = io.Copy(io.Discard, response.Body)
	response.Body.Close()
	panic(http.ErrAbortHandler)
}

func loseRequest(http.ResponseWriter, func() *http.Response) { panic(http.ErrAbortHandler) }

// cutAfter relays a reply, and hangs up just after some text, unless that is empty.
func cutAfter(text string) mishap {
	return func(w http.ResponseWriter, forward func() *http.Response) {
		response := forward()
		defer response.Body.Close()
		for name, values := range response.Header {
			w.Header()[name] = values
		}
		w.WriteHeader(response.StatusCode)
		for lines := bufio.NewReader(response.Body); ; {
			_ = http.NewResponseController(w).Flush()
			line, err := lines.ReadString('\n')
			if before, _, found := strings.Cut(line, text); found && text != "" {
				_, _ = io.WriteString(w, before+text)
				_ = http.NewResponseController(w).Flush()
				panic(http.ErrAbortHandler)
			}
			if _, _ = io.WriteString(w, line); err != nil {
				return
			}
		}
	}
}

// answerWith replies without the server. Its headers are names and values in turn.
func answerWith(status int, body string, headers ...string) mishap {
	return func(w http.ResponseWriter, _ func() *http.Response) {
		for pair := range slices.Chunk(headers, 2) {
			w.Header().Set(pair[0], pair[1])
		}
		w.WriteHeader(status)
		_, _ = io.WriteString(w, body)
	}
}
