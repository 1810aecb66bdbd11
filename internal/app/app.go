// Package app puts a server or a worker process together from its configuration.
package app

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"log/slog"
	"net/http"
	"os"
	"path/filepath"
	"slices"
	"time"

	"github.com/gofrs/flock"

	"github.com/hansard-db/hansard/attachments"
	"github.com/hansard-db/hansard/handlers"
	"github.com/hansard-db/hansard/internal/auth"
	"github.com/hansard-db/hansard/internal/chat"
	"github.com/hansard-db/hansard/internal/consumers"
	"github.com/hansard-db/hansard/internal/conversations"
	"github.com/hansard-db/hansard/internal/curator"
	"github.com/hansard-db/hansard/internal/erasure"
	"github.com/hansard-db/hansard/internal/events"
	"github.com/hansard-db/hansard/internal/exports"
	"github.com/hansard-db/hansard/internal/importers"
	"github.com/hansard-db/hansard/internal/live"
	"github.com/hansard-db/hansard/internal/llm"
	"github.com/hansard-db/hansard/internal/mirror"
	"github.com/hansard-db/hansard/internal/prompt"
	"github.com/hansard-db/hansard/internal/replicas"
	"github.com/hansard-db/hansard/internal/search"
	"github.com/hansard-db/hansard/internal/tasks"
	"github.com/hansard-db/hansard/internal/telemetry"
	"github.com/hansard-db/hansard/internal/usage"
	"github.com/hansard-db/hansard/namespaces"
	"github.com/hansard-db/hansard/repository"
	"github.com/hansard-db/hansard/workers"
)

const (
	defaultSweepEvery      = 2 * time.Second
	defaultModelTimeout    = 2 * time.Minute
	defaultQuestionTimeout = time.Second
	defaultHeartbeat       = 15 * time.Second
)

// NATS describes an outside NATS.
type NATS = workers.NATS

// Config describes one process.
type Config struct {
	// Data is the folder for blobs, without BlobURL, and for SQLite, without DatabaseURL.
	Data        string
	DatabaseURL string
	BlobURL     string
	NATS        NATS
	OperatorKey string
	Workers     bool
	// NeedsBlobs refuses a folder that is not the one the database's other processes use.
	NeedsBlobs bool
	// AdoptBlobs takes the blobs from another copy of the database.
	AdoptBlobs bool

	Limits      chat.Limits
	CORSOrigins []string
	PublicURL   string

	MarkdownDir string
	// Night is the time of day, in UTC, at which namespaces are consolidated.
	Night time.Duration

	Embeddings, Chat llm.Config
	// QuestionTimeout is how long recall waits for a question's embedding.
	QuestionTimeout time.Duration

	// These have defaults, and are set by tests.
	Clock                 func() time.Time
	SweepEvery, Heartbeat time.Duration
}

// App is a running process: its store open and its workers started.
type App struct {
	Auth    *auth.Service
	Workers *workers.Pool
	Handler http.Handler
	// Routes lists what Handler serves, as "METHOD /path/:parameter".
	Routes []string

	hub           *live.Hub
	clientTimeout time.Duration
	closers       []func() error
}

// Open starts everything but the listener.
func Open(ctx context.Context, config Config) (*App, error) {
	a := &App{hub: live.NewHub(), clientTimeout: config.Limits.ClientTimeout.Std()}
	if err := a.open(ctx, config); err != nil {
		return nil, errors.Join(err, a.Close())
	}
	return a, nil
}

// Close stops the workers, and then closes the store.
func (a *App) Close() (err error) {
	for _, closer := range slices.Backward(a.closers) {
		err = errors.Join(err, closer())
	}
	a.closers = nil
	return err
}

func (a *App) open(ctx context.Context, config Config) error {
	folder, err := openMirror(config)
	if err != nil {
		return err
	}
	store, err := a.openStore(ctx, config, folder)
	if err != nil {
		return err
	}
	files, err := a.openFiles(ctx, config, store)
	if err != nil {
		return err
	}
	metrics := telemetry.New(store)
	a.Workers, err = workers.Connect(ctx, workers.Config{
		NATS: config.NATS, Folder: filepath.Join(config.Data, "nats"),
		Work: config.Workers, SweepEvery: cmp.Or(config.SweepEvery, defaultSweepEvery), Hub: a.hub, Metrics: metrics,
	}, store)
	if err != nil {
		return err
	}
	a.closers = append(a.closers, func() error { a.Workers.Close(); return nil })

	s := a.services(config, store, files)
	s.Mirror = mirror.New(store, folder)
	a.closers = append(a.closers, func() error { s.Search.Close(); return nil })
	metrics.Gauge("hansard_vector_cache_bytes", "Memory that holds users' vectors.", s.Search.VectorCacheBytes)
	a.Workers.Start(s)

	work := tasks.New(store, config.Limits)
	a.Auth = auth.New(store, config.OperatorKey)
	a.Handler, a.Routes = handlers.New(handlers.Config{
		Auth: a.Auth, Conversations: s.Conversations, Memory: s.Memory, Curator: s.Curator, Files: files, Search: s.Search, Imports: s.Imports,
		Tasks: work, Replicas: replicas.New(store, s.Memory, work, config.Limits),
		Exports: exports.New(store, files), Erasure: s.Erasure,
		Events: events.New(store), Consumers: consumers.New(store, a.hub, config.Limits), Usage: usage.New(store),
		Prompts: prompt.New(s.Conversations, s.Search, store.Now, config.Limits),
		Hub:     a.hub, Metrics: metrics, Now: store.Now, Heartbeat: cmp.Or(config.Heartbeat, defaultHeartbeat),
		Limits: config.Limits, CORSOrigins: config.CORSOrigins, PublicURL: config.PublicURL,
		Ready: func(r *http.Request) error { return store.Ping(r.Context()) },
	})
	return nil
}

func (a *App) services(config Config, store *repository.Store, files *attachments.Service) workers.Services {
	config.Embeddings.Timeout, config.Chat.Timeout = cmp.Or(config.Embeddings.Timeout, defaultModelTimeout), cmp.Or(config.Chat.Timeout, defaultModelTimeout)
	embedder := llm.NewEmbedder(config.Embeddings, cmp.Or(config.QuestionTimeout, defaultQuestionTimeout), store.Now)
	s := workers.Services{Files: files, Memory: namespaces.New(store, config.Limits), Search: search.New(store, embedder, config.Limits)}
	s.Conversations = conversations.New(store, files, s.Memory, config.Limits)
	s.Curator = curator.New(store, s.Memory, s.Conversations, s.Search, llm.NewChat(config.Chat, store.Now), config.Limits)
	s.Erasure = erasure.New(store, s.Conversations, s.Memory)
	s.Imports = importers.New(store, s.Conversations, files, s.Memory, config.Limits, a.Workers.AnnounceImport)
	return s
}

// openMirror returns nil if there is to be none.
func openMirror(config Config) (folder *mirror.Folder, err error) {
	if config.MarkdownDir != "" {
		if folder, err = mirror.Open(config.MarkdownDir); err != nil {
			err = fmt.Errorf("open --markdown-dir: %w", err)
		}
	}
	return folder, err
}

func (a *App) openStore(ctx context.Context, config Config, folder *mirror.Folder) (*repository.Store, error) {
	if config.DatabaseURL == "" {
		if err := repository.CheckSQLite(); err != nil {
			return nil, err
		}
	}
	if err := makeFolder(config.Data); err != nil {
		return nil, fmt.Errorf("make the data folder: %w", err)
	}
	sqlitePath := filepath.Join(config.Data, "hansard.db")
	if config.DatabaseURL == "" {
		if err := a.lock(config.Data); err != nil {
			return nil, err
		}
	} else if _, err := os.Stat(sqlitePath); err == nil {
		slog.WarnContext(ctx, `the SQLite database in --data is not in use, and no erasure reaches it; "hansard copy" moves it to PostgreSQL, and it can then be deleted`, "file", sqlitePath)
	}
	clock := config.Clock
	if clock == nil {
		clock = time.Now
	}
	options := repository.Options{
		PostgresURL: config.DatabaseURL, SQLitePath: sqlitePath, Clock: clock,
		EmbeddingModel: config.Embeddings.ID(), Night: chat.Duration(config.Night.Microseconds()), QueueTime: config.Limits.QueueTime.Std(),
	}
	if folder != nil {
		options.Mirror = folder.Cursor
	}
	store, err := repository.Open(ctx, options)
	if err != nil {
		return nil, err
	}
	a.closers = append(a.closers, store.Close)
	return store, store.ReleaseLeases(ctx)
}

func (a *App) lock(folder string) error {
	lock := flock.New(filepath.Join(folder, "hansard.lock"))
	locked, err := lock.TryLock()
	if err != nil {
		return fmt.Errorf("lock the data folder: %w", err)
	}
	if !locked {
		return fmt.Errorf("another Hansard is using %s, and a SQLite folder admits one writing process; "+
			"stop it, choose another --data, or run several on PostgreSQL with --database-url", folder)
	}
	a.closers = append(a.closers, lock.Unlock)
	return nil
}
