package apptest

import (
	"bytes"
	"database/sql"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"testing"
)

// OpenDatabase opens a store's database behind its server's back, until the test ends.
func OpenDatabase(t testing.TB, data, databaseURL string) *sql.DB {
	t.Helper()
	driver, source := "pgx", databaseURL
	if databaseURL == "" {
		driver, source = "sqlite3", filepath.Join(data, "hansard.db")+"?_busy_timeout=10000"
	}
	db, err := sql.Open(driver, source)
	Must(t, err)
	t.Cleanup(func() { _ = db.Close() })
	return db
}

// Files lists the files in the data folder.
func (a *App) Files() (paths []string) {
	_ = filepath.WalkDir(a.Config.Data, func(path string, entry fs.DirEntry, err error) error {
		if err == nil && !entry.IsDir() {
			paths = append(paths, path)
		}
		return nil // A file may go while the folder is read.
	})
	return paths
}

// Traces lists the places that hold some text, in any case: the files of the
// data folder, which include all of SQLite's, and PostgreSQL's tables.
func (a *App) Traces(text string) (places []string) {
	a.t.Helper()
	wanted := bytes.ToLower([]byte(text))
	// SQLite's log is read before its file, since a checkpoint moves text the same way.
	for _, path := range slices.Backward(a.Files()) {
		if content, err := os.ReadFile(path); err == nil && bytes.Contains(bytes.ToLower(content), wanted) {
			places = append(places, path)
		}
	}
	if a.Config.DatabaseURL == "" {
		return places
	}
	db := OpenDatabase(a.t, "", a.Config.DatabaseURL)
	defer db.Close()
	for _, table := range Column(a.t, db, "SELECT tablename FROM pg_tables WHERE schemaname = 'public'") {
		const query = " r WHERE strpos(lower(r::text), $1) > 0 OR strpos(r::text, encode(convert_to($1, 'UTF8'), 'hex')) > 0"
		if len(Column(a.t, db, "SELECT 1 FROM "+table+query, string(wanted))) > 0 {
			places = append(places, "the table "+table)
		}
	}
	return places
}

// Column returns the one column that a query selects.
func Column(t testing.TB, db *sql.DB, query string, arguments ...any) (values []string) {
	t.Helper()
	rows, err := db.Query(query, arguments...)
	Must(t, err)
	defer rows.Close()
	for rows.Next() {
		var value string
		Must(t, rows.Scan(&value))
		values = append(values, value)
	}
	Must(t, rows.Err())
	return values
}
