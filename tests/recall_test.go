package tests

import (
	"fmt"
	"maps"
	"testing"
	"time"

	"github.com/hansard-db/hansard/internal/apptest"
)

func ask(c apptest.Client, query string, more object) apptest.Reply {
	body := object{"query": query}
	maps.Copy(body, more)
	return c.Post("/v1/recall", body).Want(200)
}

var onlyBest = object{"limit": 1}

// sayApart stores each message second in a conversation of its own, so that none borrows from another.
func sayApart(c apptest.Client, said ...object) {
	for _, message := range said {
		if message["role"] == nil {
			message["role"] = "user"
		}
		c.Post(fmt.Sprint("/v1/conversations/", message["id"], "/messages?create=true"), object{"messages": []object{{"role": "system", "content": ""}, message}}).Want(201)
	}
}

func TestRecallAnswersAQuestionThatSearchCannot(t *testing.T) {
	_, ana := start(t)
	sayApart(ana, object{"id": "trip", "content": "We went to Lisbon with the children."}, object{"id": "other", "content": "What a day it is!"},
		object{"id": "duck", "content": "我想去北京吃烤鸭"})
	const question = "Where did the child go for a holiday?"
	find(ana, question).Lists("type")
	ask(ana, question, nil).Lists("message.id", "trip").Has(`{"complete":true,"data":[{"highlights":[[3,7],[27,35]]}]}`)
	ask(ana, "北京有什么好吃的?", nil).Lists("message.id", "duck")
	ask(ana, "What is it?", onlyBest).Lists("message.id", "other")
	for _, nothing := range []string{"", "\x00", `"`, "Who won the chess final?"} {
		ask(ana, nothing, nil).Lists("type")
	}
}

func TestRecallKnowsEverydaySynonymsAndExamples(t *testing.T) {
	_, ana := start(t)
	sayApart(ana, object{"id": "cello", "content": "I took up the cello."}, object{"id": "mum", "content": "Mum called."},
		object{"id": "mother", "content": "Mother called."})
	ask(ana, "Which instruments?", nil).Lists("message.id", "cello")
	ask(ana, "my mum", nil).Lists("message.id", "mum", "mother")
}

func TestAQuestionThatOnlyNamesSomeoneFindsThem(t *testing.T) {
	_, ana := start(t)
	sayApart(ana, object{"id": "ann", "author": "Ann", "content": "Lovely weather."}, object{"id": "bo", "author": "Bo", "content": "I know."})
	ana.Put(drink, `{"content":"Tea","subject":"Cy"}`).Want(201)
	ask(ana, "What did Ann say?", nil).Lists("message.id", "ann")
	ask(ana, "What do we know about Cy?", nil).Lists("entry.key", "drink")
}

func TestContextRecallsNeitherAbandonedMessagesNorItsOwnCopies(t *testing.T) {
	_, ana := start(t)
	say(ana, "plans", "old", "The flight is on Tuesday.")
	ana.Post("/v1/conversations/plans/messages", `{"id":"new","parent_id":null,"role":"user","content":"The flight is on Friday."}`).Want(201)
	ask(ana, "flight", nil).Lists("message.id", "new", "old")
	say(ana, "source", "q", "When is the flight?")
	ana.Post("/v1/conversations/source/fork", `{"id":"c"}`).Want(201)
	equal(t, "recalled", contextOf(ana, 1000, nil).Want(200).Texts("recalled.#.id"), []string{"new"})
}

func TestAnAnswerIsFoundByTheQuestionBeforeIt(t *testing.T) {
	_, ana := start(t)
	for i, text := range []string{"Hello.", "Hi.", "Nice.", "What is your dog called?", "Rex.", "Sweet.", "Bye.", "Far away."} {
		say(ana, "c", fmt.Sprint(i), text)
	}
	got := ask(ana, "name of the dog", nil).Texts("data.#.message.content")
	equal(t, "the first two", got[:2], []string{"What is your dog called?", "Rex."})
	equal(t, "hits", len(got), 5)
}

func TestRecallHeedsSpeakersDatesAndRoles(t *testing.T) {
	app, ana := start(t)
	sayApart(ana,
		object{"id": "bo", "author": "Bo Lind", "content": "Painting again.", "created_at": "2029-05-20"},
		object{"id": "cy", "author": "Cy", "content": "Painting again.", "created_at": "2029-08-03"},
		object{"id": "dated", "content": "Painting again yesterday.", "created_at": "2028-01-10"},
		object{"id": "recent", "content": "Painting again, slowly.", "created_at": app.Now().Add(-6 * 24 * time.Hour).Unix()},
		object{"id": "advice", "role": "assistant", "content": "Painting again.", "created_at": "2027-01-01"},
	)
	for question, want := range map[string]string{
		"What does Bo paint?": "bo", "Does Cy paint more than Bo?": "cy", "When did I paint?": "dated", "What did you say about painting?": "advice",
		"painting in May 2029": "bo", "painting on 3 August, 2029": "cy", "painting on Aug 3rd": "cy", "painting 2028-01-10": "dated",
		"painting in 2028": "dated", "painting in May": "bo", "What was I painting last week?": "recent", "What happened 6 days ago?": "recent",
	} {
		equal(t, question, ask(ana, question, onlyBest).Texts("data.#.message.id"), []string{want})
	}
	ask(ana, "What does Bo paint in May 2029?", object{"limit": 1, "explain": true}).Has(`{"data":[{"explanation":{"words":1,"speaker":2,"period":3,"role":1.5}}]}`)
}

func TestRecallIsTheSameBeforeAndAfterIndexing(t *testing.T) {
	app, ana := start(t, apptest.NoWorkers)
	batch := numbered(700, func(i int) string { return fmt.Sprint("walk", i%7, " walking topic", i%31, []string{"?", "."}[i%2]) })
	for i, message := range batch["messages"].([]object) {
		message["author"], message["created_at"] = []string{"bo", "cy", "di"}[i%3], 1700000000+i*86400
	}
	ana.Post(create, batch).Want(201)
	answers := func() (all []string) {
		for _, question := range []string{"topic3 walks", "What did Cy say of topic30?", "walk5 in March 2024"} {
			all = append(all, ask(ana, question, object{"explain": true}).Raw("data"))
		}
		return all
	}
	before := answers()
	app.Restart(func(c *apptest.Config) { c.Workers = true })
	app.Settle()
	equal(t, "the answers are the same", fmt.Sprint(answers()) == fmt.Sprint(before) && len(before[2]) > 1000, true)

	best := ask(ana, "topic3", onlyBest).Text("data.0.message.id")
	ana.Delete(messages + "/" + best).Want(204)
	equal(t, "a deleted message is recalled", ask(ana, "topic3", object{"limit": 1000}).Raw(`data.#(message.id=="`+best+`")`), "")
}

func TestRecallFiltersBeforeItsLimitAndHonoursTTL(t *testing.T) {
	app, ana := start(t, apptest.NoWorkers)
	ana.Post(create, numbered(300, func(int) string { return "tea tea" })).Want(201)
	sayApart(ana, object{"id": "weak", "role": "assistant", "content": "many words, and only one of them is tea", "metadata": object{"n": 1}})
	ana.Put(drink, `{"content":"tea","ttl":60,"kind":"fact"}`).Want(201)
	for _, filter := range []object{{"role": "assistant"}, {"metadata": object{"n": 1}}, {"conversation_id": "weak"}} {
		ask(ana, "tea", filter).Lists("message.id", "weak")
	}
	ask(ana, "tea", object{"kinds": []string{"fact"}}).Lists("entry.key", "drink")
	ask(ana, "tea", object{"min_score": 0.99}).Lists("type")
	app.Advance(time.Minute)
	ask(ana, "tea", object{"in": []string{"entries"}}).Lists("type")

	ana.Post("/v1/recall", `{}`).Refused(400, "query")
	ana.Post("/v1/recall", `{"query":"x","in":["files"]}`).Refused(400, "in")
}

func TestPinsAndImportanceOrderEqualEntries(t *testing.T) {
	_, ana := start(t)
	for key, fields := range map[string]string{"plain": `"importance":0.5`, "minor": `"importance":0.1`, "major": `"importance":0.9`, "pinned": `"pinned":true`} {
		ana.Put(prefs+"/entries/"+key, `{"content":"likes tea",`+fields+`}`).Want(201)
	}
	ask(ana, "Which tea?", nil).Lists("entry.key", "pinned", "major", "plain", "minor")
}

func TestDeeperAndOwnEntriesHideTheirNamesakes(t *testing.T) {
	app, ana := start(t)
	shared, ben := app.As("acme", "_shared"), app.With(tokenOf(app, "ben"))
	const style = "/v1/namespaces/work/entries/style"
	shared.Put(style, `{"content":"indent with tabs"}`).Want(201)
	say(shared, "c", "m", "indent is not for others to read")
	ask(ben, "How do we indent?", nil).Has(`{"data":[{"shared":true,"entry":{"content":"indent with tabs"}}]}`)
	ask(app.As("other", "ana"), "indent", nil).Lists("type")
	find(ben, "indent").Lists("type")

	ana.Put(style, `{"content":"indent with spaces"}`).Want(201)
	ana.Put("/v1/namespaces/home/entries/style", `{"content":"indent as you please, at home"}`).Want(201)
	ask(ana, "indent", nil).Lists("entry.namespace", "work", "home")
	ana.Put("/v1/namespaces/work.app/entries/style", `{"content":"follow the formatter","ttl":60}`).Want(201)
	ask(ana, "indent", object{"namespaces": []string{"work"}}).Lists("type")
	app.Advance(time.Minute)
	ask(ana, "indent", object{"namespaces": []string{"work"}}).Lists("entry.content", "indent with spaces")
}
