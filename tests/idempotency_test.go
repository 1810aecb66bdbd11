package tests

import (
	"testing"
	"time"

	"github.com/hansard-db/hansard/internal/apptest"
)

func TestARepeatedPostGetsTheFirstAnswer(t *testing.T) {
	app, ana := start(t)
	ana.Put(drink, `{"content":"tea"}`).Want(201)
	ana.Put(drink, `{"content":"coffee"}`).Want(200)
	say(ana, "d", "m", "x")
	for _, post := range [][2]string{
		{"/v1/conversations", `{"title":"x"}`}, {create, aMessage}, {create, `{"messages":[` + aMessage + `,` + aMessage + `]}`},
		{"/v1/attachments", "bytes"}, {prefs + "/entries", anEntry}, {drink + "/revert", `{"version":1}`},
		{"/v1/conversations/d/messages/delete", `{"ids":["m"]}`}, {"/v1/imports", "[]"},
	} {
		retrying := ana.Header("Idempotency-Key", post[0]+post[1])
		first := retrying.Post(post[0], post[1])
		app.Settle()
		events := ana.Get("/v1/events").Raw("data")
		app.Advance(time.Minute)
		equal(t, "the repeat of "+post[0], string(retrying.Post(post[0], post[1]).Want(first.Status).Body), string(first.Body))
		equal(t, "events after "+post[0], ana.Get("/v1/events").Raw("data"), events)
		if first.Status >= 300 {
			t.Error(first)
		}
	}
}

func TestRetriesAtOnceStoreOneMessage(t *testing.T) {
	app, ana := start(t)
	retrying := ana.Header("Idempotency-Key", "k")
	equal(t, "statuses", race(8, func(int) apptest.Reply { return retrying.Post(create, aMessage) }), map[int]int{201: 8})
	app.Restart()
	retrying.Post(create, aMessage).Want(201)
	ana.Get(messages).Lists("seq", "1")
}

func TestAKeyBelongsToOneRequestOfOneUserForADay(t *testing.T) {
	app, ana := start(t)
	retrying := ana.Header("Idempotency-Key", "k")
	retrying.Post(messages, aMessage).Want(404)
	first := retrying.Post(create, aMessage).Want(201).Text("id")
	retrying.Post(create, `{"role":"user","content":"other"}`).Want(409)
	retrying.Post("/v1/conversations/d/messages?create=true", aMessage).Want(409)
	if bens := app.As("acme", "ben").Header("Idempotency-Key", "k").Post(create, aMessage).Want(201); bens.Text("id") == first {
		t.Errorf("another user got the first answer: %s", bens)
	}

	app.Advance(24 * time.Hour)
	retrying.Post(create, aMessage).Want(201).Has(`{"seq":2}`)
}

func TestARepeatNeverBringsBackWhatIsGone(t *testing.T) {
	app, ana := start(t, apptest.NoWorkers)
	expire := func(apptest.Reply) { app.Advance(time.Minute) }
	remove := func(prefix, field string) func(apptest.Reply) {
		return func(made apptest.Reply) { ana.Delete(prefix + made.Text(field)).Want(204) }
	}
	ana.Post("/v1/conversations", `{"id":"brief","ttl":60}`).Want(201)
	for i, c := range []struct {
		path, body string
		end        func(apptest.Reply)
	}{
		{"/v1/conversations/brief/messages", aMessage, expire},
		{"/v1/conversations", `{"ttl":60}`, expire},
		{prefs + "/entries", `{"content":"brief","ttl":60}`, expire},
		{"/v1/conversations", `{}`, remove("/v1/conversations/", "id")},
		{create, aMessage, remove(messages+"/", "id")},
		{create, aMessage, remove("/v1/conversations/", "conversation_id")},
		{"/v1/attachments", "bytes", remove("/v1/attachments/", "id")},
		{prefs + "/entries", anEntry, remove(prefs+"/entries/", "key")},
		{prefs + "/entries", anEntry, remove("/v1/namespaces/", "namespace")},
	} {
		retrying := ana.Header("Idempotency-Key", string(rune('a'+i)))
		c.end(retrying.Post(c.path, c.body).Want(201))
		retrying.Post(c.path, c.body).Has(`{"error":{"code":"gone"}}`)
	}
}
