package repository

import (
	"cmp"
	"context"
	"crypto/rand"
	"errors"
	"fmt"
	"math"
	"sync/atomic"
	"time"

	"github.com/jmoiron/sqlx"

	"github.com/hansard-db/hansard/internal/chat"
)

// Options says which database to open.
type Options struct {
	// PostgresURL selects PostgreSQL. Without it, SQLitePath is the database.
	PostgresURL string
	SQLitePath  string
	Clock       func() time.Time
	// EmbeddingModel, if not zero, is the model whose missing vectors count as a backlog.
	EmbeddingModel int64
	// Mirror, if not empty, names the cursor of the Markdown mirror. It is letters and digits.
	Mirror string
	// Night is the time of day, in UTC, at which namespaces are consolidated.
	Night chat.Duration
	// QueueTime is how long work waits for its turn at the database. It has a default.
	QueueTime time.Duration
}

// Store is an open, migrated database.
type Store struct {
	dialect *dialect
	// pool serves reads, and on PostgreSQL writes too.
	pool      *sqlx.DB
	gate      *gate
	queueTime time.Duration
	// writer and keys are nil on PostgreSQL, where other processes write too.
	writer *writer
	keys   *keyCache

	clock  func() time.Time
	secret []byte
	night  chat.Duration
	lags   []lag

	reads, writes atomic.Int64

	onEvents  atomic.Pointer[func(UserID)]
	onSummons atomic.Pointer[func(string, UserID)]
	onChange  atomic.Pointer[func(...chat.Topic)]
}

// UserID is a user's internal number, unique across tenants. It says nothing
// of the user, so it is what travels over NATS and appears in logs.
type UserID int64

// Open opens the database and brings its schema up to date. It refuses a
// schema newer than this build's, and changes nothing in it.
func Open(ctx context.Context, options Options) (*Store, error) {
	store := &Store{clock: options.Clock, night: options.Night, lags: lagsOf(options), queueTime: cmp.Or(options.QueueTime, defaultQueueTime)}
	var err error
	if options.PostgresURL != "" {
		err = store.openPostgres(ctx, options.PostgresURL)
	} else {
		err = store.openSQLite(ctx, options.SQLitePath)
	}
	if err != nil {
		return nil, err
	}
	if store.secret, err = store.Setting(ctx, "secret", []byte(rand.Text()+rand.Text())); err != nil {
		return nil, errors.Join(err, store.Close())
	}
	return store, nil
}

// Close finishes the writes that are queued and closes the database.
func (s *Store) Close() error {
	err := s.pool.Close()
	if s.writer != nil {
		err = errors.Join(err, s.writer.close())
	}
	return err
}

// Ping reports whether the database answers. It has a lane of its own, so that a long queue does not fail it.
func (s *Store) Ping(ctx context.Context) error {
	ctx, cancel := context.WithTimeout(chat.InLane(ctx, math.MinInt64), 5*time.Second)
	defer cancel()
	return s.query(ctx, func(q querier) error {
		var settings int
		return q.get(ctx, &settings, `SELECT count(*) FROM settings`)
	})
}

// Uses counts this process's reads and writes, a transaction as one.
func (s *Store) Uses() (reads, writes int64) { return s.reads.Load(), s.writes.Load() }

// Exclusive reports whether this process is the only one that can write.
func (s *Store) Exclusive() bool { return s.writer != nil }

// Now returns the time by the store's clock.
func (s *Store) Now() chat.Time { return chat.TimeOf(s.clock()) }

// Secret returns a key for the named purpose, the same on every node.
func (s *Store) Secret(purpose string) []byte { return chat.Digest(s.secret, []byte(purpose)) }

// OnEvents sets a function to call after each commit that logged events. It
// runs on the request's goroutine, and must not block.
func (s *Store) OnEvents(notify func(UserID)) { s.onEvents.Store(&notify) }

// OnSummons is OnEvents for a commit that gave one worker a job.
func (s *Store) OnSummons(notify func(worker string, user UserID)) { s.onSummons.Store(&notify) }

// OnChange is OnEvents for the topics that readers wait on.
func (s *Store) OnChange(wake func(...chat.Topic)) { s.onChange.Store(&wake) }

func (s *Store) wake(topics ...chat.Topic) {
	if wake := s.onChange.Load(); wake != nil && len(topics) > 0 {
		(*wake)(topics...)
	}
}

// Setting returns a server-wide value, which becomes initial if it has none.
func (s *Store) Setting(ctx context.Context, name string, initial []byte) (value []byte, err error) {
	err = s.write(ctx, func(q querier) error {
		if err := q.exec(ctx, `INSERT INTO settings (name, value) VALUES (?, ?) ON CONFLICT DO NOTHING`, name, initial); err != nil {
			return err
		}
		return q.get(ctx, &value, `SELECT value FROM settings WHERE name = ?`, name)
	})
	return value, err
}

// query runs fn on a connection outside any transaction.
func (s *Store) query(ctx context.Context, fn func(querier) error) error {
	s.reads.Add(1)
	return s.connect(ctx, fn)
}

func (s *Store) connect(ctx context.Context, fn func(querier) error) error {
	if err := s.gate.enter(ctx); err != nil {
		return err
	}
	defer s.gate.leave()
	conn, release, err := s.take(ctx)
	if err != nil {
		return fmt.Errorf("connect to the database: %w", asOutage(err))
	}
	defer release()
	return fn(querier{conn: conn, dialect: s.dialect})
}

func (s *Store) take(ctx context.Context) (conn *sqlx.Conn, release func(), err error) {
	if !s.dialect.embedded && chat.LaneOf(ctx) != 0 {
		return s.takeFor(ctx, max(3*s.queueTime, leastPatience))
	}
	conn, err = s.pool.Connx(ctx)
	return conn, func() { _ = conn.Close() }, err
}

// read runs fn in one snapshot.
func (s *Store) read(ctx context.Context, fn func(querier) error) error {
	s.reads.Add(1)
	return s.transact(ctx, s.dialect.beginRead, fn)
}

// write runs fn in a transaction. When it returns nil, the changes are on disk.
func (s *Store) write(ctx context.Context, fn func(querier) error) error {
	s.writes.Add(1)
	if s.writer != nil {
		return s.writer.do(ctx, fn)
	}
	return s.transact(ctx, "BEGIN ISOLATION LEVEL READ COMMITTED", fn)
}

// transact issues BEGIN and COMMIT itself: sql.Tx would start a goroutine for
// the transaction and another for each query.
func (s *Store) transact(ctx context.Context, begin string, fn func(querier) error) error {
	return s.connect(ctx, func(q querier) error {
		if err := q.exec(ctx, begin); err != nil {
			return err
		}
		committed := false
		defer func() {
			if !committed {
				q.rollBack(ctx)
			}
		}()
		if err := fn(q); err != nil {
			return err
		}
		err := q.exec(context.WithoutCancel(ctx), "COMMIT")
		committed = err == nil
		return err
	})
}
