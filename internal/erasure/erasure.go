// Package erasure erases users and authors, and keeps to each tenant's retention.
package erasure

import (
	"context"
	"errors"

	"github.com/hansard-db/hansard/internal/chat"
	"github.com/hansard-db/hansard/internal/conversations"
	"github.com/hansard-db/hansard/namespaces"
	"github.com/hansard-db/hansard/repository"
)

const (
	// takeOver is how long a request has to erase an author before a worker joins in, and how often it is repeated while an import runs.
	takeOver = 10 * chat.Second
	// rowsPerCommit is how many events or conversations one transaction ages.
	rowsPerCommit = 2000
)

// Service erases.
type Service struct {
	store         *repository.Store
	conversations *conversations.Service
	memory        *namespaces.Service
}

// New returns the service.
func New(store *repository.Store, c *conversations.Service, memory *namespaces.Service) *Service {
	return &Service{store: store, conversations: c, memory: memory}
}

// User puts all that a user owns out of reach, and leaves it to the sweeper.
func (s *Service) User(ctx context.Context, scope chat.Scope) error {
	return s.store.Update(ctx, scope, func(tx *repository.Tx) error { return tx.EraseUser(ctx) })
}

// Author destroys what a speaker said, and what is remembered of them, in the data of the scope's user or, without one,
// of all the tenant's. If it is cut off, a worker finishes it.
func (s *Service) Author(ctx context.Context, scope chat.Scope, author string) error {
	queued, err := s.store.QueueAuthorErasure(ctx, scope.Tenant, scope.User, author, s.store.Now().Add(takeOver))
	for i := 0; err == nil && i < len(queued); i++ {
		scope.User = queued[i].User
		err = s.eraseAuthor(ctx, scope, queued[i])
	}
	return err
}

// Resume finishes the user's erasures of authors that were cut off.
func (s *Service) Resume(ctx context.Context, scope chat.Scope) (more bool, err error) {
	due, err := repository.Read(ctx, s.store, scope, func(tx *repository.Tx) ([]repository.AuthorErasure, error) { return tx.DueAuthorErasures(ctx) })
	for i := 0; err == nil && i < len(due); i++ {
		err = s.eraseAuthor(ctx, scope, due[i])
	}
	return false, err
}

func (s *Service) eraseAuthor(ctx context.Context, scope chat.Scope, e repository.AuthorErasure) error {
	_, err := repository.Read(ctx, s.store, scope, func(tx *repository.Tx) (chat.Import, error) { return tx.NextImport(ctx) })
	importing := err == nil
	if err != nil && !chat.IsNotFound(err) {
		return err
	}
	// Messages go first, so that the extractor learns no more from them.
	if err := s.conversations.EraseAuthor(ctx, scope, e.Author); err != nil {
		return err
	}
	if err := s.memory.EraseSubject(ctx, scope, e.Author); err != nil {
		return err
	}
	return s.store.Update(ctx, scope, func(tx *repository.Tx) error {
		if importing {
			return tx.RepeatAuthorErasure(ctx, e.ID, tx.Now().Add(takeOver))
		}
		return tx.FinishAuthorErasure(ctx, e.ID)
	})
}

// Age lets go of what the user's tenant no longer keeps.
func (s *Service) Age(ctx context.Context, scope chat.Scope) error {
	keep, err := repository.Read(ctx, s.store, scope, func(tx *repository.Tx) (chat.Retention, error) { return tx.Retention(ctx) })
	if err != nil {
		return err
	}
	if keep.Conversations > 0 {
		err = s.store.UpdateInSlices(ctx, scope, func(tx *repository.Tx) (bool, error) {
			return tx.ExpireIdleConversations(ctx, tx.Now().Add(-keep.Conversations), rowsPerCommit)
		})
	}
	if keep.Entries > 0 {
		err = errors.Join(err, s.memory.PurgeSpent(ctx, scope, s.store.Now().Add(-keep.Entries)))
	}
	return errors.Join(err, s.store.UpdateInSlices(ctx, scope, func(tx *repository.Tx) (bool, error) {
		return tx.PruneEvents(ctx, tx.Now().Add(-keep.Events), rowsPerCommit)
	}))
}
