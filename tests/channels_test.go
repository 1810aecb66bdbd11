package tests

import (
	"fmt"
	"strings"
	"testing"
	"time"

	"github.com/hansard-db/hansard/internal/apptest"
)

const (
	channel = "/v1/channels/telegram:-100123"
	inbox   = channel + "/messages"
)

// startBot returns a server, a bot's client, and a client of the channel's own user.
func startBot(t *testing.T, options ...apptest.Option) (app *apptest.App, bot, owner apptest.Client) {
	app, _ = start(t, options...)
	return app, app.Tenant("acme"), app.As("acme", "channel:telegram:-100123")
}

func incoming(id any, content string) object { return object{"external_id": id, "content": content} }

func historyOf(delivered apptest.Reply) string {
	return "/v1/conversations/" + delivered.Text("conversation_id") + "/messages"
}

func TestARedeliveryIsStoredOnce(t *testing.T) {
	app, bot, owner := startBot(t)
	equal(t, "statuses", race(6, func(int) apptest.Reply { return bot.Post(inbox, incoming(1, "hi")) }), map[int]int{201: 1, 200: 5})
	first := bot.Post(inbox, incoming("1", "hi")).Want(200).Has(`{"user":"channel:telegram:-100123","deleted":false,"message":{"role":"user","external_id":"1"}}`)
	app.Restart()
	bot.Post(channel+"/reset", nil).Want(200)
	equal(t, "after a restart and a reset", string(bot.Post(inbox, incoming(1, "hi")).Want(200).Body), string(first.Body))
	equal(t, "messages", len(eventTypes(owner, "message.created")), 1)

	owner.Get(historyOf(bot.Post(inbox, incoming(2, "hi")).Want(201))).Lists("external_id", "2")
	bot.Post("/v1/channels/other/messages", incoming(1, "hi")).Want(201).Has(`{"user":"channel:other"}`)
	bot.Post(inbox, `{"content":"no id"}`).Refused(400, "external_id")
}

func TestARedeliveryNeverBringsBackWhatIsGone(t *testing.T) {
	app, bot, owner := startBot(t, apptest.NoWorkers)
	for i, remove := range []func(id int, sent apptest.Reply){
		func(id int, _ apptest.Reply) { bot.Delete(fmt.Sprint(inbox, "/", id)).Want(204) },
		func(_ int, sent apptest.Reply) {
			owner.Delete(historyOf(sent) + "/" + sent.Text("message.id")).Want(204)
		},
		func(_ int, sent apptest.Reply) {
			owner.Delete("/v1/conversations/" + sent.Text("conversation_id")).Want(204)
		},
		func(_ int, sent apptest.Reply) {
			owner.Patch("/v1/conversations/"+sent.Text("conversation_id"), `{"ttl":60}`).Want(200)
			app.Advance(time.Minute)
		},
	} {
		remove(i, bot.Post(inbox, incoming(i, secret)).Want(201))
		bot.Post(inbox, incoming(i, secret)).Want(200).Has(`{"deleted":true,"message":null}`)
		bot.Put(fmt.Sprint(inbox, "/", i), object{"content": secret}).Want(200).Has(`{"deleted":true}`)
		find(owner, secret).Lists("type")
	}
	app.Restart(func(c *apptest.Config) { c.Workers = true })
	app.Advance(29 * 24 * time.Hour)
	app.Until("the text is erased", func() bool { return app.Traces(secret) == nil })
	bot.Post(inbox, incoming(0, secret)).Want(200).Has(`{"deleted":true}`)
}

func TestEditsAndDeletesComeOutTheSameInAnyOrder(t *testing.T) {
	_, bot, owner := startBot(t)
	for _, order := range []string{"O12", "O21", "1O2", "2O1", "12O", "21O", "O2O1", "DO2", "2DO", "O2DO1"} {
		var conversationID string
		for _, step := range order {
			switch step {
			case 'O':
				conversationID = bot.Post(inbox, incoming(order, "Monday "+order)).Text("conversation_id")
			case '1':
				bot.Put(inbox+"/"+order, object{"content": "Tuesday " + order, "edited_at": 100}).Want(200)
			case '2':
				bot.Put(inbox+"/"+order, object{"content": "Friday " + order, "edited_at": 200}).Want(200)
			case 'D':
				bot.Delete(inbox + "/" + order).Want(204)
			}
		}
		want := []string{"Friday " + order}
		if strings.Contains(order, "D") {
			want = nil
		}
		find(owner, `"`+order+`"`).Lists("message.content", want...)
		prompt := owner.Post("/v1/conversations/"+conversationID+"/context", `{"max_tokens":1000}`).Want(200)
		equal(t, order+" in the context", prompt.Texts(`messages.#(content%"* `+order+`")#.content`), want)
	}
	find(owner, "Monday").Lists("type")
}

func TestAnEarlyEditIsErasedWithItsMessageOrInTime(t *testing.T) {
	app, bot, _ := startBot(t)
	bot.Put(inbox+"/1", object{"content": secret}).Want(200).Has(`{"message":null,"deleted":false}`)
	bot.Put(inbox+"/2", object{"content": secret}).Want(200)
	wantErased(t, app, func() {
		bot.Delete(inbox + "/1").Want(204)
		app.Advance(30 * 24 * time.Hour)
	})
}

func TestAChannelBelongsToOneUser(t *testing.T) {
	app, bot, _ := startBot(t)
	statuses := race(6, func(i int) apptest.Reply { return app.As("acme", fmt.Sprint("u", i)).Post(inbox, incoming(i, "x")) })
	equal(t, "statuses", statuses, map[int]int{201: 1, 409: 5})
	winner := bot.Get(channel).Want(200).Text("user")
	sent := bot.Post(inbox, incoming("later", "x")).Want(201)
	equal(t, "the user", sent.Text("user"), winner)
	bot.Get("/v1/channels?prefix=telegram:").Lists("conversation_id", sent.Text("conversation_id"))

	bot.Delete(channel).Want(204)
	app.As("acme", "ben").Post(inbox, incoming("later", "x")).Want(201).Has(`{"user":"ben"}`)
	equal(t, "the old messages", app.As("acme", winner).Get(historyOf(sent)).Int("data.#"), 2)

	longest := strings.Repeat("k", 256)
	app.As("acme", "channel:"+longest).Get(historyOf(bot.Post("/v1/channels/"+longest+"/messages", incoming(1, "x")).Want(201))).Want(200)
}

func TestAGroupIsOneChainOfManyAuthors(t *testing.T) {
	app, bot, owner := startBot(t)
	bot.Post(inbox, `{"external_id":1,"author":"A","content":"Remember that I like tea."}`).Want(201)
	bot.Post(inbox, `{"external_id":2,"author":"B","content":"Remember that I like coffee."}`).Want(201)
	reply := bot.Post(inbox, `{"role":"assistant","content":"Noted.","reply_to":1}`).Want(201)
	bot.Post(inbox, `{"external_id":3,"content":"x","parent_id":null}`).Refused(400, "parent_id")
	owner.Get(historyOf(reply)).Lists("author", "A", "B", "").Lists("sibling_ids.#", "1", "1", "1")
	app.Settle()
	owner.Get(learned).Lists("subject", "B", "A")
}

func TestResetStartsAfreshOnceAndMayKeepState(t *testing.T) {
	_, bot, owner := startBot(t)
	stateOf := func(place apptest.Reply) string {
		return "/v1/conversations/" + place.Text("conversation_id") + "/state"
	}
	first := bot.Post(inbox, incoming(1, "x")).Want(201)
	owner.Patch("/v1/state", `{"model":"default"}`).Want(200)
	owner.Patch(stateOf(first), `{"model":"chosen"}`).Want(200)

	race(4, func(int) apptest.Reply { return bot.Post(channel+"/reset", `{"external_id":2,"keep_state":true}`) })
	second := bot.Post(channel+"/reset", `{"external_id":2,"keep_state":true}`).Want(200)
	owner.Get(stateOf(second)).Has(`{"effective":{"model":"chosen"}}`)
	owner.Get(stateOf(bot.Post(channel+"/reset", `{"external_id":3}`).Want(200))).Has(`{"effective":{"model":"default"}}`)
	owner.Get("/v1/conversations").Lists("ended_at", "", "2030-03-01T12:00:00Z", "2030-03-01T12:00:00Z")
}

func TestOneReplicaGetsTheTurn(t *testing.T) {
	app, bot, owner := startBot(t)
	turn := func(id int) apptest.Reply {
		return bot.Post(channel+"/turns", object{"external_id": id, "lease": "30s"})
	}
	sent := bot.Post(inbox, incoming(1, "x")).Want(201)
	equal(t, "statuses", race(6, func(int) apptest.Reply { return turn(1) }), map[int]int{201: 1, 409: 5})
	turn(2).Want(201)

	app.Advance(30 * time.Second)
	bot.Post(inbox, `{"external_id":9,"content":"a person's reply","reply_to":1}`).Want(201)
	turn(1).Want(201)
	bot.Post(inbox, `{"role":"assistant","content":"y","reply_to":1}`).Want(201)
	owner.Post(historyOf(sent), `{"role":"assistant","content":"y","reply_to":2}`).Want(201)

	bot.Post(channel+"/reset", nil).Want(200)
	app.Advance(time.Hour)
	turn(1).Want(409).Says("answered")
	turn(2).Want(409).Says("answered")
}

func TestOnlyALeasedTurnSaysWhenToAskAgain(t *testing.T) {
	app, bot, _ := startBot(t)
	const turn = `{"external_id":1,"lease":"30s"}`
	bot.Post(channel+"/turns", turn).Want(201)
	app.Advance(10500 * time.Millisecond)
	equal(t, "while leased", bot.Post(channel+"/turns", turn).Want(409).Has(`{"error":{"code":"conflict"}}`).Header["Retry-After"], []string{"20"})
	bot.Post(inbox, `{"role":"assistant","content":"y","reply_to":1}`).Want(201)
	equal(t, "once answered", bot.Post(channel+"/turns", turn).Want(409).Header["Retry-After"], nil)
}

func TestAChannelKeepsItsTTLAfterItHasFired(t *testing.T) {
	app, bot, owner := startBot(t)
	owner.Patch("/v1/conversations/"+bot.Post(inbox, incoming(0, "x")).Text("conversation_id"), `{"ttl":60}`).Want(200)
	for i := range 2 {
		app.Advance(time.Minute)
		app.Settle()
		bot.Post(inbox, incoming(i+1, "x")).Want(201)
		owner.Get("/v1/conversations").Has(`{"data":[{"ttl":60,"message_count":1}]}`)
	}
}
