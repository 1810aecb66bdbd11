package tests

import (
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"
	"time"

	"github.com/hansard-db/hansard/internal/apptest"
)

func TestAnErasedUserIsHiddenAtOnceAndGoneAfterARestart(t *testing.T) {
	app, ana := start(t, mirrored)
	ben, bot, token := app.As("acme", "ben"), app.Tenant("acme"), app.With(tokenOf(app, "ana"))
	say(ben, "c", "m", "I live in Lyon")
	const body = `{"role":"user","content":"Remember that the code is ` + secret + `.","attachments":[{"name":"` + secret + `.txt","data":"enF4OTE="}]}`
	retrying := ana.Header("Idempotency-Key", "k")
	retrying.Post(create, body).Want(201)
	ana.Post("/v1/channels/room/messages", incoming(1, secret)).Want(201)
	ana.Put(prefs+"/entries/"+secret, anEntry).Want(201)
	ana.Patch("/v1/state", object{"k": secret}).Want(200)
	// Enough rows, mixed with another's, for pages to be split and shared.
	for range 4 {
		for _, who := range []struct {
			apptest.Client
			word string
		}{{ana, secret}, {ben, "plain"}} {
			who.Post("/v1/conversations/"+who.word+"/messages?create=true", unnamed(300, who.word)).Want(201)
		}
	}
	wantErased(t, app, func() {
		app.Restart(apptest.NoWorkers)
		ana.Post("/v1/imports", export(chatOf("waiting", secret))).Want(202)
		token.Get("/v1/conversations").Want(200)
		bot.Delete("/v1/users/ana").Want(204)
		token.Get("/v1/conversations").Want(401)
		for _, list := range []string{"/v1/conversations", "/v1/namespaces", "/v1/attachments", "/v1/imports", "/v1/search?q=" + secret} {
			ana.Get(list).Lists("id")
		}
		bot.Get("/v1/users").Lists("id", "ben")
		retrying.Post(create, body).Want(410)
		ana.Post("/v1/channels/room/messages", incoming(1, secret)).Has(`{"message":null,"deleted":true}`)
		say(ana, "c", "new", "I live in Oslo")
		app.Restart(func(c *apptest.Config) { c.Workers = true })
	})
	wantLearned(app, ana, "I live in Oslo")
	wantLearned(app, ben, "I live in Lyon")
	bot.Get("/v1/users/ana").Has(`{"conversations":1,"messages":1}`)
	bot.Delete("/v1/users/nobody").Want(404)
}

func TestFollowersAreToldOfAnErasureAndOfWhatComesAfter(t *testing.T) {
	app, ana := start(t)
	worker := app.Tenant("acme")
	worker.Put("/v1/consumers/w", `{}`).Want(201)
	say(ana, "c", "m", "one")
	worker.Post("/v1/consumers/w/pull", `{"max":1}`).Want(200)
	app.With(tokenOf(app, "ana")).Delete("/v1/me").Want(204)
	ana.Post("/v1/conversations", `{"id":"d"}`).Want(201)
	const want = `{"data":[{"seq":4,"type":"user.erased","user":"ana"},{"seq":5,"type":"conversation.created"}]}`
	ana.Get("/v1/events?after=1").Has(want)
	worker.Post("/v1/consumers/w/pull", nil).Has(want)
}

func speak(c apptest.Client, id, author, content string) {
	c.Post(create, object{"id": id, "role": "user", "author": author, "content": content}).Want(201)
}

func TestAnErasedAuthorLeavesTheOthersWhole(t *testing.T) {
	app, ana := startTitled(t)
	ben, outsider, tenant := app.As("acme", "ben"), app.As("other", "ana"), app.Tenant("acme")
	for _, c := range []apptest.Client{ana, ben} {
		speak(c, "1", "bo", "I live in "+secret)
		speak(c, "2", "cy", "I love tea")
		speak(c, "3", "bo", secret)
		speak(c, "4", "bo", secret)
		c.Put(messages+"/4", `{"role":"user","author":"cy","content":"mine now"}`).Want(200)
		c.Put(drink, object{"content": secret, "subject": "bo", "pinned": true}).Want(201)
	}
	speak(outsider, "1", "bo", "hello")
	wantErased(t, app, func() {
		tenant.Delete("/v1/authors/bo").Refused(400, "Hansard-User")
		ana.Delete("/v1/authors/bo?all_users=true").Refused(400, "all_users")
		app.With(tokenOf(app, "ana")).Delete("/v1/authors/bo?all_users=true").Want(403)
		ana.Delete("/v1/authors/bo").Want(204)
		ana.Get(messages).Lists("id", "2", "4")
		ben.Get(messages).Lists("id", "1", "2", "3", "4")
		tenant.Delete("/v1/authors/bo?all_users=true").Want(204)
	})
	wantLearned(app, ben, "I love tea")
	outsider.Get(messages).Lists("id", "1")
}

// Rows of mixed lengths that grow and shrink make SQLite move them between pages, which leaves copies.
func TestNoCopyIsLeftInThePagesThatOthersShare(t *testing.T) {
	apptest.OnlyOnSQLite(t)
	app, ana := start(t)
	random := rand.New(rand.NewPCG(1, 2))
	for round := range 6 {
		var batch []object
		for range 300 {
			speaker := [][2]string{{"bo", secret + " "}, {"cy", "plain "}}[random.IntN(2)]
			batch = append(batch, object{"role": "user", "author": speaker[0], "content": strings.Repeat(speaker[1], 1+random.IntN(150))})
		}
		ana.Post(fmt.Sprint("/v1/conversations/c", round%3, "/messages?create=true"), object{"messages": batch}).Want(201)
	}
	wantErased(t, app, func() { ana.Delete("/v1/authors/bo").Want(204) })
	db := apptest.OpenDatabase(t, app.Config.Data, "")
	equal(t, "the file", apptest.Column(t, db, "PRAGMA integrity_check"), []string{"ok"})
}

func TestAnAuthorIsErasedFromAnImportThatWasWaiting(t *testing.T) {
	app, ana := start(t, apptest.NoWorkers)
	id := ana.Post("/v1/imports", "13/01/24, 10:00 - Cy: hello\n13/01/24, 10:00 - Bo: "+secret).Want(202).Text("id")
	ana.Delete("/v1/authors/Bo").Want(204)
	app.Restart(func(c *apptest.Config) { c.Workers = true })
	app.Until("the import has ended", func() bool { return ana.Get("/v1/imports/"+id).Text("status") == "done" })
	wantErased(t, app, func() { app.Advance(time.Minute) })
}

func TestAWorkerFinishesAnAuthorsErasureThatWasCutOff(t *testing.T) {
	app, ana := start(t)
	speak(ana, "1", "bo", secret)
	wantErased(t, app, func() {
		_, err := apptest.OpenDatabase(t, app.Config.Data, app.Config.DatabaseURL).Exec(`INSERT INTO author_erasures (user_id, author, due_at) SELECT id, 'bo', 1 FROM users`)
		apptest.Must(t, err)
	})
}

func TestRetentionLetsGoOfWhatIsOld(t *testing.T) {
	app, ana := start(t)
	const day = 24 * time.Hour
	tenant, outsider := app.Tenant("acme"), app.As("other", "ana")
	tenant.Patch("/v1/settings", `{"retention":{"conversations":"3d","events":"2d","entries":"1d"}}`).Has(`{"retention":{"conversations":259200,"events":172800,"entries":86400}}`)
	say(outsider, "old", "m", "hello")
	say(ana, "old", "m", secret)
	ana.Put(drink, object{"content": secret}).Want(201)
	ana.Put(prefs+"/entries/brief", object{"content": secret, "ttl": "1h"}).Want(201)
	ana.Put(prefs+"/entries/recent", anEntry).Want(201)
	ana.Delete(drink).Want(204)
	wantErased(t, app, func() {
		app.Advance(3*day - time.Hour)
		say(ana, "c", "m", "hello")
		ana.Delete(prefs + "/entries/recent").Want(204)
		app.Advance(2 * time.Hour)
	})
	ana.Get("/v1/conversations").Lists("id", "c")
	ana.Get(prefs+"/entries?status=deleted").Lists("key", "recent")
	ana.Get("/v1/events?after=0").Want(410)
	outsider.Get("/v1/conversations").Lists("id", "old")
	tenant.Patch("/v1/settings", `{"retention":null}`).Has(`{"retention":{"conversations":null,"events":2592000,"entries":null}}`)
}
