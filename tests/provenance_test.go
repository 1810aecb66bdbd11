package tests

import (
	"fmt"
	"testing"
	"time"

	"github.com/hansard-db/hansard/internal/apptest"
)

// wantLearned waits for the workers, and wants these facts, newest first.
func wantLearned(app *apptest.App, c apptest.Client, contents ...string) {
	app.Settle()
	c.Get(learned+"?source=extractor").Lists("content", contents...)
}

func sayUnder(c apptest.Client, parent any, id, content string) {
	c.Post(create, object{"id": id, "parent_id": parent, "role": "user", "content": content}).Want(201)
}

func TestMovingMakesASecondVersionThatGoesWithItsMessage(t *testing.T) {
	app, ana := start(t)
	say(ana, "c", "paris", "I live in Paris and work at a bakery. What should I cook?")
	say(ana, "d", "lyon", "I moved to Lyon!")
	wantLearned(app, ana, "I work at a bakery", "I moved to Lyon")
	ana.Get(learned).Lists("version", "1", "2")
	ana.Get("/v1/namespaces/default/decisions").Lists("op", "update", "add", "add")
	ana.Delete("/v1/conversations/d").Want(204)
	wantLearned(app, ana, "I work at a bakery", "I live in Paris")
}

func TestAnEditedMessageIsExtractedAgain(t *testing.T) {
	app, ana := start(t)
	say(ana, "c", "m", "I have a dog. I live in "+secret+".")
	app.Settle()
	dog := ana.Get(learned).Text("data.1.key")
	ana.Patch(messages+"/m", `{"content":"I have a dog. I live in Paris."}`).Want(200)
	wantLearned(app, ana, "I live in Paris", "I have a dog")
	ana.Get("/v1/search?in=entries&q=" + secret).Lists("type")
	ana.Get(learned + "/" + dog).Has(`{"version":1}`)

	// Correcting an old message does not undo what was said since.
	say(ana, "c", "later", "I moved to Lyon.")
	app.Settle()
	ana.Patch(messages+"/m", `{"content":"I live in Rome."}`).Want(200)
	wantLearned(app, ana, "I moved to Lyon")
	ana.Patch(messages+"/later", `{"role":"assistant"}`).Want(200)
	wantLearned(app, ana, "I live in Rome")
}

func TestLeavingABranchHidesWhatItTaughtAndReturningRestoresIt(t *testing.T) {
	app, ana := start(t)
	sayUnder(ana, nil, "root", "I live in Paris.")
	sayUnder(ana, "root", "a", "I moved to Lyon. I am vegan. I have a cat.")
	wantLearned(app, ana, "I have a cat", "I am vegan", "I moved to Lyon")

	sayUnder(ana, "root", "b", "I have a cat. I love jazz.")
	ana.Get("/v1/search?in=entries&q=vegan").Lists("type")
	wantLearned(app, ana, "I love jazz", "I have a cat", "I live in Paris")
	ana.Get(learned+"?status=hidden").Lists("content", "I am vegan")

	ana.Patch(conversation, `{"leaf_id":"a"}`).Want(200)
	ana.Get(learned).Lists("content", "I have a cat", "I am vegan", "I moved to Lyon")
	ana.Get("/v1/search?in=entries&q=vegan").Lists("type", "entry")
	ana.Get("/v1/namespaces/default").Has(`{"stats":{"active":3}}`)

	ana.Delete(conversation + "?keep_entries=true").Want(204)
	ana.Get(learned+"?status=all").Lists("content", "I have a cat", "I am vegan", "I moved to Lyon")
}

func TestAMessageOffTheActiveBranchIsReadOnceItIsOnIt(t *testing.T) {
	app, ana := start(t)
	say(ana, "c", "root", "Hello")
	ana.Post(messages, `{"id":"aside","role":"user","content":"I am vegan.","activate":false}`).Want(201)
	wantLearned(app, ana)
	ana.Get("/v1/namespaces/default/decisions").Lists("op")
	ana.Patch(conversation, `{"leaf_id":"aside"}`).Want(200)
	wantLearned(app, ana, "I am vegan")
}

func TestWhatWasForgottenIsNotLearnedAgainFromTheSameMessage(t *testing.T) {
	app, ana := start(t)
	say(ana, "c", "m", "I live in Paris. I love hiking. I have a cat.")
	say(ana, "c", "f", "Please forget where I live. And forget that I love hiking.")
	wantLearned(app, ana, "I have a cat")
	ana.Delete(learned + "/" + ana.Get(learned).Text("data.0.key") + "?purge=true").Want(204)
	ana.Patch(messages+"/m", `{"content":"So, I live in Paris, France. I love hiking. I have a cat."}`).Want(200)
	ana.Delete(messages + "/f").Want(204)
	wantLearned(app, ana)

	say(ana, "c", "again", "I love hiking.")
	say(ana, "c", "oops", "I am vegan.")
	say(ana, "c", "undo", "Actually, forget that.")
	wantLearned(app, ana, "I love hiking")
}

func TestASpeakerChangesOnlyWhatIsAboutThem(t *testing.T) {
	app, ana := start(t)
	for i, said := range [][2]string{{"A", "I like tea"}, {"B", "I like coffee"}, {"B", "Forget that I like tea"}, {"B", "I don't like coffee anymore"}} {
		ana.Post("/v1/channels/group/messages", object{"external_id": i, "author": said[0], "content": said[1]}).Want(201)
	}
	wantLearned(app, ana, "I don't like coffee anymore", "I like tea")
	ana.Get(learned).Lists("subject", "B", "A")
}

func TestExtractionCanBeTurnedOffAndStaysOffForWhatWasSaidMeanwhile(t *testing.T) {
	for _, path := range []string{"/v1/settings", "/v1/preferences", conversation} {
		t.Run(path, func(t *testing.T) {
			app, ana := start(t, apptest.NoWorkers)
			ana.Post("/v1/conversations", `{"id":"c"}`).Want(201)
			ana.Patch(path, `{"extract":false}`).Want(200).Has(`{"extract":false}`)
			ana.Post(messages, numbered(4, func(i int) string { return fmt.Sprint("I live in ", secret, i) })).Want(201)
			ana.Patch(path, `{"extract":true}`).Want(200)
			say(ana, "c", "on", "I am vegan.")
			app.Restart(func(c *apptest.Config) { c.Workers = true })
			wantLearned(app, ana, "I am vegan")
			app.Advance(time.Hour)
			app.Settle()
			ana.Get("/v1/search?in=entries&q=" + secret).Lists("type")
		})
	}
}

func TestAnEditedMessageIsFallenBackToInItsTurn(t *testing.T) {
	app, ana := start(t)
	say(ana, "c", "1", "I live in Paris.")
	say(ana, "c", "2", "I moved to Lyon.")
	say(ana, "c", "3", "I moved to Rome.")
	app.Settle()
	ana.Patch(messages+"/1", `{"content":"I live in Nice."}`).Want(200)
	wantLearned(app, ana, "I moved to Rome")
	for _, step := range [][]string{{"3", "I moved to Lyon"}, {"2", "I live in Nice"}, {"1"}} {
		ana.Delete(messages + "/" + step[0]).Want(204)
		wantLearned(app, ana, step[1:]...)
	}
}

func TestARequestToForgetSparesPinsNotesAndWhatItOnlyBrushes(t *testing.T) {
	app, ana := start(t)
	ana.Put(learned+"/ci", `{"content":"Run the tests with make check","pinned":true}`).Want(201)
	ana.Put(learned+"/own", `{"content":"Run the tests with make check when the site is live"}`).Want(201)
	ana.Put(learned+"/home", `{"content":"I live in Oslo"}`).Want(201)
	ana.Post("/v1/namespaces/default/daily", `{"content":"Had to run the tests with make check"}`).Want(201)
	say(ana, "c", "1", "Forget the tests. Just fix the bug.")
	say(ana, "c", "2", "Forget where I live.")
	app.Settle()
	ana.Get(learned+"?status=deleted").Lists("key", "home")
	say(ana, "c", "3", "Forget that we run the tests with make check.")
	app.Settle()
	ana.Get(learned+"?status=deleted").Lists("key", "home", "own")
}

func TestExtractionLeavesAPinnedEntryAlone(t *testing.T) {
	app, ana := start(t)
	say(ana, "c", "1", "I live in Paris.")
	app.Settle()
	pinned := learned + "/" + ana.Get(learned).Text("data.0.key")
	ana.Patch(pinned, `{"pinned":true}`).Want(200)
	say(ana, "c", "2", "I live in Paris.")
	say(ana, "c", "3", "I moved to "+secret+".")
	say(ana, "c", "4", "I moved to Lyon.")
	wantLearned(app, ana, "I moved to Lyon", "I live in Paris")
	ana.Get(pinned).Has(`{"version":2,"sources":[{"message_id":"1"}]}`)
	wantErased(t, app, func() { ana.Delete(conversation).Want(204) })
}
