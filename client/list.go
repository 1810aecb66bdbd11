package client

import (
	"context"
	"iter"
	"maps"
	"slices"
)

// A List is a query that has not been sent yet. Read it whole with [List.All], or a [List.Page] at a time.
type List[T any] struct {
	client  *Client
	request *request
	// backward says that each page comes before the last one.
	backward bool
}

// A Page is one reply's part of a [List].
type Page[T any] struct {
	Data []T `json:"data"`
	// NextCursor is empty on the last page.
	NextCursor string `json:"next_cursor"`
	// NewerCursor leads forward from a page of messages that was asked for with Around.
	NewerCursor string `json:"newer_cursor,omitzero"`
	// System is the system text of a page of messages in Anthropic's format.
	System string `json:"system,omitzero"`
	// Complete is false only for a search that may miss recent writes, since too many are still being indexed.
	Complete bool `json:"complete"`
}

// ListOptions are those of a list that has no filters.
type ListOptions struct {
	// PageSize is 50 by default, and at most 1,000.
	PageSize int `query:"limit"`
}

func list[T any](c *Client, r *request) List[T] { return List[T]{client: c, request: r} }

// Page returns the page at a cursor, or for "" the first.
func (l List[T]) Page(ctx context.Context, cursor string) (Page[T], error) {
	r := *l.request
	r.query = maps.Clone(r.query)
	page := Page[T]{Complete: true}
	err := l.client.decode(ctx, r.param("cursor", cursor), &page)
	return page, err
}

// All yields every item, and fetches each page when it is needed. An error is the last thing that it yields.
func (l List[T]) All(ctx context.Context) iter.Seq2[T, error] {
	return func(yield func(T, error) bool) {
		for cursor := ""; ; {
			page, err := l.Page(ctx, cursor)
			if err != nil {
				yield(*new(T), err)
				return
			}
			if l.backward {
				slices.Reverse(page.Data)
			}
			for _, item := range page.Data {
				if !yield(item, nil) {
					return
				}
			}
			if cursor = page.NextCursor; cursor == "" {
				return
			}
		}
	}
}
