package main

import (
	"bytes"
	"context"
	"fmt"
	"io"
	"net/http"
	"os"
	"strings"

	"github.com/go-json-experiment/json"

	"github.com/hansard-db/hansard/client"
	"github.com/hansard-db/hansard/internal/chat"
)

// caller is the client of a command that makes one call at a time, and prints the result.
type caller struct {
	*client.Client
	flags remote
	// reply is the server's last JSON as it came, so that --json shows its nulls and a newer server's fields.
	reply bytes.Buffer
}

// run gives a command its caller, and explains its error.
func (r remote) run(user string, command func(*caller) error) (err error) {
	c := &caller{flags: r}
	// With few attempts, a wrong --url is reported within a second.
	if c.Client, err = r.connect(user, client.Config{HTTPClient: &http.Client{Transport: c}, MaxAttempts: 3}); err != nil {
		return err
	}
	return r.explain(command(c))
}

func (u userRemote) run(command func(*caller) error) error { return u.Remote.run(u.User, command) }

// RoundTrip copies a JSON reply as the client reads it.
func (c *caller) RoundTrip(request *http.Request) (*http.Response, error) {
	response, err := http.DefaultTransport.RoundTrip(request)
	if c.reply.Reset(); err == nil && strings.HasPrefix(response.Header.Get("Content-Type"), "application/json") {
		response.Body = struct {
			io.Reader
			io.Closer
		}{io.TeeReader(response.Body, &c.reply), response.Body}
	}
	return response, err
}

// show prints the last reply if JSON was asked for, and otherwise calls describe.
func (c *caller) show(err error, describe func()) error {
	switch {
	case err != nil:
	case c.flags.JSON:
		_, err = c.reply.WriteTo(os.Stdout)
	default:
		describe()
	}
	return err
}

// setReply makes a value what show prints as JSON.
func (c *caller) setReply(value any) error {
	encoded, err := json.Marshal(value, json.Deterministic(true))
	c.reply.Reset()
	c.reply.Write(append(encoded, '\n'))
	return err
}

// listAll follows a list's cursor to its end, and leaves it as the reply, in one page.
func listAll[T any](ctx context.Context, c *caller, list client.List[T]) (items []T, err error) {
	var all chat.Page[chat.JSON]
	for cursor := ""; ; {
		page, err := list.Page(ctx, cursor)
		if err != nil {
			return nil, err
		}
		var raw chat.Page[chat.JSON]
		if err := json.Unmarshal(c.reply.Bytes(), &raw); err != nil {
			return nil, fmt.Errorf("the answer from %s is not Hansard's; check --url", c.flags.URL)
		}
		items, all.Items = append(items, page.Data...), append(all.Items, raw.Items...)
		if cursor = page.NextCursor; cursor == "" {
			return items, c.setReply(all)
		}
	}
}
