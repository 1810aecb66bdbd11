package handlers

import (
	_ "embed"
	"io/fs"
	"net/http"
	"strings"

	"github.com/labstack/echo/v4"

	"github.com/hansard-db/hansard/internal/chat"
	"github.com/hansard-db/hansard/web"
)

//go:embed openapi.yaml
var reference []byte

const consolePolicy = "default-src 'none'; style-src 'self'; img-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'"

func serveConsole(c *call) error {
	name := strings.TrimPrefix(c.Request().URL.Path, "/")
	if name == "" {
		name = "index.html"
	}
	if _, err := fs.Stat(web.Files(), name); err != nil {
		return echo.ErrNotFound
	}
	c.Response().Header().Set("Content-Security-Policy", consolePolicy)
	http.ServeFileFS(c.Response(), c.Request(), web.Files(), name)
	return nil
}

func serveReference(c *call) error {
	// Browsers download application/yaml, and the console links here for people to read.
	if strings.Contains(c.Request().Header.Get("Accept"), "text/html") {
		return c.Blob(http.StatusOK, echo.MIMETextPlainCharsetUTF8, reference)
	}
	return c.Blob(http.StatusOK, "application/yaml", reference)
}

var healthy = map[string]string{"status": "ok"}

func (a *api) health(c *call) error { return c.reply(http.StatusOK, healthy, nil) }

func (a *api) readiness(c *call) error {
	if a.Ready(c.Request()) != nil {
		return chat.Errorf(chat.CodeUnavailable, "the database does not answer; retry shortly")
	}
	return a.health(c)
}
