package clients

import (
	"context"
	"io"
	"net/http"
	"slices"
	"strings"
	"testing"
	"testing/synctest"

	"github.com/hansard-db/hansard/client"
	"github.com/hansard-db/hansard/internal/apptest"
)

func startStreaming(t *testing.T, c *client.Client, id, content string) {
	t.Helper()
	draft := client.MessageDraft{ID: id, Role: "assistant", Status: "streaming", Content: content}
	got(c.AppendMessage(t.Context(), "c", draft, client.AppendOptions{Create: true})).in(t)
}

func TestGoClientResumesAStreamWhereItWasCut(t *testing.T) {
	s, proxy, tenant := serveFlaky(t)
	ctx, long := t.Context(), strings.Repeat("x", 200<<10)
	startStreaming(t, s.ana, "a b", "So: ")
	chunks := []client.Chunk{{Index: 0, Text: "one "}, {Index: 1, Text: "two ", Data: []byte(`{"z":1.0,"a":"<"}`)}, {Index: 2, Text: long}}
	alike(t, these(got(s.ana.AddChunks(ctx, "c", "a b", chunks)).in(t)), int64(3))

	proxy.plan(slices.Concat([]mishap{cutAfter("two")}, slices.Repeat([]mishap{loseRequest}, 7))...)
	next := pulled(t, tenant.As("ana").FollowStream(ctx, "c", client.FollowStreamOptions{}))
	text, seen := "", []any{}
	for !strings.HasSuffix(text, long) {
		if event := next().in(t); event.Type == "text" {
			text = event.Text
		} else {
			text, seen = text+event.Text, append(seen, event.Index, string(event.Data))
		}
	}
	alike(t, seen, int64(0), "", int64(1), `{"z":1.0,"a":"<"}`, int64(2), "")
	alike(t, these(strings.TrimSuffix(text, long), proxy.saw("Last-Event-ID")[8]), "So: one two ", "a+b:0")

	got(s.ana.FinishMessage(ctx, "c", "a b", client.MessagePatch{IfMatch: 2})).fails(t, client.ErrVersionMismatch)
	got(s.ana.FinishMessage(ctx, "c", "a b", client.MessagePatch{IfMatch: 1, Stats: client.Set(client.Stats{OutputTokens: 3})})).in(t)
	end := next().in(t)
	alike(t, these(end.Type, end.MessageID, end.Message.Content == text, end.Message.Stats.OutputTokens), "end", "a b", true, 3.0)
	next().fails(t, errEnded)
	pulled(t, s.ana.FollowStream(ctx, "c", client.FollowStreamOptions{}))().fails(t, errEnded)
}

func TestGoClientSaysHowAStreamEnded(t *testing.T) {
	s, proxy, tenant := serveFlaky(t)
	ctx, ana := t.Context(), tenant.As("ana")
	startStreaming(t, s.ana, "cancelled", "Hi")
	alike(t, these(got(s.ana.CancelMessage(ctx, "c", "cancelled")).in(t).Status), "cancelled")
	got(s.ana.AddChunks(ctx, "c", "cancelled", []client.Chunk{{}})).fails(t, client.ErrConflict)
	alike(t, these(pulled(t, ana.FollowStream(ctx, "c", client.FollowStreamOptions{MessageID: "cancelled"}))().in(t).Message.Content), "Hi")

	startStreaming(t, s.ana, "deleted", "Hi")
	next := pulled(t, ana.FollowStream(ctx, "c", client.FollowStreamOptions{}))
	next().in(t)
	apptest.Must(t, s.ana.DeleteMessage(ctx, "c", "deleted", client.DeleteMessageOptions{}))
	next().fails(t, client.ErrNotFound)

	startStreaming(t, s.ana, "silent", "")
	proxy.plan(func(w http.ResponseWriter, forward func() *http.Response) {
		cutAfter("event: end")(w, func() *http.Response {
			defer s.As("ana").Post("/v1/conversations/c/messages/silent/finish", `{"content":"At once"}`)
			return forward()
		})
	})
	alike(t, these(pulled(t, ana.FollowStream(ctx, "c", client.FollowStreamOptions{}))().in(t).Message.Content), "At once")

	proxy.plan(answerWith(200, ": heartbeat\n\n", "Content-Type", "text/event-stream"))
	pulled(t, ana.FollowStream(ctx, "c", client.FollowStreamOptions{}))().fails(t, client.ErrGone)
	pulled(t, ana.FollowStream(ctx, "missing", client.FollowStreamOptions{}))().fails(t, client.ErrNotFound)
}

func TestGoClientFollowsEventsOnceEachAcrossCuts(t *testing.T) {
	s, proxy, tenant := serveFlaky(t)
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	sayIn(t, s.ana, "c", "past")
	seqs := each(t, s.ana.ListEvents(client.ListEventsOptions{After: client.Set[int64](1), PageSize: 1}), func(e client.Event) any { return e.Seq })
	alike(t, seqs[:2], int64(2), int64(3))

	proxy.plan(cutAfter("message.created"), cutAfter("message.completed"))
	next := pulled(t, tenant.As("ana").FollowEvents(ctx, client.FollowEventsOptions{}))
	alike(t, these(next().in(t).Seq, next().in(t).Seq, next().in(t).Seq), int64(1), int64(2), int64(3))
	alike(t, proxy.saw("Last-Event-ID"), "", "1", "2")

	// What happens between the cut and the next connection must not count as the past.
	got(s.tenant.As("ben").PatchUserState(ctx, []byte(`{"a":1}`), client.PatchStateOptions{})).in(t)
	proxy.plan(func(w http.ResponseWriter, forward func() *http.Response) {
		cutAfter("state.updated")(w, func() *http.Response {
			defer s.As("ben").Patch("/v1/state", `{"a":2}`)
			return forward()
		})
	})
	fromNow := pulled(t, tenant.As("ben").FollowEvents(ctx, client.FollowEventsOptions{FromNow: true}))
	alike(t, these(fromNow().in(t).Seq), int64(2))
	cancel()
	fromNow().fails(t, context.Canceled)

	key := got(s.tenant.CreateKey(t.Context(), client.KeyDraft{User: client.Set("ben")})).in(t)
	revoked := pulled(t, goClient(t, s.URL, key.Secret).FollowEvents(t.Context(), client.FollowEventsOptions{After: client.Set[int64](1)}))
	revoked().in(t)
	apptest.Must(t, s.tenant.RevokeKey(t.Context(), key.ID))
	sayIn(t, s.tenant.As("ben"), "c", "unheard")
	revoked().fails(t, client.ErrUnauthenticated)
}

func TestGoClientGivesUpASilentConnection(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		c := scriptedTransport(func(r *http.Request) *http.Response {
			text := "id: 1\r\nevent: unknown\r\ndata: ?\r\n\r\n"
			if r.Header.Get("Last-Event-ID") == "1" {
				text = "data: {\"seq\":\ndata: 2}\n\n"
			}
			silent, writer := io.Pipe()
			context.AfterFunc(r.Context(), func() { writer.CloseWithError(r.Context().Err()) })
			body := io.NopCloser(io.MultiReader(strings.NewReader(text), silent))
			return &http.Response{StatusCode: http.StatusOK, Header: http.Header{"Content-Type": {"text/event-stream"}}, Body: body}
		}).client(t)
		alike(t, these(pulled(t, c.FollowEvents(t.Context(), client.FollowEventsOptions{}))().in(t).Seq), int64(2))
	})
}
