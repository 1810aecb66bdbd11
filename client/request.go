package client

import (
	"bytes"
	"cmp"
	"context"
	"crypto/rand"
	"encoding/json"
	"fmt"
	"io"
	"net/http"
	"net/url"
	"strconv"
)

// request is one call, which may take several attempts.
type request struct {
	method, path string
	query        url.Values
	header       http.Header
	body         []byte
	upload       *upload
	// reads marks a POST that stores nothing, and keyless one that is safe to repeat as it is.
	reads, keyless bool
	// err is the first fault in building it.
	err error
}

// to starts a request. Each %s in the pattern takes an id, which is percent-encoded.
func to(method, pattern string, ids ...string) *request {
	r := &request{method: method, query: url.Values{}, header: http.Header{}, reads: method == http.MethodGet}
	escaped := make([]any, len(ids))
	for i, id := range ids {
		// A proxy that tidies paths would take these to another route.
		if escaped[i] = url.PathEscape(id); id == "" || id == "." || id == ".." {
			r.err = invalid("id", fmt.Sprintf(`%q is not an id; give 1 to 256 bytes, and not "." or ".."`, id))
		}
	}
	r.path = fmt.Sprintf(pattern, escaped...)
	return r
}

func get(pattern string, ids ...string) *request   { return to(http.MethodGet, pattern, ids...) }
func post(pattern string, ids ...string) *request  { return to(http.MethodPost, pattern, ids...) }
func put(pattern string, ids ...string) *request   { return to(http.MethodPut, pattern, ids...) }
func patch(pattern string, ids ...string) *request { return to(http.MethodPatch, pattern, ids...) }
func del(pattern string, ids ...string) *request   { return to(http.MethodDelete, pattern, ids...) }

func (r *request) json(body any) *request {
	var err error
	if r.body, err = encode(body); err != nil && r.err == nil {
		r.err = invalid("body", err.Error())
	}
	r.header.Set("Content-Type", "application/json")
	return r
}

func (r *request) readOnly() *request {
	r.reads = true
	return r
}

func (r *request) ifMatch(version int64) *request {
	if version != 0 {
		r.header.Set("If-Match", `"`+strconv.FormatInt(version, 10)+`"`)
	}
	return r
}

func (r *request) ifAbsent(wanted bool) *request {
	if wanted {
		r.header.Set("If-None-Match", "*")
	}
	return r
}

// call makes a request and decodes its reply.
func call[T any](ctx context.Context, c *Client, r *request) (result T, err error) {
	err = c.decode(ctx, r, &result)
	return result, err
}

// do makes a request whose reply has no body.
func (c *Client) do(ctx context.Context, r *request) error {
	return c.retry(ctx, r, func(response *http.Response) error {
		if response.Body.Close(); response.StatusCode != http.StatusNoContent {
			return foreign(response.StatusCode, "its status is "+response.Status)
		}
		return nil
	})
}

func (c *Client) decode(ctx context.Context, r *request, into any) error {
	return c.retry(ctx, r, func(response *http.Response) error {
		defer response.Body.Close()
		body, err := io.ReadAll(response.Body)
		if err != nil {
			return err
		}
		if err := json.Unmarshal(body, into); err != nil {
			return foreign(response.StatusCode, err.Error())
		}
		return nil
	})
}

// open makes a request, and leaves its reply for the caller to read and close.
func (c *Client) open(ctx context.Context, r *request) (reply opened, err error) {
	err = c.retry(ctx, r, func(response *http.Response) error {
		reply = opened{response}
		return nil
	})
	return reply, err
}

type opened struct{ *http.Response }

// prepare returns what every attempt of a request is a copy of.
func (c *Client) prepare(ctx context.Context, r *request) (*http.Request, error) {
	if r.err != nil {
		return nil, r.err
	}
	if hasControl(c.idempotencyKey) {
		return nil, invalid("Idempotency-Key", "has control characters; leave them out")
	}
	out, err := http.NewRequestWithContext(ctx, r.method, c.base+r.path, bytes.NewReader(r.body))
	if err != nil {
		return nil, err
	}
	out.URL.RawQuery, out.Header = r.query.Encode(), r.header.Clone()
	out.Header.Set("Authorization", "Bearer "+c.key)
	if c.user != "" {
		out.Header.Set("Hansard-User", url.PathEscape(c.user))
	}
	if r.method == http.MethodPost && !r.reads && !r.keyless {
		out.Header.Set("Idempotency-Key", cmp.Or(c.idempotencyKey, rand.Text()))
	}
	return out, nil
}

// attempt sends a request once, and hands a successful reply to take, which must close it.
func (c *Client) attempt(prepared *http.Request, r *request, take func(*http.Response) error) error {
	out := prepared.Clone(prepared.Context())
	if r.upload != nil {
		r.upload.attach(out)
	} else {
		out.Body, _ = out.GetBody() // It reads from memory.
	}
	response, err := c.http.Do(out) //nolint:bodyclose // refusal or take closes it.
	if err != nil {
		return err
	}
	if response.StatusCode >= http.StatusMultipleChoices {
		return refusal(response)
	}
	return take(response)
}
