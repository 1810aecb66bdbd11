package repository

import (
	"context"
	"errors"
	"fmt"

	"github.com/jackc/pgx/v5"

	"github.com/hansard-db/hansard/migrations"
)

// RequireEmptyPostgres fails if the database has tables where a store's would go.
func RequireEmptyPostgres(ctx context.Context, url string) error {
	return inEmptyPostgres(ctx, url, func(pgx.Tx) error { return nil })
}

// CopyToPostgres copies a SQLite store into an empty database. The schema and
// the rows are one transaction, so a failure leaves the database empty.
func (s *Store) CopyToPostgres(ctx context.Context, url string) error {
	return inEmptyPostgres(ctx, url, func(to pgx.Tx) error {
		if err := createSchema(ctx, to); err != nil {
			return fmt.Errorf("create the schema: %w", err)
		}
		return s.read(ctx, func(from querier) error {
			tables, err := tablesOf(ctx, from)
			if err != nil {
				return err
			}
			for _, table := range tables {
				if err := loadTable(ctx, from, to, table); err != nil {
					return fmt.Errorf("load the table %s: %w", table, err)
				}
			}
			return nil
		})
	})
}

// inEmptyPostgres runs fn in a transaction for which a starting server waits.
func inEmptyPostgres(ctx context.Context, url string, fn func(pgx.Tx) error) error {
	config, err := postgresConfig(url)
	if err != nil {
		return err
	}
	conn, err := pgx.ConnectConfig(ctx, config)
	if err != nil {
		return err
	}
	defer conn.Close(context.WithoutCancel(ctx))
	if err := requireSyncedCommits(ctx, conn); err != nil {
		return err
	}
	if _, err := conn.Exec(ctx, `SELECT pg_advisory_lock($1)`, migrationLock); err != nil {
		return err
	}
	var tables int
	if err := conn.QueryRow(ctx, `SELECT count(*) FROM pg_tables WHERE schemaname = current_schema()`).Scan(&tables); err != nil {
		return err
	}
	if tables > 0 {
		return errors.New("the database is not empty; give --database-url a new one, on which no server has been started")
	}
	// A commit that is interrupted may succeed unseen, so only fn's statements heed ctx.
	return pgx.BeginFunc(context.WithoutCancel(ctx), conn, fn)
}

// createSchema leaves what golang-migrate would, which cannot join a transaction.
func createSchema(ctx context.Context, to pgx.Tx) error {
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

func loadTable(ctx context.Context, from querier, to pgx.Tx, table string) error {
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

func loadRows(ctx context.Context, from querier, to pgx.Tx, table string) error {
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
