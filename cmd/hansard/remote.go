package main

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"net/http"
	"net/url"
	"os"
	"strings"
	"unicode"

	"github.com/go-json-experiment/json"

	"github.com/hansard-db/hansard/internal/chat"
)

// remote is a running server, as the client commands reach it.
type remote struct {
	URL  string `name:"url" default:"http://127.0.0.1:8420" help:"The server's address."`
	Key  string `placeholder:"KEY" help:"The credential."`
	JSON bool   `name:"json" help:"Print the server's JSON, for scripts."`
}

// userRemote is a remote that acts for one user.
type userRemote struct {
	Remote remote `embed:""`
	User   string `placeholder:"ID" help:"The user to act for, with a tenant key."`
}

type request struct {
	method, path string
	user         string
	body         io.Reader
	size         int64
}

func jsonRequest(method, path string, body any) request {
	encoded, _ := json.Marshal(body) // Flags are strings and booleans.
	return request{method: method, path: path, body: bytes.NewReader(encoded), size: int64(len(encoded))}
}

// send makes a request and decodes its reply into result, unless that is nil. It returns the reply as it came.
func (r remote) send(ctx context.Context, req request, result any) ([]byte, error) {
	response, err := r.open(ctx, req)
	if err != nil {
		return nil, err
	}
	defer response.Body.Close()
	body, err := io.ReadAll(response.Body)
	switch {
	case err != nil:
		return nil, err
	case response.StatusCode >= http.StatusMultipleChoices:
		return nil, r.refusal(response, body)
	case result != nil && json.Unmarshal(body, result) != nil:
		return nil, fmt.Errorf("the answer from %s is not Hansard's; check --url", r.URL)
	}
	return body, nil
}

func (r remote) open(ctx context.Context, req request) (*http.Response, error) {
	if r.Key == "" {
		return nil, errors.New("there is no credential; pass --key, or set HANSARD_KEY to a key that the first \"hansard serve\" printed")
	}
	address := strings.TrimRight(r.URL, "/")
	if !strings.Contains(address, "://") {
		address = "http://" + address
	}
	out, err := http.NewRequestWithContext(ctx, req.method, address+req.path, req.body)
	if err != nil {
		return nil, fmt.Errorf("--url: %w", err)
	}
	out.ContentLength = req.size
	out.Header.Set("Authorization", "Bearer "+strings.TrimSpace(r.Key))
	if req.size > 1<<20 {
		out.Header.Set("Expect", "100-continue") // A refusal then comes before the upload.
	}
	if req.user != "" {
		out.Header.Set("Hansard-User", url.PathEscape(req.user))
	}
	response, err := http.DefaultClient.Do(out)
	if failure, ok := errors.AsType[*url.Error](err); ok && ctx.Err() == nil {
		return nil, fmt.Errorf("no answer from %s (%w); start \"hansard serve\", or check --url", r.URL, failure.Err)
	}
	return response, err
}

func (r remote) refusal(response *http.Response, body []byte) error {
	var reply struct {
		Error *chat.Error `json:"error"`
	}
	switch {
	case json.Unmarshal(body, &reply) != nil || reply.Error == nil:
		return fmt.Errorf("%s answered %s; check --url", r.URL, response.Status)
	case reply.Error.Field == "Hansard-User" && strings.Contains(reply.Error.Message, "is missing"):
		return errors.New("a tenant key must name the user it acts for; pass --user, or use a user's key")
	}
	return reply.Error
}

// show prints a reply as JSON if that was asked for, and otherwise calls describe.
func (r remote) show(reply []byte, err error, describe func()) error {
	switch {
	case err != nil:
	case r.JSON:
		_, err = os.Stdout.Write(reply)
	default:
		describe()
	}
	return err
}

// listAll follows a list's cursor to its end, and returns it as one page.
func listAll[T any](ctx context.Context, r remote, path string, query url.Values) (items []T, reply []byte, err error) {
	var all chat.Page[chat.JSON]
	for query.Set("limit", "1000"); ; {
		var page chat.Page[chat.JSON]
		if _, err := r.send(ctx, request{method: http.MethodGet, path: path + "?" + query.Encode()}, &page); err != nil {
			return nil, nil, err
		}
		if all.Items = append(all.Items, page.Items...); page.Next == "" {
			break
		}
		query.Set("cursor", string(page.Next))
	}
	if reply, err = json.Marshal(all); err == nil {
		err = json.Unmarshal(chat.ArrayOf(all.Items), &items)
	}
	return items, append(reply, '\n'), err
}

// printable keeps users' text on one line, and from controlling the terminal.
func printable(text string) string {
	return strings.Map(func(r rune) rune {
		if unicode.IsControl(r) || unicode.Is(unicode.Bidi_Control, r) {
			return ' '
		}
		return r
	}, text)
}

func isTerminal(file *os.File) bool {
	info, err := file.Stat()
	return err == nil && info.Mode()&os.ModeCharDevice != 0
}
