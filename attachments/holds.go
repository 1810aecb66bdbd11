package attachments

import (
	"context"
	"log/slog"
	"sync"
	"time"

	"github.com/hansard-db/hansard/internal/blobs"
	"github.com/hansard-db/hansard/internal/chat"
	"github.com/hansard-db/hansard/repository"
)

// holdLife is how long what a crashed upload stored outlasts it.
const holdLife = 10 * chat.Minute

// hold registers the received files, so that collection neither races nor misses them.
func (st *Staging) hold(ctx context.Context) ([]chat.Hold, error) {
	holds := make([]chat.Hold, len(st.files))
	return holds, st.service.store.Update(ctx, st.scope, func(tx *repository.Tx) (err error) {
		for i, file := range st.files {
			if holds[i], err = tx.HoldBlob(ctx, file.sha256, tx.Now().Add(holdLife)); err != nil {
				return err
			}
		}
		return nil
	})
}

// renew keeps holds in force until stop is called: sending a large file to a bucket can take any time.
func (st *Staging) renew(ctx context.Context, holds []chat.Hold) (stop func()) {
	ctx, cancel := context.WithCancel(ctx)
	var renewing sync.WaitGroup
	renewing.Go(func() {
		for ticks := time.Tick(holdLife.Std() / 5); ; {
			select {
			case <-ctx.Done():
				return
			case <-ticks:
				// Claim notices a hold that has lapsed.
				_ = st.service.store.Update(ctx, st.scope, func(tx *repository.Tx) error { return tx.RenewHolds(ctx, holds, tx.Now().Add(holdLife)) })
			}
		}
	})
	return func() { cancel(); renewing.Wait() }
}

// release ends the holds, and removes the blobs that nothing has come to refer to.
func (st *Staging) release(ctx context.Context, held []*File) {
	err := st.service.store.Update(ctx, st.scope, func(tx *repository.Tx) error {
		for _, file := range held {
			if err := tx.ReleaseHold(ctx, file.hold); err != nil {
				return err
			}
		}
		return nil
	})
	if err == nil {
		err = st.service.TryCollect(ctx, st.scope)
	}
	if chat.CodeOf(err) == chat.CodeInternal {
		slog.WarnContext(ctx, "left an unused upload to the sweeper", "error", err)
	}
	if err := st.removeOrphans(ctx, held); err != nil && !blobs.IsOutage(err) {
		slog.WarnContext(ctx, "could not check that an unused upload is gone", "error", err)
	}
}

// removeOrphans removes what arrived after its blob had been collected, as when its user was erased meanwhile.
func (st *Staging) removeOrphans(ctx context.Context, held []*File) error {
	var orphans []string
	for _, file := range held {
		if file.claimed || file.spooled != "" {
			continue
		}
		if wanted, err := st.service.store.BlobIsWanted(ctx, file.hold.Blob.Row); err != nil {
			return err
		} else if !wanted {
			orphans = append(orphans, file.hold.Blob.Path)
		}
	}
	if len(orphans) == 0 {
		return nil
	}
	return st.service.blobs.Remove(ctx, orphans)
}
