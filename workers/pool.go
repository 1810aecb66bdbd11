package workers

import (
	"context"
	"encoding/hex"
	"sync"
	"time"

	"github.com/hansard-db/hansard/attachments"
	"github.com/hansard-db/hansard/internal/chat"
	"github.com/hansard-db/hansard/internal/conversations"
	"github.com/hansard-db/hansard/internal/curator"
	"github.com/hansard-db/hansard/internal/erasure"
	"github.com/hansard-db/hansard/internal/importers"
	"github.com/hansard-db/hansard/internal/live"
	"github.com/hansard-db/hansard/internal/mirror"
	"github.com/hansard-db/hansard/internal/search"
	"github.com/hansard-db/hansard/internal/telemetry"
	"github.com/hansard-db/hansard/namespaces"
	"github.com/hansard-db/hansard/repository"
)

// Config says where NATS is, and whether this process works or only announces.
type Config struct {
	// NATS has no URL to embed a server, which keeps its files in Folder.
	NATS   NATS
	Folder string
	Work   bool
	// SweepEvery is how often the scheduler looks for what is due.
	SweepEvery time.Duration
	// Hub is woken by this process's writes and, through an outside NATS, by the others'.
	Hub     *live.Hub
	Metrics *telemetry.Metrics
}

// Services are what the workers call.
type Services struct {
	Conversations *conversations.Service
	Memory        *namespaces.Service
	Files         *attachments.Service
	Search        *search.Service
	Imports       *importers.Service
	Curator       *curator.Service
	Erasure       *erasure.Service
	// Mirror is nil without a folder.
	Mirror *mirror.Service
}

// Pool is one process's workers, and its link to the others'.
type Pool struct {
	Services
	config    Config
	store     *repository.Store
	bus       *bus
	announcer *announcer
	// nudges asks the scheduler for a full round at once.
	nudges chan struct{}

	stop    context.CancelFunc
	running sync.WaitGroup
}

// Connect links a process to NATS, so that its writes are announced. No worker runs until Start.
func Connect(ctx context.Context, config Config, store *repository.Store) (p *Pool, err error) {
	p = &Pool{config: config, store: store, nudges: make(chan struct{}, 1), stop: func() {}}
	if !config.Work && config.NATS.URL == "" {
		store.OnChange(config.Hub.Wake)
		return p, nil // No one could hear an announcement.
	}
	identity, err := store.Identity(ctx)
	if err != nil {
		return nil, err
	}
	name := chat.Digest(store.Secret("NATS stream"), []byte(identity), []byte(config.NATS.Name))
	if p.bus, err = connect(config, "hansard_"+hex.EncodeToString(name[:6])); err != nil {
		return nil, err
	}
	config.Metrics.Gauge("hansard_nats_connected", "1 while the process is connected to NATS.", p.bus.connected)
	wake, err := p.bus.relay(config.Hub)
	if err != nil {
		p.bus.close()
		return nil, err
	}
	store.OnChange(wake)
	p.announcer = newAnnouncer(func(user repository.UserID) { p.bus.announce(topicEvents, user) })
	store.OnEvents(p.announcer.add)
	store.OnSummons(func(worker string, user repository.UserID) { p.bus.summon(topic(worker), user) })
	return p, nil
}

// Start runs the workers until Close.
func (p *Pool) Start(services Services) {
	ctx, stop := context.WithCancel(context.Background())
	p.Services, p.stop = services, stop
	p.running.Go(func() { p.schedule(ctx) })
	if p.bus != nil {
		p.running.Go(func() { p.announcer.run(ctx) })
		p.running.Go(func() { p.bus.deliver(ctx) })
	}
	if !p.store.Exclusive() {
		p.running.Go(func() { p.recheck(ctx) })
	}
	if !p.config.Work {
		return
	}
	all := append(p.sweepers(), p.indexer(), p.extractor(), p.importer(), p.reader(), p.summariser(), p.consolidator(), p.eraser())
	if p.Mirror != nil {
		all = append(all, p.mirror())
	}
	if p.Search.Embeds() {
		all = append(all, p.embedder())
	}
	for _, w := range all {
		p.running.Go(func() { p.consume(ctx, w) })
	}
}

// AnnounceImport tells the workers that a user has an import waiting.
func (p *Pool) AnnounceImport(user repository.UserID) {
	if p.bus != nil {
		p.bus.summon(topicImports, user)
	}
}

// Nudge has everything that is due or behind announced now, not at its usual time.
func (p *Pool) Nudge() {
	select {
	case p.nudges <- struct{}{}:
	default:
	}
}

// Close stops the workers. Each is between transactions when it returns, and
// whatever it had not committed is done again later.
func (p *Pool) Close() {
	p.stop()
	p.running.Wait()
	if p.bus != nil {
		p.bus.close()
	}
}
