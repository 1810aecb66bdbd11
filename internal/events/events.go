// Package events reads the event log for clients.
package events

import (
	"context"

	"github.com/hansard-db/hansard/internal/chat"
	"github.com/hansard-db/hansard/repository"
)

// Service reads users' feeds and the workers' backlog.
type Service struct{ store *repository.Store }

// New returns the service.
func New(store *repository.Store) *Service { return &Service{store: store} }

// Feed returns a page of the user's events after a seq or, without one, from
// the oldest that is kept. It fails rather than pass over events that are gone.
func (s *Service) Feed(ctx context.Context, scope chat.Scope, after chat.Optional[int64], paging chat.Paging) (page chat.Page[chat.Event], err error) {
	const list = "events"
	if err := paging.Position(list, &after.Value); err != nil {
		return page, err
	}
	return repository.Read(ctx, s.store, scope, func(tx *repository.Tx) (chat.Page[chat.Event], error) {
		events, err := tx.Events(ctx, after.Value, paging.Limit+1)
		if err != nil {
			return page, err
		}
		oldest := tx.LastEvent() + 1
		if len(events) > 0 {
			oldest = events[0].Seq
		}
		// An erasure says by itself that all before it is gone.
		erased := len(events) > 0 && events[0].Type == chat.UserErased
		if (after.Set || paging.Cursor != "") && !erased && oldest-1 > after.Value {
			return page, chat.FieldErrorf(chat.CodeGone, "after", "the events up to %d are no longer kept; read the current state, then go on with after=%d", oldest-1, oldest-1)
		}
		return chat.PageOf(list, events, paging.Limit, func(e chat.Event) any { return e.Seq }), nil
	})
}

// Newest returns the seq of the user's newest event.
func (s *Service) Newest(ctx context.Context, scope chat.Scope) (int64, error) {
	return repository.Read(ctx, s.store, scope, func(tx *repository.Tx) (int64, error) { return tx.LastEvent(), nil })
}

// Backlog counts what the built-in workers have yet to do for a tenant.
func (s *Service) Backlog(ctx context.Context, tenant chat.TenantID) (chat.Backlog, error) {
	return s.store.Backlog(ctx, tenant)
}
