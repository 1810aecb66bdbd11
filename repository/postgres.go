package repository

import (
	"context"
	"errors"
	"fmt"
	"time"

	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/stdlib"
	"github.com/jmoiron/sqlx"
)

const postgresConnections = 16

func postgresConfig(url string) (*pgx.ConnConfig, error) {
	config, err := pgx.ParseConfig(url)
	if err != nil {
		return nil, fmt.Errorf("--database-url is not a PostgreSQL address like postgres://user:password@host/database: %w", err)
	}
	if config.ConnectTimeout == 0 {
		config.ConnectTimeout = 10 * time.Second
	}
	return config, nil
}

func (s *Store) openPostgres(ctx context.Context, url string) error {
	config, err := postgresConfig(url)
	if err != nil {
		return err
	}
	if err := migratePostgres(ctx, stdlib.OpenDB(*config)); err != nil {
		return fmt.Errorf("prepare PostgreSQL: %w", err)
	}
	s.dialect = postgresDialect
	s.pool = sqlx.NewDb(stdlib.OpenDB(*config, stdlib.OptionAfterConnect(requireSyncedCommits)), "pgx")
	s.limitPool(postgresConnections)
	if err := s.pool.PingContext(ctx); err != nil {
		return errors.Join(err, s.pool.Close())
	}
	return nil
}

// requireSyncedCommits overrides a server default that would acknowledge
// commits before they are on disk. Stricter settings stay.
func requireSyncedCommits(ctx context.Context, conn *pgx.Conn) error {
	_, err := conn.Exec(ctx, `SELECT set_config('synchronous_commit', 'on', false) WHERE current_setting('synchronous_commit') = 'off'`)
	return err
}
