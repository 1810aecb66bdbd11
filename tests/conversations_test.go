package tests

import (
	"fmt"
	"net/url"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/hansard-db/hansard/internal/apptest"
)

func TestCreatingAConversationAgainChangesNothing(t *testing.T) {
	_, ana := start(t)
	ana.Post("/v1/conversations", `{"id":"c","title":"Trip","metadata":{"a":1}}`).Want(201).
		Has(`{"id":"c","title":"Trip","title_final":true,"namespace":"default","leaf_id":null,"message_count":0,"created_at":"2030-03-01T12:00:00Z"}`)
	ana.Post("/v1/conversations", `{"id":"c","title":"Other"}`).Want(200).Has(`{"title":"Trip","metadata":{"a":1}}`)
	ana.Header("If-None-Match", "*").Post("/v1/conversations", `{"id":"c"}`).Want(412)

	generated := ana.Post("/v1/conversations", nil).Want(201).Has(`{"title":"","title_final":false,"metadata":{}}`)
	ana.Get("/v1/conversations/" + generated.Text("id")).Want(200)
}

func TestAnyIDSurvivesThePath(t *testing.T) {
	_, ana := start(t)
	for _, id := range []string{"a/b", "a%2Fb", "100%", "a b+c", "?#&", "北京", "...", "delete", "messages", `'; DROP TABLE "x"`, strings.Repeat("x", 256)} {
		escaped := url.PathEscape(id)
		ana.Post("/v1/conversations", object{"id": id}).Want(201)
		message := "/v1/conversations/" + escaped + "/messages/" + escaped
		ana.Put(message, `{"role":"user","content":"hi"}`).Want(201)
		ana.Patch(message, `{"content":"ho"}`).Want(200)
		equal(t, "message id", ana.Get(message).Want(200).Text("id"), id)
		ana.Get(message+"/revisions").Lists("conversation_id", id, id)
		ana.Delete(message).Want(204)
		equal(t, "key", ana.Put(prefs+"/entries/"+escaped, `{"content":"x"}`).Want(201).Text("key"), id)
	}
	ana.Post("/v1/conversations", `{"id":9007199254740993}`).Want(201).Has(`{"id":"9007199254740993"}`)
}

func TestConversationsListPinnedFirstThenByActivity(t *testing.T) {
	app, ana := start(t)
	for _, id := range []string{"a", "b", "c", "d"} {
		ana.Post("/v1/conversations", object{"id": id}).Want(201)
		app.Advance(time.Second)
	}
	say(ana, "b", "m", "hello there")
	ana.Patch("/v1/conversations/a", `{"pinned":true}`).Want(200)
	ana.Patch("/v1/conversations/c", `{"archived":true}`).Want(200)

	ana.Get("/v1/conversations").Lists("id", "a", "b", "d").Lists("preview", "", "hello there", "")
	ana.Get("/v1/conversations?archived=true").Lists("id", "c")
	equal(t, "all, one at a time", ana.Walk("/v1/conversations?archived=all&limit=1", "id"), []string{"a", "b", "d", "c"})
}

func TestConversationsOfOneInstantArePagedOnceEach(t *testing.T) {
	_, ana := start(t)
	for i := range 5 {
		ana.Post("/v1/conversations", object{"id": i}).Want(201)
	}
	var seen []string
	for path := "/v1/conversations?limit=2"; ; {
		page := ana.Get(path).Want(200)
		seen = append(seen, page.Texts("data.#.id")...)
		if page.Text("next_cursor") == "" {
			break
		}
		ana.Post("/v1/conversations", nil).Want(201)
		path = "/v1/conversations?limit=2&cursor=" + page.Text("next_cursor")
	}
	equal(t, "pages", seen, []string{"4", "3", "2", "1", "0"})
}

func TestConversationFilters(t *testing.T) {
	_, ana := start(t)
	ana.Post("/v1/conversations", `{"id":"a","title":"Café at 100%","namespace":"work","metadata":{"app":"web","n":1}}`).Want(201)
	ana.Post("/v1/conversations", `{"id":"b","title":"cafeteria_menu","metadata":{"app":"bot"}}`).Want(201)
	for query, want := range map[string][]string{
		"q=CAFE": {"b", "a"}, "q=%25": {"a"}, "q=_": {"b"}, "q=tea": nil, "q=%5C": nil,
		"namespace=work": {"a"}, "metadata.app=bot": {"b"}, "metadata.n=1": {"a"}, "metadata.app=web&metadata.n=2": nil,
	} {
		ana.Get("/v1/conversations?"+query).Lists("id", want...)
	}
	ana.Get("/v1/conversations?q=%00").Want(200)
}

func TestPatchMergesAndLeavesTheRestAlone(t *testing.T) {
	_, ana := start(t)
	ana.Post("/v1/conversations", `{"id":"c","metadata":{"z":9007199254740993,"a":{"x":1,"y":2},"gone":true}}`).Want(201)
	ana.Patch(conversation, `{"title":"New"}`).Want(200).Has(`{"title":"New","title_final":true}`).
		Says(`"metadata":{"z":9007199254740993,"a":{"x":1,"y":2},"gone":true}`)
	ana.Patch(conversation, `{"metadata":{"a":{"x":null,"w":1.50},"gone":null}}`).Want(200).Has(`{"title":"New"}`).
		Says(`"metadata":{"z":9007199254740993,"a":{"y":2,"w":1.50}}`)
	ana.Patch(conversation, `{"metadata":null}`).Want(200).Has(`{"metadata":{}}`)
}

func TestIfMatchGuardsAConversation(t *testing.T) {
	_, ana := start(t)
	stale := ana.Header("If-Match", ana.Post("/v1/conversations", `{"id":"c"}`).Want(201).Header.Get("ETag"))
	stale.Patch(conversation, `{"title":"one"}`).Want(200)
	stale.Patch(conversation, `{"title":"two"}`).Want(412).Has(`{"error":{"code":"version_mismatch"}}`)
	stale.Delete(conversation).Want(412)
	ana.Get(conversation).Want(200).Has(`{"title":"one"}`)
}

func TestADeletedConversationsIDStartsAfresh(t *testing.T) {
	_, ana := start(t)
	say(ana, "c", "m", "walrus")
	find(ana, "walrus").Lists("message.id", "m")
	ana.Delete(conversation).Want(204)
	ana.Get(messages).Want(404)
	ana.Delete(conversation).Want(404)

	ana.Post("/v1/conversations", `{"id":"c"}`).Want(201).Has(`{"message_count":0,"preview":""}`)
	ana.Get(messages).Want(200).Has(`{"data":[],"next_cursor":null}`)
	say(ana, "c", "m", "seal")
	find(ana, "walrus").Lists("type")
}

func TestAConversationsTTLRunsFromItsLastMessage(t *testing.T) {
	app, ana := start(t, apptest.NoWorkers)
	ana.Post("/v1/conversations", `{"id":"c","title":"walrus","ttl":"1h"}`).Want(201).Has(`{"expires_at":"2030-03-01T13:00:00Z"}`)
	app.Advance(30 * time.Minute)
	say(ana, "c", "m", "walrus")
	app.Advance(time.Hour - time.Second)
	equal(t, "hits", find(ana, "walrus").Int("data.#"), 2)

	app.Advance(time.Second)
	for _, path := range []string{conversation, messages, messages + "/m"} {
		ana.Get(path).Want(404)
	}
	ana.Get("/v1/conversations").Lists("id")
	find(ana, "walrus").Lists("type")
	ana.Post(messages, `{"role":"user","content":"late"}`).Want(404)
	say(ana, "c", "m", "anew")
	ana.Get(messages).Lists("content", "anew")
}

func TestAConversationsTTLCanBeLifted(t *testing.T) {
	app, ana := start(t)
	ana.Post("/v1/conversations", `{"id":"c","ttl":60}`).Want(201)
	ana.Patch(conversation, `{"ttl":null}`).Want(200).Has(`{"ttl":null,"expires_at":null}`)
	app.Advance(time.Hour)
	app.Settle()
	ana.Get(conversation).Want(200)
}

func TestAListOfConversationsCarriesNoBodies(t *testing.T) {
	_, ana := start(t, apptest.NoWorkers)
	for i := range 200 {
		say(ana, fmt.Sprint(i), "m", strings.Repeat("long text ", 10_000))
	}
	page := ana.Get("/v1/conversations?limit=20").Want(200)
	if page.Int("data.#") != 20 || len(page.Body) > 20_000 || slices.Contains(page.Texts("data.#.preview"), "") {
		t.Errorf("want 20 short previews, got %d bytes: %s", len(page.Body), page)
	}
}
