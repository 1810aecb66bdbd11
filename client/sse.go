package client

import (
	"bufio"
	"bytes"
	"context"
	"errors"
	"io"
	"net/http"
	"strings"
	"time"
)

// maxSilence is four of the server's heartbeats. A connection that brings nothing for so long is taken to be dead.
const maxSilence = time.Minute

// follower reads server-sent events, over as many connections as it takes.
type follower struct {
	client  *Client
	request *request
	lastID  string
	// connected says that a connection has been made.
	connected bool
	// take is given each event, and reports whether to go on.
	take func(name string, data []byte) (bool, error)
}

// errNoStream is a 204.
var errNoStream = errors.New("nothing is streaming")

// run returns nil when take has had enough. Once it has connected, only a refusal or the context makes it give up.
func (f *follower) run(ctx context.Context) error {
	f.request.header.Set("Accept", "text/event-stream")
	for failures := 1; ; failures++ {
		heard, again, err := f.connect(ctx)
		if !again {
			return err
		}
		if heard {
			failures = 1
		}
		if err := sleep(ctx, f.client.pause(failures, err)); err != nil {
			return err
		}
	}
}

// connect reads one connection to its end. It reports whether anything came, and whether to make another.
func (f *follower) connect(ctx context.Context) (heard, again bool, err error) {
	if f.lastID != "" {
		f.request.header.Set("Last-Event-ID", f.lastID)
	}
	ctx, hangUp := context.WithCancel(ctx)
	defer hangUp()
	reply, err := f.client.open(ctx, f.request)
	if err != nil {
		return false, f.connected && isTransient(err), err
	}
	defer reply.Body.Close()
	if reply.StatusCode == http.StatusNoContent {
		return false, false, errNoStream
	}
	if kind := reply.Header.Get("Content-Type"); !strings.HasPrefix(kind, "text/event-stream") {
		return false, false, foreign(reply.StatusCode, "its type is "+kind)
	}
	f.connected = true
	body := &watched{Reader: reply.Body, onSilence: hangUp}
	again, err = f.read(bufio.NewReader(body))
	return body.heard, again, err
}

// read drops an event that is cut short, and its id too, so that the next connection brings it again.
func (f *follower) read(lines *bufio.Reader) (again bool, err error) {
	id, name, data := f.lastID, "", [][]byte(nil)
	for {
		line, err := lines.ReadBytes('\n')
		if err != nil {
			return true, err
		}
		line = bytes.TrimRight(line, "\r\n")
		field, value, _ := bytes.Cut(line, []byte(":"))
		switch value = bytes.TrimPrefix(value, []byte(" ")); {
		case string(field) == "id":
			id = string(value)
		case string(field) == "event":
			name = string(value)
		case string(field) == "data":
			data = append(data, value)
		case len(line) == 0:
			if f.lastID = id; data != nil {
				if more, err := f.take(name, bytes.Join(data, []byte("\n"))); !more || err != nil {
					return false, err
				}
			}
			name, data = "", nil
		}
	}
}

// watched is a reply's body. Only the time in Read counts as silence, so a slow caller is not hung up on.
type watched struct {
	io.Reader
	onSilence func()
	heard     bool
}

func (w *watched) Read(p []byte) (int, error) {
	defer time.AfterFunc(maxSilence, w.onSilence).Stop()
	n, err := w.Reader.Read(p)
	w.heard = w.heard || n > 0
	return n, err
}
