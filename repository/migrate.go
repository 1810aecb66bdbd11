package repository

import (
	"context"
	"database/sql"
	"errors"
	"fmt"
	"io"
	"strings"

	"github.com/golang-migrate/migrate/v4"
	"github.com/golang-migrate/migrate/v4/database"
	migratepgx "github.com/golang-migrate/migrate/v4/database/pgx/v5"
	migratesqlite "github.com/golang-migrate/migrate/v4/database/sqlite3"
	"github.com/golang-migrate/migrate/v4/source/iofs"
	"github.com/jmoiron/sqlx"

	"github.com/hansard-db/hansard/migrations"
)

// migrationLock is the PostgreSQL advisory lock under which one process at a time migrates.
const migrationLock = 0x68616e73617264

// migrateSQLite closes db. The caller holds the data folder's lock.
func migrateSQLite(_ context.Context, db *sqlx.DB) error {
	defer db.Close()
	target, err := migratesqlite.WithInstance(db.DB, &migratesqlite.Config{})
	if err != nil {
		return err
	}
	return migrateUp(sqliteDialect, target)
}

// migratePostgres closes db, which also releases the lock.
func migratePostgres(ctx context.Context, db *sql.DB) error {
	defer db.Close()
	lock, err := db.Conn(ctx)
	if err != nil {
		return err
	}
	defer lock.Close()
	if _, err := lock.ExecContext(ctx, `SELECT pg_advisory_lock($1)`, migrationLock); err != nil {
		return err
	}
	target, err := migratepgx.WithInstance(db, &migratepgx.Config{})
	if err != nil {
		return err
	}
	defer target.Close()
	return migrateUp(postgresDialect, target)
}

func migrateUp(d *dialect, target database.Driver) error {
	version, dirty, err := target.Version()
	if err != nil {
		return err
	}
	if err := refuseNewer(d, version); err != nil {
		return err
	}
	if dirty {
		// The mark is cleared inside each migration's own transaction, so a
		// dirty version is one that was never applied.
		previous := version - 1
		if previous <= 0 {
			previous = database.NilVersion
		}
		if err := target.SetVersion(previous, false); err != nil {
			return err
		}
	}
	source, err := iofs.New(migrations.Files, d.name)
	if err != nil {
		return err
	}
	migrator, err := migrate.NewWithInstance("iofs", source, d.name, selfClearing{target})
	if err != nil {
		return err
	}
	if err := migrator.Up(); !errors.Is(err, migrate.ErrNoChange) {
		return err
	}
	return nil
}

// selfClearing makes each migration clear golang-migrate's dirty mark as it commits.
type selfClearing struct{ database.Driver }

func (d selfClearing) Run(migration io.Reader) error {
	return d.Driver.Run(io.MultiReader(migration, strings.NewReader("\nUPDATE schema_migrations SET dirty = FALSE;")))
}

// refuseNewer relies on migrations being numbered from 1 without gaps.
func refuseNewer(d *dialect, version int) error {
	files, err := schemaFiles(d)
	if err == nil && version > len(files) {
		return fmt.Errorf("the database has schema version %d, which is newer than this build's %d; "+
			"it was left untouched: run the newer Hansard that wrote it", version, len(files))
	}
	return err
}
