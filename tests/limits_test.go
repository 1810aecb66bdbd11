package tests

import (
	"fmt"
	"strings"
	"testing"
	"time"

	"github.com/hansard-db/hansard/internal/apptest"
)

func TestAUsersFloodIsLimitedAndLeavesTheOthersTheirShare(t *testing.T) {
	app, ana := start(t)
	ben, cy := app.As("acme", "ben"), app.With(tokenOf(app, "cy"))
	app.Operator().Patch("/v1/tenants/acme", `{"limits":{"requests_per_minute":10},"user_limits":{"requests_per_minute":6}}`).Want(200)
	equal(t, "the flood", race(20, func(int) apptest.Reply { return ana.Post(create, aMessage) }), map[int]int{201: 6, 429: 14})
	equal(t, "Retry-After", ana.Get(messages).Has(`{"error":{"code":"rate_limited"}}`).Header.Get("Retry-After"), "10")
	equal(t, "another user", race(6, func(int) apptest.Reply { return ben.Get("/v1/conversations") }), map[int]int{200: 4, 429: 2})
	cy.Get("/v1/conversations").Want(429).Says("tenant")
	app.As("other", "ana").Get("/v1/conversations").Want(200)

	app.Advance(10 * time.Second)
	equal(t, "messages", ana.Get(messages).Want(200).Int("data.#"), 6)
	app.Operator().Patch("/v1/tenants/acme", `{"limits":null,"user_limits":{"requests_per_minute":null}}`).Want(200)
	ana.Get(messages).Want(200)
}

func TestATenantLimitsItsUsersAndChannelsButNotItself(t *testing.T) {
	app, _ := start(t)
	tenant := app.Tenant("acme")
	tenant.Patch("/v1/settings", `{"limits":null}`).Refused(400, "limits")
	tenant.Patch("/v1/settings", `{"user_limits":{"storage_bytes":0}}`).Refused(400, "user_limits.storage_bytes")
	tenant.Patch("/v1/settings", `{"user_limits":{"requests_per_minute":1}}`).Want(200).Has(`{"user_limits":{"requests_per_minute":1,"storage_bytes":null}}`)
	tenant.Post(inbox, incoming(1, "x")).Want(201)
	tenant.Post(inbox, incoming(2, "x")).Want(429)
	tenant.Post("/v1/channels/quiet/messages", incoming(1, "x")).Want(201)
}

func TestStorageQuotasHoldUnderRaces(t *testing.T) {
	app, ana := start(t)
	kilobyte := object{"role": "user", "content": strings.Repeat("x", 1000)}
	ana.Post(create, kilobyte).Want(201)
	app.Operator().Patch("/v1/tenants/acme", `{"limits":{"storage_bytes":8500},"user_limits":{"storage_bytes":4500}}`).Want(200)
	equal(t, "one user", race(10, func(int) apptest.Reply { return ana.Post(create, kilobyte) }), map[int]int{201: 3, 422: 7})
	equal(t, "many users", race(10, func(i int) apptest.Reply { return app.As("acme", fmt.Sprint(i)).Post(create, kilobyte) }), map[int]int{201: 4, 422: 6})

	ana.Delete(conversation).Want(204)
	ana.Post(create, kilobyte).Want(201)
}

func TestAFullUserCanAddNothingAndRemoveAnything(t *testing.T) {
	app, _ := start(t)
	estate := newEstate(app, "acme")
	ana := estate.owner
	ana.Post(messages+"/m/chunks", `{"index":0,"text":"so far"}`).Want(201)
	app.Tenant("acme").Patch("/v1/settings", `{"user_limits":{"storage_bytes":1}}`).Want(200)
	for _, write := range [][3]string{
		{"POST", messages, aMessage}, {"PATCH", messages + "/first", aMessage}, {"POST", "/v1/attachments", "bytes"}, {"PUT", drink, anEntry},
		{"POST", messages + "/m/chunks", `{"index":1,"text":"x"}`}, {"PATCH", state, `{"more":1}`}, {"POST", conversation + "/fork", ""},
		{"PUT", "/v1/channels/drink/messages/2", anEntry}, {"POST", messages + "/m/finish", `{"content":"` + strings.Repeat("x", 10_000) + `"}`},
	} {
		ana.Do(write[0], write[1], write[2]).Has(`{"error":{"code":"quota_exceeded"}}`)
	}
	importFile(app, ana, "", export(chatOf("i", "x"))).Has(`{"conversations":0}`).Says("quota")

	ana.Post(messages+"/m/finish", nil).Want(200)
	ana.Patch(conversation, `{"archived":true}`).Want(200)
	for _, path := range []string{drink, messages + "/m", state, conversation, "/v1/channels/drink/messages/1"} {
		ana.Delete(path).Want(204)
	}
}

func TestWhatAUserHoldsReturnsToNothing(t *testing.T) {
	app, _ := start(t)
	ana := newEstate(app, "acme").owner
	ana.Post(messages+"/m/chunks", `{"index":0,"text":"Remember that I like tea.","data":[1]}`).Want(201)
	ana.Post(messages+"/m/finish", nil).Want(200)
	ana.Patch(messages+"/first", `{"content":"edited"}`).Want(200)
	ana.Patch(messages+"/first", `{"feedback":1}`).Want(200)
	ana.Patch(conversation, `{"title":"renamed","metadata":{"a":1}}`).Want(200)
	ana.Patch(drink, `{"title":"t","embedding":[1,2],"reason":"why"}`).Want(200)
	ana.Patch(drink, `{"embedding":[1,2,3]}`).Want(200)
	ana.Delete(drink).Want(204)
	ana.Patch("/v1/state?ttl=1", `{"brief":1}`).Want(200)
	ana.Put("/v1/channels/drink/messages/early", anEntry).Want(200)
	ana.Post(conversation+"/fork", nil).Want(201)
	ana.Post(conversation+"/end", `{"summary":"x"}`).Want(200)
	begin(ana, "left open")
	upload(ana, "name=unused", strings.Repeat("x", 5000))
	importFile(app, ana, "", export(chatOf("i", "x")))
	app.Settle()
	held := ana.Get("/v1/users/ana").Has(`{"conversations":4,"messages":7}`)
	equal(t, "the upload counts", held.Int("bytes") > 5000, true)

	for _, list := range []string{"/v1/conversations", "/v1/namespaces"} {
		for _, id := range ana.Walk(list+"?limit=9", "id") {
			ana.Delete(list + "/" + id).Want(204)
		}
	}
	ana.Delete("/v1/state").Want(204)
	app.Advance(31 * 24 * time.Hour)
	app.Settle()
	ana.Get("/v1/users/ana").Has(`{"conversations":0,"messages":0,"bytes":0}`)
}

func TestUsageAddsUpByDayAndModel(t *testing.T) {
	app, ana := start(t)
	tenant := app.Tenant("acme")
	ana.Post(create, `{"id":"old","role":"assistant","content":"12345","model":"m-1","created_at":"1969-12-31T23:00:00Z","stats":{"input_tokens":1e99}}`).Want(201)
	say(ana, "c", "q", "123")
	begin(ana, "12")
	ana.Post(streamed+"/finish", `{"stats":{"input_tokens":10,"output_tokens":5}}`).Want(200)
	ana.Patch(streamed, `{"stats":{"output_tokens":7}}`).Want(200)
	const bens = `{"id":"b","role":"assistant","content":"1","model":"m-1","stats":{"total_tokens":100}}`
	app.As("acme", "ben").Post(create, bens).Want(201)
	app.As("acme", "ben").Post(create, bens).Want(200)
	ana.Post(conversation+"/fork", nil).Want(201)
	ana.Delete(conversation).Want(204)

	tenant.Get("/v1/usage?since=2030-03-01").Has(`{"stored":{"conversations":2,"messages":4},"data":[
		{"day":"2030-03-01","model":null,"messages":1,"bytes":3,"total_tokens":0},
		{"day":"2030-03-01","model":"m-1","messages":2,"bytes":3,"input_tokens":10,"output_tokens":7,"total_tokens":117}]}`)
	tenant.Get("/v1/usage?user=ben").Has(`{"stored":{"messages":1},"data":[{"total_tokens":100}]}`)
	tenant.Get("/v1/usage?until=2030-03-01").Lists("day", "1969-12-31")
	equal(t, "pages", tenant.Walk("/v1/usage?limit=1", "messages"), []string{"1", "1", "2"})
	equal(t, "users", tenant.Walk("/v1/users?limit=1", "id"), []string{"ana", "ben"})
	tenant.Get("/v1/users?prefix=b").Lists("messages", "1")
}

func TestMetricsCountByRouteAndHoldNoUsersText(t *testing.T) {
	app, ana := start(t, apptest.NoWorkers)
	say(ana, secret, "m", secret)
	ana.Do(strings.ToUpper(secret), "/"+secret, nil).Want(404)
	metrics := app.Operator().Get("/metrics").Want(200).
		Says(`hansard_http_requests_total{method="POST",route="/v1/conversations/:id/messages",status="201"} 1`).
		Says(`hansard_worker_backlog{worker="indexer"} 3`)
	equal(t, "the metrics hold a user's text", strings.Contains(strings.ToLower(string(metrics.Body)), secret), false)

	app.Restart(func(c *apptest.Config) { c.Workers = true })
	app.Until("a step is counted", func() bool {
		return strings.Contains(string(app.Operator().Get("/metrics").Body), `hansard_worker_steps_total{result="ok",worker="indexer"}`)
	})
}
