package tests

import (
	"fmt"
	"strings"
	"testing"
	"time"

	"github.com/hansard-db/hansard/internal/apptest"
)

// dialogue is numbered, with the user and the assistant in turn.
func dialogue(n int, content func(i int) string) object {
	batch := numbered(n, content)
	for i := 1; i < n; i += 2 {
		batch["messages"].([]object)[i]["role"] = "assistant"
	}
	return batch
}

func TestATitleIsPreviewedThenFinalAndARenameWins(t *testing.T) {
	app, ana := startTitled(t)
	title := func(want string) {
		t.Helper()
		app.Settle()
		ana.Get(conversation).Has(want)
	}
	say(ana, "c", "hi", "Hi!")
	answer(ana, "hi", "a")
	title(`{"title":"Hi!","title_final":false}`)
	say(ana, "c", "q", "Hello. Could you please explain how **walruses** stay warm in the Arctic winter? Thanks")
	title(`{"title":"explain how walruses stay warm in the Arctic winter?","title_final":false}`)
	answer(ana, "q", "b")
	title(`{"title_final":true}`)
	find(ana, "walruses").Lists("type", "message")
	ana.Get("/v1/search?q=walruses&in=conversations").Lists("type", "conversation")

	ana.Patch(messages+"/q", `{"content":"Seals?"}`).Want(200)
	title(`{"title":"Seals?","title_final":true}`)
	ana.Patch(conversation, `{"title":"Mine"}`).Want(200)
	ana.Delete(messages + "/q").Want(204)
	title(`{"title":"Mine"}`)
}

func TestTitlesAreLeftToCallersWhoWriteThem(t *testing.T) {
	app, ana := startTitled(t)
	ana.Post("/v1/conversations", `{"id":"c"}`).Want(201)
	ana.Post(conversation+"/auto-title", `{"title":"Theirs","final":false}`).Want(200)
	ana.Post(messages, dialogue(2, func(int) string { return "Walrus" })).Want(201)
	app.Settle()
	ana.Get(conversation).Has(`{"title":"Theirs","title_final":false}`)

	ana.Patch("/v1/settings", `{"titles":false}`).Want(200)
	say(ana, "d", "m", "Walrus")
	app.Settle()
	ana.Get("/v1/conversations/d").Has(`{"title":""}`)
}

func TestADeletedMessageLeavesTitlesSummariesAndEpisodes(t *testing.T) {
	app, ana := startTitled(t)
	ana.Post(create, dialogue(104, func(i int) string {
		if i == 0 {
			return "Important: the deadline for project " + secret + " was decided."
		}
		return "Filler."
	})).Want(201)
	ana.Post(conversation+"/end", nil).Want(200)
	app.Settle()
	ana.Get(conversation).Says(secret)
	ana.Get(learned).Says(secret)
	equal(t, "the summary has it", strings.Contains(contextOf(ana, 200, object{"namespaces": []string{}}).Text("summary"), secret), true)
	wantErased(t, app, func() { ana.Delete(messages + "/m0").Want(204) })
}

func TestTheSummaryIsOfTheOlderTurnsOfItsOwnBranch(t *testing.T) {
	app, ana := startTitled(t)
	facts := map[int]string{4: "We decided the budget is 900 euros.", 150: "Remember the deadline in Oslo is important."}
	ana.Post(create, dialogue(450, func(i int) string { return facts[i] + " Filler about weather." })).Want(201)
	summary := func(more object) string {
		app.Settle()
		return contextOf(ana, 260, more).Want(200).Text("summary")
	}
	none := []string{}
	wantIn := func(text string, words map[string]bool) {
		t.Helper()
		for word, wanted := range words {
			equal(t, word+" is in "+text, strings.Contains(text, word), wanted)
		}
	}
	wantIn(summary(object{"namespaces": none}), map[string]bool{"900": true, "Oslo": true})
	wantIn(summary(object{"namespaces": none, "leaf_id": "m140"}), map[string]bool{"900": true, "Oslo": false})

	ana.Patch(messages+"/m4", `{"content":"We decided the budget is 500 euros."}`).Want(200)
	wantIn(summary(object{"namespaces": none}), map[string]bool{"900": false, "500": true, "Oslo": true})
	sayUnder(ana, "m120", "other", "Another way.")
	wantIn(summary(object{"namespaces": none}), map[string]bool{"500": true, "Oslo": false})
	contextOf(ana, 100_000, nil).Has(`{"summary":null}`)
}

func TestAnEndedOrIdleSittingLeavesOneEpisode(t *testing.T) {
	app, ana := startTitled(t)
	episodes := func() apptest.Reply {
		app.Settle()
		return ana.Get(learned + "?kind=episode")
	}
	texts := []string{"Plan a trip to Oslo.", "Sure! The ferry leaves at nine.", "My password is hunter22.", "Booked <private>cabin 4</private> for Friday."}
	ana.Post(create, dialogue(4, func(i int) string { return texts[i] })).Want(201)
	ana.Post("/v1/conversations/short/messages?create=true", dialogue(3, func(i int) string { return texts[i] })).Want(201)
	app.Advance(29 * time.Minute)
	episodes().Lists("content")
	app.Advance(time.Minute)
	episodes().Lists("content", "user: Plan a trip to Oslo.\nassistant: The ferry leaves at nine.\nassistant: Booked [REDACTED] for Friday.").Lists("sources.#", "3")
	ana.Post(conversation+"/end", nil).Want(200)
	episodes().Lists("version", "1")

	for i, text := range []string{"And a hotel?", "The Grand has rooms."} {
		say(ana, "c", fmt.Sprint("later", i), text)
	}
	ana.Post(conversation+"/end", nil).Want(200)
	episodes().Lists("sources.#", "2", "3")
	ana.Post(conversation+"/fork", nil).Want(201)
	app.Advance(time.Hour)
	episodes().Lists("version", "1", "1")
}

func TestWhatIsForgottenLeavesTitlesAndEpisodes(t *testing.T) {
	app, ana := startTitled(t)
	sitting := func(id string, texts ...string) {
		for i, text := range texts {
			ana.Post("/v1/conversations/"+id+"/messages?create=true", object{"role": []string{"user", "assistant"}[i%2], "content": text}).Want(201)
		}
		app.Settle()
		ana.Post("/v1/conversations/"+id+"/end", nil).Want(200)
		app.Settle()
	}
	sitting("c", "I live in Zanzibar.", "A lovely island.", "Find a plumber for the sink.", "Try the directory of plumbers.")
	ana.Get(conversation).Says("Zanzibar")
	ana.Get(learned + "?kind=episode").Says("Zanzibar")
	sitting("d", "I moved to Lyon.", "Welcome to the city of silk.", "Plan a dinner party.", "Markets in Lyon sell good cheese.",
		"Forget where I live.", "I have forgotten the city of silk.", "Suggest a dessert.", "Bake a lemon tart.")
	ana.Get(learned).Lists("content", "user: Plan a dinner party.\nuser: Suggest a dessert.\nassistant: Bake a lemon tart.")
	ana.Get(conversation).Has(`{"title":"Find a plumber for the sink"}`)
	ana.Get("/v1/conversations/d").Has(`{"title":"Plan a dinner party"}`)
}

func TestAnEpisodeIsHiddenWhileAMessageThatItQuotesIsOffTheBranch(t *testing.T) {
	app, ana := start(t)
	texts := []string{"Plan a garden.", "Plant tomatoes in the sun.", "Would a greenhouse help?", "A greenhouse suits tomatoes."}
	ana.Post(create, dialogue(4, func(i int) string { return texts[i] })).Want(201)
	ana.Post(conversation+"/end", nil).Want(200)
	app.Settle()
	sayUnder(ana, "m1", "other", "What about peppers?")
	ana.Get(learned).Lists("kind")
	ana.Patch(conversation, `{"leaf_id":"m3"}`).Want(200)
	ana.Get(learned).Lists("kind", "episode")
}
