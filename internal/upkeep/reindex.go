package upkeep

import (
	"context"
	"errors"
	"fmt"

	"github.com/hansard-db/hansard/internal/chat"
	"github.com/hansard-db/hansard/internal/search"
	"github.com/hansard-db/hansard/repository"
)

// Reindex rebuilds each user's search index from the rows, and goes on past a
// user for whom that fails. Servers may run meanwhile only on PostgreSQL.
func Reindex(ctx context.Context, at Location) (users, docs int, err error) {
	if _, err := at.blobs(); err != nil {
		return 0, 0, err
	}
	// Opening it for writing would make a store where there is none.
	store, err := at.read(ctx)
	if err != nil {
		return 0, 0, err
	}
	if err := store.Close(); err != nil {
		return 0, 0, err
	}
	if at.DatabaseURL == "" {
		lock, err := at.lock("on SQLite reindex")
		if err != nil {
			return 0, 0, err
		}
		defer lock.Close()
	}
	if store, err = repository.Open(ctx, at.options()); err != nil {
		return 0, 0, err
	}
	defer func() { err = errors.Join(err, store.Close()) }()
	index := search.New(store, nil, chat.DefaultLimits())
	defer index.Close()
	var failed error
	err = store.EachUser(ctx, func(user repository.UserID, scope chat.Scope) error {
		if count, err := index.Rebuild(ctx, scope); err == nil {
			users, docs = users+1, docs+count
		} else if ctx.Err() == nil {
			failed = errors.Join(failed, fmt.Errorf("user %d: %w", user, err))
		}
		return ctx.Err()
	})
	if err == nil {
		err = store.DropStrayPages(ctx)
	}
	return users, docs, errors.Join(err, failed)
}
