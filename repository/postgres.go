package repository

import (
	"context"
	"errors"
	"fmt"
	"net"
	"regexp"
	"time"

	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/stdlib"
	"github.com/jmoiron/sqlx"

	"github.com/hansard-db/hansard/internal/chat"
)

const (
	postgresConnections = 16
	// leastPatience is the least time that a request's transaction gets.
	leastPatience = 5 * time.Second
)

func postgresConfig(url string) (*pgx.ConnConfig, error) {
	config, err := pgx.ParseConfig(url)
	if err != nil {
		return nil, fmt.Errorf("--database-url is not a PostgreSQL address like postgres://user:password@host/database, with the password percent-encoded%s", addressFault(err))
	}
	if config.ConnectTimeout == 0 {
		config.ConnectTimeout = 10 * time.Second
	}
	return config, nil
}

var knownFault = regexp.MustCompile(`sslmode is invalid|invalid port|invalid connect_timeout|unknown target_session_attrs|unable to (read|load) [A-Za-z ]+`)

// addressFault repeats none of the address, in which the driver does not always recognise the password.
func addressFault(err error) string {
	if fault := knownFault.FindString(err.Error()); fault != "" {
		return ": " + fault
	}
	return ""
}

// takeFor is for a request's work on PostgreSQL. If that outlasts a limit, it cuts the connection:
// a database that is frozen, or a network that drops packets, would otherwise hold the request for good.
func (s *Store) takeFor(ctx context.Context, limit time.Duration) (conn *sqlx.Conn, release func(), err error) {
	connecting, cancel := context.WithTimeout(ctx, limit)
	defer cancel()
	if conn, err = s.pool.Connx(connecting); err != nil {
		if ctx.Err() == nil && connecting.Err() != nil {
			err = &chat.Outage{Trouble: chat.Unreachable, Cause: fmt.Errorf("no answer within %s", limit)}
		}
		return nil, nil, err
	}
	var line net.Conn
	if err := conn.Raw(func(raw any) error { line = raw.(*stdlib.Conn).Conn().PgConn().Conn(); return nil }); err != nil {
		return nil, nil, errors.Join(err, conn.Close())
	}
	watchdog := time.AfterFunc(limit, func() { _ = line.Close() })
	return conn, func() { watchdog.Stop(); _ = conn.Close() }, nil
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
