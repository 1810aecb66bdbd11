package namespaces

import (
	"context"
	"slices"

	"github.com/hansard-db/hansard/internal/chat"
	"github.com/hansard-db/hansard/repository"
)

// purge destroys an entry, and leaves a grave so that a sync does not bring it back.
// One that a person asked for also covers the edits that other servers have made until now.
func purge(ctx context.Context, tx *repository.Tx, entry repository.EntryHead, asked bool) error {
	marks, err := tx.Marks(ctx, entry.Ref)
	var grave chat.Grave
	for _, m := range marks {
		grave.Stamps = append(grave.Stamps, m.Stamp)
	}
	if asked && len(marks) > 0 {
		grave.Through = chat.NextStamp(tx.Now(), marks[len(marks)-1].Stamp)
	}
	if err == nil {
		_, err = tx.Entomb(ctx, chat.KindEntry, entry.EntryRef, grave)
	}
	if err != nil {
		return err
	}
	emit(tx, chat.EntryPurged, entry, 0)
	return tx.PurgeEntry(ctx, entry.Ref)
}

// prune destroys some of an entry's versions. If the current one is among them, the entry falls back, for the reason given.
func prune(ctx context.Context, tx *repository.Tx, entry chat.Entry, versions []repository.Citing, reason string) error {
	if len(versions) == 0 {
		return nil
	}
	marks, err := tx.Marks(ctx, entry.Ref)
	if err != nil {
		return err
	}
	goes := func(m repository.Mark) bool {
		return slices.ContainsFunc(versions, func(v repository.Citing) bool { return v.Version == m.Version })
	}
	lost := func(stamp chat.Stamp) bool {
		return !slices.ContainsFunc(marks, func(m repository.Mark) bool { return m.Stamp == stamp && !goes(m) }) &&
			slices.ContainsFunc(marks, func(m repository.Mark) bool { return m.Stamp == stamp })
	}
	for _, echo := range echoesOf(marks, goes, lost) {
		versions = append(slices.Clip(versions), repository.Citing{Entry: entry.Ref, Version: echo.Version})
	}
	var grave chat.Grave
	lostCurrent := false
	for _, v := range versions {
		stamp, err := tx.PurgeVersion(ctx, v.Entry, v.Version)
		if err != nil {
			return err
		}
		if lostCurrent = lostCurrent || v.Version == entry.Version; stamp != "" {
			grave.Stamps = append(grave.Stamps, stamp)
		}
	}
	if _, err := tx.Entomb(ctx, chat.KindEntry, headOf(&entry).EntryRef, grave); err != nil {
		return err
	}
	if lostCurrent {
		return fallBack(ctx, tx, entry, reason)
	}
	emit(tx, chat.EntryPruned, headOf(&entry), 0)
	return nil
}

// echoesOf returns the other versions that must go with some: those that only keep their text, and deletes, which repeat it.
func echoesOf(marks []repository.Mark, goes func(repository.Mark) bool, isLost func(chat.Stamp) bool) []repository.Mark {
	baseless := func(m repository.Mark) bool { return m.Basis != "" && isLost(m.Basis) }
	lost, kept := map[int64]bool{}, map[int64]bool{}
	for _, m := range marks {
		if goes(m) || baseless(m) {
			lost[m.Fingerprint] = true
		} else if !m.Op.Retires() {
			kept[m.Fingerprint] = true
		}
	}
	return slices.DeleteFunc(slices.Clone(marks), func(m repository.Mark) bool {
		return goes(m) || (!baseless(m) && (!lost[m.Fingerprint] || kept[m.Fingerprint]))
	})
}

// purgeNamespace destroys what a namespace that is out of sight holds, and then the namespace.
func (s *Service) purgeNamespace(ctx context.Context, scope chat.Scope, row int64) error {
	return s.store.UpdateInSlices(ctx, scope, func(tx *repository.Tx) (bool, error) {
		entries, err := tx.EntriesOf(ctx, row, sliceSize)
		for i := 0; err == nil && i < len(entries); i++ {
			err = purge(ctx, tx, entries[i], false)
		}
		if err != nil || len(entries) == sliceSize {
			return false, err
		}
		if done, err := purgeWork(ctx, tx, row); err != nil || !done {
			return false, err
		}
		return tx.DropNamespace(ctx, row, 10*sliceSize)
	})
}

func purgeWork(ctx context.Context, tx *repository.Tx, namespace int64) (done bool, err error) {
	tasks, err := tx.TasksAfter(ctx, namespace, 0, sliceSize)
	for i := 0; err == nil && i < len(tasks); i++ {
		tx.Emit(tasks[i].Event(chat.TaskDeleted))
		err = tx.DeleteTask(ctx, &tasks[i], chat.Grave{Stamps: []chat.Stamp{tasks[i].Stamps[chat.Birth]}})
	}
	if err != nil || len(tasks) == sliceSize {
		return false, err
	}
	briefings, err := tx.BriefingsOf(ctx, namespace, sliceSize)
	if err != nil {
		return false, err
	}
	return len(briefings) < sliceSize, tx.DeleteBriefings(ctx, briefings...)
}
