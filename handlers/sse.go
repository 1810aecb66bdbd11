package handlers

import (
	"bytes"
	"context"
	"log/slog"
	"net"
	"net/http"
	"slices"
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

// place appends an id without data, which a client keeps for resuming and does not take for an event.
func (b *batch) place(id string) { b.text = append(b.text, "id: "+id+"\n\n"...) }

// A source reads from the database whatever its client has not yet been sent.
// It outlives its request, so it must not hold the call.
type source func(context.Context) (batch, error)

// follower is an SSE reply. It takes its connection over from net/http, whose
// buffers and request would treble the memory of a client that waits for hours.
type follower struct {
	*api
	connection net.Conn
	secret     string
	lane       chat.Lane
	expiresAt  chat.Time
	watch      *live.Watch
	read       source
}

// follow sends a source's events until it ends, the client leaves or the
// server stops. An error in the first read is an ordinary reply.
func (a *api) follow(c *call, watch *live.Watch, read source) error {
	f := &follower{api: a, secret: c.secret, lane: c.share.lane, expiresAt: c.caller.ExpiresAt, watch: watch, read: read}
	first, err := read(c.ctx())
	if err == nil {
		f.connection, _, err = c.Response().Hijack()
	}
	if err != nil {
		watch.Stop()
		return err
	}
	header := c.Response().Header()
	header["Content-Type"], header["Connection"], header["X-Accel-Buffering"] = []string{mimeEventStream}, []string{"close"}, []string{"no"}
	c.Response().Status, c.Response().Committed = http.StatusOK, true
	head := bytes.NewBufferString("HTTP/1.1 200 OK\r\n")
	_ = header.Write(head)
	first.text = slices.Concat(head.Bytes(), []byte("\r\n"), first.text)
	a.Metrics.Followers.Inc()
	go f.run(&first)
	return nil
}

func (f *follower) run(b *batch) {
	ctx, left := context.WithCancel(chat.InLane(context.Background(), f.lane))
	go func() {
		_, _ = f.connection.Read(make([]byte, 1)) // A client has nothing more to say, so this returns when it leaves.
		left()
	}()
	defer f.Metrics.Followers.Dec()
	defer f.watch.Stop()
	defer f.connection.Close()
	for f.send(b.text) && !b.last {
		if b.text = nil; !b.more && !f.await(ctx, b.dueAt) {
			return
		}
		if err := f.next(ctx, b); err != nil {
			if chat.CodeOf(err) == chat.CodeInternal && chat.TroubleOf(err) == "" && ctx.Err() == nil && !f.watch.IsClosing() {
				slog.Error("an SSE reply was cut off", "error", err)
			}
			return
		}
	}
}

// next reads on a goroutine of its own, so that the one that waits keeps a
// small stack. A credential that has been revoked is refused.
func (f *follower) next(ctx context.Context, into *batch) (err error) {
	done := make(chan struct{})
	go func() {
		defer close(done)
		defer recoverInto(&err)
		if *into, err = f.read(ctx); err == nil {
			_, err = f.Auth.Authenticate(ctx, f.secret)
		}
	}()
	<-done
	return err
}

// send drops a client that takes nothing for a heartbeat. It can resume where it was.
func (f *follower) send(text []byte) bool {
	for piece := range slices.Chunk(text, 64<<10) {
		_ = f.connection.SetWriteDeadline(time.Now().Add(f.Heartbeat))
		if _, err := f.connection.Write(piece); err != nil {
			return false
		}
	}
	return !f.watch.IsClosing()
}

var heartbeat = []byte(": heartbeat\n\n")

// await sends heartbeats until there is reason to read, and reports false if the reply should end.
func (f *follower) await(ctx context.Context, dueAt chat.Time) bool {
	for {
		wait := f.Heartbeat
		if dueAt != 0 {
			wait = min(wait, chat.Duration(dueAt-f.Now()).Std())
		}
		select {
		case <-f.watch.Woken:
			return true
		case <-f.watch.Closing:
			return false
		case <-ctx.Done():
			return false
		case <-time.After(wait):
		}
		if dueAt.Passed(f.Now()) {
			return true
		}
		if f.expiresAt.Passed(f.Now()) || !f.send(heartbeat) {
			return false
		}
	}
}
