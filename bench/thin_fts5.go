package main

import (
	"path/filepath"
	"strings"

	"github.com/jmoiron/sqlx"
)

const (
	fts5Schema = `
		CREATE TABLE IF NOT EXISTS owners (id INTEGER PRIMARY KEY, name TEXT NOT NULL UNIQUE, last_seq INTEGER NOT NULL);
		CREATE VIRTUAL TABLE IF NOT EXISTS messages USING fts5(content, role UNINDEXED, created_at UNINDEXED, tokenize = porter)`
	// fts5Cache, in KiB, holds the index of a million messages.
	fts5Cache = "&_cache_size=-524288"
	// rowsPerOwner is the width of an owner's range of rowids.
	rowsPerOwner = 1 << 24
)

// fts5Store is one table for all users, each of whom has a range of rowids.
type fts5Store struct {
	db *sqlx.DB
	// owned is the condition that keeps the owner's rows.
	owned string
}

// openFTS5 filters all that matches by its owner, as a column or a join would, though without reading any row for it.
func openFTS5(data string) (thinStore, error) { return openFTS5With(data, `+rowid BETWEEN ? AND ?`) }

// openRangedFTS5 has FTS5 seek to the owner's range in each word's list, so that it never meets the others' rows.
func openRangedFTS5(data string) (thinStore, error) {
	return openFTS5With(data, `rowid BETWEEN ? AND ?`)
}

func openFTS5With(data, owned string) (thinStore, error) {
	db, err := sqlx.Open("sqlite3", filepath.Join(data, "fts5.db")+sqliteSettings+fts5Cache)
	if err != nil {
		return nil, err
	}
	db.SetMaxOpenConns(1) // It is asked one question at a time, and one connection keeps one warm cache.
	_, err = db.Exec(fts5Schema)
	return fts5Store{db, owned}, err
}

func (s fts5Store) add(owner, _ string, messages []thinMessage) error {
	tx, err := s.db.Beginx()
	if err != nil {
		return err
	}
	defer func() { _ = tx.Rollback() }()
	var id, last int64
	err = tx.QueryRow(`
		INSERT INTO owners (name, last_seq) VALUES (?, ?)
		ON CONFLICT (name) DO UPDATE SET last_seq = last_seq + excluded.last_seq RETURNING id, last_seq`, owner, len(messages)).Scan(&id, &last)
	if err != nil {
		return err
	}
	for i := range messages {
		m := &messages[i]
		m.Seq = last - int64(len(messages)-1-i)
		m.ID = id*rowsPerOwner + m.Seq
		if _, err := tx.Exec(`INSERT INTO messages (rowid, content, role, created_at) VALUES (?, ?, ?, ?)`, m.ID, m.Content, m.Role, m.CreatedAt); err != nil {
			return err
		}
	}
	return tx.Commit()
}

// search ranks by bm25 the owner's messages that have any of the words, and then reads only the best.
func (s fts5Store) search(owner, query string, limit int) (hits []thinMessage, err error) {
	var first int64
	if err := s.db.Get(&first, `SELECT id * ? FROM owners WHERE name = ?`, rowsPerOwner, owner); err != nil {
		return nil, err
	}
	anyWord := `"` + strings.Join(strings.Fields(strings.ReplaceAll(query, `"`, " ")), `" OR "`) + `"`
	err = s.db.Select(&hits, `
		SELECT id, id - ? AS seq, role, content, created_at, score FROM (
			SELECT rowid AS id, -bm25(messages) AS score FROM messages
			WHERE messages MATCH ? AND `+s.owned+` ORDER BY score DESC LIMIT ?
		) CROSS JOIN messages ON messages.rowid = id ORDER BY score DESC`, first, anyWord, first, first+rowsPerOwner-1, limit)
	return hits, err
}

// tidy merges the index into one segment, which is its fastest form.
func (s fts5Store) tidy() error {
	_, err := s.db.Exec(`INSERT INTO messages (messages) VALUES ('optimize'); PRAGMA wal_checkpoint(TRUNCATE)`)
	return err
}
