package chat

import (
	"encoding/base64"
	"strings"

	"github.com/go-json-experiment/json"
)

// Sizes of a page.
const (
	DefaultPageSize = 50
	MaxPageSize     = 1000
)

// Paging asks for one page of a list.
type Paging struct {
	Limit  int
	Cursor Cursor
}

// Page is one page of a list.
type Page[T any] struct {
	Items []T    `json:"data"`
	Next  Cursor `json:"next_cursor"`
}

// Cursor is an opaque position in a list; empty is the start, or the end. It
// grants nothing: the owner is still in every query.
type Cursor = Nullable

// NewCursor encodes a position in the named kind of list.
func NewCursor(list string, position any) Cursor {
	encoded, err := json.Marshal(position)
	if err != nil {
		panic(err) // Positions are plain numbers and ids.
	}
	return Cursor(base64.RawURLEncoding.EncodeToString(append([]byte(list+":"), encoded...)))
}

// Position decodes the cursor into position, which an empty cursor leaves as it is.
func (p Paging) Position(list string, position any) error {
	if p.Cursor == "" {
		return nil
	}
	decoded, err := base64.RawURLEncoding.DecodeString(string(p.Cursor))
	encoded, ok := strings.CutPrefix(string(decoded), list+":")
	if err != nil || !ok || strings.Contains(encoded, `\u0000`) || json.Unmarshal([]byte(encoded), position) != nil {
		return BadCursor()
	}
	return nil
}

// BadCursor is the error for a cursor that the list did not give out.
func BadCursor() error {
	return Invalid("cursor", "is not from this list; pass the next_cursor of the previous page unchanged")
}

// PageOf makes a page from up to limit+1 items; the extra one only shows that
// there is more.
func PageOf[T any](list string, items []T, limit int, positionOf func(T) any) Page[T] {
	if len(items) <= limit {
		return Page[T]{Items: items}
	}
	return Page[T]{Items: items[:limit], Next: NewCursor(list, positionOf(items[limit-1]))}
}
