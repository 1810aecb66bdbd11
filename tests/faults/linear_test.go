package faults

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strconv"
	"sync"
	"sync/atomic"
	"testing"

	"github.com/anishathalye/porcupine"

	"github.com/hansard-db/hansard/internal/apptest"
)

// head is the newest of a chain: an entry's version and content, or a conversation's leaf and its seq.
type head struct {
	number int
	value  string
}

// change is a read if it has no value, and is conditional if it expects a head.
type change struct {
	value   string
	expects *head
}

// outcome is the head that an operation saw or made, unless it was refused.
type outcome struct {
	head
	refused bool
	// parent is the value before, if the reply says so.
	parent string
}

var firstHead = head{1, "first"}

var chain = porcupine.Model{
	Init: func() any { return firstHead },
	Step: func(state, input, output any) (bool, any) {
		now, c, got := state.(head), input.(change), output.(outcome)
		switch {
		case c.value == "":
			return got.head == now, now
		case c.expects != nil && *c.expects != now:
			return got.refused, now
		}
		next := head{now.number + 1, c.value}
		return got.head == next && (got.parent == "" || got.parent == now.value), next
	},
}

func changeEntry(user apptest.Client, c change) (apptest.Reply, outcome) {
	method, body := "PUT", any(object{"content": c.value})
	if c.value == "" {
		method, body = "GET", nil
	} else if c.expects != nil {
		user = user.Header("If-Match", strconv.Quote(strconv.Itoa(c.expects.number)))
	}
	reply := user.Do(method, "/v1/namespaces/n/entries/shared", body)
	return reply, outcome{head: head{reply.Int("version"), reply.Text("content")}}
}

func changeConversation(user apptest.Client, c change) (apptest.Reply, outcome) {
	const history = "/v1/conversations/shared/messages"
	if c.value == "" {
		reply := user.Get(history + "?limit=1")
		return reply, outcome{head: head{reply.Int("data.0.seq"), reply.Text("data.0.id")}}
	}
	body := object{"id": c.value, "role": "assistant", "content": "x"}
	if c.expects != nil {
		body["expect_leaf"] = c.expects.value
	}
	reply := user.Post(history+"?create=true", body)
	return reply, outcome{head: head{reply.Int("seq"), reply.Text("id")}, parent: reply.Text("parent_id")}
}

func wantLinearizable(t *testing.T, apply func(apptest.Client, change) (apptest.Reply, outcome), nodes ...apptest.Client) {
	const clients, operations = 6, 60
	if _, got := apply(nodes[0], change{value: firstHead.value}); got.head != firstHead {
		t.Fatalf("the first write gave %+v", got)
	}
	var clock atomic.Int64
	var running sync.WaitGroup
	histories := make([][]porcupine.Operation, clients)
	for client := range clients {
		running.Go(func() {
			random, seen := dice(400+client), firstHead
			for i := range operations {
				c, called := newChange(random, fmt.Sprint(client, "-", i), seen), clock.Add(1)
				reply, got := apply(nodes[client%len(nodes)], c)
				if got.refused = reply.Status == 412; reply.Status < 300 {
					seen = got.head
				} else if !got.refused {
					t.Errorf("%s", reply)
				}
				histories[client] = append(histories[client], porcupine.Operation{ClientId: client, Input: c, Output: got, Call: called, Return: clock.Add(1)})
			}
		})
	}
	running.Wait()
	history := slices.Concat(histories...)
	if !porcupine.CheckOperations(chain, history) {
		t.Fatalf("the history is not linearizable: %+v", history)
	}
	wantContention(t, history, len(nodes))

	end := clock.Load()
	stale := porcupine.Operation{Input: change{}, Output: outcome{head: firstHead}, Call: end + 1, Return: end + 2}
	if porcupine.CheckOperations(chain, append(history, stale)) {
		t.Error("the model allows a stale read")
	}
}

func newChange(random *rand.Rand, value string, seen head) change {
	return pick(random, []change{{}, {value: value}, {value: value, expects: &seen}})
}

// wantContention wants a history that could have gone wrong.
func wantContention(t *testing.T, history []porcupine.Operation, nodes int) {
	var raced, won, lost int
	for _, a := range history {
		c := a.Input.(change)
		if c.value != "" && slices.ContainsFunc(history, func(b porcupine.Operation) bool {
			return b.Input.(change).value != "" && a.ClientId%nodes != b.ClientId%nodes && a.Call < b.Return && b.Call < a.Return
		}) {
			raced++
		}
		if a.Output.(outcome).refused {
			lost++
		} else if c.expects != nil {
			won++
		}
	}
	if t.Logf("of %d operations, %d writes overlapped one on the other node; %d conditions held and %d failed", len(history), raced, won, lost); raced < 20 || lost == 0 {
		t.Error("too few operations raced")
	}
}
