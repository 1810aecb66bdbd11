package tests

import (
	"errors"
	"fmt"
	"math/rand/v2"
	"slices"
	"testing"
	"time"

	"github.com/hansard-db/hansard/internal/apptest"
)

// editor makes random changes on two servers, and remembers what must be left of them.
type editor struct {
	*pairing
	*rand.Rand
	// written holds the texts of each key, and last its final one, or "" after a delete.
	written map[string][]string
	last    map[string]string
	purged  []string
}

func (e *editor) step(n int) {
	e.advance(time.Second)
	c, key, text := []apptest.Client{e.here, e.there}[e.IntN(2)], fmt.Sprint("k", e.IntN(5)), fmt.Sprint("edit ", n)
	task, other := fmt.Sprint(tasks, "/t", e.IntN(4)), fmt.Sprint("t", e.IntN(4))
	switch choice := e.IntN(22); {
	case choice < 8:
		write(c, key, text)
		e.written[key], e.last[key] = append(e.written[key], text), text
	case choice < 10:
		if seen := c.Get(entryAt(key)).Text("content"); c.Delete(entryAt(key)).Status == 204 && !slices.Contains(e.purged, seen) {
			e.last[key] = ""
		}
	case choice < 11:
		if c.Delete(entryAt(key)+"?purge=true").Status == 204 {
			e.purged, e.written[key], e.last[key] = append(e.purged, e.written[key]...), nil, ""
		}
	case choice < 13:
		c.Post(tasks, object{"id": other, "title": text})
	case choice < 14:
		c.Patch(task, object{"priority": e.IntN(5), "status": "open"})
	case choice < 15:
		c.Post(task+"/close", object{"reason": text})
	case choice < 17:
		c.Put(task+"/dependencies/"+other, nil)
	case choice < 18:
		c.Delete(task)
	default:
		e.left, e.arrives = e.IntN(24), e.IntN(2) == 0
		if _, err := e.try(false); err != nil && !errors.Is(err, errCut) {
			e.t.Fatal(err)
		}
		e.left = -1
	}
}

func (e *editor) check(c apptest.Client) {
	for key, texts := range e.written {
		equal(e.t, key+"'s text", c.Get(entryAt(key)).Text("content"), e.last[key])
		versions := c.Get(entryAt(key) + "/versions?limit=1000").Texts("data.#.content")
		for _, text := range texts {
			equal(e.t, text+" is a version", slices.Contains(versions, text), true)
		}
		for _, text := range e.purged {
			equal(e.t, text+", which was purged, is a version", slices.Contains(versions, text), false)
		}
	}
}

func TestSyncConvergesWhereverItIsCutOff(t *testing.T) {
	for seed := range uint64(6) {
		t.Run(fmt.Sprint("seed ", seed), func(t *testing.T) {
			e := &editor{pairing: startPairing(t), Rand: rand.New(rand.NewPCG(seed, 9)), written: map[string][]string{}, last: map[string]string{}}
			for n := range 120 {
				e.step(n)
			}
			e.sync()
			e.check(e.here)
			e.check(e.there)
			feeds := func() []string {
				return slices.Concat(e.here.Walk("/v1/events?limit=1000", "seq"), e.there.Walk("/v1/events?limit=1000", "seq"))
			}
			before := feeds()
			for _, full := range []bool{false, true} {
				result, err := e.try(full)
				apptest.Must(t, err)
				equal(t, "what a further pass changes", result.Sent+result.Received, 0)
			}
			equal(t, "the feeds", feeds(), before)
			e.apps[0].Stop()
			equal(t, "the store's problems", problemsOf(t, locationOf(e.apps[0])), "")
		})
	}
}
