package main

import (
	"net"
	"strings"
	"syscall"
	"testing"
	"time"

	nats "github.com/nats-io/nats-server/v2/server"

	"github.com/hansard-db/hansard/internal/apptest"
)

// startNATS runs a NATS server with an empty store. A port of -1 takes a free one.
func startNATS(t *testing.T, port int) *nats.Server {
	return startNATSWith(t, &nats.Options{Port: port})
}

func startNATSWith(t *testing.T, options *nats.Options) *nats.Server {
	options.Host, options.JetStream, options.StoreDir, options.NoSigs, options.NoLog = "127.0.0.1", true, t.TempDir(), true, true
	bus, err := nats.NewServer(options)
	apptest.Must(t, err)
	bus.Start()
	t.Cleanup(bus.Shutdown)
	if !bus.ReadyForConnections(time.Minute) {
		t.Fatal("NATS did not start")
	}
	return bus
}

func TestWorkersRunInTheirOwnProcesses(t *testing.T) {
	apptest.OnlyOnPostgres(t)
	sh := newShell(t).with("HANSARD_NATS_URL=" + startNATS(t, -1).ClientURL())
	running := sh.serve("--workers=false")
	me, tenant := running.client(running.key("User key")), running.client(running.key("Tenant key"))
	me.Post(create, `{"role":"user","content":"Remember that I like tea."}`).Want(201)
	job := "/v1/imports/" + me.Post("/v1/imports", anExport).Want(202).Text("id")
	me.Get(learned).Lists("content")
	sh.fails("not the blob store", "worker", "--data", t.TempDir())

	workers := []*process{sh.start("worker"), sh.start("worker", "--monitor-addr", "127.0.0.1:0")}
	apptest.Eventually(t, "the backlog is worked off", func() bool {
		return me.Get(job).Text("status") == "done" && tenant.Get("/v1/status").Int("pending") == 0
	})
	me.Get(learned).Has(`{"data":[{"content":"I like tea","duplicate_count":0}]}`)
	me.Get(job).Has(`{"conversations":1,"messages":1}`)

	monitor := server{workers[1], workers[1].printed(`Health: (\S+)/healthz`)}
	monitor.client("").Get("/healthz").Want(200)
	monitor.client("").Get("/readyz").Want(200)
	monitor.client("").Get("/metrics").Want(401)
	apptest.Eventually(t, "the worker's metrics show its steps", func() bool {
		metrics := string(monitor.client(running.key("Operator key")).Get("/metrics").Want(200).Body)
		return strings.Contains(metrics, "hansard_worker_steps_total{") && strings.Contains(metrics, "hansard_nats_connected 1")
	})
	monitor.client(running.key("User key")).Get("/v1/conversations").Want(404)
	for _, worker := range workers {
		if worker.printed("workers are running"); worker.end(syscall.SIGTERM) != 0 {
			t.Errorf("a worker ended badly: %s", &worker.stderr)
		}
	}
}

func TestLosingNATSAndAllItsDataLosesNothing(t *testing.T) {
	sh := newShell(t)
	bus := startNATS(t, -1)
	running, port := sh.serve("--nats-url", bus.ClientURL()), bus.Addr().(*net.TCPAddr).Port
	me := running.client(running.key("User key"))
	me.Post(create, `{"role":"user","content":"Remember that I like tea."}`).Want(201)
	apptest.Eventually(t, "the first fact is learned", func() bool { return me.Get(learned).Int("data.#") == 1 })

	bus.Shutdown()
	bus.WaitForShutdown()
	me.Post(create, `{"id":"m","role":"user","content":"Remember that I like coffee."}`).Want(201)
	me.Get("/v1/search?q=coffee").Lists("message.id", "m")

	startNATS(t, port)
	apptest.Eventually(t, "the second fact is learned", func() bool { return me.Get(learned).Int("data.#") == 2 })
}

func TestReadersOnOneServerHearWritesOnAnother(t *testing.T) {
	apptest.OnlyOnPostgres(t)
	bus := startNATS(t, -1)
	sh := newShell(t).with("HANSARD_NATS_URL=" + bus.ClientURL())
	first := sh.serve()
	key := first.key("User key")
	writer, reader := first.client(key), sh.serve().client(key)
	writer.Post(create, `{"id":"a","role":"assistant","status":"streaming"}`).Want(201)
	feed, stream := reader.Follow("/v1/events?from=now"), reader.Follow("/v1/conversations/c/stream")

	writer.Post(messages+"/a/chunks", `{"index":0,"text":"Hel"}`).Want(201)
	stream.Next("chunk").Has(`{"text":"Hel"}`)

	port := bus.Addr().(*net.TCPAddr).Port
	bus.Shutdown()
	bus.WaitForShutdown()
	writer.Post(messages+"/a/finish", nil).Want(200)
	startNATS(t, port)
	stream.Next("end")
	feed.Next("").Has(`{"type":"message.completed"}`)
}
