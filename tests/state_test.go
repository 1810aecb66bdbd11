package tests

import (
	"strings"
	"testing"
	"time"

	"github.com/hansard-db/hansard/internal/apptest"
)

const state = conversation + "/state"

func TestAConversationsStateLiesOverTheUsers(t *testing.T) {
	_, ana := start(t)
	ana.Get(state).Want(404)
	ana.Get("/v1/state").Want(200).Has(`{"user":{},"effective":{}}`)
	say(ana, "c", "m", "x")
	ana.Patch("/v1/state", `{"model":"small","ui":{"theme":"dark","z":9007199254740993}}`).Want(200)
	ana.Patch(state, `{"model":"large","offline":false,"ui":{"theme":"light"}}`).Want(200).
		Says(`"effective":{"model":"large","ui":{"theme":"light","z":9007199254740993},"offline":false}`)
	ana.Patch(state, `{"model":null}`).Want(200).Has(`{"effective":{"model":"small"}}`)
	ana.Patch(state, `{"model":null}`).Want(200)
	ana.Delete(state).Want(204)
	ana.Get(state).Has(`{"conversation":{},"effective":{"ui":{"theme":"dark"}}}`)
	equal(t, "changes", len(eventTypes(ana, "state.updated")), 4)
}

func TestPatchesAtOnceLoseNoKey(t *testing.T) {
	_, ana := start(t)
	race(12, func(i int) apptest.Reply { return ana.Patch("/v1/state", object{string(rune('a' + i)): i}) })
	equal(t, "keys", ana.Get("/v1/state").Int("user.@keys.#"), 12)
}

func TestOnlyTheValuesThatAPatchSetsExpire(t *testing.T) {
	app, ana := start(t, apptest.NoWorkers)
	say(ana, "c", "m", "x")
	ana.Patch("/v1/state", `{"model":"default"}`).Want(200)
	ana.Patch(state, `{"provider":{"name":"acme"}}`).Want(200)
	ana.Patch(state+"?ttl=1h", `{"provider":{"response_id":"r1"},"model":"trial","cache":{"a":[1]},"kept":1,"renewed":1}`).Want(200)
	ana.Patch(state, `{"kept":2}`).Want(200)
	ana.Patch(state+"?ttl=2h", `{"renewed":1}`).Want(200)

	app.Advance(time.Hour - time.Second)
	ana.Get(state).Has(`{"effective":{"model":"trial","provider":{"response_id":"r1"}}}`)
	app.Advance(time.Second)
	equal(t, "after an hour", ana.Get(state).Raw("effective"), `{"model":"default","provider":{"name":"acme"},"kept":2,"renewed":1}`)
	app.Advance(time.Hour)
	equal(t, "after two", ana.Patch(state, `{"cache":{"b":1}}`).Raw("conversation"), `{"provider":{"name":"acme"},"kept":2,"cache":{"b":1}}`)
}

func TestStateKeepsToItsLimit(t *testing.T) {
	_, ana := start(t)
	ana.Patch("/v1/state", object{"a": strings.Repeat("x", 200<<10)}).Want(200)
	ana.Patch("/v1/state", object{"b": strings.Repeat("x", 200<<10)}).Refused(413, "state")
	ana.Patch("/v1/state?ttl=soon", `{}`).Refused(400, "ttl")
	ana.Patch("/v1/state", `[1]`).Refused(400, "body")
}

func TestStateThatIsGoneIsNowhereInTheStore(t *testing.T) {
	app, ana := start(t)
	say(ana, "c", "m", "x")
	ana.Patch("/v1/state?ttl=1", object{"k": secret}).Want(200)
	ana.Patch(state, object{"k": secret}).Want(200)
	wantErased(t, app, func() { ana.Delete(conversation).Want(204) })
	say(ana, "c", "m", "x")
	ana.Get(state).Has(`{"effective":{}}`)
}
