package apptest

import (
	"bufio"
	"context"
	"io"
	"net/http"
	"strings"
	"testing"
)

// Follower is an open reply of server-sent events.
type Follower struct {
	Header http.Header
	t      testing.TB
	lines  *bufio.Reader
	body   io.Closer
	// schema names the reference's schema for an event without a name.
	schema string
}

// Event is a server-sent event, whose data reads as a Reply's body does.
type Event struct {
	Reply
	ID, Name string
}

// Follow opens a stream of events, which the test may Close early.
func (c Client) Follow(path string) *Follower {
	c.t.Helper()
	ctx, cancel := context.WithTimeout(context.Background(), patience)
	c.t.Cleanup(cancel)
	request, err := http.NewRequestWithContext(ctx, http.MethodGet, c.base()+path, nil)
	Must(c.t, err)
	request.Header = c.Header("Accept", "text/event-stream").header
	response, err := transport.RoundTrip(request) //nolint:bodyclose // The context's end closes it.
	Must(c.t, err)
	if response.StatusCode != http.StatusOK || response.Header.Get("Content-Type") != "text/event-stream" {
		body, _ := io.ReadAll(response.Body)
		c.t.Fatalf("GET %s does not stream: %s %s", path, response.Status, body)
	}
	Must(c.t, checkSuccess(request, routeOf(request), response.StatusCode))
	f := &Follower{Header: response.Header, t: c.t, lines: bufio.NewReader(response.Body), body: response.Body}
	if strings.HasPrefix(path, "/v1/events") {
		f.schema = "Event"
	}
	return f
}

// Close leaves the stream.
func (f *Follower) Close() { _ = f.body.Close() }

// Block returns the lines up to the next empty one, or false at the stream's end.
func (f *Follower) Block() (lines []string, ok bool) {
	f.t.Helper()
	for {
		line, err := f.lines.ReadString('\n')
		if err == io.EOF && line == "" && lines == nil { //nolint:errorlint // A reader returns it as it is.
			return nil, false
		}
		if Must(f.t, err); line == "\n" {
			return lines, true
		}
		lines = append(lines, strings.TrimSuffix(line, "\n"))
	}
}

func (f *Follower) next() (event Event, ok bool) {
	f.t.Helper()
	for event.Body == nil {
		lines, ok := f.Block()
		if !ok {
			return event, false
		}
		event = Event{Reply: Reply{t: f.t, request: "an event", Status: http.StatusOK}}
		for _, line := range lines {
			switch field, value, _ := strings.Cut(line, ": "); field {
			case "id":
				event.ID = value
			case "event":
				event.Name = value
			case "data":
				event.Body = []byte(value)
			}
		}
	}
	if schema := map[string]string{"": f.schema, "chunk": "StreamChunk", "text": "StreamText", "end": "Message", "error": "Error"}[event.Name]; schema != "" {
		Must(f.t, checkSchema(schema, event.Body))
	}
	return event, true
}

// Next waits for an event that has data, and wants it to have a name, which may be none.
func (f *Follower) Next(name string) Event {
	f.t.Helper()
	event, ok := f.next()
	if !ok || event.Name != name {
		f.t.Fatalf("want the event %q, got %q %s (the stream is open: %v)", name, event.Name, event.Body, ok)
	}
	return event
}

// Rest waits for the stream to end, and returns the data of the events until then.
func (f *Follower) Rest() (data []string) {
	f.t.Helper()
	for event, ok := f.next(); ok; event, ok = f.next() {
		data = append(data, string(event.Body))
	}
	return data
}
