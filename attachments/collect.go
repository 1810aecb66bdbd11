package attachments

import (
	"context"
	"time"

	"github.com/hansard-db/hansard/internal/blobs"
	"github.com/hansard-db/hansard/internal/chat"
	"github.com/hansard-db/hansard/repository"
)

const (
	sweepStep = 200
	// collectWait is how long a request waits for files to be removed.
	collectWait = 10 * time.Second
)

// Collect removes the files of the user's blobs that nothing refers to any more.
func (s *Service) Collect(ctx context.Context, scope chat.Scope) error {
	for {
		unused, err := repository.Read(ctx, s.store, scope, func(tx *repository.Tx) ([]chat.Blob, error) { return tx.GivenUpBlobs(ctx, sweepStep) })
		if err != nil || len(unused) == 0 {
			return err
		}
		paths := make([]string, len(unused))
		for i, blob := range unused {
			paths[i] = blob.Path
		}
		if err := s.blobs.Remove(ctx, paths); err != nil {
			return err
		}
		if err := s.store.Update(ctx, scope, func(tx *repository.Tx) error { return tx.DropBlobs(ctx, unused) }); err != nil {
			return err
		}
	}
}

// TryCollect is Collect after a delete that has committed, and so has
// succeeded. If the blob store is down or slow, the sweeper finishes.
func (s *Service) TryCollect(ctx context.Context, scope chat.Scope) error {
	limited, cancel := context.WithTimeout(ctx, collectWait)
	defer cancel()
	if err := s.Collect(limited, scope); !blobs.IsOutage(err) && limited.Err() == nil {
		return err
	}
	return nil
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
			if err := tx.ReleaseHold(ctx, hold); err != nil {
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
	ctx, cancel := context.WithTimeout(context.Background(), collectWait)
	defer cancel()
	if err := s.blobs.Tidy(ctx); !blobs.IsOutage(err) && ctx.Err() == nil {
		return err
	}
	return nil
}
