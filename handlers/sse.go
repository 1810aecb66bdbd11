package handlers

import (
	"errors"
	"net/http"
	"strings"
	"time"

	"github.com/hansard-db/hansard/internal/chat"
	"github.com/hansard-db/hansard/internal/live"
)

const mimeEventStream = "text/event-stream"

func (c *call) wantsEvents() bool {
	return strings.Contains(c.Request().Header.Get("Accept"), mimeEventStream)
}

// batch is the server-sent events of one read.
type batch struct {
	text []byte
	// more says that another read would bring more at once, and last that none will follow.
	more, last bool
	// dueAt, if set, is when to read again even if nothing has changed.
	dueAt chat.Time
}

// add appends an event. Its data is compact JSON, and so one line.
func (b *batch) add(id, name string, data []byte) {
	if id != "" {
		b.text = append(append(append(b.text, "id: "...), id...), '\n')
	}
	if name != "" {
		b.text = append(append(append(b.text, "event: "...), name...), '\n')
	}
	b.text = append(append(append(b.text, "data: "...), data...), "\n\n"...)
}

// A source reads from the database whatever its client has not yet been sent.
type source func() (batch, error)

// next reads on a goroutine of its own. The request's then waits, perhaps for
// hours, with a stack that the database's driver has not grown.
func (read source) next() (b batch, err error) {
	done := make(chan struct{})
	go func() {
		defer close(done)
		defer recoverInto(&err)
		b, err = read()
	}()
	<-done
	return b, err
}

// follow sends a source's events until it ends, the client leaves or the
// server stops. An error in the first read is an ordinary reply.
func (a *api) follow(c *call, watch *live.Watch, read source) error {
	defer watch.Stop()
	b, err := read.next()
	if err != nil {
		return err
	}
	a.Metrics.Followers.Inc()
	defer a.Metrics.Followers.Dec()
	header := c.Response().Header()
	header["Content-Type"], header["X-Accel-Buffering"] = []string{mimeEventStream}, []string{"no"}
	c.Response().WriteHeader(http.StatusOK)
	// A credential that is revoked is refused its next event.
	checked := source(func() (batch, error) {
		if _, err := a.Auth.Authenticate(c.ctx(), c.secret); err != nil {
			return batch{}, err
		}
		return read()
	})
	for a.send(c, b.text) == nil && !b.last {
		if b.text = nil; !b.more && !a.await(c, watch, b.dueAt) {
			break
		}
		if b, err = checked.next(); err != nil {
			return err
		}
	}
	return nil
}

// send drops a client that takes nothing for a heartbeat. It can resume where it was.
func (a *api) send(c *call, text []byte) error {
	const piece = 64 << 10
	control := http.NewResponseController(c.Response().Writer)
	for {
		n := min(len(text), piece)
		_ = control.SetWriteDeadline(time.Now().Add(a.Heartbeat))
		if _, err := c.Response().Write(text[:n]); err != nil {
			return err
		}
		if text = text[n:]; len(text) == 0 {
			return errors.Join(control.Flush(), control.SetWriteDeadline(time.Time{}))
		}
	}
}

// await sends heartbeats until there is reason to read, and reports false if the reply should end.
func (a *api) await(c *call, watch *live.Watch, dueAt chat.Time) bool {
	for {
		wait := a.Heartbeat
		if dueAt != 0 {
			wait = min(wait, chat.Duration(dueAt-a.Now()).Std())
		}
		select {
		case <-watch.Woken:
			return true
		case <-watch.Closing:
			return false
		case <-c.ctx().Done():
			return false
		case <-time.After(wait):
		}
		if dueAt.Passed(a.Now()) {
			return true
		}
		if c.caller.ExpiresAt.Passed(a.Now()) || a.send(c, []byte(": heartbeat\n\n")) != nil {
			return false
		}
	}
}
