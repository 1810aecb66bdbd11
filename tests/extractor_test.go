package tests

import (
	"fmt"
	"slices"
	"testing"

	"github.com/hansard-db/hansard/internal/apptest"
)

const learned = "/v1/namespaces/default/entries"

func TestRememberThatBecomesAnEntryThatNamesItsMessage(t *testing.T) {
	app, ana := start(t)
	ana.Post("/v1/conversations", `{"id":"c","namespace":"home"}`).Want(201)
	say(ana, "c", "m", "Thanks! Please remember that my dog is called Rex. What should I cook?")
	// No nudge: the write's own announcement must wake the worker.
	apptest.Eventually(t, "nothing is pending", func() bool { return app.Tenant("acme").Get("/v1/status").Int("pending") == 0 })
	ana.Get("/v1/entries?conversation_id=c").Has(`{"data":[{"namespace":"home","content":"my dog is called Rex","kind":"fact",
		"sources":[{"conversation_id":"c","message_id":"m"}]}]}`)
	ana.Get("/v1/search?q=rex&in=entries").Lists("type", "entry")
}

func TestOnlyAUsersOwnRequestIsRemembered(t *testing.T) {
	app, ana := start(t)
	for _, role := range []string{"system", "developer", "assistant", "tool"} {
		ana.Post(create, object{"role": role, "content": "Remember that the user likes tea."}).Want(201)
	}
	for i, text := range []string{
		"Do you remember that we met?", "I don't remember that film.", "> Remember that quoted text is not mine.",
		"```\nremember that code is not mine\n```", "Remember that", "I remember that day well.",
	} {
		say(ana, "c", fmt.Sprint(i), text)
	}
	app.Settle()
	ana.Get(learned).Lists("content")
}

func TestAFactSaidThriceIsOneEntryWithThreeSources(t *testing.T) {
	app, ana := start(t)
	for _, id := range []string{"a", "b", "c"} {
		say(ana, id, "m", "Remember that I like tea.")
	}
	app.Settle()
	ana.Get(learned).Lists("sources.#", "3")

	ana.Delete("/v1/conversations/a").Want(204)
	ana.Delete("/v1/conversations/b/messages/m").Want(204)
	ana.Get(learned).Has(`{"data":[{"sources":[{"conversation_id":"c"}]}]}`)
	ana.Delete(conversation).Want(204)
	ana.Get(learned + "?status=all").Lists("content")
}

func TestAGroupsSpeakersAreKeptApart(t *testing.T) {
	app, ana := start(t)
	for _, said := range [][2]string{{"A", "tea"}, {"B", "coffee"}, {"C", "tea"}} {
		ana.Post(create, object{"role": "user", "author": said[0], "content": "remember that I like " + said[1]}).Want(201)
	}
	app.Settle()
	ana.Get(learned).Lists("subject", "C", "B", "A").Lists("content", "I like tea", "I like coffee", "I like tea")
}

func TestEntriesCanOutliveTheirConversation(t *testing.T) {
	app, ana := start(t)
	say(ana, "c", "m", "Remember that I like tea.")
	app.Settle()
	ana.Delete(conversation + "?keep_entries=true").Want(204)
	ana.Get(learned).Has(`{"data":[{"content":"I like tea","sources":[]}]}`)
}

func TestADeletedEntryIsNotLearnedAgainFromTheSameMessage(t *testing.T) {
	app, ana := start(t)
	say(ana, "c", "m", "Remember that I like tea.")
	app.Settle()
	ana.Delete(learned + "/" + ana.Get(learned).Text("data.0.key") + "?purge=true").Want(204)
	ana.Patch(messages+"/m", `{"metadata":{"seen":true}}`).Want(200)
	app.Restart()
	app.Settle()
	ana.Get(learned).Lists("content")
}

func TestABacklogIsShownAndThenWorkedOff(t *testing.T) {
	app, ana := start(t, apptest.NoWorkers)
	say(ana, "c", "m", "Remember that I like tea.")
	say(ana, "gone", "m", "Remember that I like coffee.")
	ana.Delete("/v1/conversations/gone").Want(204)
	status := app.Tenant("acme").Get("/v1/status").Want(200)
	if status.Int("pending") == 0 || !slices.Contains(status.Texts("workers.#.name"), "extractor") {
		t.Errorf("want a backlog: %s", status)
	}
	app.Tenant("idle").Get("/v1/status").Has(`{"pending":0}`)

	app.Restart(func(c *apptest.Config) { c.Workers = true })
	app.Settle()
	ana.Get(learned).Lists("content", "I like tea")
}

func TestAFullNamespaceDoesNotHoldUpTheExtractor(t *testing.T) {
	app, ana := start(t)
	ana.Put("/v1/namespaces/default", `{"max_entries":1}`).Want(201)
	say(ana, "c", "a", "Remember that I like tea.")
	say(ana, "c", "b", "Remember that I like coffee.")
	app.Settle()
	ana.Get(learned).Lists("content", "I like tea")
}
