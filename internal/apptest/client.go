package apptest

import (
	"bytes"
	"encoding/json"
	"io"
	"net/http"
	"net/url"
	"strings"
	"testing"
)

var transport = &http.Transport{MaxIdleConnsPerHost: 64}

// Object is a JSON object in a request.
type Object = map[string]any

// Client calls a server, and checks each reply against the OpenAPI reference.
type Client struct {
	t      testing.TB
	base   func() string
	header http.Header
}

// NewClient returns a client of a server that the test started by other means.
func NewClient(t testing.TB, serverURL, credential string) Client {
	return newClient(t, func() string { return serverURL }, credential)
}

func newClient(t testing.TB, base func() string, credential string) Client {
	c := Client{t: t, base: base, header: http.Header{}}
	if credential != "" {
		c.header.Set("Authorization", "Bearer "+credential)
	}
	return c
}

// Header returns a client that also sends a header.
func (c Client) Header(name, value string) Client {
	c.header = c.header.Clone()
	c.header.Set(name, value)
	return c
}

// In returns a client whose failures are a subtest's.
func (c Client) In(t testing.TB) Client {
	c.t = t
	return c
}

// Get sends a GET.
func (c Client) Get(path string) Reply { c.t.Helper(); return c.Do("GET", path, nil) }

// Post sends a POST.
func (c Client) Post(path string, body any) Reply { c.t.Helper(); return c.Do("POST", path, body) }

// Put sends a PUT.
func (c Client) Put(path string, body any) Reply { c.t.Helper(); return c.Do("PUT", path, body) }

// Patch sends a PATCH.
func (c Client) Patch(path string, body any) Reply { c.t.Helper(); return c.Do("PATCH", path, body) }

// Delete sends a DELETE.
func (c Client) Delete(path string) Reply { c.t.Helper(); return c.Do("DELETE", path, nil) }

// Do sends a request. A string, bytes or a reader is sent as it is, and any
// other body as JSON. Any goroutine may call it.
func (c Client) Do(method, path string, body any) Reply {
	c.t.Helper()
	reply, err := c.Try(method, path, body)
	if err != nil {
		c.t.Errorf("%s: %v", reply.request, err)
	}
	return reply
}

// Try is Do for a server that may be gone.
func (c Client) Try(method, path string, body any) (Reply, error) {
	c.t.Helper()
	reply := Reply{t: c.t, request: method + " " + shorten(path)}
	request, err := http.NewRequest(method, c.base()+path, readerOf(body))
	if err != nil {
		return reply, err
	}
	request.Header = c.header.Clone()
	response, err := transport.RoundTrip(request)
	if err != nil {
		return reply, err
	}
	defer response.Body.Close()
	reply.Status, reply.Header = response.StatusCode, response.Header
	if reply.Body, err = io.ReadAll(response.Body); err != nil {
		return reply, err
	}
	if err := checkContract(request, reply); err != nil {
		c.t.Errorf("%s breaks the contract: %s", reply, shorten(err.Error()))
	}
	return reply, nil
}

func readerOf(body any) io.Reader {
	switch body := body.(type) {
	case nil:
		return nil
	case string:
		return strings.NewReader(body)
	case []byte:
		return bytes.NewReader(body)
	case io.Reader:
		return body
	}
	encoded, err := json.Marshal(body)
	if err != nil {
		panic(err)
	}
	return bytes.NewReader(encoded)
}

// Pages follows a list's cursors to its end. The path must have a query.
func (c Client) Pages(path string) (pages []Reply) {
	c.t.Helper()
	for next := path; ; {
		page := c.Get(next).Want(200)
		pages = append(pages, page)
		cursor := page.Text("next_cursor")
		if cursor == "" {
			return pages
		}
		next = path + "&cursor=" + url.QueryEscape(cursor)
	}
}

// Walk returns one field of every item in a list, page after page.
func (c Client) Walk(path, field string) (values []string) {
	c.t.Helper()
	for _, page := range c.Pages(path) {
		values = append(values, page.Texts("data.#."+field)...)
	}
	return values
}
