package tests

import (
	"testing"
	"time"

	"github.com/hansard-db/hansard/internal/apptest"
)

func TestAnEntryComesBackWithEveryField(t *testing.T) {
	_, ana := start(t)
	say(ana, "c", "m", "hi")
	const fields = `"content":"{}","kind":"preference","title":"Drink","compact":"tea","content_type":"json","category":"food","tags":["a","b"],
		"related":["x.go"],"metadata":{"k":1},"subject":"ana","importance":0,"confidence":0.25,"pinned":true,"source":"form",
		"sources":[{"conversation_id":"c","message_id":"m"}],"ttl":90,"actor":"bot","reason":"asked"`
	const want = `{` + fields + `,"namespace":"prefs","key":"drink","version":1,"status":"active","expires_at":"2030-03-01T12:01:30Z","deleted_at":null}`
	ana.Put(drink, `{`+fields+`,"embedding":[0.5,1]}`).Want(201).Has(want)
	ana.Get(drink).Want(200).Has(want)
	ana.Get(drink + "?version=1").Want(200).Has(want)
	ana.Get("/v1/entries?conversation_id=c&message_id=m").Want(200).Has(`{"data":[` + want + `]}`)
	ana.Put(prefs+"/entries/bare", `{"content":"x"}`).Want(201).
		Has(`{"kind":"note","content_type":"text","tags":[],"sources":[],"metadata":{},"importance":0.4,"confidence":1,"ttl":null}`)
}

func TestAChangeMakesAVersionAndNoChangeMakesNone(t *testing.T) {
	_, ana := start(t)
	ana.Put(drink, `{"content":"tea","tags":["hot"],"metadata":{"a":1}}`).Want(201)
	ana.Put(drink, `{"content":"tea","tags":["hot"],"metadata":{"a":1}}`).Want(200).Has(`{"version":1}`)
	ana.Patch(drink, `{"content":"coffee","metadata":{"b":2},"actor":"bot","reason":"said so"}`).Want(200).
		Has(`{"version":2,"tags":["hot"],"metadata":{"a":1,"b":2}}`)
	ana.Put(drink, `{"content":"water"}`).Want(200).Has(`{"version":3,"tags":[],"metadata":{}}`)

	ana.Get(drink+"/versions").Lists("op", "update", "update", "create").Lists("actor", "ana", "bot", "ana").Lists("reason", "", "said so", "")
	equal(t, "versions", ana.Walk(drink+"/versions?limit=1", "content"), []string{"water", "coffee", "tea"})
	ana.Get(drink + "?version=2").Want(200).Has(`{"content":"coffee","status":"superseded"}`)
	ana.Get(drink + "?version=4").Want(404)
	ana.Patch(prefs+"/entries/nope", `{"content":"x"}`).Want(404)
}

func TestOnlyOneWriterFindsTheVersionItExpects(t *testing.T) {
	_, ana := start(t)
	creator, updater := ana.Header("If-None-Match", "*"), ana.Header("If-Match", `"1"`)
	updater.Put(drink, `{"content":"early"}`).Want(412)
	equal(t, "creates", race(6, func(int) apptest.Reply { return creator.Put(drink, `{"content":"tea"}`) }), map[int]int{201: 1, 412: 5})
	equal(t, "updates", race(6, func(int) apptest.Reply { return updater.Put(drink, `{"content":"coffee"}`) }), map[int]int{200: 1, 412: 5})
	updater.Delete(drink).Want(412)
	equal(t, "ETag", ana.Get(drink).Want(200).Header.Get("ETag"), `"2"`)
}

func TestDeletingKeepsTheHistoryAndRevertingUndeletes(t *testing.T) {
	_, ana := start(t)
	ana.Put(drink, `{"content":"tea"}`).Want(201)
	ana.Put(drink, `{"content":"coffee"}`).Want(200)
	ana.Delete(drink + "?reason=mistake").Want(204)
	ana.Get(drink).Want(404)
	ana.Delete(drink).Want(404)
	find(ana, "coffee").Lists("type")
	ana.Get(prefs + "/entries").Lists("key")
	ana.Get(prefs + "/entries?status=deleted").Has(`{"data":[{"status":"deleted","deleted_at":"2030-03-01T12:00:00Z"}]}`)

	ana.Post(drink+"/revert", `{"version":1}`).Want(200).Has(`{"content":"tea","version":4,"status":"active","deleted_at":null}`)
	ana.Get(drink+"/versions").Lists("op", "revert", "delete", "update", "create")
	find(ana, "tea").Lists("entry.key", "drink")
	ana.Post(drink+"/revert", `{"version":9}`).Want(404)
}

func TestWritingADeletedKeyCreatesItAgain(t *testing.T) {
	_, ana := start(t)
	ana.Put(drink, `{"content":"tea"}`).Want(201)
	ana.Delete(drink).Want(204)
	ana.Header("If-None-Match", "*").Put(drink, `{"content":"tea"}`).Want(201).Has(`{"version":3,"op":"create"}`)
}

func TestAsOfReadsThePast(t *testing.T) {
	app, ana := start(t)
	ana.Put(drink, `{"content":"tea","kind":"old"}`).Want(201)
	app.Advance(time.Hour)
	ana.Put(drink, `{"content":"coffee"}`).Want(200)
	ana.Put(prefs+"/entries/brief", `{"content":"brief","ttl":"10m"}`).Want(201)
	app.Advance(time.Hour)
	ana.Delete(drink).Want(204)
	app.Settle()

	for at, want := range map[string][]string{"11:59": nil, "12:00": {"tea"}, "13:05": {"brief", "coffee"}, "13:10": {"coffee"}, "14:00": nil} {
		asOf := "?as_of=2030-03-01T" + at + ":00Z"
		ana.Get(prefs+"/entries"+asOf).Lists("content", want...)
		if want == nil {
			ana.Get(drink + asOf).Want(404)
		} else {
			equal(t, "at "+at, ana.Get(drink+asOf).Want(200).Text("content"), want[len(want)-1])
		}
	}
	ana.Get(prefs+"/entries?kind=old&as_of=2030-03-01T12:30:00Z").Lists("content", "tea")
}

func TestAnEntryExpiresWithoutASweep(t *testing.T) {
	app, ana := start(t, apptest.NoWorkers)
	ana.Put(drink, `{"content":"tea","ttl":"1m"}`).Want(201)
	app.Advance(59 * time.Second)
	ana.Get(drink).Want(200)
	find(ana, "tea").Lists("entry.key", "drink")

	app.Advance(time.Second)
	ana.Get(drink).Want(404)
	ana.Patch(drink, `{"title":"x"}`).Want(404)
	ana.Get(prefs + "/entries").Lists("key")
	find(ana, "tea").Lists("type")
	ana.Get(prefs+"/entries?status=expired").Lists("status", "expired")
	ana.Get(prefs).Has(`{"stats":{"active":0,"expired":1,"deleted":0,"bytes":0}}`)
	ana.Post(prefs+"/entries", `{"content":"tea"}`).Want(201)
	ana.Post(drink+"/revert", `{"version":1}`).Want(200).Has(`{"status":"active","expires_at":"2030-03-01T12:02:00Z"}`)
}

func TestAnyWriteRestartsTheTTL(t *testing.T) {
	app, ana := start(t)
	const body = `{"content":"tea","ttl":"1m"}`
	ana.Put(drink, body).Want(201)
	for _, write := range []func() apptest.Reply{
		func() apptest.Reply { return ana.Put(drink, body) },
		func() apptest.Reply { return ana.Patch(drink, `{"title":"x"}`) },
		func() apptest.Reply { return ana.Post(prefs+"/entries", body) },
	} {
		app.Advance(50 * time.Second)
		equal(t, "expiry", write().Want(200).Text("expires_at"), app.Now().Add(time.Minute).Format(time.RFC3339))
		app.Settle()
	}
}

func TestTheSameTextIsADuplicate(t *testing.T) {
	_, ana := start(t)
	statuses := race(5, func(int) apptest.Reply { return ana.Post(prefs+"/entries", `{"content":"likes tea"}`) })
	equal(t, "statuses", statuses, map[int]int{201: 1, 200: 4})
	ana.Get(prefs + "/entries").Has(`{"data":[{"duplicate_count":4,"version":1}]}`)
	ana.Post(prefs+"/entries", `{"content":"likes tea","subject":"ben"}`).Want(201)
	ana.Post("/v1/namespaces/other/entries", `{"content":"likes tea"}`).Want(201)
}

func TestEntryFilters(t *testing.T) {
	app, ana := start(t)
	ana.Put(prefs+"/entries/a_1", `{"content":"x","kind":"fact","tags":["red","big"],"category":"food","source":"form","subject":"ana","related":["a.go"]}`).Want(201)
	app.Advance(time.Hour)
	ana.Put(prefs+"/entries/ab", `{"content":"x","tags":["red","reddish"]}`).Want(201)
	for query, want := range map[string][]string{
		"": {"ab", "a_1"}, "kind=fact": {"a_1"}, "tag=red": {"ab", "a_1"}, "tag=red&tag=big": {"a_1"}, "tag=re": nil, "tag=%25": nil,
		"category=food": {"a_1"}, "source=form": {"a_1"}, "subject=ana": {"a_1"}, "related=a.go": {"a_1"},
		"key_prefix=a_": {"a_1"}, "key_prefix=A": nil, "since=2030-03-01T12:30:00Z": {"ab"}, "until=2030-03-01T12:30:00Z": {"a_1"},
	} {
		equal(t, query, ana.Walk(prefs+"/entries?limit=1&"+query, "key"), want)
	}
}

func TestADuplicateLastsAsLongAsEitherWriteAsked(t *testing.T) {
	app, ana := start(t)
	ana.Post(learned, `{"content":"I like tea","ttl":60,"tags":["a"]}`).Want(201)
	ana.Post(learned, `{"content":"I like tea","ttl":30}`).Want(200).Has(`{"ttl":60,"version":1}`)
	ana.Post(learned, `{"content":"I like tea","ttl":90,"pinned":true,"tags":["b"]}`).Want(200).
		Has(`{"ttl":90,"pinned":true,"tags":["a","b"],"version":2,"duplicate_count":2}`)

	say(ana, "c", "m", "Remember that I like tea.")
	app.Settle()
	app.Advance(time.Hour)
	ana.Get(learned).Has(`{"data":[{"ttl":null,"duplicate_count":3}]}`)
}
