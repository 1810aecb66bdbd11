package tests

import (
	"strings"
	"testing"
	"time"

	"github.com/hansard-db/hansard/internal/apptest"
)

func quickHeartbeat(c *apptest.Config) { c.Heartbeat = 200 * time.Millisecond }

func tokenOf(app *apptest.App, user string) string {
	return app.Tenant("acme").Post("/v1/tokens", object{"user": user}).Want(201).Text("token")
}

func TestTheFeedReplaysFollowsAndResumes(t *testing.T) {
	app, ana := start(t)
	feed := ana.Follow("/v1/events")
	say(app.As("acme", "ben"), "c", "bens", "x")
	say(app.As("other", "ana"), "c", "others", "x")
	say(ana, "c", "m", "x")
	feed.Next("").Has(`{"seq":1,"type":"conversation.created"}`)
	second := feed.Next("")
	second.Has(`{"type":"message.created","message_id":"m"}`)

	ana.Header("Last-Event-ID", second.ID).Follow("/v1/events?after=0").Next("").Has(`{"seq":3}`)
	ana.Follow("/v1/events").Next("").Has(`{"seq":1}`)
	fromNow := ana.Follow("/v1/events?from=now")
	place, _ := fromNow.Block()
	equal(t, "its place", place, []string{"id: 3"})

	ana.Post(messages, numbered(400, func(int) string { return "x" })).Want(201)
	for seq := 4; seq < 804; seq++ {
		equal(t, "seq", fromNow.Next("").Int("seq"), seq)
	}
}

func TestAnIdleFeedHasHeartbeatsUntilItsTokenExpires(t *testing.T) {
	app, _ := start(t, quickHeartbeat)
	feed := app.With("").Follow("/v1/events?access_token=" + tokenOf(app, "ana"))
	beat, _ := feed.Block()
	equal(t, "an idle feed", beat, []string{": heartbeat"})
	app.Advance(time.Hour)
	equal(t, "events", feed.Rest(), nil)
}

func TestARevokedKeyHearsNothingMore(t *testing.T) {
	app, ana := start(t)
	key := app.Tenant("acme").Post("/v1/keys", `{"user":"ana"}`).Want(201)
	begin(ana)
	holder := app.With(key.Text("key"))
	followers := []*apptest.Follower{holder.Follow("/v1/events?from=now"), holder.Follow(stream)}
	app.Tenant("acme").Delete("/v1/keys/" + key.Text("id")).Want(204)
	ana.Post(chunks, object{"index": 0, "text": secret}).Want(201)
	say(ana, "c", "m", "x")
	for _, follower := range followers {
		equal(t, "events", follower.Rest(), nil)
	}
}

func TestOnlyAUsersCredentialMayBeInAnSSERoutesURL(t *testing.T) {
	app, ana := start(t)
	begin(ana, "x")
	anyone := app.With("").Header("Hansard-User", "ana")
	anyone.Follow(stream + "?access_token=" + tokenOf(app, "ana")).Next("chunk")
	app.With("").Get(stream + "?access_token=" + tokenOf(app, "ben")).Want(404)
	anyone.Get(stream+"?access_token="+app.Tenant("acme").Post("/v1/keys", nil).Text("key")).Refused(403, "access_token")
	anyone.Get(messages + "?access_token=" + tokenOf(app, "ana")).Want(401)
}

func TestAFeedPastRetentionIsRefusedBeforeItStreams(t *testing.T) {
	app, ana := start(t)
	say(ana, "c", "m", "x")
	app.Advance(31 * 24 * time.Hour)
	app.Until("the events are pruned", func() bool { return ana.Get("/v1/events?after=1").Status == 410 })
	ana.Header("Accept", "text/event-stream").Header("Last-Event-ID", "1").Get("/v1/events").Want(410)
}

func TestAReaderThatStallsIsDroppedAndResumes(t *testing.T) {
	app, ana := start(t, quickHeartbeat)
	begin(ana, "first")
	stalled := ana.Follow(stream)
	last := stalled.Next("chunk").ID
	app.Operator().Get("/metrics").Says("hansard_sse_clients 1")
	// More than the sockets' buffers hold. Each write is answered while the reader takes nothing.
	const count = 28
	for i := range count {
		ana.Post(chunks, object{"index": i + 1, "data": strings.Repeat("x", 1<<20)}).Want(201)
	}
	apptest.Eventually(t, "the reader is dropped", func() bool {
		return strings.Contains(string(app.Operator().Get("/metrics").Body), "hansard_sse_clients 0")
	})

	app.Restart(func(c *apptest.Config) { c.Heartbeat = time.Minute })
	resumed := ana.Header("Last-Event-ID", last).Follow(stream)
	for i := range count {
		equal(t, "index", resumed.Next("chunk").Int("index"), i+1)
	}
}

func TestStoppingEndsOpenStreams(t *testing.T) {
	app, ana := start(t)
	feed := ana.Follow("/v1/events")
	app.Stop()
	equal(t, "events", feed.Rest(), nil)
}

// The two servers share no NATS, so no wake passes between them, as when one dies just after its commit.
func TestAReaderFindsAWriteThatNoOneToldItOf(t *testing.T) {
	apptest.OnlyOnPostgres(t)
	app, ana := start(t, apptest.NoWorkers)
	other := apptest.Start(t, func(c *apptest.Config) { *c = app.Config; c.SweepEvery = 20 * time.Millisecond })
	feed := other.With(tokenOf(app, "ana")).Follow("/v1/events")
	ana.Post("/v1/conversations", nil).Want(201)
	feed.Next("").Has(`{"type":"conversation.created"}`)
}
