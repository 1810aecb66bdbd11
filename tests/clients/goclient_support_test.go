package clients

import (
	"errors"
	"iter"
	"reflect"
	"testing"
	"time"

	"github.com/hansard-db/hansard/client"
	"github.com/hansard-db/hansard/internal/apptest"
)

// goServer is the built binary, with Go clients of its tenant and of the user "ana".
type goServer struct {
	apptest.Served
	tenant, ana *client.Client
}

func serveForGo(t *testing.T) goServer {
	t.Parallel()
	served := apptest.Serve(t)
	tenant := goClient(t, served.URL, served.TenantKey)
	return goServer{served, tenant, tenant.As("ana")}
}

func goClient(t *testing.T, url, key string) *client.Client {
	t.Helper()
	return got(client.New(client.Config{URL: url, Key: key, Backoff: time.Millisecond})).in(t)
}

// outcome is what a call returned.
type outcome[T any] struct {
	value T
	err   error
}

func got[T any](value T, err error) outcome[T] { return outcome[T]{value, err} }

// in wants a success.
func (o outcome[T]) in(t *testing.T) T {
	t.Helper()
	apptest.Must(t, o.err)
	return o.value
}

func (o outcome[T]) fails(t *testing.T, want error) {
	t.Helper()
	failsWith(t, o.err, want)
}

func failsWith(t *testing.T, err, want error) {
	t.Helper()
	if !errors.Is(err, want) {
		t.Fatalf("got the error %v, want %v", err, want)
	}
}

// alike wants two lists of values to be equal.
func alike(t *testing.T, values []any, want ...any) {
	t.Helper()
	if !reflect.DeepEqual(values, want) {
		t.Fatalf("got  %+v\nwant %+v", values, want)
	}
}

func these(values ...any) []any { return values }

// each collects one field of all that a list has.
func each[T any](t *testing.T, list client.List[T], field func(T) any) (values []any) {
	t.Helper()
	for item, err := range list.All(t.Context()) {
		apptest.Must(t, err)
		values = append(values, field(item))
	}
	return values
}

// pulled reads a sequence one step at a time.
func pulled[T any](t *testing.T, sequence iter.Seq2[T, error]) func() outcome[T] {
	next, stop := iter.Pull2(sequence)
	t.Cleanup(stop)
	return func() outcome[T] {
		value, err, ok := next()
		if !ok {
			err = errEnded
		}
		return got(value, err)
	}
}

var errEnded = errors.New("the sequence has ended")

func messageContent(m client.Message) any { return m.Content }
func entryContent(e client.Entry) any     { return e.Content }

func sayIn(t *testing.T, c *client.Client, conversationID, content string) client.Message {
	t.Helper()
	return got(c.AppendMessage(t.Context(), conversationID, client.MessageDraft{Role: "user", Content: content}, client.AppendOptions{Create: true})).in(t)
}
