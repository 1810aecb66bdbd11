package clients

import (
	"context"
	"errors"
	"io"
	"net/http"
	"slices"
	"strings"
	"syscall"
	"testing"
	"testing/iotest"
	"testing/synctest"
	"time"

	"github.com/hansard-db/hansard/client"
	"github.com/hansard-db/hansard/internal/apptest"
)

const busyReply = `{"error":{"code":"rate_limited","message":"wait"}}`

func serveFlaky(t *testing.T) (goServer, *flakyProxy, *client.Client) {
	s := serveForGo(t)
	proxy := startFlakyProxy(t, s.URL)
	return s, proxy, goClient(t, proxy.url, s.TenantKey)
}

func TestGoClientPostsOnceThoughRepliesAreLost(t *testing.T) {
	s, proxy, tenant := serveFlaky(t)
	ctx, ana := t.Context(), tenant.As("ana")
	got(tenant.PutConsumer(ctx, "all", client.ConsumerDraft{Types: []string{"message.completed"}})).in(t)

	proxy.plan(loseReply, cutAfter(`"role"`), answerWith(502, "<html>"), answerWith(429, busyReply))
	sayIn(t, ana, "c", "once")
	keys := proxy.saw("Idempotency-Key")
	alike(t, these(len(keys), len(slices.Compact(keys)), keys[0] != ""), 5, 1, true)
	sayIn(t, ana, "c", "once")
	alike(t, each(t, s.ana.ListMessages("c", client.ListMessagesOptions{}), messageContent), "once", "once")

	proxy.plan(loseReply)
	entry := got(ana.AddEntry(ctx, "n", client.EntryDraft{Content: "Likes tea"})).in(t)
	proxy.plan(loseReply)
	entry = got(ana.ReinforceEntry(ctx, "n", entry.Key)).in(t)
	alike(t, these(entry.DuplicateCount, entry.ReinforcementCount), int64(0), int64(1))

	proxy.plan(loseReply)
	got(tenant.TakeTurn(ctx, "chat", "1", client.TakeTurnOptions{})).in(t)
	proxy.plan(loseReply)
	got(tenant.CreateKey(ctx, client.KeyDraft{User: client.Set("ana"), Name: "phone"})).in(t)
	alike(t, each(t, s.tenant.ListKeys(client.ListKeysOptions{User: "ana"}), func(k client.Key) any { return k.Name }), "phone")

	proxy.plan(loseReply)
	events := got(tenant.PullEvents(ctx, "all", client.PullEventsOptions{Max: 1, Wait: client.Duration(time.Minute)})).in(t)
	alike(t, these(len(events), events[0].Attempt), 1, 1)

	got(ana.PutMessage(ctx, "c", "a", client.MessageDraft{Role: "assistant", Status: "streaming"}, client.PutMessageOptions{})).in(t)
	proxy.plan(loseReply)
	got(ana.AddChunks(ctx, "c", "a", []client.Chunk{{Text: "Hi"}})).in(t)
	alike(t, these(got(ana.GetMessage(ctx, "c", "a")).in(t).Content), "Hi")

	kept := ana.WithIdempotencyKey("mine")
	alike(t, these(sayIn(t, kept, "c", "kept").ID), sayIn(t, kept, "c", "kept").ID)
	got(kept.CreateConversation(ctx, client.ConversationDraft{})).fails(t, client.ErrConflict)
}

func TestGoClientSaysWhenAWriteMayHaveTakenEffect(t *testing.T) {
	s, proxy, tenant := serveFlaky(t)
	ctx, ana := t.Context(), tenant.As("ana")
	put := func(content string, ifMatch int64) outcome[client.Entry] {
		return got(ana.PutEntry(ctx, "n", "k", client.EntryDraft{Content: content}, client.PutEntryOptions{IfMatch: ifMatch}))
	}
	proxy.plan(loseReply)
	alike(t, these(put("one", 0).in(t).Version), int64(1))
	proxy.plan(loseRequest)
	alike(t, these(put("two", 1).in(t).Version), int64(2))

	proxy.plan(loseReply)
	err := put("three", 2).err
	alike(t, these(errors.Is(err, client.ErrUncertain), errors.Is(err, client.ErrVersionMismatch)), true, false)
	alike(t, each(t, s.ana.ListVersions("n", "k", client.ListOptions{}), entryContent), "three", "two", "one")

	proxy.plan(answerWith(429, busyReply))
	err = put("four", 2).err
	alike(t, these(errors.Is(err, client.ErrUncertain), errors.Is(err, client.ErrVersionMismatch)), false, true)

	proxy.plan(loseReply)
	apptest.Must(t, ana.DeleteEntry(ctx, "n", "k", client.DeleteEntryOptions{}))
	failsWith(t, ana.DeleteEntry(ctx, "n", "k", client.DeleteEntryOptions{}), client.ErrNotFound)

	proxy.plan(slices.Repeat([]mishap{loseReply}, 9)...)
	got(ana.CreateConversation(ctx, client.ConversationDraft{})).fails(t, client.ErrUncertain)
	alike(t, these(proxy.attempts(), got(s.tenant.GetUser(ctx, "ana")).in(t).Conversations), 5, int64(1))

	proxy.plan(slices.Repeat([]mishap{loseReply}, 9)...)
	_, err = ana.Recall(ctx, "tea", client.RecallOptions{})
	alike(t, these(err != nil, errors.Is(err, client.ErrUncertain)), true, false)

	s.End(syscall.SIGTERM)
	got(s.ana.GetUserState(ctx)).fails(t, syscall.ECONNREFUSED) // This uses up the idle connections.
	_, err = s.ana.CreateConversation(ctx, client.ConversationDraft{})
	alike(t, these(errors.Is(err, syscall.ECONNREFUSED), errors.Is(err, client.ErrUncertain)), true, false)
}

func TestGoClientRepeatsAnUploadOnlyIfItCanSendAllOfIt(t *testing.T) {
	_, proxy, tenant := serveFlaky(t)
	ctx, ana := t.Context(), tenant.As("ana")
	upload := func(content io.Reader) outcome[client.Attachment] {
		return got(ana.UploadAttachment(ctx, content, client.UploadAttachmentOptions{}))
	}
	seekable := strings.NewReader("skip" + strings.Repeat("x", 2<<20))
	got(seekable.Seek(4, io.SeekStart)).in(t)
	proxy.plan(loseRequest, loseReply)
	upload(seekable).in(t)

	proxy.plan(answerWith(429, busyReply))
	upload(io.MultiReader(strings.NewReader("unread"))).in(t)

	proxy.plan(loseReply)
	upload(io.MultiReader(strings.NewReader("spent"))).fails(t, client.ErrUncertain)
	alike(t, these(proxy.attempts()), 1)

	broken := errors.New("the disk failed")
	err := upload(io.MultiReader(strings.NewReader("half"), iotest.ErrReader(broken))).err
	alike(t, these(errors.Is(err, broken), errors.Is(err, client.ErrUncertain)), true, false)

	sizes := each(t, ana.ListAttachments(client.ListAttachmentsOptions{}), func(a client.Attachment) any { return a.Size })
	alike(t, sizes, int64(5), int64(6), int64(2<<20))
}

// scriptedTransport answers without a network, so that a test can run on a fake clock.
type scriptedTransport func(*http.Request) *http.Response

func (s scriptedTransport) RoundTrip(r *http.Request) (*http.Response, error) { return s(r), nil }

func (s scriptedTransport) client(t *testing.T) *client.Client {
	return got(client.New(client.Config{URL: "http://127.0.0.1", Key: "k", HTTPClient: &http.Client{Transport: s}})).in(t)
}

func TestGoClientWaitsAsLongAsItIsTold(t *testing.T) {
	for _, test := range []struct {
		retryAfter            string
		deadline, least, most time.Duration
	}{
		{"7", time.Hour, 28 * time.Second, 28 * time.Second},
		{"7", 10 * time.Second, 7 * time.Second, 7 * time.Second},
		{"600", time.Hour, 0, 0},
		{"", time.Hour, 1875 * time.Millisecond, 3750 * time.Millisecond},
	} {
		synctest.Test(t, func(t *testing.T) {
			c := scriptedTransport(func(*http.Request) *http.Response {
				return &http.Response{StatusCode: http.StatusTooManyRequests, Header: http.Header{"Retry-After": {test.retryAfter}}, Body: io.NopCloser(strings.NewReader(busyReply))}
			}).client(t)
			ctx, cancel := context.WithTimeout(t.Context(), test.deadline)
			defer cancel()
			began := time.Now()
			got(c.GetStatus(ctx)).fails(t, client.ErrRateLimited)
			if waited := time.Since(began); waited < test.least || waited > test.most {
				t.Errorf("%+v: it waited %v on the fake clock", test, waited)
			}
		})
	}
}

func TestGoClientErrorsCarryTheServersCause(t *testing.T) {
	s, proxy, tenant := serveFlaky(t)
	ctx, ana := t.Context(), tenant.As("ana")
	refusal := func(_ any, err error) *client.Error {
		t.Helper()
		refused, ok := errors.AsType[*client.Error](err)
		alike(t, these(ok), true)
		return refused
	}
	e := refusal(ana.AppendMessages(ctx, "c", []client.MessageDraft{{Role: "bot"}}, client.AppendOptions{Create: true}))
	alike(t, these(e.Status, e.Code.Error(), e.Field, e.RequestID != "", strings.Contains(e.Error(), "not a role"), proxy.attempts()), 400, "invalid", "messages[0].role", true, true, 1)
	got(ana.ListTenants(client.ListOptions{}).Page(ctx, "")).fails(t, client.ErrForbidden)
	pulled(t, goClient(t, s.URL, "wrong").ListKeys(client.ListKeysOptions{}).All(ctx))().fails(t, client.ErrUnauthenticated)

	proxy.plan()
	failsWith(t, ana.DeleteMessage(ctx, "c", "..", client.DeleteMessageOptions{}), client.ErrInvalid)
	got(ana.GetConversation(ctx, "")).fails(t, client.ErrInvalid)
	got(ana.PatchUserState(ctx, []byte("{"), client.PatchStateOptions{})).fails(t, client.ErrInvalid)
	got(ana.AppendMessage(ctx, "c", client.MessageDraft{Raw: []byte("[]")}, client.AppendOptions{})).fails(t, client.ErrInvalid)
	alike(t, these(proxy.attempts()), 0)

	proxy.plan(answerWith(404, "<html>"), answerWith(200, "<html>"), answerWith(200, "<html>"), answerWith(301, "", "Location", "/v1/conversations"))
	alike(t, these(errors.Is(got(ana.GetConversation(ctx, "c")).err, client.ErrNotFound)), false)
	alike(t, these(refusal(ana.GetConversation(ctx, "c")).Status, refusal(nil, ana.EraseSelf(ctx)).Status), 200, 200)
	alike(t, these(refusal(ana.CreateConversation(ctx, client.ConversationDraft{})).Status), 301)

	proxy.plan(answerWith(200, `{"id":"c","from_a_later_release":[1]}`))
	alike(t, these(got(ana.GetConversation(ctx, "c")).in(t).ID), "c")

	got(tenant.PatchSettings(ctx, client.SettingsPatch{UserLimits: client.AllowancePatch{RequestsPerMinute: client.Set[int64](1)}})).in(t)
	hasty := got(client.New(client.Config{URL: s.URL, Key: s.UserKey, MaxAttempts: 1})).in(t)
	apptest.Eventually(t, "the limit applies", func() bool { return got(hasty.GetUserState(ctx)).err != nil })
	e = refusal(hasty.GetUserState(ctx))
	alike(t, these(e.Code, e.RetryAfter >= time.Second), client.ErrRateLimited, true)

	for _, config := range []client.Config{{Key: "k"}, {URL: "localhost:8420", Key: "k"}, {URL: s.URL}, {URL: s.URL, Key: "k", MaxAttempts: -1}} {
		alike(t, these(got(client.New(config)).err != nil), true)
	}
}
