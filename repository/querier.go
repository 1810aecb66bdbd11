package repository

import (
	"bytes"
	"context"
	"database/sql"
	"database/sql/driver"
	"errors"
	"fmt"
	"strings"

	"github.com/go-json-experiment/json"
	"github.com/jmoiron/sqlx"
)

// querier runs queries on one connection.
type querier struct {
	conn    *sqlx.Conn
	dialect *dialect
	// broken, for SQLite's writer, holds a failure after which SQLite may have rolled back by
	// itself. No statement runs from then on, since each would commit alone.
	broken *error
}

// describe names the statement that failed. Its arguments stay out of the error.
func (q querier) describe(query string, err error) error {
	if err == nil || isNoRows(err) {
		return err
	}
	described := fmt.Errorf("%.60s: %w", strings.Join(strings.Fields(query), " "), asOutage(err))
	if q.broken != nil && endsTransaction(err) {
		*q.broken = described
	}
	return described
}

func (q querier) refusal() error {
	if q.broken == nil {
		return nil
	}
	return *q.broken
}

func (q querier) prepare(ctx context.Context, query string, args []any) (context.Context, string) {
	if !q.dialect.embedded {
		return ctx, q.dialect.translate(query)
	}
	for i, arg := range args {
		switch arg.(type) {
		case []int64, []string:
			list, _ := json.Marshal(arg) // Numbers and checked ids always encode.
			args[i] = string(list)
		}
	}
	return context.Background(), q.dialect.translate(query)
}

func (q querier) exec(ctx context.Context, query string, args ...any) error {
	if err := q.refusal(); err != nil {
		return err
	}
	ctx, query = q.prepare(ctx, query, args)
	_, err := q.conn.ExecContext(ctx, query, args...)
	return q.describe(query, err)
}

// affect is exec that also says how many rows changed.
func (q querier) affect(ctx context.Context, query string, args ...any) (int64, error) {
	if err := q.refusal(); err != nil {
		return 0, err
	}
	ctx, query = q.prepare(ctx, query, args)
	result, err := q.conn.ExecContext(ctx, query, args...)
	if err != nil {
		return 0, q.describe(query, err)
	}
	return result.RowsAffected()
}

// get reads one row into dest; without one, isNoRows is true of its error.
func (q querier) get(ctx context.Context, dest any, query string, args ...any) error {
	if err := q.refusal(); err != nil {
		return err
	}
	ctx, query = q.prepare(ctx, query, args)
	return q.describe(query, q.conn.GetContext(ctx, dest, query, args...))
}

// all reads every row into the slice that dest points at.
func (q querier) all(ctx context.Context, dest any, query string, args ...any) error {
	if err := q.refusal(); err != nil {
		return err
	}
	ctx, query = q.prepare(ctx, query, args)
	return q.describe(query, q.conn.SelectContext(ctx, dest, query, args...))
}

// each hands rows to visit until it returns false.
func (q querier) each(ctx context.Context, visit func(*sql.Rows) (bool, error), query string, args ...any) error {
	if err := q.refusal(); err != nil {
		return err
	}
	ctx, query = q.prepare(ctx, query, args)
	rows, err := q.conn.QueryContext(ctx, query, args...)
	if err != nil {
		return q.describe(query, err)
	}
	defer rows.Close()
	for rows.Next() {
		if more, err := visit(rows); err != nil || !more {
			return q.describe(query, err)
		}
	}
	return q.describe(query, rows.Err())
}

// collect reads every row through scan.
func collect[T any](ctx context.Context, q querier, scan func(*sql.Rows) (T, error), query string, args ...any) (items []T, err error) {
	err = q.each(ctx, func(rows *sql.Rows) (bool, error) {
		item, err := scan(rows)
		items = append(items, item)
		return true, err
	}, query, args...)
	return items, err
}

// first returns the first of items, or the error that missing makes.
func first[T any](items []T, err error, missing func() error) (item T, _ error) {
	if err != nil {
		return item, err
	}
	if len(items) == 0 {
		return item, missing()
	}
	return items[0], nil
}

// rollBack ends the transaction, or else keeps the connection out of the pool.
func (q querier) rollBack(ctx context.Context) {
	if q.exec(context.WithoutCancel(ctx), "ROLLBACK") != nil {
		_ = q.conn.Raw(func(any) error { return driver.ErrBadConn })
	}
}

func isNoRows(err error) bool { return errors.Is(err, sql.ErrNoRows) }

// int64s converts refs or row numbers for "IN (?*)".
func int64s[T ~int64](values []T) []int64 {
	converted := make([]int64, len(values))
	for i, value := range values {
		converted[i] = int64(value)
	}
	return converted
}

// integer is an int64 that is scanned without reflection, for the queries that run most.
type integer int64

func (i *integer) Scan(value any) error {
	number, ok := value.(int64)
	if !ok {
		return fmt.Errorf("a column holds a %T, not an integer", value)
	}
	*i = integer(number)
	return nil
}

// own returns bytes that outlast their row. SQLite's driver has copied them already.
func (q querier) own(raw sql.RawBytes) []byte {
	if q.dialect.embedded {
		return raw
	}
	return bytes.Clone(raw)
}

// blob binds text or JSON as bytes that are never NULL.
func blob[T ~string | ~[]byte](value T) []byte {
	if len(value) == 0 {
		return []byte{}
	}
	return []byte(value)
}

// insertRows completes an INSERT with a row of values for each item. It sends
// rows in groups of 1 or 32, so that few distinct statements get prepared.
func insertRows[T any](ctx context.Context, q querier, insert string, items []T, values func(T) []any) error {
	const group = 32
	for len(items) > 0 {
		count := 1
		if len(items) >= group {
			count = group
		}
		args := values(items[0])
		row := "(" + strings.Repeat("?,", len(args)-1) + "?)"
		for _, item := range items[1:count] {
			args = append(args, values(item)...)
		}
		if err := q.exec(ctx, insert+" VALUES "+strings.Repeat(row+",", count-1)+row, args...); err != nil {
			return err
		}
		items = items[count:]
	}
	return nil
}
