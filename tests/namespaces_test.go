package tests

import (
	"fmt"
	"strings"
	"testing"
	"time"

	"github.com/hansard-db/hansard/internal/apptest"
)

func TestPrefixesMatchWholeLabels(t *testing.T) {
	_, ana := start(t)
	for _, namespace := range []string{"u.1", "u.10", "u.1.x", "u.1-b", "u_1"} {
		ana.Put("/v1/namespaces/"+namespace+"/entries/k", `{"content":"tea"}`).Want(201)
	}
	ana.Get("/v1/namespaces/u.1/entries").Lists("namespace", "u.1")
	ana.Get("/v1/namespaces/u.1/entries?descendants=true").Lists("namespace", "u.1.x", "u.1")
	ana.Get("/v1/namespaces?prefix=u.1").Lists("id", "u.1", "u.1.x")
	equal(t, "found", ana.Get("/v1/search?q=tea&namespaces=u.1").Int("data.#"), 2)
	equal(t, "pages", ana.Walk("/v1/namespaces?prefix=u&limit=1", "id"), []string{"u.1", "u.1-b", "u.1.x", "u.10"})

	ana.Delete("/v1/namespaces/u.1").Want(204)
	ana.Get("/v1/namespaces/u.1").Want(404)
	ana.Get("/v1/namespaces/u.1/entries/k/versions").Want(404)
	ana.Get("/v1/search?q=tea&namespaces=u.1").Lists("entry.namespace", "u.1.x")
	ana.Put("/v1/namespaces/u.1/entries/k", `{"content":"anew"}`).Want(201).Has(`{"version":1}`)
}

func TestNamespaceSettings(t *testing.T) {
	_, ana := start(t)
	ana.Put(prefs, `{"default_ttl":"1h","embedding_dim":2}`).Want(201).Has(`{"default_ttl":3600,"max_entries":100000,"max_size_bytes":104857600}`)
	ana.Put(drink, `{"content":"tea"}`).Want(201).Has(`{"expires_at":"2030-03-01T13:00:00Z"}`)
	ana.Put(drink, `{"content":"tea","ttl":"2h"}`).Want(200).Has(`{"expires_at":"2030-03-01T14:00:00Z"}`)
	ana.Put(drink, `{"content":"tea","ttl":0}`).Want(200).Has(`{"expires_at":null}`)
	ana.Put(drink, `{"content":"tea","embedding":[1,2,3]}`).Refused(400, "embedding")

	ana.Patch(prefs, `{"max_entries":5}`).Want(200).Has(`{"default_ttl":3600,"max_entries":5}`)
	ana.Put(prefs, `{}`).Want(200).Has(`{"default_ttl":null,"max_entries":100000,"stats":{"active":1}}`)
}

func TestStatisticsFollowEveryChange(t *testing.T) {
	app, ana := start(t)
	ana.Put(prefs+"/entries/kept", `{"content":"12345"}`).Want(201)
	ana.Put(prefs+"/entries/brief", `{"content":"123","ttl":60}`).Want(201)
	ana.Put(drink, `{"content":"12"}`).Want(201)
	ana.Get(prefs).Has(`{"stats":{"active":3,"expired":0,"deleted":0,"bytes":10}}`)

	ana.Delete(drink).Want(204)
	app.Advance(time.Minute)
	const after = `{"stats":{"active":1,"expired":1,"deleted":1,"bytes":5}}`
	ana.Get(prefs).Has(after)
	app.Settle()
	ana.Get(prefs).Has(after)
	ana.Delete(drink + "?purge=true").Want(204)
	ana.Put(prefs+"/entries/brief", `{"content":"1"}`).Want(201)
	ana.Get(prefs).Has(`{"stats":{"active":2,"expired":0,"deleted":0,"bytes":6}}`)
}

func TestQuotasHoldUnderRaces(t *testing.T) {
	_, ana := start(t)
	for namespace, settings := range map[string]string{"count": `{"max_entries":5}`, "size": `{"max_size_bytes":5500}`} {
		path := "/v1/namespaces/" + namespace
		ana.Put(path, settings).Want(201)
		statuses := race(20, func(i int) apptest.Reply {
			return ana.Put(fmt.Sprint(path, "/entries/", i), object{"content": strings.Repeat("x", 1000)})
		})
		equal(t, namespace, statuses, map[int]int{201: 5, 422: 15})
		ana.Get(path).Has(`{"stats":{"active":5}}`)
	}
}

func TestWhatIsGoneFreesItsQuota(t *testing.T) {
	app, ana := start(t, apptest.NoWorkers)
	ana.Put(prefs, `{"max_entries":1}`).Want(201)
	ana.Put(drink, `{"content":"tea","ttl":60}`).Want(201)
	ana.Put(drink, `{"content":"coffee","ttl":60}`).Want(200)
	ana.Put(prefs+"/entries/b", `{"content":"x"}`).Want(422).Has(`{"error":{"code":"quota_exceeded"}}`)

	app.Advance(time.Minute)
	ana.Put(prefs+"/entries/b", `{"content":"x"}`).Want(201)
	ana.Post(drink+"/revert", `{"version":1}`).Want(422)
	ana.Delete(prefs + "/entries/b").Want(204)
	ana.Post(drink+"/revert", `{"version":1}`).Want(200)
}

func TestFadedEntriesAreForgottenUnlessPinned(t *testing.T) {
	app, ana := start(t)
	ana.Put(prefs, `{"half_life":"1d","forget_below":0.1}`).Want(201)
	ana.Put(drink, `{"content":"tea"}`).Want(201)
	ana.Put(prefs+"/entries/name", `{"content":"x","pinned":true}`).Want(201)
	app.Advance(10 * 24 * time.Hour)
	ana.Put(prefs+"/entries/fresh", `{"content":"x"}`).Want(201)
	app.Until("the faded entry is deleted", func() bool { return ana.Get(drink).Status == 404 })
	ana.Get(prefs+"/entries").Lists("key", "fresh", "name")
	ana.Get(drink+"/versions").Lists("op", "delete", "create")
}
