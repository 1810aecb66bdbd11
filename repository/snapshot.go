package repository

import (
	"context"
	"database/sql"
	"errors"
	"os"
	"path/filepath"
	"strings"

	"github.com/jackc/pgx/v5"
)

// Snapshot writes the database as it is at one moment to a new SQLite file,
// whichever kind it is. No writer waits for it. The file is not synced.
func (s *Store) Snapshot(ctx context.Context, path string) error {
	if !haveCgo {
		return errors.New("a backup holds a SQLite file, and this binary was built without cgo; build again with CGO_ENABLED=1")
	}
	path, err := filepath.Abs(path)
	if err != nil {
		return err
	}
	if err := os.WriteFile(path, nil, 0o600); err != nil {
		return err
	}
	if s.dialect.embedded {
		_, err := s.pool.ExecContext(ctx, `VACUUM INTO ?`, path)
		return err
	}
	if err := migrateSQLite(ctx, openSQLitePool(path, "", "")); err != nil {
		return err
	}
	file := &Store{dialect: sqliteDialect, pool: openSQLitePool(path, "", "PRAGMA foreign_keys = OFF; PRAGMA synchronous = OFF;")}
	err = s.read(ctx, func(from querier) error {
		return file.transact(ctx, "BEGIN", func(to querier) error { return copyFromPostgres(ctx, from, to) })
	})
	return errors.Join(err, file.Close())
}

func copyFromPostgres(ctx context.Context, from, to querier) error {
	tables, err := tablesOf(ctx, to)
	if err != nil {
		return err
	}
	for _, table := range tables {
		if err := copyRows(ctx, from, to, table); err != nil {
			return err
		}
		if err := copySequence(ctx, from, to, table); err != nil {
			return err
		}
	}
	return nil
}

func copyRows(ctx context.Context, from, to querier, table string) error {
	var insert string
	var columns []string
	return from.each(ctx, func(rows *sql.Rows) (_ bool, err error) {
		if insert == "" {
			if columns, err = rows.Columns(); err != nil {
				return false, err
			}
			insert = `INSERT INTO ` + quote(table) + ` ("` + strings.Join(columns, `", "`) + `") VALUES (?` + strings.Repeat(", ?", len(columns)-1) + `)`
		}
		values, err := scanValues(rows, len(columns))
		if err != nil {
			return false, err
		}
		return true, to.exec(ctx, insert, values...)
	}, `SELECT * FROM `+quote(table))
}

// selectSequence finds the sequence of a PostgreSQL table's identity column, if it has one.
const selectSequence = `SELECT pg_get_serial_sequence(attrelid::regclass::text, attname) AS name FROM pg_attribute WHERE attrelid = to_regclass($1) AND attidentity <> ''`

// copySequence keeps the ids of deleted rows from being given out again.
func copySequence(ctx context.Context, from, to querier, table string) error {
	var last []int64
	err := from.all(ctx, &last, `SELECT coalesce(pg_sequence_last_value(name::regclass), 0) FROM (`+selectSequence+`) s`, quote(table))
	if err != nil || len(last) == 0 {
		return err
	}
	if changed, err := to.affect(ctx, `UPDATE sqlite_sequence SET seq = greatest(seq, ?) WHERE name = ?`, last[0], table); err != nil || changed > 0 {
		return err
	}
	return to.exec(ctx, `INSERT INTO sqlite_sequence (name, seq) VALUES (?, ?)`, table, last[0])
}

// tablesOf lists the tables of a SQLite store, each after those that it refers to.
func tablesOf(ctx context.Context, q querier) (ordered []string, err error) {
	seen := map[string]bool{}
	var add func(query string, args ...any) error
	add = func(query string, args ...any) error {
		var tables []string
		if err := q.all(ctx, &tables, query, args...); err != nil {
			return err
		}
		for _, table := range tables {
			if seen[table] {
				continue
			}
			seen[table] = true
			if err := add(`SELECT "table" FROM pragma_foreign_key_list(?)`, table); err != nil {
				return err
			}
			ordered = append(ordered, table)
		}
		return nil
	}
	err = add(`SELECT name FROM sqlite_master WHERE type = 'table' AND name NOT GLOB 'sqlite_*' AND name <> 'schema_migrations'`)
	return ordered, err
}

func scanValues(rows *sql.Rows, columns int) ([]any, error) {
	values, targets := make([]any, columns), make([]any, columns)
	for i := range values {
		targets[i] = &values[i]
	}
	return values, rows.Scan(targets...)
}

func quote(name string) string { return pgx.Identifier{name}.Sanitize() }
