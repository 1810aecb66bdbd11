package faults

import (
	"fmt"
	"strings"
	"testing"

	"github.com/hansard-db/hansard/internal/apptest"
)

func keysHoldEverywhere(t *testing.T, p pair) {
	one, other := p.tenants(t)
	key := one.Post("/v1/keys", nil).Want(201)
	token := p.other.with(key.Text("key")).In(t).Post("/v1/tokens", `{"user":"ana"}`).Want(201).Text("token")
	here, there := p.one.with(token).In(t), p.other.with(token).In(t)
	file := "/v1/attachments/" + here.Post("/v1/attachments?name=a.txt", "some bytes").Want(201).Text("id")
	signed := strings.TrimPrefix(here.Post(file+"/url", nil).Want(200).Text("url"), p.one.url())
	p.other.with("").In(t).Get(signed).Want(200).Says("some bytes")
	feed := there.Follow("/v1/events?from=now")

	one.Delete("/v1/keys/" + key.Text("id")).Want(204)
	there.Get(file).Want(401)
	p.other.with(key.Text("key")).In(t).Get("/v1/keys").Want(401)
	other.Header("Hansard-User", "ana").Post("/v1/conversations", nil).Want(201)
	if events := feed.Rest(); len(events) > 0 {
		t.Errorf("a revoked token was sent %q", events)
	}
}

func feedsCross(t *testing.T, p pair) {
	one, other := p.as(t, "ana")
	feed := other.Follow("/v1/events")
	replies, statuses := race(one, other, func(c apptest.Client) apptest.Reply {
		return c.Header("Idempotency-Key", "k").Post("/v1/conversations", nil)
	})
	wantStatuses(t, statuses, map[int]int{201: 6})
	for _, reply := range replies {
		other.Get("/v1/conversations").Lists("id", reply.Text("id"))
	}
	first := feed.Next("")
	one.Post("/v1/conversations", `{"id":"next"}`).Want(201)
	feed.Next("").Has(`{"seq":2,"conversation_id":"next"}`)
	one.Header("Last-Event-ID", first.ID).Follow("/v1/events").Next("").Has(`{"seq":2}`)
}

// streamsCross sends each chunk only when the one before has come out of the other server.
func streamsCross(t *testing.T, p pair, conversation string, chunks int) {
	one, other := p.as(t, "cy")
	path := "/v1/conversations/" + conversation
	one.Post(path+"/messages?create=true", `{"id":"a","role":"assistant","status":"streaming"}`).Want(201)
	stream, text := other.Follow(path+"/stream"), ""
	for i := range chunks {
		one.Post(path+"/messages/a/chunks", object{"index": i, "text": fmt.Sprint(i, " ")}).Want(201)
		text += stream.Next("chunk").Has(fmt.Sprintf(`{"index":%d,"text":"%[1]d "}`, i)).Text("text")
	}
	other.Post(path+"/messages/a/chunks", object{"index": chunks + 1, "text": "a gap"}).Want(409)
	other.Post(path+"/messages/a/finish", nil).Want(200)
	stream.Next("end").Has(`{"status":"complete","content":"` + text + `"}`)
	one.Post(path+"/messages/a/chunks", object{"index": chunks, "text": "late"}).Want(409)
}

func oneNodeGetsATurn(t *testing.T, p pair) {
	one, other := p.tenants(t)
	_, statuses := race(one, other, func(c apptest.Client) apptest.Reply {
		return c.Post("/v1/channels/c/messages", `{"external_id":1,"content":"x"}`)
	})
	wantStatuses(t, statuses, map[int]int{201: 1, 200: 5})
	_, statuses = race(one, other, func(c apptest.Client) apptest.Reply {
		return c.Post("/v1/channels/c/turns", `{"external_id":1,"lease":"10m"}`)
	})
	wantStatuses(t, statuses, map[int]int{201: 1, 409: 5})
}

func aDeliveryGoesToOnePull(t *testing.T, p pair) {
	const consumer = "/v1/consumers/w"
	one, other := p.tenants(t)
	ana, _ := p.as(t, "ana")
	one.Put(consumer, `{"types":["conversation.created"],"ack_wait":"10m"}`).Want(201)
	ana.Post("/v1/conversations", `{"id":"first"}`).Want(201)
	replies, statuses := race(one, other, func(c apptest.Client) apptest.Reply { return c.Post(consumer+"/pull", nil) })
	wantStatuses(t, statuses, map[int]int{200: 6})
	var deliveries []string
	for _, reply := range replies {
		deliveries = append(deliveries, reply.Texts("data.#.delivery_id")...)
	}
	if len(deliveries) != 1 {
		t.Fatalf("one event had the deliveries %q", deliveries)
	}
	ana.Post("/v1/conversations", `{"id":"second"}`).Want(201)
	other.Post(consumer+"/pull", nil).Lists("conversation_id")

	pulled := make(chan apptest.Reply, 1)
	go func() { pulled <- other.Post(consumer+"/pull", `{"wait":"50s"}`) }()
	one.Post(consumer+"/ack", object{"ids": deliveries}).Has(`{"count":1}`)
	(<-pulled).Lists("conversation_id", "second")
}

func oneRunMerges(t *testing.T, p pair) {
	const namespace = "/v1/namespaces/n"
	one, other := p.as(t, "ana")
	one.Post(namespace+"/entries", `{"content":"Ana likes green tea in the morning"}`).Want(201)
	other.Post(namespace+"/entries", `{"content":"Ana really likes green tea in morning!"}`).Want(201)
	replies, statuses := race(one, other, func(c apptest.Client) apptest.Reply { return c.Post(namespace+"/consolidations", nil) })
	merged := 0
	for _, reply := range replies {
		merged += reply.Int("merged")
	}
	if merged != 1 || statuses[200]+statuses[409] != len(replies) {
		t.Errorf("the runs merged %d entries, with the statuses %v", merged, statuses)
	}
	other.Get(namespace + "/entries").Has(`{"data":[{"status":"active"}]}`)
}
