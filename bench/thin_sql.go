package main

import (
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	_ "github.com/jackc/pgx/v5/stdlib" // The drivers that Hansard uses.
	"github.com/jmoiron/sqlx"
	_ "github.com/mattn/go-sqlite3"
)

const (
	sqliteSettings = "?_journal_mode=WAL&_synchronous=FULL&_busy_timeout=60000&_txlock=immediate&_stmt_cache_size=16"
	sqlSchema      = `
		CREATE TABLE conversations (
			id %[1]s PRIMARY KEY, owner TEXT NOT NULL, name TEXT NOT NULL, last_seq BIGINT NOT NULL, updated_at BIGINT NOT NULL,
			UNIQUE (owner, name));
		CREATE TABLE messages (
			id %[1]s PRIMARY KEY, conversation_id BIGINT NOT NULL, seq BIGINT NOT NULL, role TEXT NOT NULL, content TEXT NOT NULL,
			created_at BIGINT NOT NULL, UNIQUE (conversation_id, seq))`
)

// sqlStore is two tables and a transaction per request. Each client can have a
// connection, and both drivers keep a connection's statements prepared.
type sqlStore struct {
	db     *sqlx.DB
	upkeep string
}

func openPlain(data string) (thinStore, error) {
	return openSQL("sqlite3", filepath.Join(data, "plain.db")+sqliteSettings, "INTEGER", "PRAGMA optimize")
}

func openPostgres(url string) (thinStore, error) {
	return openSQL("pgx", url, "BIGSERIAL", "VACUUM ANALYZE conversations, messages")
}

func openSQL(driver, source, idType, upkeep string) (thinStore, error) {
	db, err := sqlx.Open(driver, source)
	if err != nil {
		return nil, err
	}
	db.SetMaxOpenConns(manyClients)
	db.SetMaxIdleConns(manyClients)
	_, err = db.Exec(fmt.Sprintf(sqlSchema, idType))
	return sqlStore{db, upkeep}, err
}

func (s sqlStore) add(owner, conversation string, messages []thinMessage) error {
	tx, err := s.db.Beginx()
	if err != nil {
		return err
	}
	defer func() { _ = tx.Rollback() }()
	var id, last int64
	err = tx.QueryRow(tx.Rebind(`
		INSERT INTO conversations (owner, name, last_seq, updated_at) VALUES (?, ?, ?, ?)
		ON CONFLICT (owner, name) DO UPDATE SET last_seq = conversations.last_seq + excluded.last_seq, updated_at = excluded.updated_at
		RETURNING id, last_seq`), owner, conversation, len(messages), messages[0].CreatedAt).Scan(&id, &last)
	if err != nil {
		return err
	}
	values := make([]any, 0, 5*len(messages))
	for i := range messages {
		m := &messages[i]
		m.Seq = last - int64(len(messages)-1-i)
		values = append(values, id, m.Seq, m.Role, m.Content, m.CreatedAt)
	}
	var ids []int64
	err = tx.Select(&ids, tx.Rebind(`INSERT INTO messages (conversation_id, seq, role, content, created_at) VALUES (?, ?, ?, ?, ?)`+
		strings.Repeat(", (?, ?, ?, ?, ?)", len(messages)-1)+` RETURNING id`), values...)
	if err != nil {
		return err
	}
	slices.Sort(ids)
	for i, id := range ids {
		messages[i].ID = id
	}
	return tx.Commit()
}

func (s sqlStore) latest(owner, conversation string) ([]thinMessage, error) {
	page := make([]thinMessage, 0, pageSize)
	err := s.db.Select(&page, s.db.Rebind(`
		SELECT id, seq, role, content, created_at FROM messages
		WHERE conversation_id = (SELECT id FROM conversations WHERE owner = ? AND name = ?) ORDER BY seq DESC LIMIT 50`), owner, conversation)
	slices.Reverse(page)
	return page, err
}

func (s sqlStore) tidy() error {
	_, err := s.db.Exec(s.upkeep)
	return err
}
