package handlers

import (
	"errors"
	"net/http"
	"strconv"
	"strings"
	"sync"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"
	"github.com/labstack/echo/v4"

	"github.com/hansard-db/hansard/internal/chat"
)

var statuses = map[chat.Code]int{
	chat.CodeInvalid:         http.StatusBadRequest,
	chat.CodeUnauthenticated: http.StatusUnauthorized,
	chat.CodeForbidden:       http.StatusForbidden,
	chat.CodeNotFound:        http.StatusNotFound,
	chat.CodeConflict:        http.StatusConflict,
	chat.CodeGone:            http.StatusGone,
	chat.CodeVersionMismatch: http.StatusPreconditionFailed,
	chat.CodeTooLarge:        http.StatusRequestEntityTooLarge,
	chat.CodeRejected:        http.StatusUnprocessableEntity,
	chat.CodeQuotaExceeded:   http.StatusUnprocessableEntity,
	chat.CodeRateLimited:     http.StatusTooManyRequests,
	chat.CodeUnavailable:     http.StatusServiceUnavailable,
	chat.CodeInternal:        http.StatusInternalServerError,
}

type errorReply struct {
	Error *chat.Error `json:"error"`
}

// writeError is the one place where an error becomes a reply.
func writeError(err error, c echo.Context) {
	known, status := classify(err)
	if c.Response().Committed {
		return
	}
	switch header := c.Response().Header(); {
	case known.Code == chat.CodeUnauthenticated:
		header.Set("WWW-Authenticate", "Bearer")
	case known.Code == chat.CodeUnavailable, known.Code == chat.CodeRateLimited, known.RetryAfter > 0:
		header.Set("Retry-After", strconv.FormatInt(int64(max(1, (known.RetryAfter+chat.Second-1)/chat.Second)), 10))
	}
	if strings.HasPrefix(c.Request().URL.Path, openAIPrefix) {
		writeOpenAIError(c, status, known)
		return
	}
	_ = writeJSON(c, status, errorReply{known})
}

var troubles = map[chat.Trouble]*chat.Error{
	chat.Overloaded: {Code: chat.CodeUnavailable, Message: "the server is overloaded; wait as long as Retry-After says, and send fewer requests at once"},
	chat.Unreachable: {Code: chat.CodeUnavailable, RetryAfter: 2 * chat.Second,
		Message: "the database does not answer; retry shortly, with the same ids or Idempotency-Key, since a write may have been stored"},
	chat.DiskFull: {Code: chat.CodeUnavailable, RetryAfter: 10 * chat.Second,
		Message: "the server's disk is full; reads still work, and writes will again as soon as its operator has made space"},
	chat.Damaged: {Code: chat.CodeInternal, Message: `the database is damaged; its operator should run "hansard check", and restore a backup`},
}

func classify(err error) (*chat.Error, int) {
	if known := troubles[chat.TroubleOf(err)]; known != nil {
		return known, statuses[known.Code]
	}
	if known, ok := errors.AsType[*chat.Error](err); ok {
		return known, statuses[known.Code]
	}
	switch {
	case errors.Is(err, echo.ErrNotFound):
		return &chat.Error{Code: chat.CodeNotFound, Message: `there is no such route; see /openapi.yaml, and write "/" in an id as %2F`}, http.StatusNotFound
	case errors.Is(err, echo.ErrMethodNotAllowed):
		return &chat.Error{Code: chat.CodeInvalid, Message: "the route does not take this method; the Allow header lists those that it does"}, http.StatusMethodNotAllowed
	}
	return &chat.Error{Code: chat.CodeInternal, Message: "the server failed; retry, and if it fails again, its log has the cause"}, http.StatusInternalServerError
}

func appendJSON(dst []byte, value any) ([]byte, error) {
	encoded, err := json.Marshal(value, jsontext.AllowInvalidUTF8(true))
	return append(dst, encoded...), err
}

func writeJSON(c echo.Context, status int, value any) error {
	return writeWith(c, status, func(dst []byte) ([]byte, error) { return appendJSON(dst, value) })
}

var (
	buffers     = sync.Pool{New: func() any { return new([]byte) }}
	contentJSON = []string{echo.MIMEApplicationJSON}
)

// writeWith sends what encode appends, in one write and with its length.
func writeWith(c echo.Context, status int, encode func([]byte) ([]byte, error)) error {
	const maxPooled = 1 << 20
	buffer := buffers.Get().(*[]byte)
	defer buffers.Put(buffer)
	body, err := encode((*buffer)[:0])
	if err != nil {
		return err
	}
	if body = append(body, '\n'); cap(body) <= maxPooled {
		*buffer = body
	}
	response := c.Response()
	response.Header()["Content-Type"], response.Header()["Content-Length"] = contentJSON, []string{strconv.Itoa(len(body))}
	response.WriteHeader(status)
	_, _ = response.Write(body) // A caller who has left is no failure of the server.
	return nil
}

// reply sends a service's result, or passes its error on.
func (c *call) reply(status int, value any, err error) error {
	if err != nil {
		return err
	}
	return writeJSON(c, status, value)
}

// replyTagged is reply for a thing whose revision or version is its ETag.
func (c *call) replyTagged(status int, value any, version int64, err error) error {
	if err == nil {
		c.tag(version)
	}
	return c.reply(status, value, err)
}

func (c *call) tag(version int64) {
	c.Response().Header()["Etag"] = []string{`"` + strconv.FormatInt(version, 10) + `"`}
}

// deleted answers a delete.
func (c *call) deleted(err error) error {
	if err != nil {
		return err
	}
	return c.NoContent(http.StatusNoContent)
}

func createdOrOK(created bool) int {
	if created {
		return http.StatusCreated
	}
	return http.StatusOK
}
