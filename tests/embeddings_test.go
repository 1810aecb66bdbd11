package tests

import (
	"fmt"
	"net/http"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"github.com/hansard-db/hansard/internal/apptest"
)

func startEmbedding(t *testing.T, options ...apptest.Option) (*apptest.App, apptest.Client, *apptest.Model) {
	model := apptest.StartModel(t)
	app, ana := start(t, append([]apptest.Option{model.Embeds("a")}, options...)...)
	return app, ana, model
}

// outwait lets time pass until the workers have no backlog.
func outwait(app *apptest.App) {
	app.Until("the backlog is gone", func() bool {
		app.Advance(time.Minute)
		return app.Tenant("acme").Get("/v1/status").Int("pending") == 0
	})
}

func countVectors(t *testing.T, app *apptest.App) string {
	return apptest.Column(t, apptest.OpenDatabase(t, app.Config.Data, app.Config.DatabaseURL), "SELECT count(*) FROM vectors")[0]
}

func TestRecallFindsEveryKindOfDocumentByMeaning(t *testing.T) {
	app, ana, _ := startEmbedding(t)
	sayApart(ana, object{"id": "pet", "content": "My terrier sleeps."}, object{"id": "other", "content": "Nothing much."})
	ana.Put(drink, `{"content":"oolong"}`).Want(201)
	ana.Post("/v1/conversations", `{"id":"t","title":"medic"}`).Want(201)
	upload(ana, "name=notes.txt", strings.Repeat("Filler goes here. ", 400)+"\n\nThe sedan is blue.")
	app.As("acme", "_shared").Put(prefs+"/entries/vet", `{"content":"hound"}`).Want(201)
	app.Settle()

	ask(ana, "dog", object{"in": []string{"messages"}, "explain": true}).
		Has(`{"hybrid":true,"data":[{"message":{"id":"pet"},"highlights":[],"explanation":{"word_rank":0,"vector_rank":1}}]}`)
	ask(ana, "infusion", nil).Lists("entry.key", "drink")
	ask(ana, "doctor", object{"in": []string{"conversations"}}).Lists("conversation.id", "t")
	ask(ana, "automobile", nil).Lists("attachment.name", "notes.txt")
	ask(app.As("acme", "bo"), "dog", nil).Has(`{"data":[{"shared":true,"entry":{"key":"vet"}}]}`)
	ask(app.As("rival", "ana"), "dog", nil).Lists("type")
	ana.Post("/v1/conversations/new/messages?create=true", `{"role":"user","content":"infusion"}`).Want(201)
	ana.Post("/v1/conversations/new/context", `{"max_tokens":500,"namespaces":["prefs"]}`).Want(200).Says("oolong")
}

func TestAHitByWordsAloneIsNotCutOff(t *testing.T) {
	app, ana, model := startEmbedding(t)
	for i := range 20 {
		sayApart(ana, object{"id": fmt.Sprint("m", i), "content": "dog " + strings.Repeat("x", i+1) + " " + strings.Repeat("y", i+1)})
	}
	app.Settle()
	model.Follow(func(w http.ResponseWriter, r *http.Request, call apptest.Call) bool {
		return strings.Contains(call.Input[0], "chip") && apptest.Hangs(w, r, call)
	})
	sayApart(ana, object{"id": "rare", "content": "chip QX7"})
	if got := ask(ana, "dog QX7", object{"limit": 2}).Has(`{"hybrid":true}`).Texts("data.#.message.id"); !slices.Contains(got, "rare") {
		t.Errorf("got %v", got)
	}
}

func TestTextsAreEmbeddedInBatchesAndOnlyOnce(t *testing.T) {
	app, ana, model := startEmbedding(t)
	ana.Post(create, numbered(128, func(i int) string { return "text " + strings.Repeat("a", i+1) })).Want(201)
	ana.Put(drink, `{"content":"oolong"}`).Want(201)
	app.Settle()
	if calls := len(model.Calls()); calls > 6 || model.Sent("text") != 128 {
		t.Errorf("%d calls took %d texts", calls, model.Sent("text"))
	}
	ana.Patch(drink, `{"pinned":true}`).Want(200)
	say(ana, "d", "same", "oolong")
	ana.Post(conversation+"/fork", `{}`).Want(201)
	app.Restart()
	app.Settle()
	equal(t, "texts sent", []int{model.Sent("text"), model.Sent("oolong")}, []int{128, 1})
	ask(ana, "infusion", nil)
	ask(ana, "infusion", nil).Lists("snippet", "oolong", "oolong")
	equal(t, "questions sent", model.Sent("infusion"), 1)
}

func TestOldDataIsEmbeddedAndAgainForANewModel(t *testing.T) {
	model := apptest.StartModel(t)
	app, ana := start(t)
	for i := range 20 {
		ana.Post(fmt.Sprintf("/v1/conversations/c%d/messages?create=true", i), numbered(i+1, func(int) string { return "filler" })).Want(201)
	}
	say(ana, "last", "pet", "terrier")
	ana.Put(drink, `{"content":"oolong"}`).Want(201)
	upload(ana, "name=n&keep=true", "sedan")
	check := func() {
		t.Helper()
		app.Settle()
		ask(ana, "dog", nil).Lists("message.id", "pet")
		ask(ana, "tea", nil).Lists("entry.key", "drink")
		ask(ana, "car", nil).Lists("attachment.name", "n")
		equal(t, "vectors", countVectors(t, app), "213")
	}
	app.Restart(model.Embeds("a"))
	check()

	// Until they are redone, the old model's vectors are not compared with the new one's.
	app.Restart(model.Embeds("ab"), apptest.NoWorkers)
	ask(ana, "dog", nil).Has(`{"hybrid":false,"data":[]}`)
	app.Restart(func(c *apptest.Config) { c.Workers = true })
	check()

	// Events are dropped while there is no endpoint.
	app.Restart(func(c *apptest.Config) { c.Embeddings.URL = "" })
	say(ana, "later", "gp", "medic")
	app.Settle()
	app.Advance(31 * 24 * time.Hour)
	app.Until("the events are dropped", func() bool { return ana.Get("/v1/events?after=0").Status == 410 })
	app.Restart(model.Embeds("ab"))
	app.Settle()
	ask(ana, "doctor", nil).Lists("message.id", "gp")
}

func TestAFailingEndpointOnlyDelaysVectors(t *testing.T) {
	for name, script := range map[string]apptest.Script{
		"down": apptest.Fails(503), "broken": apptest.Fails(500), "unknown model": apptest.Fails(400), "wrong key": apptest.Fails(401), "hanging": apptest.Hangs,
		"not JSON": apptest.Writes("<html>"), "no vectors": apptest.Writes(`{"data":[]}`), "empty vector": apptest.Writes(`{"data":[{"embedding":[]}]}`),
	} {
		t.Run(name, func(t *testing.T) {
			app, ana, model := startEmbedding(t, func(c *apptest.Config) {
				c.Embeddings.Timeout, c.QuestionTimeout = 200*time.Millisecond, time.Millisecond
			})
			model.Follow(script)
			say(ana, "c", "pet", "terrier")
			app.Until("the endpoint has been tried twice", func() bool {
				app.Advance(time.Minute)
				return model.Sent("terrier") >= 2
			})
			ask(ana, "a terrier", nil).Lists("message.id", "pet").Has(`{"hybrid":false}`)
			if app.Tenant("acme").Get("/v1/status").Int("pending") == 0 {
				t.Error("the work was dropped")
			}
			model.Follow(nil)
			app.Restart(model.Embeds("a"))
			outwait(app)
			ask(ana, "dog", nil).Lists("message.id", "pet")
		})
	}
}

func TestRetryAfterIsHonoured(t *testing.T) {
	for _, header := range []string{"600", apptest.Epoch.Add(10 * time.Minute).Format(http.TimeFormat)} {
		t.Run(header, func(t *testing.T) {
			app, ana, model := startEmbedding(t)
			model.Follow(apptest.Fails(429, "Retry-After", header))
			ask(ana, "first", nil)
			model.Follow(nil)
			app.Advance(10*time.Minute - time.Second)
			say(ana, "c", "pet", "terrier")
			app.Until("the embedder has waited", func() bool {
				return strings.Contains(string(app.Operator().Get("/metrics").Body), `result="waiting",worker="embedder"`)
			})
			ask(ana, "dog", nil).Lists("type")
			equal(t, "calls", len(model.Calls()), 1)
			app.Advance(time.Second)
			app.Settle()
			ask(ana, "dog", nil).Lists("message.id", "pet")
		})
	}
}

func TestATextThatTheEndpointRefusesHoldsUpNoOther(t *testing.T) {
	app, ana, model := startEmbedding(t)
	model.Follow(func(w http.ResponseWriter, r *http.Request, call apptest.Call) bool {
		refused := slices.ContainsFunc(call.Input, func(text string) bool { return len(text) > 500 || strings.HasPrefix(text, "!") })
		return refused && apptest.Fails(400)(w, r, call)
	})
	texts := []string{"terrier", "!oolong", "sedan " + strings.Repeat("long ", 150), "medic"}
	ana.Post(create, numbered(len(texts), func(i int) string { return texts[i] })).Want(201)
	app.Settle()
	ask(ana, "dog", nil).Lists("message.id", "m0")
	ask(ana, "infusion", nil).Lists("type")
	ask(ana, "car", nil).Lists("message.id", "m2")
	ask(ana, "doctor", nil).Lists("message.id", "m3")
}

func TestAnEndpointThatFailsNowAndThenGetsWholeTexts(t *testing.T) {
	app, ana, model := startEmbedding(t)
	var calls atomic.Int64
	model.Follow(func(w http.ResponseWriter, r *http.Request, call apptest.Call) bool {
		return calls.Add(1)%5%4 != 2 && calls.Load() < 40 && apptest.Fails(500)(w, r, call)
	})
	ana.Post(create, numbered(4, func(i int) string { return "start " + strings.Repeat("x ", 200+i) + "end" })).Want(201)
	outwait(app)
	equal(t, "vectors", countVectors(t, app), "4")
	equal(t, "texts with a start, and with an end", model.Sent("start"), model.Sent("end"))
}

func TestVectorsFollowEditsAndGoWithTheirText(t *testing.T) {
	app, ana, _ := startEmbedding(t)
	ana.Post("/v1/conversations", `{"id":"c","title":"terrier"}`).Want(201)
	say(ana, "c", "m", "terrier")
	ana.Put(drink, `{"content":"terrier"}`).Want(201)
	ana.Put(prefs+"/entries/brief", `{"content":"medic","ttl":"1m"}`).Want(201)
	file := upload(ana, "name=n", "medic")
	app.Settle()
	ask(ana, "dog", nil).Lists("snippet", "terrier", "terrier", "terrier")

	ana.Patch(conversation, `{"title":"sedan"}`).Want(200)
	ana.Patch(messages+"/m", `{"content":"sedan"}`).Want(200)
	ana.Patch(drink, `{"content":"sedan"}`).Want(200)
	ask(ana, "dog", nil).Lists("type")
	app.Settle()
	ask(ana, "car", nil).Lists("snippet", "sedan", "sedan", "sedan")

	ana.Delete(conversation).Want(204)
	ana.Delete(drink).Want(204)
	ana.Delete("/v1/attachments/" + file).Want(204)
	app.Advance(time.Minute)
	ask(ana, "car doctor", nil).Lists("type")
	app.Settle()
	equal(t, "vectors", countVectors(t, app), "0")
}

func TestAMessageDeletedWhileItIsEmbeddedLeavesNoVector(t *testing.T) {
	app, ana, model := startEmbedding(t)
	var once sync.Once
	model.Follow(func(http.ResponseWriter, *http.Request, apptest.Call) bool {
		once.Do(func() { ana.Delete(messages + "/m") })
		return false
	})
	say(ana, "c", "m", "terrier")
	app.Settle()
	equal(t, "sent, and stored", fmt.Sprint(model.Sent("terrier"), " ", countVectors(t, app)), "1 0")
}

func TestAnImportGoesToTheEndpointOnlyIfAsked(t *testing.T) {
	app, ana, model := startEmbedding(t)
	file := export(chatOf("old", "terrier"))
	ana.Post("/v1/imports", file).Want(202)
	app.Settle()
	ana.Post("/v1/conversations/old/context", `{"max_tokens":500}`).Want(200)
	ana.Post("/v1/conversations/old/fork", `{"id":"copy"}`).Want(201)
	say(ana, "old", "live", "sedan")
	app.Restart(model.Embeds("ab"))
	app.Settle()
	ask(ana, "car", nil).Lists("message.id", "live")
	equal(t, "imported texts sent", model.Sent("terrier")+model.Sent("Chat old"), 0)

	ana.Post("/v1/imports?embed=true", file).Want(202)
	app.Settle()
	ask(ana, "dog", nil).Lists("message.conversation_id", "old")

	// A later import withholds only what it adds.
	ana.Post("/v1/imports", export(chatOf("old", "terrier", "oolong"))).Want(202)
	app.Settle()
	app.Restart(model.Embeds("abc"))
	app.Settle()
	ask(ana, "car", nil).Lists("message.id", "live")
	equal(t, "later texts sent", model.Sent("oolong"), 0)
}
