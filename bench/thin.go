package main

import (
	"fmt"
	"net"
	"net/http"
	"time"

	"github.com/labstack/echo/v4"
)

type thinMessage struct {
	ID        int64   `json:"id"`
	Seq       int64   `json:"seq"`
	Role      string  `json:"role"`
	Content   string  `json:"content"`
	CreatedAt int64   `json:"created_at" db:"created_at"`
	Score     float64 `json:"score,omitempty"`
}

// A thinStore is what a team would write for itself. It has Hansard's
// durability, and no authentication, branches or events.
type thinStore interface {
	// add stores the messages, all or none, and sets their ID and Seq.
	add(owner, conversation string, messages []thinMessage) error
	// tidy does the upkeep that a store in service would have had.
	tidy() error
}

type pager interface {
	// latest returns the newest page, oldest first.
	latest(owner, conversation string) ([]thinMessage, error)
}

type searcher interface {
	search(owner, query string, limit int) ([]thinMessage, error)
}

var thinStores = map[string]func(source string) (thinStore, error){
	"plain": openPlain, "postgres": openPostgres, "redis": openRedis, "fts5": openFTS5, "fts5-ranged": openRangedFTS5,
}

// serveThin puts a store behind the handlers that all the peers share.
func serveThin(kind, source string) error {
	open, known := thinStores[kind]
	if !known {
		return fmt.Errorf("there is no peer %q", kind)
	}
	store, err := open(source)
	if err != nil {
		return err
	}
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		return err
	}
	e := echo.New()
	e.HTTPErrorHandler = func(err error, c echo.Context) { _ = c.String(http.StatusInternalServerError, err.Error()) }
	e.POST("/tidy", func(echo.Context) error { return store.tidy() })
	e.POST("/v1/conversations/:id/messages", func(c echo.Context) error { return thinAppend(c, store) })
	if p, ok := store.(pager); ok {
		e.GET("/v1/conversations/:id/messages", func(c echo.Context) error { return thinLatest(c, p) })
	}
	if s, ok := store.(searcher); ok {
		e.POST("/v1/recall", func(c echo.Context) error { return thinRecall(c, s) })
	}
	fmt.Println("listening on", listener.Addr())
	return http.Serve(listener, e)
}

func ownerOf(c echo.Context) string { return c.Request().Header.Get("Hansard-User") }

// thinAppend takes one message or a batch, as Hansard does.
func thinAppend(c echo.Context, store thinStore) error {
	var body struct {
		Role, Content string
		Messages      []thinMessage
	}
	if err := c.Bind(&body); err != nil {
		return err
	}
	messages, now := body.Messages, time.Now().UnixMicro()
	if len(messages) == 0 {
		messages = []thinMessage{{Role: body.Role, Content: body.Content}}
	}
	for i := range messages {
		messages[i].CreatedAt = now
	}
	if err := store.add(ownerOf(c), c.Param("id"), messages); err != nil {
		return err
	}
	if len(body.Messages) == 0 {
		return c.JSON(http.StatusCreated, messages[0])
	}
	return c.JSON(http.StatusCreated, map[string]any{"data": messages})
}

func thinLatest(c echo.Context, store pager) error {
	page, err := store.latest(ownerOf(c), c.Param("id"))
	if err != nil {
		return err
	}
	return c.JSON(http.StatusOK, map[string]any{"data": page})
}

func thinRecall(c echo.Context, store searcher) error {
	var body struct {
		Query string
		Limit int
	}
	if err := c.Bind(&body); err != nil {
		return err
	}
	hits, err := store.search(ownerOf(c), body.Query, body.Limit)
	if err != nil {
		return err
	}
	return c.JSON(http.StatusOK, map[string]any{"data": hits})
}
