package tests

import (
	"fmt"
	"regexp"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"github.com/hansard-db/hansard/internal/apptest"
)

const (
	consumer = "/v1/consumers/w"
	pull     = consumer + "/pull"
)

// startWorker makes a consumer of finished messages, with some more settings.
func startWorker(t *testing.T, settings string) (app *apptest.App, ana, worker apptest.Client) {
	app, ana = start(t)
	worker = app.Tenant("acme")
	worker.Put(consumer, `{"types":["message.completed"]`+settings+`}`).Want(201)
	return app, ana, worker
}

func settle(worker apptest.Client, how string, pulled apptest.Reply) int {
	return worker.Post(consumer+"/"+how, object{"ids": append([]string{}, pulled.Texts("data.#.delivery_id")...)}).Int("count")
}

func TestAConsumerGetsTheEventsThatItWants(t *testing.T) {
	app, ana := start(t)
	worker := app.Tenant("acme")
	say(ana, "c", "before", "x")
	worker.Put(consumer, nil).Want(201).Has(`{"types":["*"],"origins":["live","worker"],"ack_wait":30,"lag":0}`)
	worker.Put("/v1/consumers/late", `{"from":"start","types":["message.created","entry.*"]}`).Want(201).Has(`{"lag":1}`)
	worker.Put("/v1/consumers/imports", `{"origins":["import"],"types":["conversation.*"]}`).Want(201)

	say(ana, "c", "after", "Remember that I like tea.")
	say(app.As("other", "ana"), "c", "elsewhere", "x")
	app.Settle()
	importFile(app, ana, "", export(chatOf("i", "x")))
	worker.Get("/v1/consumers").Lists("lag", "1", "3", "3")
	worker.Post(pull, nil).Lists("type", "message.created", "message.completed", "entry.created").Lists("user", "ana", "ana", "ana")
	worker.Post("/v1/consumers/late/pull", nil).Lists("type", "message.created", "message.created", "entry.created")
	worker.Post("/v1/consumers/imports/pull", nil).Lists("conversation_id", "i")

	worker.Put(consumer, `{"types":["message.complete"]}`).Refused(400, "types[0]")
	worker.Put(consumer, `{"from":"start"}`).Want(200).Has(`{"lag":3,"unacknowledged":3}`)
	worker.Delete(consumer).Want(204)
	worker.Post(pull, nil).Want(404)
	worker.Put(consumer, nil).Want(201).Has(`{"lag":0}`)
}

func TestAnIdlePullWithAKeyWritesNothing(t *testing.T) {
	app, ana := start(t, apptest.NoWorkers)
	app.Tenant("acme").Put(consumer, `{"types":["message.completed"]}`).Want(201)
	keyed, counter := app.Tenant("acme").Header("Idempotency-Key", "k"), regexp.MustCompile(`transactions_total\{kind="write"\} (\d+)`)
	writes := func() string { return string(counter.FindSubmatch(app.Operator().Get("/metrics").Body)[1]) }
	before := writes()
	keyed.Post(pull, nil).Lists("seq")
	equal(t, "writes", writes(), before)

	say(ana, "c", "m", "x")
	first := keyed.Post(pull, nil).Lists("message_id", "m")
	keyed.Post(pull, nil).Lists("delivery_id", first.Text("data.0.delivery_id"))
	keyed.Post(pull, `{"max":1}`).Refused(409, "Idempotency-Key")
}

func TestAUsersLaterEventsWaitForTheEarlier(t *testing.T) {
	app, ana, worker := startWorker(t, "")
	ana.Post(create, numbered(3, func(int) string { return "x" })).Want(201)
	app.Advance(time.Second)
	say(app.As("acme", "ben"), "c", "bens", "x")

	first := worker.Post(pull, `{"max":2}`).Lists("message_id", "m0", "m1")
	worker.Post(pull, nil).Lists("message_id", "bens")
	worker.Post(consumer+"/ack", object{"ids": first.Texts("data.#.delivery_id")[1:]}).Has(`{"count":1}`)
	app.Restart()
	worker.Post(pull, nil).Lists("message_id")
	worker.Get(consumer).Has(`{"lag":3,"unacknowledged":2}`)

	equal(t, "acknowledged", settle(worker, "ack", first), 1)
	worker.Post(pull, nil).Lists("message_id", "m2")
}

func TestANackedEventBacksOffThenDiesAndIsRedriven(t *testing.T) {
	app, ana, worker := startWorker(t, `,"max_attempts":3,"backoff":"10s"`)
	say(ana, "c", "poison", "x")
	for attempt, backoff := range []time.Duration{10 * time.Second, 20 * time.Second} {
		settle(worker, "nack", worker.Post(pull, `{"max":1}`).Lists("message_id", "poison").Lists("attempt", fmt.Sprint(attempt+1)))
		ana.Post(messages, `{"id":"next","role":"user","content":"x"}`)
		app.Advance(backoff - time.Second)
		worker.Post(pull, nil).Lists("message_id")
		app.Advance(time.Second)
	}
	settle(worker, "nack", worker.Post(pull, nil).Lists("message_id", "poison"))
	worker.Get(consumer).Has(`{"lag":1,"dead_letters":1}`)
	settle(worker, "ack", worker.Post(pull, nil).Lists("message_id", "next"))

	app.Advance(31 * 24 * time.Hour)
	app.Until("the events are pruned", func() bool { return ana.Get("/v1/events?after=0").Status == 410 })
	worker.Get(consumer+"/dead-letters").Lists("message_id", "poison").Lists("attempt", "3")
	worker.Post(consumer+"/redrive", nil).Want(200).Has(`{"count":1}`)
	settle(worker, "ack", worker.Post(pull, nil).Lists("message_id", "poison").Lists("attempt", "1"))
	worker.Get(consumer).Has(`{"lag":0,"dead_letters":0}`)
}

func TestSilenceBringsEventsBackAndKillsOnlyTheFirst(t *testing.T) {
	app, ana, worker := startWorker(t, `,"max_attempts":2,"ack_wait":"1m"`)
	ana.Post(create, numbered(2, func(int) string { return "x" })).Want(201)
	first := worker.Post(pull, nil).Lists("message_id", "m0", "m1")
	app.Advance(59 * time.Second)
	worker.Post(pull, nil).Lists("message_id")
	app.Advance(time.Second)
	worker.Post(pull, nil).Lists("message_id", "m0", "m1")
	equal(t, "acknowledged by the replica that was too late", settle(worker, "ack", first), 0)

	app.Advance(time.Minute)
	settle(worker, "ack", worker.Post(pull, nil).Lists("message_id", "m1"))
	equal(t, "discarded", settle(worker, "ack", worker.Get(consumer+"/dead-letters").Lists("message_id", "m0")), 1)
	worker.Get(consumer).Has(`{"lag":0,"dead_letters":0}`)
}

func TestAPullWaitsForAnEvent(t *testing.T) {
	_, ana, worker := startWorker(t, "")
	worker.Post(pull, `{"wait":"20ms"}`).Has(`{"data":[]}`)
	pulled := make(chan apptest.Reply)
	wait := func() { pulled <- worker.Post(pull, `{"wait":"1m","max":1}`) }
	go wait()
	ana.Patch("/v1/state", `{"unwanted":1}`).Want(200)
	ana.Post(create, numbered(2, func(int) string { return "x" })).Want(201)
	first := (<-pulled).Lists("message_id", "m0")
	go wait()
	settle(worker, "ack", first)
	(<-pulled).Lists("message_id", "m1")
}

func TestAPullLooksPastAnyNumberOfUnwantedEvents(t *testing.T) {
	app, ana := start(t, apptest.NoWorkers)
	worker := app.Tenant("acme")
	worker.Put(consumer, `{"types":["entry.created"]}`).Want(201)
	for i := range 3 {
		ana.Post(fmt.Sprint("/v1/conversations/", i, "/messages?create=true"), numbered(1000, func(int) string { return "x" })).Want(201)
	}
	ana.Put(drink, anEntry).Want(201)
	retrying := worker.Header("Idempotency-Key", "k")
	first := retrying.Post(pull, nil).Lists("key", "drink")
	equal(t, "a repeated pull", string(retrying.Post(pull, nil).Body), string(first.Body))
}

func TestOnlyAConsumerThatFellBehindGetsAGap(t *testing.T) {
	app, ana, worker := startWorker(t, "")
	say(ana, "c", "lost", "x")
	app.Advance(31 * 24 * time.Hour)
	say(ana, "c", "kept", "x")
	app.Until("the events are pruned", func() bool { return ana.Get("/v1/events?after=0").Status == 410 })
	worker.Post(pull, nil).Has(`{"data":[{"type":"gap","user":"ana","seq":3},{"message_id":"kept"}]}`)
	worker.Put("/v1/consumers/late", `{"from":"start"}`).Want(201)
	worker.Post("/v1/consumers/late/pull", nil).Lists("type", "message.created", "message.completed")
}

func TestReplicasShareEveryEventInEachUsersOrder(t *testing.T) {
	app, _, worker := startWorker(t, "")
	// A second consumer and a quota add the locks that a deadlock would need.
	worker.Put("/v1/consumers/other", nil).Want(201)
	app.Operator().Patch("/v1/tenants/acme", `{"limits":{"storage_bytes":1000000000}}`).Want(200)
	const users, each, replicas = 8, 25, 4
	var (
		mu      sync.Mutex
		seen    = map[string][]string{}
		handled atomic.Int64
	)
	race(users+replicas+1, func(i int) (last apptest.Reply) {
		for n := 0; i < users && n < each; n++ {
			last = app.As("acme", fmt.Sprint(i)).Post(create, object{"id": n, "role": "user", "content": "x"})
		}
		for i == users && handled.Load() < users*each && !t.Failed() {
			other := worker.Post("/v1/consumers/other/pull", `{"wait":"50ms"}`)
			worker.Post("/v1/consumers/other/ack", object{"ids": append([]string{}, other.Texts("data.#.delivery_id")...)})
		}
		for i > users && handled.Load() < users*each && !t.Failed() {
			last = worker.Post(pull, `{"max":3,"wait":"50ms"}`)
			mu.Lock()
			for n, user := range last.Texts("data.#.user") {
				seen[user] = append(seen[user], last.Texts("data.#.message_id")[n])
			}
			mu.Unlock()
			handled.Add(int64(settle(worker, "ack", last)))
		}
		return last
	})
	var want []string
	for n := range each {
		want = append(want, fmt.Sprint(n))
	}
	for user := range users {
		equal(t, fmt.Sprint("user ", user), seen[fmt.Sprint(user)], want)
	}
}

func TestEventsBehindAPoisonOneDoNotDieWithIt(t *testing.T) {
	app, ana, worker := startWorker(t, `,"max_attempts":3`)
	ana.Post(create, numbered(3, func(int) string { return "x" })).Want(201)
	for _, nacked := range []int{1, 3, 3} {
		ids := worker.Post(pull, nil).Lists("message_id", "m0", "m1", "m2").Texts("data.#.delivery_id")
		worker.Post(consumer+"/nack", object{"ids": ids[:nacked]}).Want(200)
		app.Advance(time.Hour)
	}
	worker.Post(pull, nil).Lists("message_id", "m1", "m2").Lists("attempt", "1", "1")
	worker.Get(consumer+"/dead-letters").Lists("message_id", "m0")
}

func TestLagCountsAnEditOfAMessagesText(t *testing.T) {
	app, ana := start(t, apptest.NoWorkers)
	say(ana, "c", "m", "first wording")
	app.Tenant("acme").Put(consumer, `{"types":["message.updated"]}`).Want(201)
	ana.Patch(messages+"/m", `{"content":"second wording"}`).Want(200)
	app.Tenant("acme").Get(consumer).Want(200).Has(`{"lag":1}`)
}
