// Package tests holds the black-box suite. Each test names a promise, and checks it through HTTP.
package tests

import (
	"fmt"
	"net/url"
	"os"
	"reflect"
	"sync"
	"testing"
	"time"

	"github.com/hansard-db/hansard/internal/apptest"
)

func TestMain(m *testing.M) { os.Exit(apptest.Main(m)) }

type object = apptest.Object

const (
	conversation = "/v1/conversations/c"
	messages     = conversation + "/messages"
	create       = messages + "?create=true"
	prefs        = "/v1/namespaces/prefs"
	drink        = prefs + "/entries/drink"

	// rewriteDelay is how long deleted words may stay in the index's bytes.
	rewriteDelay = 10 * time.Second
)

// start runs a server beside the other tests', and returns it with one user's client.
func start(t *testing.T, options ...apptest.Option) (*apptest.App, apptest.Client) {
	t.Helper()
	t.Parallel()
	app := apptest.Start(t, options...)
	return app, app.As("acme", "ana")
}

// startTitled is start for a tenant whose conversations are given titles, as they are by default.
func startTitled(t *testing.T) (*apptest.App, apptest.Client) {
	t.Helper()
	app, ana := start(t)
	ana.Patch("/v1/settings", `{"titles":null}`).Want(200)
	return app, ana
}

// say appends a user's message, and makes the conversation if need be.
func say(c apptest.Client, conversationID, id, content string) apptest.Reply {
	return c.Post("/v1/conversations/"+conversationID+"/messages?create=true", object{"id": id, "role": "user", "content": content}).Want(201)
}

// answer adds a message under a parent in the conversation "c". Its content is its id.
func answer(c apptest.Client, parent any, id string) apptest.Reply {
	return c.Post(create, object{"id": id, "parent_id": parent, "role": "assistant", "content": id}).Want(201)
}

// numbered returns a batch of messages with the ids m0, m1 and so on.
func numbered(n int, content func(i int) string) object {
	batch := make([]object, n)
	for i := range batch {
		batch[i] = object{"id": fmt.Sprint("m", i), "role": "user", "content": content(i)}
	}
	return object{"messages": batch}
}

func find(c apptest.Client, query string) apptest.Reply {
	return c.Get("/v1/search?q=" + url.QueryEscape(query)).Want(200)
}

// race makes n calls at once, and counts their replies by status.
func race(n int, call func(i int) apptest.Reply) map[int]int {
	var (
		calls    sync.WaitGroup
		mu       sync.Mutex
		statuses = map[int]int{}
	)
	for i := range n {
		calls.Go(func() {
			status := call(i).Status
			mu.Lock()
			defer mu.Unlock()
			statuses[status]++
		})
	}
	calls.Wait()
	return statuses
}

func equal[T any](t *testing.T, what string, got, want T) {
	t.Helper()
	if !reflect.DeepEqual(got, want) {
		t.Errorf("%s: got %v, want %v", what, got, want)
	}
}
