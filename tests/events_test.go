package tests

import (
	"strings"
	"testing"
	"time"
)

func TestEventsNameWhatChangedAndHoldNoContent(t *testing.T) {
	app, ana := start(t)
	say(app.As("acme", "ben"), "c", "m", "x")
	say(ana, "c", "m", "Remember that the code is "+secret)
	app.Settle()
	ana.Patch(messages+"/m", object{"content": secret}).Want(200)
	app.Settle()
	ana.Patch(conversation, object{"title": secret}).Want(200)
	ana.Delete(conversation).Want(204)

	feed := ana.Get("/v1/events").Lists("seq", strings.Fields("1 2 3 4 5 6 7 8")...).Lists("type", strings.Fields(
		"conversation.created message.created message.completed entry.created message.updated entry.purged conversation.updated conversation.deleted")...)
	if strings.Contains(string(feed.Body), secret) {
		t.Errorf("an event holds content: %s", feed)
	}
	equal(t, "pages", ana.Walk("/v1/events?limit=1", "type"), feed.Texts("data.#.type"))
	ana.Get("/v1/events?after=2&limit=2").Has(`{"data":[
		{"seq":3,"origin":"live","user":"ana","conversation_id":"c","message_id":"m","role":"user"},
		{"seq":4,"origin":"worker","namespace":"default"}]}`)
	ana.Get("/v1/events?after=8").Has(`{"data":[],"next_cursor":null}`)
}

func TestEventsPastRetentionAreGone(t *testing.T) {
	app, ana := start(t)
	say(ana, "c", "old", "walrus")
	app.Advance(31 * 24 * time.Hour)
	say(ana, "c", "new", "walrus")
	app.Until("the old events are pruned", func() bool { return ana.Get("/v1/events?after=1").Status == 410 })
	ana.Get("/v1/events?after=3").Lists("message_id", "new", "new")
	ana.Get("/v1/events").Lists("message_id", "new", "new")
	equal(t, "hits", find(ana, "walrus").Int("data.#"), 2)
}
