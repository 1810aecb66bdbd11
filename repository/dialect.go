package repository

import (
	"regexp"
	"strings"
	"sync"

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
