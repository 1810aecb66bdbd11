package attachments

import (
	"context"
	"errors"
	"time"

	"github.com/hansard-db/hansard/internal/chat"
	"github.com/hansard-db/hansard/repository"
)

const sweepStep = 200

// Collect removes the files of the user's blobs that nothing refers to any more.
func (s *Service) Collect(ctx context.Context, scope chat.Scope) error {
	for {
		blobs, err := repository.Read(ctx, s.store, scope, func(tx *repository.Tx) ([]chat.Blob, error) { return tx.GivenUpBlobs(ctx, sweepStep) })
		if err != nil || len(blobs) == 0 {
			return err
		}
		if err := s.disk.remove(blobs); err != nil {
			return err
		}
		if err := s.store.Update(ctx, scope, func(tx *repository.Tx) error { return tx.DropBlobs(ctx, blobs) }); err != nil {
			return err
		}
	}
}

// Sweep destroys the user's uploads that no message used in time, and what
// interrupted uploads left behind.
func (s *Service) Sweep(ctx context.Context, scope chat.Scope) error {
	err := s.store.UpdateInSlices(ctx, scope, func(tx *repository.Tx) (bool, error) {
		holds, err := tx.LapsedHolds(ctx, sweepStep)
		if err != nil {
			return false, err
		}
		for _, hold := range holds {
			if _, err := tx.ReleaseHold(ctx, hold); err != nil {
				return false, err
			}
		}
		expired, err := tx.ExpiredAttachments(ctx, sweepStep)
		if err != nil {
			return false, err
		}
		return len(holds) < sweepStep && len(expired) < sweepStep, destroy(ctx, tx, expired...)
	})
	if err != nil {
		return err
	}
	return s.Collect(ctx, scope)
}

// SweepSpool removes the half-received files of processes that have died, and
// those that were set aside for a backup that has ended.
func (s *Service) SweepSpool() error {
	return errors.Join(s.disk.clearSpool(time.Hour), s.disk.clearAside())
}
