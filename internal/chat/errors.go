package chat

import (
	"errors"
	"fmt"
	"strings"
)

// Code is the kind of an error, as clients see it.
type Code string

// The codes of the API. Each maps to one HTTP status.
const (
	CodeInvalid         Code = "invalid"
	CodeUnauthenticated Code = "unauthenticated"
	CodeForbidden       Code = "forbidden"
	CodeNotFound        Code = "not_found"
	CodeConflict        Code = "conflict"
	CodeGone            Code = "gone"
	CodeVersionMismatch Code = "version_mismatch"
	CodeTooLarge        Code = "too_large"
	CodeRejected        Code = "rejected"
	CodeQuotaExceeded   Code = "quota_exceeded"
	CodeRateLimited     Code = "rate_limited"
	CodeUnavailable     Code = "unavailable"
	CodeInternal        Code = "internal"
)

// Error is a failure that the caller can act on. Its message is shown to the
// caller, and may quote the caller's input, so it is never logged.
type Error struct {
	Code    Code   `json:"code"`
	Message string `json:"message"`
	Field   string `json:"field,omitzero"`
	// RetryAfter, if known, is how long the caller should wait.
	RetryAfter Duration `json:"-"`
}

func (e *Error) Error() string { return e.Message }

// Errorf returns an error that concerns no single field.
func Errorf(code Code, format string, args ...any) error {
	return &Error{Code: code, Message: fmt.Sprintf(format, args...)}
}

// FieldErrorf returns an error whose message starts with the field's name.
func FieldErrorf(code Code, field, format string, args ...any) error {
	return &Error{Code: code, Field: field, Message: field + ": " + fmt.Sprintf(format, args...)}
}

// Invalid says that a field has a wrong type or value.
func Invalid(field, format string, args ...any) error {
	return FieldErrorf(CodeInvalid, field, format, args...)
}

// TooLarge says that a field is past a size limit.
func TooLarge(field string, size, limit int64, unit string) error {
	return FieldErrorf(CodeTooLarge, field, "%d %s is past the limit of %d; send less at a time", size, unit, limit)
}

// NotFound is the one answer for what is missing, expired or someone else's.
func NotFound(noun, id string) error {
	return Errorf(CodeNotFound, "there is no %s %q; check the id and the user", noun, id)
}

// CodeOf returns the code of err: empty for nil, and CodeInternal for a
// failure that is not the caller's.
func CodeOf(err error) Code {
	if err == nil {
		return ""
	}
	if known, ok := errors.AsType[*Error](err); ok {
		return known.Code
	}
	return CodeInternal
}

// IsNotFound reports whether err is a NotFound.
func IsNotFound(err error) bool { return CodeOf(err) == CodeNotFound }

// Within places an error under a parent field, so that "role" becomes
// "messages[2].role". An empty parent, and other kinds of error, pass through.
func Within(parent string, err error) error {
	known, ok := errors.AsType[*Error](err)
	if !ok || parent == "" {
		return err
	}
	if known.Field == "" {
		return FieldErrorf(known.Code, parent, "%s", known.Message)
	}
	if !strings.HasPrefix(known.Field, "[") {
		parent += "."
	}
	return FieldErrorf(known.Code, parent+known.Field, "%s", strings.TrimPrefix(known.Message, known.Field+": "))
}

// Unnamed takes the field off an error, so that Within can give it another.
func Unnamed(err error) error {
	known, ok := errors.AsType[*Error](err)
	if !ok {
		return err
	}
	return Errorf(known.Code, "%s", strings.TrimPrefix(known.Message, known.Field+": "))
}

// Later is a worker's way to say that its work must wait, and that nothing is wrong with it.
type Later struct{ After Duration }

func (l Later) Error() string { return fmt.Sprintf("the work waits for %s", l.After.Std()) }

// Excerpt shortens a caller's value for quoting in an error.
func Excerpt(value string) string {
	if short := Truncate(value, 64); short != value {
		return short + "…"
	}
	return value
}
