package faults

import (
	"fmt"
	"maps"
	"slices"
	"strings"
	"sync"
	"testing"

	"github.com/hansard-db/hansard/internal/apptest"
)

// pair is two servers of one deployment, seen by one tenant.
type pair struct {
	one, other *node
	key        string
}

func TestAnyNodeMayBeAsked(t *testing.T) {
	t.Parallel()
	nats, database := newNATS(t), apptest.StartPostgres(t, "").NewDatabase(t)
	d := onCluster(t, database, nats)
	one, other, worker := d.server(), d.server(), d.worker()
	key := startTogether(t, database, one, other, worker)
	ana := one.with(key).Header("Hansard-User", "ana")
	leaveWork(ana)

	promises := func(t *testing.T) {
		for name, promise := range map[string]func(*testing.T, pair){
			"keys": keysHoldEverywhere, "feeds": feedsCross, "turns": oneNodeGetsATurn, "consumers": aDeliveryGoesToOnePull, "consolidation": oneRunMerges,
		} {
			t.Run(name, func(t *testing.T) {
				tenant := one.with(apptest.OperatorKey).In(t).Post("/v1/tenants", object{"id": strings.ToLower(strings.ReplaceAll(t.Name(), "/", "-")), "titles": false})
				promise(t, pair{one, other, tenant.Want(201).Text("key")})
			})
		}
	}
	t.Run("without NATS", func(t *testing.T) {
		promises(t)
		streamsCross(t, pair{one, other, key}, "alone", 1)
		one.with(apptest.OperatorKey).In(t).Get("/metrics").Says("hansard_nats_connected 0")
	})
	nats.start()
	wantWorkDoneOnce(t, other.with(key))
	apptest.Eventually(t, "both servers are connected", func() bool {
		return !slices.ContainsFunc([]*node{one, other}, func(n *node) bool {
			return !strings.Contains(string(n.with(apptest.OperatorKey).Get("/metrics").Body), "hansard_nats_connected 1")
		})
	})
	t.Run("with NATS", func(t *testing.T) {
		promises(t)
		// Without wakes a reader looks twice a minute, and would outlast the test's patience.
		streamsCross(t, pair{one, other, key}, "relayed", 20)
	})
	a, b := pair{one, other, key}.as(t, "bo")
	t.Run("entries are linearizable", func(t *testing.T) { wantLinearizable(t, changeEntry, a.In(t), b.In(t)) })
	t.Run("appends are linearizable", func(t *testing.T) { wantLinearizable(t, changeConversation, a.In(t), b.In(t)) })
	for _, n := range []*node{one, other, worker} {
		n.kill()
	}
}

// startTogether lets nodes go at the same moment on an empty database, and returns the one tenant key that they print.
func startTogether(t *testing.T, database string, nodes ...*node) (key string) {
	const migrationLock = 0x68616e73617264
	db := apptest.OpenDatabase(t, "", database)
	gate, err := db.Begin()
	apptest.Must(t, err)
	_, err = gate.Exec("SELECT pg_advisory_xact_lock($1)", migrationLock)
	apptest.Must(t, err)
	for _, n := range nodes {
		n.launch()
	}
	apptest.Eventually(t, "every node waits to migrate", func() bool {
		return len(apptest.Column(t, db, "SELECT pid FROM pg_locks WHERE locktype = 'advisory' AND NOT granted")) == len(nodes)
	})
	apptest.Must(t, gate.Rollback())
	var greeters []*node
	for _, n := range nodes {
		n.await().with("").Get("/readyz").Want(200)
	}
	apptest.Eventually(t, "a node prints the first keys", func() bool {
		greeters = slices.DeleteFunc(slices.Clone(nodes), func(n *node) bool { return !strings.Contains(n.process.Output(), "Tenant key") })
		return len(greeters) > 0
	})
	same(t, "tenants' keys", apptest.Column(t, db, "SELECT kind FROM credentials ORDER BY kind"), []string{"tenant", "user"})
	same(t, "migrations left unfinished", apptest.Column(t, db, "SELECT dirty FROM schema_migrations"), []string{"false"})
	return greeters[0].tenantKey()
}

const imported = 40

// leaveWork makes work that each node's scheduler will announce, and any node may take.
func leaveWork(ana apptest.Client) {
	var chats []object
	for i := range imported {
		message := object{"author": object{"role": "user"}, "content": object{"content_type": "text", "parts": []string{"x"}}}
		chats = append(chats, object{"id": fmt.Sprint("chat", i), "mapping": object{"m": object{"parent": nil, "message": message}}})
	}
	ana.Post("/v1/imports", chats).Want(202)
	ana.Post("/v1/conversations/c/messages?create=true", `{"role":"user","content":"Remember that I like tea."}`).Want(201)
	ana.Put("/v1/namespaces/brief/entries/e", `{"content":"x","ttl":1}`).Want(201)
	ana.Post("/v1/conversations", `{"id":"brief","ttl":1}`).Want(201)
}

func wantWorkDoneOnce(t *testing.T, tenant apptest.Client) {
	ana := tenant.Header("Hansard-User", "ana")
	count := func(kind string) int {
		return len(ana.Get("/v1/events?limit=1000").Texts(`data.#(type=="` + kind + `")#`))
	}
	apptest.Eventually(t, "the work that waited for NATS is done", func() bool {
		return count("entry.expired") > 0 && count("conversation.deleted") > 0 && ana.Get("/v1/imports").Text("data.0.status") == "done" &&
			tenant.Get("/v1/status").Raw("workers.#(pending>0)") == ""
	})
	ana.Get("/v1/imports").Has(fmt.Sprintf(`{"data":[{"conversations":%d,"messages":%[1]d,"skipped":0}]}`, imported))
	ana.Get("/v1/namespaces/default/entries").Has(`{"data":[{"content":"I like tea","version":1,"duplicate_count":0}]}`)
	if expired, deleted := count("entry.expired"), count("conversation.deleted"); expired != 1 || deleted != 1 {
		t.Errorf("the entry expired %d times, and the conversation %d", expired, deleted)
	}
}

// tenants returns the tenant's client of each server.
func (p pair) tenants(t *testing.T) (one, other apptest.Client) {
	return p.one.with(p.key).In(t), p.other.with(p.key).In(t)
}

func (p pair) as(t *testing.T, user string) (one, other apptest.Client) {
	one, other = p.tenants(t)
	return one.Header("Hansard-User", user), other.Header("Hansard-User", user)
}

// race sends a request to each of two servers several times at once.
func race(one, other apptest.Client, request func(apptest.Client) apptest.Reply) (replies []apptest.Reply, statuses map[int]int) {
	replies, statuses = make([]apptest.Reply, 6), map[int]int{}
	var racing sync.WaitGroup
	for i := range replies {
		racing.Go(func() { replies[i] = request([]apptest.Client{one, other}[i%2]) })
	}
	racing.Wait()
	for _, reply := range replies {
		statuses[reply.Status]++
	}
	return replies, statuses
}

func wantStatuses(t *testing.T, got, want map[int]int) {
	t.Helper()
	if !maps.Equal(got, want) {
		t.Errorf("the statuses are %v, want %v", got, want)
	}
}
