package repository

import (
	"context"
	"errors"
	"fmt"

	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/stdlib"
	"github.com/jmoiron/sqlx"

	"github.com/hansard-db/hansard/migrations"
)

// ErrCommitUnknown marks the one failure of a copy after which the database may hold it.
var ErrCommitUnknown = errors.New(`the commit was not confirmed; "hansard check" shows whether the database has the store`)

// Loaded counts what has been copied.
type Loaded struct {
	Tables int
	Rows   int64
}

// RequireEmptyPostgres fails if the database has tables where a store's would go.
func RequireEmptyPostgres(ctx context.Context, url string) error {
	return inEmptyPostgres(ctx, url, func(querier) error { return nil })
}

// CopyToPostgres copies a SQLite store into an empty database, and compares the
// two. All of it is one transaction, so a failure leaves the database empty.
// The copy has another blob store if blobStoreID is not "".
func (s *Store) CopyToPostgres(ctx context.Context, url, blobStoreID string) (loaded Loaded, err error) {
	err = inEmptyPostgres(ctx, url, func(to querier) error {
		if err := to.exec(ctx, "BEGIN"); err != nil {
			return err
		}
		err := s.read(ctx, func(from querier) (err error) {
			loaded, err = load(ctx, from, to)
			return err
		})
		if err == nil && blobStoreID != "" {
			err = setBlobStoreID(ctx, to, blobStoreID)
		}
		if err != nil {
			return err // Closing the connection rolls back.
		}
		if err := to.exec(context.WithoutCancel(ctx), "COMMIT"); err != nil {
			return fmt.Errorf("%w: %w", ErrCommitUnknown, err)
		}
		return nil
	})
	return loaded, err
}

func load(ctx context.Context, from, to querier) (loaded Loaded, err error) {
	tables, err := tablesOf(ctx, from)
	if err != nil {
		return loaded, err
	}
	if err := to.native(func(conn *pgx.Conn) error { return createSchema(ctx, conn) }); err != nil {
		return loaded, fmt.Errorf("create the schema: %w", err)
	}
	for _, table := range tables {
		if err := to.native(func(conn *pgx.Conn) error { return loadTable(ctx, from, conn, table) }); err != nil {
			return loaded, fmt.Errorf("load the table %s: %w", table, err)
		}
	}
	for _, table := range tables {
		rows, err := compareTable(ctx, from, to, table)
		if err != nil {
			return loaded, fmt.Errorf("verify the table %s: %w", table, err)
		}
		loaded.Tables, loaded.Rows = loaded.Tables+1, loaded.Rows+rows
	}
	return loaded, compareInvariants(ctx, from, to)
}

// native lends out the driver's own connection to PostgreSQL.
func (q querier) native(fn func(*pgx.Conn) error) error {
	return q.conn.Raw(func(conn any) error { return fn(conn.(*stdlib.Conn).Conn()) })
}

// inEmptyPostgres runs fn on a connection for which a starting server waits.
func inEmptyPostgres(ctx context.Context, url string, fn func(querier) error) error {
	config, err := postgresConfig(url)
	if err != nil {
		return err
	}
	pool := sqlx.NewDb(stdlib.OpenDB(*config, stdlib.OptionAfterConnect(requireSyncedCommits)), "pgx")
	defer pool.Close()
	conn, err := pool.Connx(ctx)
	if err != nil {
		return err
	}
	defer conn.Close()
	q := querier{conn: conn, dialect: postgresDialect}
	if err := q.exec(ctx, `SELECT pg_advisory_lock(?)`, migrationLock); err != nil {
		return err
	}
	var tables int
	if err := q.get(ctx, &tables, `SELECT count(*) FROM pg_tables WHERE schemaname = current_schema()`); err != nil {
		return err
	}
	if tables > 0 {
		return errors.New("the database is not empty; give --database-url a new one, on which no server has been started")
	}
	return fn(q)
}

// createSchema leaves what golang-migrate would, which cannot join a transaction.
func createSchema(ctx context.Context, to *pgx.Conn) error {
	files, err := schemaFiles(postgresDialect)
	if err != nil {
		return err
	}
	if _, err := to.Exec(ctx, `CREATE TABLE schema_migrations (version BIGINT NOT NULL PRIMARY KEY, dirty BOOLEAN NOT NULL)`); err != nil {
		return err
	}
	for _, file := range files {
		script, err := migrations.Files.ReadFile(file)
		if err != nil {
			return err
		}
		if _, err := to.Exec(ctx, string(script)); err != nil {
			return err
		}
	}
	_, err = to.Exec(ctx, `INSERT INTO schema_migrations VALUES ($1, FALSE)`, len(files))
	return err
}

func loadTable(ctx context.Context, from querier, to *pgx.Conn, table string) error {
	if err := loadRows(ctx, from, to, table); err != nil {
		return err
	}
	var last int64
	if err := from.get(ctx, &last, `SELECT coalesce(max(seq), 0) FROM sqlite_sequence WHERE name = ?`, table); err != nil {
		return err
	}
	if _, err := to.Exec(ctx, `SELECT setval(name::regclass, $2::bigint) FROM (`+selectSequence+`) s WHERE $2::bigint > 0`, quote(table), last); err != nil {
		return err
	}
	_, err := to.Exec(ctx, `ANALYZE `+quote(table))
	return err
}

func loadRows(ctx context.Context, from querier, to *pgx.Conn, table string) error {
	rows, err := from.conn.QueryContext(ctx, `SELECT * FROM `+quote(table))
	if err != nil {
		return err
	}
	defer rows.Close()
	types, err := rows.ColumnTypes()
	if err != nil {
		return err
	}
	columns := make([]string, len(types))
	for i, column := range types {
		columns[i] = column.Name()
	}
	_, err = to.CopyFrom(ctx, pgx.Identifier{table}, columns, pgx.CopyFromFunc(func() ([]any, error) {
		if !rows.Next() {
			return nil, rows.Err()
		}
		values, err := scanValues(rows, len(columns))
		for i, value := range values {
			// SQLite lets a BLOB column hold text, which PostgreSQL would read as escapes.
			if text, isText := value.(string); isText && types[i].DatabaseTypeName() == "BLOB" {
				values[i] = blob(text)
			}
		}
		return values, err
	}))
	return err
}
