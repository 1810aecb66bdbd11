package repository

import (
	"context"
	"crypto/sha256"
	"database/sql"
	"encoding/binary"
	"fmt"
	"strings"
)

// contents stands for a table's rows in any order: their number, and the sum of their hashes.
type contents struct {
	rows int64
	sum  [sha256.Size / 8]uint64
}

// compareTable fails unless a table has the same rows in a SQLite store and in its copy.
func compareTable(ctx context.Context, original, copied querier, table string) (rows int64, err error) {
	var columns []string
	if err := original.all(ctx, &columns, `SELECT name FROM pragma_table_info(?)`, table); err != nil {
		return 0, err
	}
	query := `SELECT "` + strings.Join(columns, `", "`) + `" FROM ` + quote(table)
	want, err := contentsOf(ctx, original, query, len(columns))
	if err != nil {
		return 0, err
	}
	got, err := contentsOf(ctx, copied, query, len(columns))
	if err == nil && got != want {
		err = fmt.Errorf("the %d rows that were copied are not the same as the %d of the original", got.rows, want.rows)
	}
	return got.rows, err
}

// compareInvariants fails if a copy breaks a rule that its original keeps.
func compareInvariants(ctx context.Context, original, copied querier) error {
	for _, rule := range invariants {
		var problem string
		if err := rule.check(ctx, copied, func(found string) { problem = found }); err != nil {
			return err
		}
		if problem == "" {
			continue
		}
		if err := rule.check(ctx, original, func(string) { problem = "" }); err != nil {
			return err
		}
		if problem != "" {
			return fmt.Errorf("verify the copy: %s", problem)
		}
	}
	return nil
}

func contentsOf(ctx context.Context, q querier, query string, columns int) (c contents, err error) {
	var encoded []byte
	err = q.each(ctx, func(rows *sql.Rows) (bool, error) {
		values, err := scanValues(rows, columns)
		encoded = encoded[:0]
		for _, value := range values {
			encoded = appendValue(encoded, value)
		}
		hash := sha256.Sum256(encoded)
		for i := range c.sum {
			c.sum[i] += binary.BigEndian.Uint64(hash[8*i:])
		}
		c.rows++
		return true, err
	}, query)
	return c, err
}

// appendValue writes alike what the two databases' drivers give different types.
func appendValue(to []byte, value any) []byte {
	switch value := value.(type) {
	case string:
		return append(binary.AppendUvarint(append(to, 's'), uint64(len(value))), value...)
	case []byte:
		return append(binary.AppendUvarint(append(to, 's'), uint64(len(value))), value...)
	case bool:
		if value {
			return appendValue(to, int64(1))
		}
		return appendValue(to, int64(0))
	case int64:
		return binary.AppendVarint(append(to, 'i'), value)
	}
	return fmt.Appendf(to, "v%v;", value)
}
