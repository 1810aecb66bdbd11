package main

import (
	"fmt"
	"net"
	"net/http"
	"path/filepath"
	"slices"
	"time"

	"github.com/jmoiron/sqlx"
	"github.com/labstack/echo/v4"
	_ "github.com/mattn/go-sqlite3" // The driver that Hansard uses.
)

// The plain build is the two tables that a team would write for itself. It has
// Hansard's durability, and no authentication, branches, events or search.
const (
	plainSettings = "?_journal_mode=WAL&_synchronous=FULL&_busy_timeout=60000&_txlock=immediate&_stmt_cache_size=16"
	plainSchema   = `
		CREATE TABLE conversations (
			id INTEGER PRIMARY KEY, owner TEXT NOT NULL, name TEXT NOT NULL, last_seq INTEGER NOT NULL, updated_at INTEGER NOT NULL,
			UNIQUE (owner, name));
		CREATE TABLE messages (
			id INTEGER PRIMARY KEY, conversation_id INTEGER NOT NULL, seq INTEGER NOT NULL, role TEXT NOT NULL, content TEXT NOT NULL,
			created_at INTEGER NOT NULL, UNIQUE (conversation_id, seq))`
)

type plainMessage struct {
	ID        int64  `json:"id"`
	Seq       int64  `json:"seq"`
	Role      string `json:"role"`
	Content   string `json:"content"`
	CreatedAt int64  `json:"created_at" db:"created_at"`
}

type plainServer struct{ db *sqlx.DB }

func servePlain(data string) error {
	db, err := sqlx.Open("sqlite3", filepath.Join(data, "plain.db")+plainSettings)
	if err != nil {
		return err
	}
	db.SetMaxIdleConns(manyClients)
	if _, err := db.Exec(plainSchema); err != nil {
		return err
	}
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		return err
	}
	e, s := echo.New(), plainServer{db}
	e.POST("/v1/conversations/:id/messages", s.appendMessage)
	e.GET("/v1/conversations/:id/messages", s.latest)
	fmt.Println("listening on", listener.Addr())
	return http.Serve(listener, e)
}

func (s plainServer) appendMessage(c echo.Context) error {
	var m plainMessage
	if err := c.Bind(&m); err != nil {
		return err
	}
	tx, err := s.db.Beginx()
	if err != nil {
		return err
	}
	defer func() { _ = tx.Rollback() }()
	var conversation int64
	m.CreatedAt = time.Now().UnixMicro()
	err = tx.QueryRow(`
		INSERT INTO conversations (owner, name, last_seq, updated_at) VALUES (?, ?, 1, ?)
		ON CONFLICT (owner, name) DO UPDATE SET last_seq = last_seq + 1, updated_at = excluded.updated_at RETURNING id, last_seq`,
		c.Request().Header.Get("Hansard-User"), c.Param("id"), m.CreatedAt).Scan(&conversation, &m.Seq)
	if err == nil {
		err = tx.Get(&m.ID, `INSERT INTO messages (conversation_id, seq, role, content, created_at) VALUES (?, ?, ?, ?, ?) RETURNING id`,
			conversation, m.Seq, m.Role, m.Content, m.CreatedAt)
	}
	if err == nil {
		err = tx.Commit()
	}
	if err != nil {
		return err
	}
	return c.JSON(http.StatusCreated, m)
}

func (s plainServer) latest(c echo.Context) error {
	var page []plainMessage
	err := s.db.Select(&page, `
		SELECT id, seq, role, content, created_at FROM messages
		WHERE conversation_id = (SELECT id FROM conversations WHERE owner = ? AND name = ?) ORDER BY seq DESC LIMIT 50`,
		c.Request().Header.Get("Hansard-User"), c.Param("id"))
	if err != nil {
		return err
	}
	slices.Reverse(page)
	return c.JSON(http.StatusOK, map[string]any{"data": page})
}
