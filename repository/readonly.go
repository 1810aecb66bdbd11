package repository

import (
	"context"
	"database/sql"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"time"

	"github.com/jackc/pgx/v5/stdlib"
	"github.com/jmoiron/sqlx"

	"github.com/hansard-db/hansard/internal/chat"
	"github.com/hansard-db/hansard/migrations"
)

// OpenReadOnly opens a store beside whatever process is writing it. It never
// creates or migrates one, so it refuses any schema but this build's.
func OpenReadOnly(ctx context.Context, options Options) (*Store, error) {
	store := &Store{clock: time.Now}
	if err := store.connectReadOnly(options); err != nil {
		return nil, err
	}
	return store.ifCurrent(ctx)
}

// OpenStopped is OpenReadOnly for a SQLite store whose lock the caller holds. It makes no files beside it.
func OpenStopped(ctx context.Context, path string) (*Store, error) {
	path, err := filepath.Abs(path)
	if _, noLog := os.Stat(path + "-wal"); err != nil || !errors.Is(noLog, fs.ErrNotExist) || !haveCgo {
		return OpenReadOnly(ctx, Options{SQLitePath: path})
	}
	return (&Store{clock: time.Now, dialect: sqliteDialect, pool: openSQLitePool(path, "mode=ro&immutable=1", "")}).ifCurrent(ctx)
}

// ifCurrent closes a store that does not have this build's schema.
func (s *Store) ifCurrent(ctx context.Context) (*Store, error) {
	if err := s.query(ctx, func(q querier) error { return requireSchema(ctx, q) }); err != nil {
		return nil, errors.Join(err, s.Close())
	}
	return s, nil
}

func (s *Store) connectReadOnly(options Options) error {
	if options.PostgresURL != "" {
		config, err := postgresConfig(options.PostgresURL)
		if err == nil {
			s.dialect, s.pool = postgresDialect, sqlx.NewDb(stdlib.OpenDB(*config), "pgx")
		}
		return err
	}
	if err := CheckSQLite(); err != nil {
		return err
	}
	path, err := filepath.Abs(options.SQLitePath)
	if err != nil {
		return err
	}
	if _, err := os.Stat(path); errors.Is(err, fs.ErrNotExist) {
		return fmt.Errorf("there is no store at %s; give the server's --data folder, and its --database-url if it has one", path)
	}
	s.dialect, s.pool = sqliteDialect, openSQLitePool(path, "mode=ro", "")
	return nil
}

func schemaFiles(d *dialect) ([]string, error) { return fs.Glob(migrations.Files, d.name+"/*.up.sql") }

// SchemaVersion returns the version that this build migrates a database to.
func SchemaVersion() int {
	files, _ := schemaFiles(sqliteDialect) // The pattern is valid.
	return len(files)
}

func requireSchema(ctx context.Context, q querier) error {
	find := `SELECT to_regclass('schema_migrations') IS NOT NULL`
	if q.dialect.embedded {
		find = `SELECT count(*) > 0 FROM sqlite_master WHERE name = 'schema_migrations'`
	}
	var found bool
	if err := q.get(ctx, &found, find); err != nil {
		return fmt.Errorf("the database cannot be read: %w", err)
	}
	if !found {
		return errors.New("there is no store in this database; give the server's own --data and --database-url")
	}
	var version int
	if err := q.get(ctx, &version, `SELECT coalesce(max(CASE WHEN dirty THEN version - 1 ELSE version END), 0) FROM schema_migrations`); err != nil {
		return fmt.Errorf("the database cannot be read: %w", err)
	}
	files, err := schemaFiles(q.dialect)
	if err == nil && version < len(files) {
		return fmt.Errorf("the database has schema version %d, which is older than this build's %d; "+
			"use the Hansard that wrote it, or upgrade it by starting \"hansard serve\"", version, len(files))
	}
	return errors.Join(err, refuseNewer(q.dialect, version))
}

// livingUsers is the users who are not being purged, by themselves or with their tenant.
const livingUsers = `(SELECT u.* FROM users u JOIN tenants t ON t.id = u.tenant_id WHERE t.name IS NOT NULL AND substr(u.name, 1, 1) <> '` + "\x01" + `')`

// EachUser visits the users who are not being purged, outside any transaction.
func (s *Store) EachUser(ctx context.Context, visit func(UserID, chat.Scope) error) error {
	type user struct {
		id    UserID
		scope chat.Scope
	}
	for after := UserID(0); ; {
		var users []user
		err := s.query(ctx, func(q querier) (err error) {
			users, err = collect(ctx, q, func(rows *sql.Rows) (u user, err error) {
				err = rows.Scan(&u.id, &u.scope.Tenant, &u.scope.User)
				return u, err
			}, `SELECT id, tenant_id, name FROM `+livingUsers+` u WHERE id > ? ORDER BY id LIMIT 500`, after)
			return err
		})
		if err != nil || len(users) == 0 {
			return err
		}
		for _, u := range users {
			if err := visit(u.id, u.scope); err != nil {
				return err
			}
			after = u.id
		}
	}
}

// StoredBlob is a blob's row. SHA256 is empty if the blob has been given up.
type StoredBlob struct {
	chat.Blob
	SHA256 string
	// InUse is false for a blob that need have no file: one that was given up, or is still being uploaded.
	InUse bool
}

const selectStoredBlobs = `
	SELECT id, path, coalesce(sha256, ''),
		EXISTS (SELECT 1 FROM attachments WHERE blob_id = blobs.id) OR EXISTS (SELECT 1 FROM imports WHERE blob_id = blobs.id)
	FROM blobs`

func (s *Store) storedBlobs(ctx context.Context, where string, args ...any) (blobs []StoredBlob, err error) {
	err = s.query(ctx, func(q querier) error {
		blobs, err = collect(ctx, q, func(rows *sql.Rows) (b StoredBlob, err error) {
			err = rows.Scan(&b.Row, &b.Path, &b.SHA256, &b.InUse)
			return b, err
		}, selectStoredBlobs+where, args...)
		return err
	})
	return blobs, err
}

// EachBlob visits all users' blobs, outside any transaction.
func (s *Store) EachBlob(ctx context.Context, visit func(StoredBlob) error) error {
	for after := int64(0); ; {
		blobs, err := s.storedBlobs(ctx, ` WHERE id > ? ORDER BY id LIMIT 500`, after)
		if err != nil || len(blobs) == 0 {
			return err
		}
		for _, b := range blobs {
			if err := visit(b); err != nil {
				return err
			}
			after = b.Row
		}
	}
}

// BlobInUse reports whether anything refers to a blob at this moment.
func (s *Store) BlobInUse(ctx context.Context, row int64) (bool, error) {
	blobs, err := s.storedBlobs(ctx, ` WHERE id = ?`, row)
	return len(blobs) > 0 && blobs[0].InUse, err
}
