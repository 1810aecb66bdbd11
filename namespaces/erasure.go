package namespaces

import (
	"context"

	"github.com/hansard-db/hansard/internal/chat"
	"github.com/hansard-db/hansard/repository"
)

// EraseSubject destroys every version that is about someone, pinned or not.
func (s *Service) EraseSubject(ctx context.Context, scope chat.Scope, subject string) error {
	var after int64
	return s.store.UpdateInSlices(ctx, scope, func(tx *repository.Tx) (done bool, err error) {
		var about []repository.Citing
		about, after, err = tx.VersionsAbout(ctx, subject, after, sliceSize)
		tx.WaiveQuota()
		for _, versions := range byEntry(about) {
			if err == nil {
				err = eraseVersions(ctx, tx, versions)
			}
		}
		return after == 0, err
	})
}

func eraseVersions(ctx context.Context, tx *repository.Tx, versions []repository.Citing) error {
	found, err := tx.EntriesAt(ctx, []chat.Ref{versions[0].Entry})
	if err != nil || len(found) == 0 {
		return err
	}
	return prune(ctx, tx, found[0], versions, "the author that it was about was erased")
}

// PurgeSpent destroys the entries that expired or were deleted before a time.
func (s *Service) PurgeSpent(ctx context.Context, scope chat.Scope, before chat.Time) error {
	for after := int64(0); ; {
		// Looking may take long, so it holds up no write.
		found, err := repository.Read(ctx, s.store, scope, func(tx *repository.Tx) ([]repository.EntryHead, error) { return tx.SpentEntries(ctx, before, after, 1) })
		if err != nil || len(found) == 0 {
			return err
		}
		after = found[0].Ref.Row()
		err = s.store.Update(ctx, scope, func(tx *repository.Tx) error {
			spent, err := tx.SpentEntries(ctx, before, after-1, sliceSize)
			for i := 0; err == nil && i < len(spent); i++ {
				after, err = spent[i].Ref.Row(), purge(ctx, tx, spent[i], false)
			}
			return err
		})
		if err != nil {
			return err
		}
	}
}
