package namespaces

import (
	"context"
	"math"
	"slices"

	"github.com/hansard-db/hansard/internal/chat"
	"github.com/hansard-db/hansard/repository"
)

// Moment selects a version of an entry. Its zero value is the present.
type Moment struct {
	Version int64
	AsOf    chat.Time
}

// live turns an entry that is not active into NotFound.
func live(entry chat.Entry, err error) (chat.Entry, error) {
	if err == nil && entry.Status != chat.EntryActive {
		return chat.Entry{}, chat.NotFound("entry", entry.Key)
	}
	return entry, err
}

// Get returns a live entry, the entry as it was at a time, or any of its versions.
func (s *Service) Get(ctx context.Context, scope chat.Scope, ref chat.EntryRef, moment Moment) (chat.Entry, error) {
	if moment.Version != 0 && moment.AsOf != 0 {
		return chat.Entry{}, chat.Invalid("as_of", "cannot be combined with version; give one of them")
	}
	return repository.Read(ctx, s.store, scope, func(tx *repository.Tx) (chat.Entry, error) {
		switch {
		case moment.Version != 0:
			return tx.EntryVersion(ctx, ref, moment.Version)
		case moment.AsOf != 0:
			return live(tx.EntryAsOf(ctx, ref, moment.AsOf))
		}
		return live(tx.Entry(ctx, ref))
	})
}

// List returns a page of a namespace's entries. A namespace that was never used has none.
func (s *Service) List(ctx context.Context, scope chat.Scope, filter chat.EntryFilter, paging chat.Paging) (chat.Page[chat.Entry], error) {
	return repository.Read(ctx, s.store, scope, func(tx *repository.Tx) (chat.Page[chat.Entry], error) {
		return tx.Entries(ctx, filter, paging)
	})
}

// Select returns up to limit of the listed entries that accept takes, after passing over offset of them.
func (s *Service) Select(ctx context.Context, scope chat.Scope, filter chat.EntryFilter, accept func(*chat.Entry) bool, offset, limit int) (found []chat.Entry, err error) {
	for paging := (chat.Paging{Limit: min(offset+limit, sliceSize)}); ; paging.Limit = sliceSize {
		page, err := s.List(ctx, scope, filter, paging)
		for i := 0; i < len(page.Items) && len(found) < limit; i++ {
			if !accept(&page.Items[i]) {
				continue
			}
			if offset--; offset < 0 {
				found = append(found, page.Items[i])
			}
		}
		if paging.Cursor = page.Next; err != nil || page.Next == "" || len(found) == limit {
			return found, err
		}
	}
}

// Renew restarts the TTLs of those of some entries that are still live. It makes no version.
func (s *Service) Renew(ctx context.Context, scope chat.Scope, entries []chat.Entry) error {
	var refs []chat.Ref
	for _, e := range entries {
		if e.TTL != 0 {
			refs = append(refs, e.Ref)
		}
	}
	scope.Retry = nil
	for slice := range slices.Chunk(refs, sliceSize) {
		err := s.store.Update(ctx, scope, func(tx *repository.Tx) error {
			current, err := tx.EntriesAt(ctx, slice)
			for i := 0; err == nil && i < len(current); i++ {
				if e := &current[i]; e.Status == chat.EntryActive {
					e.ExpiresAt = tx.Now().Deadline(e.TTL)
					err = tx.SaveEntry(ctx, e)
				}
			}
			return err
		})
		if err != nil {
			return err
		}
	}
	return nil
}

// LearnedFrom returns a page of the live entries that cite a conversation or,
// if the citation names one, a message.
func (s *Service) LearnedFrom(ctx context.Context, scope chat.Scope, cited Citation, paging chat.Paging) (chat.Page[chat.Entry], error) {
	return repository.Read(ctx, s.store, scope, func(tx *repository.Tx) (page chat.Page[chat.Entry], err error) {
		conversation, err := tx.Conversation(ctx, string(cited.ConversationID))
		span := conversation.Ref.Whole()
		if err == nil && cited.MessageID != "" {
			var message chat.Message
			message, err = tx.Message(ctx, conversation.Ref, string(cited.MessageID))
			span = message.Ref.Only()
		}
		if chat.IsNotFound(err) {
			return page, nil
		} else if err != nil {
			return page, err
		}
		return tx.Entries(ctx, chat.EntryFilter{Cited: span, Status: chat.EntryActive}, paging)
	})
}

// Versions returns a page of an entry's history, newest first, even after it
// has expired or been deleted.
func (s *Service) Versions(ctx context.Context, scope chat.Scope, ref chat.EntryRef, paging chat.Paging) (page chat.Page[chat.Entry], err error) {
	const list = "versions"
	below := int64(math.MaxInt64)
	if err := paging.Position(list, &below); err != nil {
		return page, err
	}
	return repository.Read(ctx, s.store, scope, func(tx *repository.Tx) (chat.Page[chat.Entry], error) {
		entry, err := tx.Entry(ctx, ref)
		if err != nil {
			return page, err
		}
		versions, err := tx.EntryVersions(ctx, entry.Ref, below, paging.Limit+1)
		return chat.PageOf(list, versions, paging.Limit, func(e chat.Entry) any { return e.Version }), err
	})
}

// Timeline is an entry between those that were made just before and after it, oldest first.
type Timeline struct {
	Before []chat.Entry `json:"before"`
	Entry  chat.Entry   `json:"entry"`
	After  []chat.Entry `json:"after"`
}

// Timeline returns a live entry with up to some of its namespace's on each side.
func (s *Service) Timeline(ctx context.Context, scope chat.Scope, ref chat.EntryRef, before, after int) (Timeline, error) {
	return repository.Read(ctx, s.store, scope, func(tx *repository.Tx) (t Timeline, err error) {
		if t.Entry, err = live(tx.Entry(ctx, ref)); err != nil {
			return t, err
		}
		if t.Before, err = tx.Neighbours(ctx, t.Entry.NamespaceRow, t.Entry.Ref.Row(), false, before); err != nil {
			return t, err
		}
		slices.Reverse(t.Before)
		t.After, err = tx.Neighbours(ctx, t.Entry.NamespaceRow, t.Entry.Ref.Row(), true, after)
		return t, err
	})
}

// Delete hides an entry, as a new version that a revert can undo.
func (s *Service) Delete(ctx context.Context, scope chat.Scope, ref chat.EntryRef, note Note, expect chat.Precondition) error {
	if err := note.check(); err != nil {
		return err
	}
	return s.store.Update(ctx, scope, func(tx *repository.Tx) error {
		entry, err := live(tx.Entry(ctx, ref))
		if err != nil {
			return err
		}
		if err := expect.Check("entry", entry.Version); err != nil {
			return err
		}
		return remove(ctx, tx, &entry, note)
	})
}

// remove deletes an entry at a person's wish, so that it is not learned again from the same messages.
func remove(ctx context.Context, tx *repository.Tx, entry *chat.Entry, note Note) error {
	if err := tx.Forbid(ctx, entry.Ref); err != nil {
		return err
	}
	return addVersion(ctx, tx, entry, chat.OpDelete, note)
}

// Purge destroys an entry and its history, whether it is live, expired or deleted.
func (s *Service) Purge(ctx context.Context, scope chat.Scope, ref chat.EntryRef, expect chat.Precondition) error {
	return s.store.Update(ctx, scope, func(tx *repository.Tx) error {
		entry, err := tx.Entry(ctx, ref)
		if err != nil {
			return err
		}
		if err := expect.Check("entry", entry.Version); err != nil {
			return err
		}
		if err := tx.Forbid(ctx, entry.Ref); err != nil {
			return err
		}
		return purge(ctx, tx, headOf(&entry), true)
	})
}

func headOf(e *chat.Entry) repository.EntryHead {
	return repository.EntryHead{Ref: e.Ref, EntryRef: chat.EntryRef{Namespace: e.Namespace, Key: e.Key}}
}

func emit(tx *repository.Tx, kind chat.EventType, entry repository.EntryHead, size int64) {
	tx.Emit(chat.Event{Type: kind, Ref: entry.Ref, Namespace: entry.Namespace, Key: entry.Key, Size: size})
}
