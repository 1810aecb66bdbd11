package apptest

import (
	"context"
	"errors"
	"sync"
	"testing"

	"github.com/jackc/pgx/v5"
)

// emptying deletes in one statement, at whose end the foreign keys hold again.
const emptying = `DO $$ BEGIN
	PERFORM pg_terminate_backend(pid, 5000) FROM pg_stat_activity WHERE datname = current_database() AND pid <> pg_backend_pid() AND backend_type = 'client backend';
	EXECUTE (SELECT 'WITH ' || string_agg(format('%I AS (DELETE FROM %I)', 'no_' || tablename, tablename), ', ') || ' SELECT'
		FROM pg_tables WHERE schemaname = 'public' AND tablename <> 'schema_migrations');
	PERFORM setval(oid, 1, FALSE) FROM pg_class WHERE relkind = 'S';
END $$`

// pool keeps the databases of Apps whose tests have ended. Emptying one takes a fiftieth of the time of making and migrating another.
type pool struct {
	mu   sync.Mutex
	idle []string
}

// appDatabase returns a database without rows, which may have its tables already. The test must leave its schema alone.
func appDatabase(t testing.TB) string {
	t.Helper()
	if postgres == nil {
		return ""
	}
	t.Log("on PostgreSQL")
	c := postgres
	name := c.pool.take()
	if name == "" {
		name = c.create(t, "template1")
	}
	t.Cleanup(func() {
		if t.Failed() || empty(c.urlOf(name)) != nil {
			Must(t, c.drop(name))
		} else {
			c.pool.put(name)
		}
	})
	return c.urlOf(name)
}

func empty(databaseURL string) error {
	ctx := context.Background()
	connection, err := pgx.Connect(ctx, databaseURL)
	if err != nil {
		return err
	}
	_, err = connection.Exec(ctx, emptying)
	return errors.Join(err, connection.Close(ctx))
}

func (p *pool) put(name string) {
	p.mu.Lock()
	defer p.mu.Unlock()
	p.idle = append(p.idle, name)
}

// take returns "" if there is none.
func (p *pool) take() (name string) {
	p.mu.Lock()
	defer p.mu.Unlock()
	if last := len(p.idle) - 1; last >= 0 {
		name, p.idle = p.idle[last], p.idle[:last]
	}
	return name
}

// close drops the pool's databases, and stops the server if the suite started it.
func (c *cluster) close() {
	for name := c.pool.take(); name != ""; name = c.pool.take() {
		_ = c.drop(name)
	}
	c.stop()
}
