// Package llm calls OpenAI-compatible endpoints. While one is failing, calls
// return a chat.Later at once, and do not reach it.
package llm

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"log/slog"
	"net/http"
	"net/url"
	"strconv"
	"strings"
	"sync"
	"sync/atomic"
	"time"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"

	"github.com/hansard-db/hansard/internal/chat"
)

const (
	firstPause = chat.Second
	maxPause   = 30 * chat.Second
	// maxRetryAfter keeps an absurd header from stopping work for good.
	maxRetryAfter = chat.Day
	maxReplyBytes = 64 << 20
)

// Config names an endpoint. Without a URL there is none.
type Config struct {
	// URL is a base such as https://api.openai.com/v1, a whole route, or a bare origin.
	URL, Model, Key string
	// Timeout bounds a worker's request.
	Timeout time.Duration
}

// ID stands for the model in stored rows, and is 0 without one. A server that has only one needs no model's name.
func (c Config) ID() int64 {
	if c.URL == "" {
		return 0
	}
	return chat.TextDigest(cmp.Or(c.Model, c.URL))
}

type endpoint struct {
	Config
	route string
	now   func() chat.Time
	// urls are where the route may be; place is the one that last answered.
	urls  []string
	place atomic.Int32

	mu       sync.Mutex
	failures int
	until    chat.Time
}

func newEndpoint(config Config, route string, now func() chat.Time) *endpoint {
	e := &endpoint{Config: config, route: route, now: now}
	base, err := url.Parse(config.URL)
	if err != nil {
		base = &url.URL{}
	}
	base.Path = strings.TrimSuffix(strings.TrimRight(base.Path, "/"), "/"+route)
	if base.Path == "" && !strings.Contains(config.URL, "/"+route) {
		e.urls = append(e.urls, base.JoinPath("v1", route).String())
	}
	e.urls = append(e.urls, base.JoinPath(route).String())
	return e
}

// failure is a request that brought no usable answer.
type failure struct {
	// status is 0 if there was no reply, or a reply of 200 that could not be used.
	status            int
	retryAfter        chat.Duration
	timedOut, garbled bool
	// cause may be logged. body may quote what was sent.
	cause, body string
}

func (f *failure) Error() string { return f.cause }

// mayBeTheInput reports whether another input might have fared better. llama.cpp answers 500 to one that is too long.
func (f *failure) mayBeTheInput() bool {
	switch f.status {
	case http.StatusBadRequest, http.StatusRequestEntityTooLarge, http.StatusUnprocessableEntity, http.StatusInternalServerError:
		return f.retryAfter == 0
	}
	return false
}

func unusable(format string, args ...any) *failure {
	return &failure{garbled: true, cause: "the reply cannot be used: " + fmt.Sprintf(format, args...)}
}

// post makes one request. It neither heeds a pause nor starts one.
func (e *endpoint) post(ctx context.Context, timeout time.Duration, request, reply any) *failure {
	body, err := json.Marshal(request, jsontext.AllowInvalidUTF8(true))
	if err != nil {
		return &failure{cause: "the request could not be encoded"}
	}
	ctx, cancel := context.WithTimeout(ctx, timeout)
	defer cancel()
	place := e.place.Load()
	answer, failed := e.send(ctx, e.urls[place], body)
	if other := 1 - place; failed != nil && failed.status == http.StatusNotFound && len(e.urls) > 1 {
		if second, again := e.send(ctx, e.urls[other], body); again == nil || again.status != http.StatusNotFound {
			answer, failed = second, again
			e.place.Store(other)
		}
	}
	if failed == nil && json.Unmarshal(answer, reply, jsontext.AllowInvalidUTF8(true), jsontext.AllowDuplicateNames(true)) != nil {
		return unusable("it is not the JSON of /%s", e.route)
	}
	return failed
}

func (e *endpoint) send(ctx context.Context, address string, body []byte) ([]byte, *failure) {
	request, err := http.NewRequestWithContext(ctx, http.MethodPost, address, bytes.NewReader(body))
	if err != nil {
		return nil, unreached(err)
	}
	if request.Header.Set("Content-Type", "application/json"); e.Key != "" {
		request.Header.Set("Authorization", "Bearer "+e.Key)
	}
	response, err := http.DefaultClient.Do(request)
	if err != nil {
		return nil, unreached(err)
	}
	defer response.Body.Close()
	answer, err := io.ReadAll(io.LimitReader(response.Body, maxReplyBytes))
	if response.StatusCode != http.StatusOK {
		return nil, &failure{
			status: response.StatusCode, retryAfter: e.retryAfter(response.Header), body: chat.Truncate(string(answer), 300),
			cause: fmt.Sprintf("it answered %d %s", response.StatusCode, http.StatusText(response.StatusCode)),
		}
	} else if err != nil {
		return nil, unreached(err)
	}
	return answer, nil
}

// unreached leaves out the URL, which may hold a key.
func unreached(err error) *failure {
	if withURL, ok := errors.AsType[*url.Error](err); ok {
		err = withURL.Err
	}
	return &failure{timedOut: errors.Is(err, context.DeadlineExceeded), cause: err.Error()}
}

func (e *endpoint) retryAfter(header http.Header) chat.Duration {
	value := header.Get("Retry-After")
	if seconds, err := strconv.ParseFloat(value, 64); err == nil && seconds > 0 {
		return chat.Duration(min(seconds*float64(chat.Second), float64(maxRetryAfter)))
	}
	if date, err := http.ParseTime(value); err == nil {
		return min(max(0, chat.Duration(chat.TimeOf(date)-e.now())), maxRetryAfter)
	}
	return 0
}

// paused returns a Later while the endpoint is to be left alone.
func (e *endpoint) paused() error {
	e.mu.Lock()
	defer e.mu.Unlock()
	if left := chat.Duration(e.until - e.now()); left > 0 {
		return chat.Later{After: left}
	}
	return nil
}

// pause backs off after a failure, or waits for as long as the endpoint asked.
func (e *endpoint) pause(ctx context.Context, f *failure) error {
	if err := ctx.Err(); err != nil {
		return err
	}
	e.mu.Lock()
	defer e.mu.Unlock()
	if e.failures == 0 {
		slog.WarnContext(ctx, "a model endpoint is failing; its work waits", "route", e.route, "cause", f.cause)
	}
	now := e.now()
	// Requests that fail together count as one failure.
	if e.until <= now {
		e.failures++
	}
	e.until = max(e.until, now.Add(max(f.retryAfter, min(firstPause<<min(max(e.failures-1, 0), 10), maxPause))))
	return chat.Later{After: chat.Duration(e.until - now)}
}

func (e *endpoint) answered(ctx context.Context) {
	e.mu.Lock()
	defer e.mu.Unlock()
	if e.failures > 0 {
		slog.InfoContext(ctx, "a model endpoint is answering again", "route", e.route)
	}
	e.failures = 0
}

// explained adds the endpoint's own words to the failure of a request that held no one's text.
func explained(f *failure) *failure {
	if f != nil && f.body != "" {
		f.cause += ": " + f.body
	}
	return f
}
