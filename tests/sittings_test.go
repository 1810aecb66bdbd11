package tests

import (
	"fmt"
	"testing"

	"github.com/hansard-db/hansard/internal/apptest"
)

func TestAnAutomaticTitleNeverOverwritesARename(t *testing.T) {
	_, ana := start(t)
	const auto = conversation + "/auto-title"
	say(ana, "c", "m", "x")
	ana.Post(auto, `{"title":"draft"}`).Want(200).Has(`{"applied":true}`)
	find(ana, "draft").Lists("conversation.title_final", "false")
	ana.Post(auto, `{"title":"better","final":true}`).Has(`{"applied":true}`)
	ana.Post(auto, `{"title":"late draft"}`).Has(`{"applied":false}`)
	ana.Get("/v1/conversations?q=better").Lists("title_final", "true")

	for i := range 10 {
		path := fmt.Sprint("/v1/conversations/", i)
		ana.Post("/v1/conversations", object{"id": i}).Want(201)
		race(2, func(side int) apptest.Reply {
			if side == 0 {
				return ana.Patch(path, `{"title":"mine"}`)
			}
			return ana.Post(path+"/auto-title", `{"title":"auto","final":true}`)
		})
		ana.Get(path).Has(`{"title":"mine"}`)
	}
}

func TestAForkCopiesOneBranchAndStandsAlone(t *testing.T) {
	app, ana := start(t)
	ana.Post("/v1/conversations", `{"id":"c","title":"Trip","namespace":"work","metadata":{"a":1},"pinned":true}`).Want(201)
	file := upload(ana, "name=a", "bytes")
	ana.Post(messages, object{"id": "q", "role": "user", "content": "Remember that I like walruses.", "attachments": []object{{"id": file}}}).Want(201)
	answer(ana, "q", "a1")
	answer(ana, "a1", "f")
	answer(ana, "q", "a2")
	ana.Patch(state, `{"model":"large"}`).Want(200)
	ana.Patch(state+"?ttl=1h", `{"response_id":"r"}`).Want(200)
	app.Settle()

	ana.Post(conversation+"/fork", `{"id":"d","message_id":"a1"}`).Want(201).
		Has(`{"id":"d","title":"Trip","namespace":"work","metadata":{"a":1},"pinned":false,"leaf_id":"a1","message_count":2,"preview":"a1","expires_at":null}`)
	ana.Post(conversation+"/fork", `{"id":"d"}`).Want(200).Has(`{"leaf_id":"a1"}`)
	ana.Post(conversation+"/fork", `{"message_id":"nope"}`).Refused(422, "message_id")
	ana.Get("/v1/conversations/"+ana.Post(conversation+"/fork", nil).Want(201).Text("id")+"/messages?branch=all").Lists("id", "q", "a2")
	equal(t, "state", ana.Get("/v1/conversations/d/state").Raw("conversation"), `{"model":"large"}`)
	app.Settle()
	ana.Get("/v1/namespaces/work/entries").Lists("sources.#", "1")

	ana.Delete(conversation).Want(204)
	ana.Get("/v1/conversations/d/messages").Lists("id", "q", "a1")
	ana.Get("/v1/attachments/" + file + "/content").Want(200)
	ana.Get("/v1/search?q=walrus&conversation_id=d").Lists("message.id", "q")
}

func TestALongForkIsWholeAndMadeOnce(t *testing.T) {
	_, ana := start(t)
	ana.Post(create, numbered(700, func(i int) string { return fmt.Sprint(i) })).Want(201)
	begin(ana, "so far")
	retrying := ana.Header("Idempotency-Key", "k")
	forks := make([]string, 3)
	race(len(forks), func(i int) apptest.Reply {
		reply := retrying.Post(conversation+"/fork", nil)
		forks[i] = reply.Text("id")
		return reply
	})
	equal(t, "the forks", forks, []string{forks[0], forks[0], forks[0]})
	equal(t, "conversations", ana.Get("/v1/conversations").Int("data.#"), 2)

	fork := "/v1/conversations/" + forks[0]
	ana.Get(fork).Has(`{"message_count":701,"expires_at":null}`)
	ana.Get(fork + "/messages/a").Has(`{"content":"so far","status":"interrupted"}`)
	equal(t, "content", ana.Walk(fork+"/messages?limit=1000", "content"), ana.Walk(messages+"?limit=1000", "content"))
}

func TestEndingKeepsTheSummaryAsAnEpisode(t *testing.T) {
	_, ana := start(t)
	say(ana, "c", "m", "x")
	ana.Post(conversation+"/end", `{"summary":"draft"}`).Want(200).Has(`{"ended_at":"2030-03-01T12:00:00Z"}`)
	ana.Post(conversation+"/end", `{"summary":"We planned a trip."}`).Want(200)
	ana.Get(learned).Has(`{"data":[{"kind":"episode","content":"We planned a trip.","sources":[{"message_id":"m"}]}]}`)

	say(ana, "c", "more", "x")
	ana.Get(conversation).Has(`{"ended_at":null}`)
	ana.Post(conversation+"/end", `{"summary":"We booked it."}`).Want(200)
	ana.Get(learned).Lists("content", "We booked it.", "We planned a trip.")
	equal(t, "ends", len(eventTypes(ana, "conversation.ended")), 2)
	ana.Delete(conversation).Want(204)
	ana.Get(learned + "?status=all").Lists("content")
}

func TestFeedbackIsNoEdit(t *testing.T) {
	_, ana := start(t)
	say(ana, "c", "m", "x")
	ana.Patch(messages+"/m", `{"feedback":{"rating":-1,"comment":"wrong"}}`).Want(200).Has(`{"revision":1,"feedback":{"rating":-1}}`)
	ana.Patch(messages+"/m", `{"feedback":"up"}`).Want(200).Has(`{"revision":1,"feedback":"up"}`)
	ana.Patch(messages+"/m", `{"feedback":null}`).Want(200).Has(`{"feedback":null}`)
	equal(t, "updates", len(eventTypes(ana, "message.updated")), 3)
}

func TestTheSummaryOfAnEmptyConversationGoesWithIt(t *testing.T) {
	_, ana := start(t)
	ana.Post("/v1/conversations", `{"id":"c"}`).Want(201)
	ana.Post(conversation+"/end", `{"summary":"Nothing was said."}`).Want(200)
	ana.Get(learned).Has(`{"data":[{"kind":"episode","sources":[]}]}`)
	ana.Delete(conversation).Want(204)
	ana.Get(learned + "?status=all").Lists("content")
}
