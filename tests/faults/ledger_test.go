package faults

import (
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/hansard-db/hansard/internal/apptest"
)

// storm brings faults upon a cluster while its writers write.
type storm struct {
	*load
	random   *rand.Rand
	postgres *apptest.Postgres
	nats     *natsCluster
	workers  []*node

	serverKills, workerKills int
}

func TestAClusterLosesNothingToFaults(t *testing.T) {
	t.Parallel()
	// With these defaults a crash loses the last commits, unless Hansard overrides them.
	s := &storm{random: dice(0), postgres: apptest.StartPostgres(t, "-c synchronous_commit=off -c wal_writer_delay=10s"), nats: newNATS(t)}
	s.nats.start()
	d := onCluster(t, s.postgres.NewDatabase(t), s.nats)
	first := d.server().start()
	s.workers = []*node{d.worker().start(), d.worker().start()}
	_, created := s.nats.stream()
	s.load = startLoad(t, first.tenantKey(), everyWrite, first, d.server("--workers=false").start())

	s.kill(16, true)
	s.crashPostgres()
	s.kill(8, true)

	leader, _ := s.nats.stream()
	s.nats.kill(leader)
	s.kill(14, false)
	settle(t, first.with(s.key)) // Two servers of three keep the work going.
	s.kill(8, true)

	s.nats.wipe()
	s.kill(14, false)
	s.crashPostgres()
	if s.progress(20); first.with(s.key).Get("/v1/status").Int("pending") == 0 {
		t.Fatal("no work waits for NATS, so its loss shows nothing")
	}
	s.nats.start()
	if _, again := s.nats.stream(); again == created {
		t.Fatal("the stream outlived the wipe")
	}
	s.kill(8, true)
	s.progress(20)
	s.finish()
	settle(t, first.with(s.key))

	t.Logf("seed %d: %d kills of servers and %d of workers", *seed, s.serverKills, s.workerKills)
	if s.serverKills < 50 || s.cutOff.Load() < int64(s.serverKills) {
		t.Errorf("the kills were too few, or cut off only %d requests", s.cutOff.Load())
	}
	s.audit(first)
	wantNoStrayObject(t, d.databaseURL, d.blobURL)
	d.run("check")
	before := s.rankings(first)
	d.run("reindex")
	same(t, "search after a rebuild", s.rankings(first), before)
	for _, n := range append(s.workers, s.servers...) {
		n.kill()
	}
}

// kill kills and restarts nodes, with writes acknowledged before each. Every fourth is a worker, which if NATS is whole must be at work.
func (s *storm) kill(count int, natsIsWhole bool) {
	s.t.Helper()
	for range count {
		victim := pick(s.random, s.servers)
		if (s.serverKills+s.workerKills)%4 < 3 {
			s.serverKills++
		} else if victim, s.workerKills = pick(s.random, s.workers), s.workerKills+1; natsIsWhole {
			s.progress(1)
			apptest.Eventually(s.t, "the worker is at work", victim.hasWorked)
		}
		s.progress(5 + s.random.IntN(20))
		victim.kill()
		victim.start()
	}
}

func (s *storm) crashPostgres() {
	s.t.Helper()
	const recovery = "database system was not properly shut down"
	recoveries, refused := strings.Count(s.postgres.Log(), recovery), s.refused.Load()
	s.progress(20)
	s.allow(200) // Some are then under way when the signal comes.
	apptest.Must(s.t, s.postgres.Crash())
	s.until("the writers meet the outage", func() bool { return s.refused.Load() > refused+10 })
	apptest.Must(s.t, s.postgres.Start())
	if strings.Count(s.postgres.Log(), recovery) != recoveries+1 {
		s.t.Fatalf("PostgreSQL had nothing to recover from: %s", s.postgres.Log())
	}
	s.progress(100) // Each node has then replaced its broken connections.
}
