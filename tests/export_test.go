package tests

import (
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/hansard-db/hansard/internal/apptest"
)

// stock gives a user some of everything that an export holds.
func stock(t *testing.T, app *apptest.App, c apptest.Client) {
	c.Patch("/v1/state?ttl=30d", `{"theme":"dark"}`).Want(200)
	c.Post("/v1/conversations", `{"id":"c","pinned":true,"ttl":"90d","metadata":{"n":1.50}}`).Want(201)
	c.Patch(conversation+"/state", `{"step":2}`).Want(200)
	say(c, "c", "home", "I live in Lyon")
	say(c, "c", "tea", "I love oolong")
	app.Settle()
	c.Post(messages, object{"id": "file", "role": "user", "content": "red\x00fox <b>", "attachments": []object{{"id": upload(c, "name=a.txt", "first file")}}}).Want(201)
	app.Advance(time.Minute)
	c.Put(messages+"/file", `{"role":"user","parts":[{"type":"image_url","image_url":{"url":"data:image/png;base64,AAAA"}}]}`).Want(200)
	c.Post(messages, `{"id":"call","role":"assistant","tool_calls":[{"id":"t","name":"look","arguments":"{}"}],"model":"m","stats":{"input_tokens":3}}`).Want(201)
	say(c, "c", "moved", "I moved to Oslo")
	app.Settle()
	sayUnder(c, "call", "other", "Never mind")
	upload(c, "name=kept.png&keep=true", noise(t, 4, 4))
	c.Put(prefs, `{"max_entries":7}`).Want(201)
	c.Put(drink, `{"content":"tea","embedding":[0.25,1],"ttl":"40d"}`).Want(201)
	app.Advance(time.Minute)
	c.Patch(drink, `{"content":"mate","reason":"travel"}`).Want(200)
	c.Put(prefs+"/entries/gone", anEntry).Want(201)
	c.Delete(prefs + "/entries/gone").Want(204)
	c.Post(conversation+"/end", `{"summary":"They spoke of moving."}`).Want(200)
	app.Settle()
}

func everything(c apptest.Client) (seen []string) {
	paths := []string{"/v1/conversations", conversation + "/state", messages, messages + "?branch=all", messages + "/file/revisions", "/v1/attachments", "/v1/namespaces", "/v1/search?q=oolong"}
	for _, namespace := range c.Walk("/v1/namespaces", "id") {
		at := "/v1/namespaces/" + namespace
		paths = append(paths, at+"/decisions")
		for _, status := range []string{"active", "deleted", "hidden"} {
			paths = append(paths, at+"/entries?status="+status)
			for _, key := range c.Walk(at+"/entries?status="+status, "key") {
				paths = append(paths, at+"/entries/"+key+"/versions")
			}
		}
	}
	for _, id := range c.Walk("/v1/attachments", "id") {
		paths = append(paths, "/v1/attachments/"+id+"/content")
	}
	for _, path := range paths {
		seen = append(seen, path+" "+string(c.Get(path).Want(200).Body))
	}
	return seen
}

func TestAnExportImportsWholeAndLearnsNothingTwice(t *testing.T) {
	app, ana := startTitled(t)
	stock(t, app, ana)
	want, file := everything(ana), ana.Get("/v1/export").Want(200).Body
	ben := app.As("other", "ben")
	importFile(app, ben, "extract=true", file).Has(`{"status":"done","format":"hansard","conversations":1,"messages":6,"attachments":3,"errors":[],"notes":[]}`)
	for _, again := range []apptest.Client{ben, ana} {
		importFile(app, again, "", file).Has(`{"status":"done","conversations":0,"messages":0,"entries":0,"attachments":0,"errors":[],"notes":[]}`)
		for i, got := range everything(again) {
			equal(t, "what is seen", got, want[i])
		}
	}

	// Its entries still follow their messages, and what is deleted stays so.
	ben.Patch(conversation, `{"leaf_id":"moved"}`).Want(200)
	ben.Get("/v1/entries?conversation_id=c").Says("I moved to Oslo")
	for _, c := range []apptest.Client{ben, ana} {
		c.Delete(messages + "/tea").Want(204)
		importFile(app, c, "", file).Has(`{"messages":0,"entries":0}`)
		find(c, "oolong").Lists("type")
	}
}

func unnamed(n int, word string) object {
	return object{"messages": slices.Repeat([]object{{"role": "user", "content": word}}, n)}
}

func TestALongConversationIsExportedInPieces(t *testing.T) {
	app, ana := start(t)
	for range 2 {
		ana.Post(create, unnamed(600, "word")).Want(201)
	}
	ben, lines := app.As("acme", "ben"), string(ana.Get("/v1/export?format=jsonl").Want(200).Body)
	importFile(app, ben, "", lines[:strings.LastIndex(lines, `{"type":"end"`)]).Has(`{"status":"failed","messages":1200}`).Says("cut short")
	equal(t, "the last page", ben.Get(messages).Raw("data"), ana.Get(messages).Raw("data"))
	importFile(app, ben, "", strings.Replace(lines, `"version":1`, `"version":2`, 1)).Has(`{"status":"failed"}`).Says("upgrade Hansard")
}

func TestMarkdownHasTheActiveBranchAsText(t *testing.T) {
	app, ana := start(t)
	say(ana, "c", "q", "# Which <b>tea</b>?\n```\na < b\n```")
	say(ana, "c", "left", "abandoned")
	sayUnder(ana, "q", "kept", "Oolong")
	say(ana, "d", "q", "elsewhere")
	ana.Put(drink, `{"content":"mate"}`).Want(201)
	at := app.Now().UTC().Format("2006-01-02 15:04 UTC")
	equal(t, "one conversation", string(ana.Get("/v1/export?format=markdown&conversation_id=c").Want(200).Body),
		"# c\n\n## user, "+at+"\n\n> # Which &lt;b>tea&lt;/b>?\n> ```\n> a < b\n> ```\n\n## user, "+at+"\n\n> Oolong\n\n")
	ana.Get("/v1/export?format=markdown").Says("elsewhere").Says("# Memory: prefs\n\n## drink\n\n> mate")
	ana.Get("/v1/export?format=pdf").Refused(400, "format")
	ana.Get("/v1/export?conversation_id=none").Want(404)
}
