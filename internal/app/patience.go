package app

import (
	"errors"
	"fmt"
	"io"
	"net"
	"net/http"
	"os"
	"slices"
	"sync/atomic"
	"time"
)

const (
	// slowestRate, in bytes a second, is what a body must keep up once its first timeout is spent.
	slowestRate = 1 << 10
	// writePiece is how much of a reply a client must take within each timeout.
	writePiece = 64 << 10
)

// impatient times out the bodies of requests. Only the time spent waiting for the client counts.
func impatient(next http.Handler, timeout time.Duration) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if r.Body == http.NoBody {
			next.ServeHTTP(w, r)
			return
		}
		body := &timedBody{ReadCloser: r.Body, control: http.NewResponseController(w), timeout: timeout, credit: timeout}
		// This also covers net/http's own reading of a body that the handler leaves unread.
		_ = body.control.SetReadDeadline(time.Now().Add(timeout))
		timed := *r
		timed.Body = body
		next.ServeHTTP(w, &timed)
	})
}

type timedBody struct {
	io.ReadCloser
	control *http.ResponseController
	// credit is how long the next read may wait. Waiting spends it, and bytes earn it back, up to the timeout.
	timeout, credit time.Duration
	ended           error
}

func (b *timedBody) Read(p []byte) (n int, err error) {
	// After the body's end net/http watches the connection, and a deadline would cancel the request.
	if b.ended != nil {
		return 0, b.ended
	}
	began := time.Now()
	_ = b.control.SetReadDeadline(began.Add(b.credit))
	n, b.ended = b.ReadCloser.Read(p)
	b.credit = min(b.timeout, b.credit-time.Since(began)+time.Duration(n)*time.Second/slowestRate)
	if errors.Is(b.ended, os.ErrDeadlineExceeded) {
		b.ended = fmt.Errorf("it stalled for %s, or came at under 1 KiB a second", b.timeout)
	}
	return n, b.ended
}

// impatientListener drops a client that stops taking its reply.
type impatientListener struct {
	net.Listener
	timeout time.Duration
}

func (l impatientListener) Accept() (net.Conn, error) {
	conn, err := l.Listener.Accept()
	if err != nil {
		return nil, err
	}
	return &timedConn{Conn: conn, timeout: l.timeout}, nil
}

type timedConn struct {
	net.Conn
	timeout time.Duration
	// managed is true while its user sets the deadline.
	managed atomic.Bool
}

func (c *timedConn) SetWriteDeadline(t time.Time) error {
	c.managed.Store(!t.IsZero())
	return c.Conn.SetWriteDeadline(t)
}

func (c *timedConn) Write(p []byte) (written int, err error) {
	for piece := range slices.Chunk(p, writePiece) {
		if !c.managed.Load() {
			_ = c.Conn.SetWriteDeadline(time.Now().Add(c.timeout))
		}
		n, err := c.Conn.Write(piece)
		if written += n; err != nil {
			return written, err
		}
	}
	return written, nil
}

// CloseWrite lets net/http get a refusal through to a client that is still sending.
func (c *timedConn) CloseWrite() error {
	if conn, ok := c.Conn.(*net.TCPConn); ok {
		return conn.CloseWrite()
	}
	return nil
}
