package handlers

import (
	"context"
	"net/http"
	"net/url"
	"strconv"
	"strings"

	"github.com/labstack/echo/v4"

	"github.com/hansard-db/hansard/internal/auth"
	"github.com/hansard-db/hansard/internal/chat"
)

// call is one authenticated request. Its getters record the first fault
// rather than return it; check and decode then report it.
type call struct {
	echo.Context
	context context.Context
	share   share
	limits  chat.Limits
	secret  string
	caller  auth.Caller
	// scope has no user on a tenant's or the operator's route.
	scope chat.Scope

	// query holds the parameters that no getter has taken yet.
	query url.Values
	fault error
}

func (c *call) ctx() context.Context { return c.context }

func (c *call) note(err error) {
	if c.fault == nil {
		c.fault = err
	}
}

func (a *api) serve(r route) echo.HandlerFunc {
	return func(e echo.Context) (err error) {
		defer recoverInto(&err)
		// Echo lets a route's last parameter run on over slashes.
		if values := e.ParamValues(); len(values) > 0 && strings.Contains(values[len(values)-1], "/") {
			return echo.ErrNotFound
		}
		header := e.Response().Header()
		header["X-Content-Type-Options"], header["Cache-Control"] = noSniff, noStore
		c := &call{Context: e, context: e.Request().Context(), share: share{load: a.load}, limits: a.Limits}
		defer c.share.release()
		if raw := e.Request().URL.RawQuery; raw != "" {
			if c.query, err = url.ParseQuery(raw); err != nil {
				c.note(chat.Invalid("query", `cannot be read (%v); percent-encode "%%", ";" and "&" in values`, err))
			}
		}
		if err := a.authorise(c, r); err != nil {
			return err
		}
		if r.method == http.MethodPost {
			c.readIdempotencyKey(r)
		}
		return r.handle(c)
	}
}

var noSniff, noStore = []string{"nosniff"}, []string{"no-store"}

func (c *call) readIdempotencyKey(r route) {
	key := c.Request().Header.Get("Idempotency-Key")
	if key == "" {
		return
	}
	c.note(chat.CheckLabel("Idempotency-Key", key))
	c.scope.Retry = &chat.Retry{Key: key, Request: chat.Digest([]byte(r.path), []byte(c.Request().URL.Path), []byte(c.query.Encode()))}
	if r.access == forOperator || r.access == forTenant {
		c.scope.Retry.Secret = c.secret
	}
}

// id returns a path parameter that is an id.
func (c *call) id(name string) string {
	value := c.param(name)
	c.note(chat.CheckID(name, value))
	return value
}

func (c *call) param(name string) string {
	value := c.Param(name)
	// Echo routes by the raw path when it has escapes such as %2F, and then leaves them in.
	if c.Request().URL.RawPath != "" {
		value, _ = url.PathUnescape(value) // net/http has refused a path that does not decode.
	}
	return value
}

// precondition reads If-Match and If-None-Match.
func (c *call) precondition() (p chat.Precondition) {
	header := c.Request().Header
	switch match := strings.TrimPrefix(header.Get("If-Match"), "W/"); match {
	case "":
	case "*":
		p.Present = true
	default:
		version, err := strconv.ParseInt(strings.Trim(match, `"`), 10, 64)
		if err != nil || version < 0 {
			c.note(chat.Invalid("If-Match", `%q is not a revision or version; write one in quotes, as in "3"`, chat.Excerpt(match)))
		}
		// Nothing is at 0 until it is made.
		p.Version, p.Absent = version, version == 0
	}
	switch none := header.Get("If-None-Match"); none {
	case "":
	case "*":
		p.Absent = true
	default:
		c.note(chat.Invalid("If-None-Match", "on a write it can only be *, to create and never replace"))
	}
	return p
}

// check returns the first fault in the request's path, query or headers. Call
// it, or decode, after the last getter: a parameter that none took is unknown.
func (c *call) check() error {
	for name := range c.query {
		// Browsers' libraries add "_" to get past caches.
		if name != "_" {
			c.note(chat.Invalid(excerpt(name), "is not a parameter of this route; see /openapi.yaml"))
		}
	}
	return c.fault
}

func excerpt(name string) string { return chat.Excerpt(strings.ToValidUTF8(name, "\uFFFD")) }
