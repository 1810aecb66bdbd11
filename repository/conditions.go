package repository

import (
	"strings"
)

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
