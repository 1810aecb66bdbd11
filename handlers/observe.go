package handlers

import (
	"context"
	"crypto/rand"
	"errors"
	"fmt"
	"log/slog"
	"net/http"
	"regexp"
	"runtime/debug"
	"strings"
	"time"

	"github.com/labstack/echo/v4"

	"github.com/hansard-db/hansard/internal/chat"
)

// errCutShort marks a failure after a reply has begun. The connection is dropped, so that the part cannot pass for the whole.
var errCutShort = errors.New("the reply was cut short")

// statusLeft is recorded for a caller who left before the reply, as nginx does.
const statusLeft = 499

// A caller's own request id is logged only if it cannot be much else.
var requestID = regexp.MustCompile(`^[0-9a-fA-F-]{16,64}$`)

// observe gives each request an id, and is the one place where requests are
// logged and counted. It records a route's pattern, never its path or query: those hold users' text and tokens.
func (a *api) observe(next echo.HandlerFunc) echo.HandlerFunc {
	return func(e echo.Context) error {
		began, request := time.Now(), e.Request()
		id := request.Header.Get(echo.HeaderXRequestID)
		if id == "" || !requestID.MatchString(id) {
			var random [8]byte
			rand.Read(random[:])
			id = fmt.Sprintf("%x", random)
		}
		e.Response().Header()[echo.HeaderXRequestID] = []string{id}
		err := next(e)
		left := request.Context().Err() != nil && chat.CodeOf(err) == chat.CodeInternal
		if left && !e.Response().Committed {
			e.Response().WriteHeader(statusLeft)
		} else if err != nil {
			writeError(err, e)
		}
		a.record(e, id, time.Since(began), err, left)
		if errors.Is(err, errCutShort) {
			panic(http.ErrAbortHandler)
		}
		return nil
	}
}

func (a *api) record(e echo.Context, id string, took time.Duration, err error, left bool) {
	method, route, status := e.Request().Method, e.Path(), e.Response().Status
	if errors.Is(err, echo.ErrNotFound) || errors.Is(err, echo.ErrMethodNotAllowed) {
		method, route = "other", "none"
	}
	a.Metrics.CountRequest(method, route, status)
	if !strings.HasSuffix(route, "/pull") {
		a.Metrics.TimeRequest(method, route, took)
	}
	level, attrs := slog.LevelInfo, append(make([]slog.Attr, 0, 8),
		slog.String("request_id", id), slog.String("method", method), slog.String("route", route), slog.Int("status", status),
		slog.Float64("ms", float64(took.Microseconds())/1000))
	if tenant, ok := e.Get(tenantKey).(chat.TenantID); ok && tenant != 0 {
		attrs = append(attrs, slog.Int64("tenant", int64(tenant)))
	}
	if err == nil && (route == "/healthz" || route == "/readyz" || route == "/metrics") {
		level = slog.LevelDebug
	} else if err != nil && !left {
		known, _ := classify(err)
		trouble := chat.TroubleOf(err)
		a.Metrics.CountTrouble(trouble)
		if attrs = append(attrs, slog.String("code", string(known.Code))); known.Code == chat.CodeInternal {
			level, attrs = slog.LevelError, append(attrs, slog.Any("error", err))
		} else if trouble != "" && trouble != chat.Overloaded {
			level, attrs = slog.LevelWarn, append(attrs, slog.Any("error", err))
		}
	}
	slog.LogAttrs(context.Background(), level, "request", attrs...)
}

const tenantKey = "tenant"

// recoverInto, deferred, turns a panic into an error.
func recoverInto(err *error) {
	if cause := recover(); cause != nil {
		*err = fmt.Errorf("panic: %v\n%s", cause, debug.Stack())
	}
}

func (a *api) metrics(c *call) error {
	a.Metrics.ServeHTTP(c.Response(), c.Request())
	return nil
}
