package client

import (
	"encoding/json"
	"errors"
	"io"
	"net/http"
	"strconv"
	"time"
)

// A Code is a kind of refusal. errors.Is(err, code) reports whether err is an [*Error] with that code.
type Code string

// The server's codes. Later releases may add more.
const (
	ErrInvalid         Code = "invalid"
	ErrUnauthenticated Code = "unauthenticated"
	ErrForbidden       Code = "forbidden"
	ErrNotFound        Code = "not_found"
	ErrConflict        Code = "conflict"
	ErrGone            Code = "gone"
	ErrVersionMismatch Code = "version_mismatch"
	ErrTooLarge        Code = "too_large"
	ErrRejected        Code = "rejected"
	ErrQuotaExceeded   Code = "quota_exceeded"
	ErrRateLimited     Code = "rate_limited"
	ErrInternal        Code = "internal"
	ErrUnavailable     Code = "unavailable"
)

func (c Code) Error() string { return string(c) }

// ErrUncertain is wrapped by the error of a write that may have taken effect, since a reply to it was lost.
// Read what it wrote to find out.
var ErrUncertain = errors.New("a reply was lost, so the request may have taken effect")

// An Error is a refusal.
type Error struct {
	// Status is the HTTP status, or 0 if the request was too malformed to send.
	Status int `json:"-"`
	// Code is empty if the reply was not Hansard's, but for instance a proxy's.
	Code Code `json:"code"`
	// Message names the cause and the cure.
	Message string `json:"message"`
	// Field is the field, parameter or header at fault, if there is one.
	Field string `json:"field,omitzero"`
	// RetryAfter is how long the server asked the caller to wait, or 0.
	RetryAfter time.Duration `json:"-"`
	// RequestID finds the request in the server's log.
	RequestID string `json:"-"`
}

func (e *Error) Error() string { return e.Message }

// Is reports whether target is e's [Code].
func (e *Error) Is(target error) bool {
	code, ok := target.(Code)
	return ok && code == e.Code
}

func invalid(field, message string) error {
	return &Error{Code: ErrInvalid, Field: field, Message: field + ": " + message}
}

// refusal reads and closes a reply that is not a success.
func refusal(response *http.Response) *Error {
	defer response.Body.Close()
	body, _ := io.ReadAll(io.LimitReader(response.Body, 1<<20)) // A body that is cut short does not decode.
	e := decodeError(body)
	if e == nil {
		e = &Error{Message: "the server answered " + response.Status}
	}
	e.Status, e.RequestID = response.StatusCode, response.Header.Get("X-Request-Id")
	e.RetryAfter = retryAfter(response.Header.Get("Retry-After"))
	return e
}

func decodeError(body []byte) *Error {
	var reply struct{ Error *Error }
	if json.Unmarshal(body, &reply) == nil && reply.Error != nil && reply.Error.Code != "" {
		return reply.Error
	}
	return nil
}

// foreign is the error for a success that Hansard cannot have sent.
func foreign(status int, cause string) error {
	return &Error{Status: status, Message: "the answer is not Hansard's: " + cause}
}

func retryAfter(value string) time.Duration {
	if seconds, err := strconv.ParseUint(value, 10, 32); err == nil {
		return time.Duration(seconds) * time.Second
	}
	if at, err := http.ParseTime(value); err == nil {
		return max(0, time.Until(at))
	}
	return 0
}
