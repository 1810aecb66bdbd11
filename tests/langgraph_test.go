package tests

import (
	"strings"
	"testing"
	"time"

	"github.com/hansard-db/hansard/internal/apptest"
)

const storeItems = "/langgraph/store/items"

func putItem(c apptest.Client, namespace, key, rest string) {
	c.Put(storeItems, `{"namespace":["`+strings.ReplaceAll(namespace, ".", `","`)+`"],"key":"`+key+`",`+rest+`}`).Want(204)
}

func itemKeys(c apptest.Client, body string) string {
	return strings.Join(c.Post(storeItems+"/search", body).Want(200).Texts("items.#.key"), " ")
}

func TestItemsAreEntries(t *testing.T) {
	app, ana := start(t)
	const value = `{"z":9007199254740993,"a":"first\nsecond \u0000"}`
	putItem(app.With("").Header("x-api-key", tokenOf(app, "ana")), "prefs", "drink", `"value":`+value)
	equal(t, "the value", ana.Get(storeItems+"?namespace=prefs&key=drink").Has(`{"namespace":["prefs"],"key":"drink"}`).Raw("value"), value)
	equal(t, "the content", ana.Get(drink).Has(`{"content_type":"json"}`).Text("content"), value)
	find(ana, "second").Lists("entry.key", "drink")

	ana.Put(prefs+"/entries/text", `{"content":"Tea"}`).Want(201)
	ana.Put(prefs+"/entries/list", `{"content":" [1, 2]","content_type":"json"}`).Want(201)
	ana.Post(storeItems+"/search", `{"limit":2}`).Has(`{"items":[{"value":{"content":[1,2]},"score":null},{"value":{"content":"Tea"}}]}`)

	for range 2 {
		ana.Do("DELETE", storeItems, `{"namespace":["prefs"],"key":"drink"}`).Want(204)
	}
	ana.Get(drink).Want(404)
	equal(t, "a miss", string(ana.Get(storeItems+"?namespace=prefs&key=drink").Want(200).Body), "null\n")
	app.With("").Header("x-api-key", tokenOf(app, "ana")).Get(drink).Want(401)
}

func TestAnItemsTTLIsInMinutesAndCanBeRefreshed(t *testing.T) {
	app, ana := start(t)
	ana.Put(prefs, `{"default_ttl":"10s"}`).Want(201)
	for key, ttl := range map[string]string{"read": `,"ttl":0.5`, "got": `,"ttl":0.5`, "found": `,"ttl":0.5`, "lasting": `,"ttl":null`, "usual": ""} {
		putItem(ana, "prefs", key, `"value":{"k":"`+key+`"}`+ttl)
	}
	app.Advance(29 * time.Second)
	readOnly := app.With(app.Tenant("acme").Post("/v1/tokens", `{"user":"ana","read_only":true}`).Text("token"))
	readOnly.Get(storeItems + "?namespace=prefs&key=read&refresh_ttl=true").Has(`{"key":"read"}`)
	ana.Get(storeItems + "?namespace=prefs&key=read").Has(`{"key":"read"}`)
	ana.Get(storeItems + "?namespace=prefs&key=got&refresh_ttl=true").Has(`{"key":"got"}`)
	equal(t, "found", itemKeys(ana, `{"filter":{"k":"found"},"refresh_ttl":true}`), "found")
	app.Advance(29 * time.Second)
	app.Settle()
	for key, status := range map[string]int{"read": 404, "got": 200, "found": 200, "lasting": 200, "usual": 404} {
		ana.Get(prefs + "/entries/" + key).Want(status)
	}
	ana.Get(prefs+"/entries/got/versions").Lists("version", "1")
	app.Advance(time.Second)
	equal(t, "what is left", itemKeys(ana, `{}`), "lasting")
}

func TestItemsAreFiltered(t *testing.T) {
	_, ana := start(t)
	putItem(ana, "u.1", "a", `"value":{"n":1,"s":"2030-01","big":9007199254740993,"o":{"x":1,"y":[1,2]},"t":true}`)
	putItem(ana, "u.1.x", "b", `"value":{"n":2.5,"s":"2030-02","big":9007199254740992,"t":false}`)
	putItem(ana, "u.10", "c", `"value":{"n":"1","s":null}`)
	for filter, want := range map[string]string{
		`null`: "c b a", `{"n":1.0}`: "a", `{"n":"1"}`: "c", `{"n":{"$ne":1}}`: "c b", `{"n":{"$gt":1}}`: "b", `{"n":{"$gte":1,"$lt":2.5}}`: "a", `{"n":{"$lte":2.5}}`: "b a",
		`{"s":{"$gt":"2030-01"}}`: "b", `{"n":{"$in":[1,"1"]}}`: "c a", `{"t":{"$nin":[true]}}`: "c b", `{"t":false}`: "b", `{"big":9007199254740993}`: "a", `{"s":null}`: "c",
		`{"o":{"x":1}}`: "a", `{"o":{"$eq":{"x":1}}}`: "", `{"o":{"$eq":{"y":[1,2],"x":1}}}`: "a", `{"n":1,"t":false}`: "",
	} {
		equal(t, filter, itemKeys(ana, `{"filter":`+filter+`}`), want)
	}
	equal(t, "whole labels", itemKeys(ana, `{"namespace_prefix":["u","1"]}`), "b a")
	equal(t, "a page", itemKeys(ana, `{"namespace_prefix":[],"limit":1,"offset":1}`), "b")
	ana.Post(storeItems+"/search", `{"offset":3}`).Has(`{"items":[]}`)
}

func TestAQueryRanksOnlyIndexedFieldsAndFiltersBeforeTheLimit(t *testing.T) {
	app, ana := start(t)
	const value = `"value":{"title":"pizza","notes":[{"text":"olive"},{"text":"basil"}]}`
	for key, index := range map[string]string{"all": "null", "whole": `["$"]`, "none": "false", "title": `["title"]`, "each": `["notes[*].text"]`, "last": `["notes[-1]"]`} {
		putItem(ana, "food", key, value+`,"index":`+index)
	}
	for range 2 {
		for word, want := range map[string]int{"pizza": 3, "olive": 3, "basil": 4, "notes": 2} {
			equal(t, word, len(strings.Fields(itemKeys(ana, `{"query":"`+word+`"}`))), want)
			equal(t, word+" natively", len(find(ana, word).Texts("data")), want)
		}
		app.Settle()
	}
	putItem(ana, "food", "none", value)
	equal(t, "once it is indexed", len(strings.Fields(itemKeys(ana, `{"query":"pizza"}`))), 4)

	for i := range 300 {
		putItem(ana, "drinks", "k"+strings.Repeat("i", i%200)+strings.Repeat("j", i/200), `"value":{"text":"tea"}`)
	}
	putItem(ana, "drinks", "rare", `"value":{"text":"tea and a great many other words","rare":true}`)
	putItem(ana, "drinks.hot", "rare", `"value":{"text":"tea and a great many more other words","rare":true}`)
	putItem(app.As("acme", "_shared"), "drinks", "theirs", `"value":{"text":"tea","rare":true}`)
	reply := ana.Post(storeItems+"/search", `{"namespace_prefix":["drinks"],"query":"which tea?","filter":{"rare":true},"limit":3}`)
	reply.Has(`{"items":[{"namespace":["drinks"]},{"namespace":["drinks","hot"]}]}`)
	equal(t, "it has a score", strings.HasPrefix(reply.Raw("items.0.score"), "0."), true)
}

func TestNamespacesAreListedByPattern(t *testing.T) {
	_, ana := start(t)
	for _, namespace := range []string{"a.b.c", "a.b.d", "a.x.c", "a-z.c", "z"} {
		putItem(ana, namespace, "k", `"value":{}`)
	}
	ana.Put("/v1/namespaces/empty", `{}`).Want(201)
	for body, want := range map[string]string{
		`{}`: `[["a","b","c"],["a","b","d"],["a","x","c"],["a-z","c"],["z"]]`, `{"max_depth":2,"offset":1,"limit":2}`: `[["a","x"],["a-z","c"]]`,
		`{"prefix":["a","*","c"]}`: `[["a","b","c"],["a","x","c"]]`, `{"suffix":["b","*"],"max_depth":1}`: `[["a"]]`, `{"prefix":["z","*"]}`: `[]`, `{"suffix":["*","*","*","*"]}`: `[]`,
	} {
		equal(t, body, ana.Post("/langgraph/store/namespaces", body).Want(200).Raw("namespaces"), want)
	}
}

func TestBadItemsAreRefusedByName(t *testing.T) {
	const put, search, good = "PUT " + storeItems, "POST " + storeItems + "/search", `"namespace":["a"],"key":"k"`
	wantRefusals(t, []refusal{
		{put, `{"namespace":[],"key":"k","value":{}}`, 400, "namespace"}, {put, `{"namespace":["a","b.c"],"key":"k","value":{}}`, 400, "namespace[1]"},
		{put, `{"namespace":[""],"key":"k","value":{}}`, 400, "namespace[0]"}, {put, `{"namespace":["a"],"value":{}}`, 400, "key"},
		{put, `{` + good + `}`, 400, "value"}, {put, `{` + good + `,"value":[]}`, 400, "value"}, {put, `{` + good + `,"value":{},"ttl":-1}`, 400, "ttl"},
		{put, `{` + good + `,"value":{},"index":true}`, 400, "index"}, {put, `{` + good + `,"value":{},"index":["a[x]"]}`, 400, "index[0]"},
		{put, `{` + good + `,"value":{"a":"` + strings.Repeat("x", 256<<10) + `"}}`, 413, "value"}, {putEntry, `{"content":"x","index":false}`, 400, "index"},
		{search, `{"filter":{"a":{"$like":1}}}`, 400, "filter.a.$like"}, {search, `{"filter":{"a":{"$in":1}}}`, 400, "filter.a.$in"}, {search, `{"filter":[]}`, 400, "filter"},
		{search, `{"limit":0}`, 400, "limit"}, {search, `{"offset":-1}`, 400, "offset"}, {"GET " + storeItems + "?key=k", "", 400, "namespace"},
	})
}
