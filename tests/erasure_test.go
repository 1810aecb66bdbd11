package tests

import (
	"fmt"
	"testing"
	"time"

	"github.com/hansard-db/hansard/internal/apptest"
)

const secret = "zqx91"

// wantErased waits until the secret, which the store held, is nowhere in it.
func wantErased(t *testing.T, app *apptest.App, erase func()) {
	t.Helper()
	app.Settle()
	if len(app.Traces(secret)) == 0 {
		t.Fatalf("%q was never stored", secret)
	}
	erase()
	app.Advance(rewriteDelay)
	var traces []string
	defer func() { equal(t, "places that hold the secret", traces, nil) }()
	app.Until("the secret is erased", func() bool {
		traces = app.Traces(secret)
		return len(traces) == 0
	})
}

func TestDeletedWordsAreNowhereInTheStore(t *testing.T) {
	for name, path := range map[string]string{"conversation": conversation, "message": messages + "/secret"} {
		t.Run(name, func(t *testing.T) {
			app, ana := startTitled(t)
			ana.Header("Idempotency-Key", "k").Post(create, `{"id":"secret","role":"user","content":"Remember that the code is `+secret+`.",
				"attachments":[{"name":"`+secret+`.txt","data":"enF4OTE="}]}`).Want(201)
			app.Settle()
			ana.Patch(messages+"/secret", `{"metadata":{"k":"`+secret+`"}}`).Want(200)
			// Enough text follows for the word to be merged into a larger part of the index.
			for batch := range 6 {
				ana.Post(fmt.Sprint("/v1/conversations/other", batch, "/messages?create=true"), numbered(70, func(i int) string { return fmt.Sprint("word", i) })).Want(201)
				app.Settle()
			}
			wantErased(t, app, func() { ana.Delete(path).Want(204) })
			equal(t, "what is still found", find(ana, "word69").Int("data.#"), 6)
		})
	}
}

func TestPurgedEntriesAreNowhereInTheStore(t *testing.T) {
	for name, path := range map[string]string{"entry": drink + "?purge=true", "namespace": prefs} {
		t.Run(name, func(t *testing.T) {
			app, ana := startTitled(t)
			ana.Put(drink, `{"content":"`+secret+`","reason":"`+secret+`"}`).Want(201)
			app.Settle()
			ana.Put(drink, `{"content":"tea"}`).Want(200)
			wantErased(t, app, func() {
				ana.Delete(path).Want(204)
				ana.Get(drink + "/versions").Want(404)
				ana.Get(drink + "?version=1").Want(404)
			})
		})
	}
}

func TestAnExpiredConversationIsNowhereInTheStore(t *testing.T) {
	app, ana := startTitled(t)
	ana.Post("/v1/conversations", `{"id":"c","title":"`+secret+`","ttl":"1h"}`).Want(201)
	say(ana, "c", "m", secret)
	wantErased(t, app, func() {
		app.Advance(time.Hour)
		app.Settle()
	})
}

func TestADeletedTenantIsNowhereInTheStore(t *testing.T) {
	app, ana := startTitled(t)
	doomed := app.As("doomed", secret)
	say(doomed, secret, "m", "Remember that the code is "+secret)
	upload(doomed, "keep=true", secret)
	doomed.Post("/v1/imports?name="+secret, export(chatOf("i", secret))).Want(202)
	doomed.Patch("/v1/state", object{"k": secret}).Want(200)
	doomed.Post("/v1/channels/"+secret+"/messages", object{"external_id": 1, "content": secret, "model": secret}).Want(201)
	begin(doomed, secret)
	doomed.Put(consumer, `{"from":"start"}`).Want(201)
	doomed.Post(pull, nil).Want(200)
	say(ana, "c", "m", "kept")
	wantErased(t, app, func() {
		app.Operator().Delete("/v1/tenants/doomed").Want(204)
		doomed.Get("/v1/conversations").Want(401)
	})
	find(ana, "kept").Lists("message.id", "m")
}

func TestADeletedImportIsNowhereInTheStore(t *testing.T) {
	app, ana := startTitled(t)
	importFile(app, ana, "", export(chatOf("c", secret)))
	wantErased(t, app, func() { ana.Delete("/v1/conversations/" + ana.Get("/v1/conversations").Text("data.0.id")).Want(204) })
}
