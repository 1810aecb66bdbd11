package tests

import (
	"fmt"
	"testing"
	"time"

	"github.com/hansard-db/hansard/internal/apptest"
)

const (
	daily = prefs + "/daily"
	runs  = prefs + "/consolidations"
)

func note(c apptest.Client, date, content string) string {
	return c.Post(daily, object{"date": date, "content": content}).Want(201).Text("key")
}

func TestTheDailyLogIsReadByDay(t *testing.T) {
	app, ana := start(t, apptest.NoWorkers)
	note(app.As("acme", "bo"), "2030-02-02", "his")
	ana.Post(daily, `{"content":"one","tags":["t"]}`).Want(201).Has(`{"kind":"daily","tags":["t"]}`)
	note(ana, "", "one")
	note(ana, "2030-01-05", "old")
	ana.Put(prefs+"/entries/daily%2F2030-plans", anEntry).Want(201)
	ana.Get(daily).Has(`{"data":[{"date":"2030-03-01","count":2},{"date":"2030-01-05","count":1}]}`)
	equal(t, "days", ana.Walk(daily+"?limit=1", "date"), []string{"2030-03-01", "2030-01-05"})
	equal(t, "notes", ana.Walk(daily+"/2030-03-01?limit=1", "tags.#"), []string{"1", "0"})
	ana.Get(daily + "/2030-02-02").Lists("key")
	ana.Get(daily+"/2030-02-30").Refused(400, "date")
}

func TestConsolidationPromotesMergesAndArchives(t *testing.T) {
	app, ana := start(t, apptest.NoWorkers)
	useful, stale := note(ana, "2030-01-20", "The walrus eats clams"), note(ana, "2030-01-20", "Rain")
	note(ana, "2030-02-28", "The walrus is new")
	for _, content := range []string{"Ana likes green tea in the morning", "Ana really likes green tea in morning!", "Ana likes no green tea in the morning", "Room 12 is free", "Room 13 is free"} {
		ana.Post(prefs+"/entries", object{"content": content}).Want(201)
	}
	ana.Put(drink, `{"content":"Ana likes green tea in the mornings"}`).Want(201)
	for range 3 {
		ask(ana, "walrus", nil)
	}
	app.Restart()

	before := string(ana.Get(prefs + "/entries").Body)
	ana.Post(runs, `{"dry_run":true}`).Want(200).Has(`{"promoted":1,"merged":1,"archived":1,"actions":[{"key":"` + useful + `"},{"action":"merge"},{"key":"` + stale + `"}]}`)
	equal(t, "after a dry run", string(ana.Get(prefs+"/entries").Body), before)
	retrying := ana.Header("Idempotency-Key", "k")
	equal(t, "a repeat", retrying.Post(runs, nil).Want(200).Text("id"), retrying.Post(runs, nil).Want(200).Text("id"))
	ana.Get(runs).Has(`{"data":[{"status":"done","trigger":"request","promoted":1,"merged":1,"archived":1}],"gates":{"open":false,"rested":false}}`)

	app.As("acme", "bo").Get(runs).Lists("id")
	ana.Get(daily + "/2030-01-20").Has(`{"data":[{"kind":"summary","status":"active","version":2},{"status":"archived"}]}`)
	ana.Get(prefs+"/entries?status=deleted").Lists("content", "Ana really likes green tea in morning!")
	find(ana, "rain").Lists("type")
	ana.Post(runs, nil).Has(`{"actions":[]}`)
	for _, decision := range ana.Get(prefs + "/decisions").Texts("data.#.id") {
		revert(ana, "prefs", decision).Want(200)
	}
	equal(t, "entries after reverting", ana.Get(prefs+"/entries").Int("data.#"), 9)
}

func TestConsolidationRunsAtNightOnceItsGatesAreOpen(t *testing.T) {
	app, ana := start(t, func(c *apptest.Config) { c.Night = 3 * time.Hour })
	ended := 0
	end := func(count int) {
		for range count {
			ended++
			ana.Post("/v1/conversations", object{"id": ended, "namespace": "prefs"}).Want(201)
			ana.Post(fmt.Sprint("/v1/conversations/", ended, "/end"), object{"summary": fmt.Sprint("sitting ", ended)}).Want(200)
		}
	}
	after := func(d time.Duration, want int) {
		t.Helper()
		app.Advance(d)
		app.Settle()
		equal(t, "runs", ana.Get(runs).Int("data.#"), want)
	}
	end(2)
	after(24*time.Hour, 0)
	end(1)
	ana.Get(runs).Has(`{"gates":{"open":true,"ended_conversations":3,"next_check_at":"2030-03-03T03:00:00Z"}}`)
	after(14*time.Hour, 0)
	after(time.Hour+time.Minute, 1)

	end(2)
	for range 2 {
		ask(ana, "sitting", nil)
	}
	app.Restart()
	after(24*time.Hour-time.Minute, 1)
	after(time.Minute, 1) // The accesses came in the same instant as the last run.
	for range 2 {
		ask(ana, "sitting", nil)
	}
	app.Restart()
	after(24*time.Hour, 2)
	ana.Get(runs).Lists("trigger", "schedule", "schedule")
}

func TestOneRunHoldsTheLeaseAndWhatItLeavesWaits(t *testing.T) {
	app, ana := start(t)
	for i := range 25 {
		note(ana, "2030-02-15", fmt.Sprint("walrus ", i))
	}
	ask(ana, "walrus", object{"limit": 25})
	app.Restart()
	statuses := race(4, func(int) apptest.Reply { return ana.Post(runs, nil) })
	equal(t, "replies", statuses[200]+statuses[409], 4)
	app.Advance(48 * time.Hour)
	// A run that is under way is no backlog, so Settle would not wait for it.
	app.Until("the rest are promoted", func() bool {
		return ana.Get(prefs+"/entries?kind=daily").Int("data.#") == 0 && ana.Get(runs).Raw("gates.running") == "false"
	})
	equal(t, "decisions", ana.Get(prefs+"/decisions").Int("data.#"), 25)
	equal(t, "the first run", ana.Get(runs).Raw("data|@reverse|0.[promoted,unfinished]"), "[20,true]")

	// A run that died holds the lease until it lapses.
	db := apptest.OpenDatabase(t, app.Config.Data, app.Config.DatabaseURL)
	_, err := db.Exec(fmt.Sprintf("UPDATE namespaces SET leased_until = %d", app.Now().Add(time.Minute).UnixMicro()))
	apptest.Must(t, err)
	ana.Post(runs, nil).Want(409)
	app.Advance(time.Minute)
	ana.Post(runs, nil).Want(200)
}

func TestConsolidationMergesNothingThatDiffersInMeaning(t *testing.T) {
	_, ana := start(t, apptest.NoWorkers)
	for _, content := range []string{
		"The script is safe to run on the production database", "The script is rarely safe to run on the production database",
		"Alice is the manager of the payments team", "Alice's husband is the manager of the payments team",
		"Ana likes writing services in C", "Ana liked writing services in C", "Ana likes writing services in C++",
		"Keep the freezer at 5 degrees", "Keep the freezer at -5 degrees", "Ana has few friends in Oslo", "Ana has a few friends in Oslo",
	} {
		ana.Post(prefs+"/entries", object{"content": content}).Want(201)
	}
	ana.Post(runs, nil).Has(`{"actions":[]}`)
}

func TestAMergedEntryLastsAsLongAsEitherSource(t *testing.T) {
	app, ana := start(t)
	say(ana, "c", "1", "Remember that the spare key is under the pot.")
	say(ana, "c", "2", "Remember that the spare key is really under the pot.")
	app.Settle()
	ana.Post("/v1/namespaces/default/consolidations", nil).Has(`{"merged":1}`)
	ana.Delete(messages + "/1").Want(204)
	ana.Get(learned).Has(`{"data":[{"sources":[{"message_id":"2"}]}]}`)
	ana.Delete(messages + "/2").Want(204)
	ana.Get(learned + "?status=all").Lists("content")
}
