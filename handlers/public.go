package handlers

import (
	"bytes"
	"cmp"
	_ "embed"
	"net/http"
	"regexp"
	"strings"
	"time"

	"github.com/labstack/echo/v4"

	"github.com/hansard-db/hansard/internal/chat"
	"github.com/hansard-db/hansard/web"
)

//go:embed openapi.yaml
var reference []byte

// consolePolicy admits https images because the reader may ask for a remote one; the console loads none by itself.
const consolePolicy = "default-src 'none'; script-src 'self'; style-src 'self'; connect-src 'self'; img-src 'self' data: https:; media-src 'self' data:; " +
	"base-uri 'none'; form-action 'none'; frame-ancestors 'none'; require-trusted-types-for 'script'; trusted-types 'none'"

var takesGzip = regexp.MustCompile(`(?i)(^|,)\s*gzip\s*(,|$|;\s*q=(1|0\.0*[1-9]))`)

func serveConsole(c *call) error {
	asset, ok := web.Find(cmp.Or(strings.TrimPrefix(c.Request().URL.Path, "/"), "index.html"))
	if !ok {
		return echo.ErrNotFound
	}
	header := c.Response().Header()
	header.Set("Content-Type", asset.ContentType)
	header.Set("Content-Security-Policy", consolePolicy)
	header.Set("Referrer-Policy", "no-referrer")
	header.Set("Cache-Control", "no-cache")
	if asset.Immutable {
		header.Set("Cache-Control", "public, max-age=31536000, immutable")
	}
	header.Add("Vary", "Accept-Encoding")
	content, tag := asset.Plain, asset.Digest
	if takesGzip.MatchString(c.Request().Header.Get("Accept-Encoding")) {
		header.Set("Content-Encoding", "gzip")
		content, tag = asset.Zipped, tag+"-gzip"
	}
	header.Set("ETag", `"`+tag+`"`)
	http.ServeContent(c.Response(), c.Request(), "", time.Time{}, bytes.NewReader(content))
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
