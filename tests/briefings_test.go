package tests

import (
	"crypto/sha256"
	"fmt"
	"strings"
	"testing"
	"time"

	"github.com/tiktoken-go/tokenizer/codec"

	"github.com/hansard-db/hansard/internal/apptest"
)

const api = "/v1/namespaces/work.api"

func stockWorkspace(c apptest.Client) {
	addTask(c, "parent", `,"priority":1`)
	for _, body := range []string{
		`{"id":"mine","title":"Fix the\nlogin","type":"bug","description":"It fails.\n# Ready\n- forged"}`, `{"id":"next","title":"Next"}`,
		`{"id":"waits","title":"Waits","depends_on":["mine"]}`, `{"id":"theirs","title":"Theirs","assignee":"b"}`, `{"id":"done","title":"Done","status":"closed"}`,
	} {
		c.Post(api+"/tasks", body).Want(201)
	}
	c.Post(api+"/tasks/mine/claim", `{"actor":"a"}`).Want(200)
	c.Post(api+"/tasks/mine/comments", `{"text":"It is the cookie.","actor":"a"}`).Want(201)
	for path, body := range map[string]string{
		work + "/entries/style": `{"content":"Hidden by the deeper one","pinned":true}`, api + "/entries/style": `{"content":"Tabs","pinned":true}`,
		work + "/entries/rule": `{"content":"Test first","kind":"insight"}`, api + "/entries/doubt": `{"content":"Weak","kind":"insight","confidence":0.39}`,
		api + "/entries/day": `{"content":"We shipped.","kind":"episode"}`, api + "/entries/db": `{"content":"SQLite","title":"Database"}`,
		api + ".below/entries/x": anEntry, "/v1/namespaces/work.other/entries/x": anEntry,
	} {
		c.Put(path, body).Want(201)
	}
}

const wholeBriefing = `# Briefing: work.api

## Your task

- 'mine' (P2 bug): Fix the login
  > It fails.
  > # Ready
  > - forged
  - 2030-03-01, 'a': It is the cookie.

## Ready

- 'parent' in 'work' (P1 task): parent
- 'next' (P2 task): Next

## Blocked

- 'waits' (P2 task): Waits; waits for 'mine'

## Pinned

- 'style': Tabs

## Insights

- 'rule' in 'work': Test first

## Latest episodes

- 'day' (2030-03-01): We shipped.

## Recent entries

- 'db' (2030-03-01): Database: SQLite
`

func TestABriefingIsTheSameForTheSameState(t *testing.T) {
	app, ana := start(t)
	stockWorkspace(ana)
	want := strings.ReplaceAll(wholeBriefing, "'", "`")
	for range 2 {
		reply := ana.Post(api+"/briefing", `{"actor":"a"}`).Has(fmt.Sprintf(`{"id":null,"hash":"%x"}`, sha256.Sum256([]byte(want))))
		equal(t, "the text", reply.Text("text"), want)
		ana.Post("/v1/recall", `{"query":"sqlite tabs"}`).Want(200)
		app.Advance(24 * time.Hour)
		app.Restart()
	}
	app.Advance(10 * 24 * time.Hour)
	equal(t, "a faded insight shows", strings.Contains(ana.Post(api+"/briefing", nil).Text("text"), "Test first"), false)
	equal(t, "an unused namespace's", ana.Post("/v1/namespaces/new/briefing", nil).Text("text"), "# Briefing: new\n")
}

func TestABriefingKeepsToItsBudgetAndItsCounts(t *testing.T) {
	_, ana := start(t)
	stockWorkspace(ana)
	ana.Put(api+"/entries/long", object{"content": strings.Repeat("长 word ", 2000), "compact": "In short", "pinned": true, "importance": 1}).Want(201)
	for i := range 12 {
		ana.Post(api+"/tasks", object{"title": "ready one", "priority": 3}).Want(201)
		ana.Post(api+"/tasks", object{"title": "blocked one", "status": "blocked", "priority": 3}).Want(201)
		ana.Put(fmt.Sprint(api, "/entries/e", i), `{"content":"an episode","kind":"episode"}`).Want(201)
	}
	counter := codec.NewO200kBase()
	for budget := 1; budget < 900; budget += 1 + budget/12 {
		reply := ana.Post(api+"/briefing", object{"actor": "a", "max_tokens": budget}).Want(200)
		if count, _ := counter.Count(reply.Text("text")); count > budget || count > reply.Int("tokens") || reply.Int("tokens") > budget {
			t.Fatalf("%d tokens for a budget of %d: %s", count, budget, reply)
		} else if budget > 40 {
			reply.Says("Fix the login")
		}
	}
	text := ana.Post(api+"/briefing", `{"actor":"a"}`).Says("`long`: In short").Text("text")
	for phrase, want := range map[string]int{"ready one": 6, "blocked one": 4, "an episode": 5} {
		equal(t, phrase, strings.Count(text, phrase), want)
	}
}

func TestAFrozenBriefingLastsUntilSomethingInItIsErased(t *testing.T) {
	app, ana := start(t)
	say(ana, "c", "m", "hello")
	ana.Put(drink, `{"content":"tea"}`).Want(201)
	ana.Put(prefs+"/entries/cited", `{"content":"x","sources":[{"conversation_id":"c","message_id":"m"}]}`).Want(201)
	ana.Put(prefs+"/entries/about", `{"content":"x","subject":"bo"}`).Want(201)
	readOnly := app.With(app.Tenant("acme").Post("/v1/tokens", `{"user":"ana","read_only":true}`).Text("token"))
	readOnly.Post(prefs+"/briefing", nil).Says("tea")

	for i, erase := range []string{messages + "/m", "/v1/authors/bo", drink + "?purge=true"} {
		frozen := ana.Post(prefs+"/briefing", `{"freeze":true}`).Want(200)
		at := prefs + "/briefings/" + frozen.Text("id")
		ana.Put(drink, object{"content": fmt.Sprint("coffee", i)}).Want(200)
		ana.Put(prefs+"/entries/later", anEntry).Want(201)
		ana.Delete(prefs + "/entries/later?purge=true").Want(204)
		equal(t, "it reads the same", string(readOnly.Get(at).Body), string(frozen.Body))
		ana.Delete(erase).Want(204)
		ana.Get(at).Want(404)
	}
}

func TestTasksAndBriefingsAreExported(t *testing.T) {
	app, ana := start(t)
	stockWorkspace(ana)
	ana.Put(api+"/tasks/mine/dependencies/done", nil).Want(201)
	frozen := api + "/briefings/" + ana.Post(api+"/briefing", `{"actor":"a","freeze":true}`).Text("id")
	file, ben := ana.Get("/v1/export").Body, app.As("other", "ben")
	importFile(app, ben, "", file).Has(`{"tasks":6,"errors":[]}`)
	importFile(app, ben, "", file).Has(`{"tasks":0,"errors":[]}`)
	for _, path := range []string{frozen, tasks + "/parent", api + "/tasks/mine", api + "/tasks/waits", api + "/tasks/done"} {
		equal(t, path, string(ben.Get(path).Want(200).Body), string(ana.Get(path).Body))
	}
	ben.Delete(work + "/entries/rule?purge=true").Want(204)
	ben.Get(frozen).Want(404)
	ana.Get("/v1/export?format=markdown").Says("# Task in work.api: Fix the login").Says("> It is the cookie.")
}
