package repository

import (
	"context"
	"database/sql"
	"database/sql/driver"
	"errors"
	"fmt"
	"regexp"
	"strings"
	"sync"

	"github.com/go-json-experiment/json"
	"github.com/jmoiron/sqlx"
)

// dialect holds all that differs between the databases. Queries are written
// with "?" placeholders, never a "?" inside a literal, and these forms:
//
//	x IN (?*)    x is in a slice of int64 or of string
//	instr(a, b)  the place of b in a, or 0
//	greatest(…)  the largest of two or more numbers
//	FOR UPDATE   lock the rows, where there is more than one writer
//	FOR SHARE    wait for the rows' writers, and keep others out
//	FOR CHANGE   FOR UPDATE that also holds off new rows that refer to these
//	INDEXED BY   the index for SQLite, which plans without statistics
type dialect struct {
	name      string
	forms     *strings.Replacer
	bindType  int
	beginRead string
	// embedded is true for SQLite. There a slice is passed as JSON, and a
	// statement is never interrupted: that would undo a whole group commit.
	embedded bool

	translated sync.Map
}

var (
	sqliteDialect = &dialect{
		name: "sqlite",
		// SQLite peeks at a bare parameter to plan, and then compiles the statement again on every run.
		forms:     strings.NewReplacer("IN (?*)", "IN (SELECT value FROM json_each(?))", "greatest(", "max(", " FOR UPDATE", "", " FOR SHARE", "", " FOR CHANGE", "", "?", "+?"),
		bindType:  sqlx.QUESTION,
		beginRead: "BEGIN",
		embedded:  true,
	}
	postgresDialect = &dialect{
		name:      "postgres",
		forms:     strings.NewReplacer("IN (?*)", "= ANY(?)", "instr(", "strpos(", " FOR UPDATE", " FOR NO KEY UPDATE", " FOR CHANGE", " FOR UPDATE"),
		bindType:  sqlx.DOLLAR,
		beginRead: "BEGIN ISOLATION LEVEL REPEATABLE READ READ ONLY",
	}
)

var indexHint = regexp.MustCompile(` INDEXED BY \w+`)

func (d *dialect) translate(query string) string {
	if known, ok := d.translated.Load(query); ok {
		return known.(string)
	}
	translated := sqlx.Rebind(d.bindType, d.forms.Replace(query))
	if !d.embedded {
		translated = indexHint.ReplaceAllString(translated, "")
	}
	d.translated.Store(query, translated)
	return translated
}

// querier runs queries on one connection.
type querier struct {
	conn    *sqlx.Conn
	dialect *dialect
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
	ctx, query = q.prepare(ctx, query, args)
	_, err := q.conn.ExecContext(ctx, query, args...)
	return describe(query, err)
}

// affect is exec that also says how many rows changed.
func (q querier) affect(ctx context.Context, query string, args ...any) (int64, error) {
	ctx, query = q.prepare(ctx, query, args)
	result, err := q.conn.ExecContext(ctx, query, args...)
	if err != nil {
		return 0, describe(query, err)
	}
	return result.RowsAffected()
}

// get reads one row into dest; without one, isNoRows is true of its error.
func (q querier) get(ctx context.Context, dest any, query string, args ...any) error {
	ctx, query = q.prepare(ctx, query, args)
	return describe(query, q.conn.GetContext(ctx, dest, query, args...))
}

// all reads every row into the slice that dest points at.
func (q querier) all(ctx context.Context, dest any, query string, args ...any) error {
	ctx, query = q.prepare(ctx, query, args)
	return describe(query, q.conn.SelectContext(ctx, dest, query, args...))
}

// each hands rows to visit until it returns false.
func (q querier) each(ctx context.Context, visit func(*sql.Rows) (bool, error), query string, args ...any) error {
	ctx, query = q.prepare(ctx, query, args)
	rows, err := q.conn.QueryContext(ctx, query, args...)
	if err != nil {
		return describe(query, err)
	}
	defer rows.Close()
	for rows.Next() {
		if more, err := visit(rows); err != nil || !more {
			return describe(query, err)
		}
	}
	return describe(query, rows.Err())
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

// describe names the statement that failed. Its arguments stay out of the error.
func describe(query string, err error) error {
	if err == nil || isNoRows(err) {
		return err
	}
	return fmt.Errorf("%.60s: %w", strings.Join(strings.Fields(query), " "), err)
}

func isNoRows(err error) bool { return errors.Is(err, sql.ErrNoRows) }

// conditions builds a WHERE clause from constant SQL and bound values.
type conditions struct {
	sql  []string
	args []any
}

func (c *conditions) add(sql string, args ...any) {
	c.sql, c.args = append(c.sql, sql), append(c.args, args...)
}

func (c *conditions) addIf(wanted bool, sql string, args ...any) {
	if wanted {
		c.add(sql, args...)
	}
}

// addPrefix requires that column starts with prefix, as a range that an index can serve.
func (c *conditions) addPrefix(column, prefix string) {
	c.add(column+" >= ? AND "+column+" <= ?", prefix, prefix+"\U0010FFFF")
}

// addSubtree requires that column is the namespace or lies below it; "/" sorts right after ".".
func (c *conditions) addSubtree(column, namespace string) {
	c.add(column+" >= ? AND "+column+" < ? AND ("+column+" = ? OR "+column+" > ?)", namespace, namespace+"/", namespace, namespace+".")
}

func (c *conditions) String() string { return " WHERE " + strings.Join(c.sql, " AND ") }

// int64s converts refs or row numbers for "IN (?*)".
func int64s[T ~int64](values []T) []int64 {
	converted := make([]int64, len(values))
	for i, value := range values {
		converted[i] = int64(value)
	}
	return converted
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
