package repository

import (
	"context"
	"database/sql"
	"database/sql/driver"
	"errors"
	"fmt"
	"net/url"
	"os"
	"path/filepath"
	"runtime"
	"strings"

	"github.com/jmoiron/sqlx"
	"github.com/mattn/go-sqlite3"
)

// Every connection gets these: the driver's own defaults do not sync each
// commit, check foreign keys or wipe deleted text.
const (
	sqliteSettings = "_synchronous=FULL&_foreign_keys=on&_secure_delete=on&_busy_timeout=5000&_stmt_cache_size=128&_mutex=no"
	// Temporary tables and savepoint journals hold users' text too, so they stay off the disk.
	sqlitePragmas = "PRAGMA temp_store = MEMORY;"
	// A longer log takes in more rewrites of the same page before a checkpoint copies it.
	writerPragmas = "PRAGMA cache_size = -16384; PRAGMA wal_autocheckpoint = 4096; PRAGMA journal_size_limit = 67108864;"
)

func (s *Store) openSQLite(ctx context.Context, path string) error {
	if err := CheckSQLite(); err != nil {
		return err
	}
	path, err := filepath.Abs(path)
	if err != nil {
		return err
	}
	if err := inspectSQLite(ctx, path); err != nil {
		return err
	}
	// SQLite would make the file readable by everyone; its log takes the same mode.
	file, err := os.OpenFile(path, os.O_RDWR|os.O_CREATE, 0o600)
	if err != nil {
		return err
	}
	const writing = "_journal_mode=WAL&_txlock=immediate"
	if err := migrateSQLite(ctx, openSQLitePool(path, writing, "")); err != nil {
		return errors.Join(fmt.Errorf("migrate %s: %w", path, err), file.Close())
	}
	if err = noteMade(path); err == nil {
		s.writer, err = startWriter(ctx, openSQLitePool(path, writing, writerPragmas), s.queueTime)
	}
	if err != nil {
		return errors.Join(err, file.Close())
	}
	s.writer.gaps.file = file
	s.dialect, s.keys = sqliteDialect, newKeyCache()
	s.pool = openSQLitePool(path, "_query_only=on", "")
	s.limitPool(max(8, 2*runtime.GOMAXPROCS(0)))
	return nil
}

// CheckSQLite fails in a build that has no SQLite.
func CheckSQLite() error {
	if !haveCgo {
		return errors.New("this binary was built without cgo, which SQLite needs; install a C compiler (gcc or clang) " +
			"and build again with CGO_ENABLED=1, or use PostgreSQL with --database-url")
	}
	return nil
}

func openSQLitePool(path, settings, pragmas string) *sqlx.DB {
	// A URI keeps "?", "#" and "%" in a folder's name from being read as syntax.
	uri := url.URL{Scheme: "file", Path: "/" + strings.TrimPrefix(filepath.ToSlash(path), "/"), RawQuery: sqliteSettings + "&" + settings}
	return sqlx.NewDb(sql.OpenDB(sqliteConnector{uri.String(), sqlitePragmas + pragmas}), "sqlite3")
}

// sqliteConnector runs the pragmas that have no place in the driver's DSN.
type sqliteConnector struct{ dsn, pragmas string }

func (sqliteConnector) Driver() driver.Driver { return &sqlite3.SQLiteDriver{} }

func (c sqliteConnector) Connect(ctx context.Context) (driver.Conn, error) {
	conn, err := c.Driver().Open(c.dsn)
	if err != nil {
		return nil, err
	}
	if _, err := conn.(driver.ExecerContext).ExecContext(context.WithoutCancel(ctx), c.pragmas, nil); err != nil {
		return nil, errors.Join(err, conn.Close())
	}
	return conn, nil
}

// Scrub empties SQLite's write-ahead log, and the unused parts of its pages, if deleted text may still be in them.
// While a reader is in the way it does nothing, so call it regularly.
func (s *Store) Scrub(ctx context.Context) error {
	if s.writer == nil {
		return nil
	}
	return s.writer.scrub(ctx)
}
