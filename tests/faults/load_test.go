package faults

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"net/http"
	"slices"
	"sync"
	"sync/atomic"
	"syscall"
	"testing"
	"time"

	"github.com/tidwall/gjson"

	"github.com/hansard-db/hansard/internal/apptest"
)

const (
	writersPerUser = 2
	// headroom is how many more writes may start than a fault waits for, so that it falls among some.
	headroom = 40
)

var users = []string{"ana", "bo", "cy"}

// load is some writers. They write only as much as they are allowed, which bounds the test on a machine of any speed.
type load struct {
	t       *testing.T
	key     string
	servers []*node
	writers []*writer

	allowed chan struct{}
	running sync.WaitGroup
	ctx     context.Context

	// cutOff counts the requests that a server died with, and refused those that got a 503.
	acknowledged, cutOff, refused atomic.Int64
}

func startLoad(t *testing.T, key string, mix []write, servers ...*node) *load {
	ctx, cancel := context.WithCancel(context.Background())
	l := &load{t: t, key: key, servers: servers, allowed: make(chan struct{}, 1000), ctx: ctx}
	for i := range writersPerUser * len(users) {
		w := newWriter(l, i)
		l.writers = append(l.writers, w)
		l.running.Go(func() {
			for {
				select {
				case _, open := <-l.allowed:
					if !open {
						return
					}
					pick(w.random, mix)(w)
				case <-ctx.Done():
					return
				}
			}
		})
	}
	t.Cleanup(func() { cancel(); l.running.Wait() })
	return l
}

func (l *load) allow(writes int) {
	for len(l.allowed) < writes {
		l.allowed <- struct{}{}
	}
}

// until keeps the writers busy until a condition holds.
func (l *load) until(what string, holds func() bool) {
	l.t.Helper()
	apptest.Eventually(l.t, what, func() bool {
		if l.t.Failed() {
			l.t.FailNow()
		}
		l.allow(headroom)
		return holds()
	})
}

// progress returns once some more writes have been acknowledged, with others under way.
func (l *load) progress(writes int) {
	l.t.Helper()
	goal := l.acknowledged.Load() + int64(writes)
	l.until(fmt.Sprint(writes, " more writes are acknowledged"), func() bool { return l.acknowledged.Load() >= goal })
}

// finish waits for the writes that have been allowed.
func (l *load) finish() {
	close(l.allowed)
	l.running.Wait()
}

// request is a write, as it is sent each time.
type request struct {
	user, method, path string
	// key is its Idempotency-Key, if it has one.
	key  string
	body any
}

// attempt sends a request once. Without an answer, it may or may not have been carried out.
func (l *load) attempt(server *node, r request) (status int, reply gjson.Result, answered bool) {
	body, isRaw := r.body.([]byte)
	if !isRaw && r.body != nil {
		body, _ = json.Marshal(r.body)
	}
	header := http.Header{"Authorization": {"Bearer " + l.key}, "Hansard-User": {r.user}}
	if r.key != "" {
		header.Set("Idempotency-Key", r.key)
	}
	status, body, err := send(r.method, server.url()+r.path, header, body)
	switch {
	case errors.Is(err, syscall.ECONNREFUSED):
	case err != nil:
		l.cutOff.Add(1)
	case status == http.StatusServiceUnavailable:
		l.refused.Add(1)
	default:
		return status, gjson.ParseBytes(body), true
	}
	return 0, reply, false
}

// try sends a request to any server, and wants one of some statuses if it is answered.
func (w *writer) try(r request, want ...int) (reply gjson.Result, answered bool) {
	r.user = w.user
	status, reply, answered := w.attempt(pick(w.routes, w.servers), r)
	if answered && !slices.Contains(want, status) {
		w.t.Errorf("%s %s: want one of %v, got %d %s", r.method, r.path, want, status, reply.Raw)
	} else if answered {
		w.acknowledged.Add(1)
	}
	return reply, answered
}

// insist sends a request until it is answered. Only a repeat may get the second status.
func (w *writer) insist(r request, first, repeated int) gjson.Result {
	reply, answered := w.try(r, first)
	for !answered && w.ctx.Err() == nil {
		time.Sleep(5 * time.Millisecond)
		reply, answered = w.try(r, first, repeated)
	}
	return reply
}
