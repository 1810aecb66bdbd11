package namespaces

import (
	"bytes"
	"cmp"
	"context"
	"slices"
	"strings"

	"github.com/go-json-experiment/json"

	"github.com/hansard-db/hansard/internal/chat"
	"github.com/hansard-db/hansard/repository"
)

// change is one write to an entry, with what it refers to looked up.
type change struct {
	tx        *repository.Tx
	namespace chat.Namespace
	body      chat.EntryBody
	sources   []chat.Source
	vector    []byte
	note      Note
	// quotes, withheld and basis become the version's.
	quotes, withheld bool
	basis            chat.Stamp
}

// standOn gives the change the ground that a version has.
func (c *change) standOn(version *chat.Entry) {
	if version.Learned {
		c.sources, c.quotes = version.Sources, version.Quotes
	} else if fingerprint(&c.body) == fingerprint(&version.EntryBody) {
		c.basis = cmp.Or(version.Basis, version.Stamp)
	}
}

// prepare resolves a draft, as a patch if there is an entry to patch.
func (s *Service) prepare(ctx context.Context, tx *repository.Tx, namespace string, draft *Draft, patching *chat.Entry) (c change, err error) {
	c = change{tx: tx, note: draft.Note}
	if c.namespace, err = Ensure(ctx, tx, namespace); err != nil {
		return c, err
	}
	if patching != nil {
		c.body = draft.patched(c.namespace, patching.EntryBody)
	} else {
		c.body = draft.body(c.namespace)
	}
	if err := checkBody(&c.body, s.limits); err != nil {
		return c, err
	}
	if c.vector, err = draft.vector(c.namespace); err != nil {
		return c, err
	}
	c.sources, err = resolve(ctx, tx, draft.Sources.Value)
	return c, err
}

func (s *Service) write(ctx context.Context, scope chat.Scope, draft *Draft, fn func(*repository.Tx) (chat.Saved[chat.Entry], error)) (chat.Saved[chat.Entry], error) {
	if err := draft.check(s.limits); err != nil {
		return chat.Saved[chat.Entry]{}, err
	}
	return repository.Write(ctx, s.store, scope, func(tx *repository.Tx) (chat.Saved[chat.Entry], error) {
		saved, err := fn(tx)
		tx.Mention(saved.Value.Ref)
		return saved, err
	})
}

// Put stores an entry under a key. A key that expired or was deleted is free,
// and its history goes on.
func (s *Service) Put(ctx context.Context, scope chat.Scope, ref chat.EntryRef, draft Draft, expect chat.Precondition) (chat.Saved[chat.Entry], error) {
	return s.write(ctx, scope, &draft, func(tx *repository.Tx) (saved chat.Saved[chat.Entry], err error) {
		c, err := s.prepare(ctx, tx, ref.Namespace, &draft, nil)
		if err != nil {
			return saved, err
		}
		return c.put(ctx, ref, expect)
	})
}

func (c *change) put(ctx context.Context, ref chat.EntryRef, expect chat.Precondition) (saved chat.Saved[chat.Entry], err error) {
	entry, err := c.tx.Entry(ctx, ref)
	if chat.IsNotFound(err) {
		entry = c.blank(ref.Key)
	} else if err != nil {
		return saved, err
	}
	if err := expect.Check("entry", liveVersion(&entry)); err != nil {
		return saved, err
	}
	if saved.Created = entry.Status != chat.EntryActive; saved.Created || !sameBody(&entry.EntryBody, &c.body) {
		saved.Value, err = c.commit(ctx, entry, "")
	} else {
		saved.Value, err = c.restate(ctx, entry)
	}
	return saved, err
}

// Add stores an entry under a new key, unless a live one has the same text and subject.
func (s *Service) Add(ctx context.Context, scope chat.Scope, namespace string, draft Draft) (chat.Saved[chat.Entry], error) {
	return s.write(ctx, scope, &draft, func(tx *repository.Tx) (chat.Saved[chat.Entry], error) {
		c, err := s.prepare(ctx, tx, namespace, &draft, nil)
		if err != nil {
			return chat.Saved[chat.Entry]{}, err
		}
		// Case and inner spacing may be what a caller means to store.
		return c.add(ctx, strings.TrimSpace)
	})
}

// Patch changes some fields of a live entry. Unless it changes the text, the
// entry still stands on the same sources.
func (s *Service) Patch(ctx context.Context, scope chat.Scope, ref chat.EntryRef, draft Draft, expect chat.Precondition) (chat.Entry, error) {
	saved, err := s.write(ctx, scope, &draft, func(tx *repository.Tx) (saved chat.Saved[chat.Entry], err error) {
		entry, err := live(tx.Entry(ctx, ref))
		if err != nil {
			return saved, err
		}
		if err := expect.Check("entry", entry.Version); err != nil {
			return saved, err
		}
		c, err := s.prepare(ctx, tx, ref.Namespace, &draft, &entry)
		if err != nil {
			return saved, err
		}
		if !draft.Sources.Set && c.body.Content == entry.Content {
			c.standOn(&entry)
			c.withheld = entry.Withheld
		}
		if draft.Confidence.Set {
			entry.Trust(c.body.Confidence, tx.Now())
		}
		if sameBody(&entry.EntryBody, &c.body) && (!draft.Sources.Set || slices.Equal(c.sources, entry.Sources)) {
			saved.Value, err = c.restate(ctx, entry)
		} else {
			saved.Value, err = c.commit(ctx, entry, "")
		}
		return saved, err
	})
	return saved.Value, err
}

// Revert makes a new version like an earlier one, which also brings back an
// entry that expired or was deleted.
func (s *Service) Revert(ctx context.Context, scope chat.Scope, ref chat.EntryRef, version int64, note Note, expect chat.Precondition) (chat.Entry, error) {
	if version < 1 {
		return chat.Entry{}, chat.Invalid("version", "must name the version to go back to, from 1")
	}
	saved, err := s.write(ctx, scope, &Draft{Note: note}, func(tx *repository.Tx) (saved chat.Saved[chat.Entry], err error) {
		entry, err := tx.Entry(ctx, ref)
		if err != nil {
			return saved, err
		}
		if err := expect.Check("entry", entry.Version); err != nil {
			return saved, err
		}
		past, err := tx.EntryVersion(ctx, ref, version)
		if chat.IsNotFound(err) {
			return saved, chat.FieldErrorf(chat.CodeNotFound, "version", "the entry has no version %d; GET …/versions lists them", version)
		} else if err != nil {
			return saved, err
		}
		n, err := tx.Namespace(ctx, ref.Namespace)
		if err == nil {
			saved.Value, err = restore(ctx, tx, n, entry, &past, note)
		}
		return saved, err
	})
	return saved.Value, err
}

// restore makes a new version like a past one. Of one that was hidden it makes the caller's own, or it would be hidden again.
func restore(ctx context.Context, tx *repository.Tx, n chat.Namespace, entry chat.Entry, past *chat.Entry, note Note) (chat.Entry, error) {
	c := change{tx: tx, namespace: n, body: past.EntryBody, vector: past.Embedding, note: note, withheld: past.Withheld}
	if past.Status != chat.EntryHidden {
		c.standOn(past)
	}
	return c.commit(ctx, entry, chat.OpRevert)
}

func liveVersion(e *chat.Entry) int64 {
	if e.Status != chat.EntryActive {
		return 0
	}
	return e.Version
}

func sameBody(a, b *chat.EntryBody) bool {
	first, errA := json.Marshal(a)
	second, errB := json.Marshal(b)
	return errA == nil && errB == nil && bytes.Equal(first, second)
}

func (c *change) blank(key string) chat.Entry {
	return chat.Entry{Namespace: c.namespace.ID, NamespaceRow: c.namespace.Row, Key: key, CreatedAt: c.tx.Now()}
}

// add makes a new entry, or counts a duplicate of one whose text is the same once normalised.
func (c *change) add(ctx context.Context, normalise func(string) string) (saved chat.Saved[chat.Entry], err error) {
	alike, err := c.tx.EntriesLike(ctx, c.namespace.Row, fingerprint(&c.body))
	if err != nil {
		return saved, err
	}
	for _, entry := range alike {
		if entry.Status == chat.EntryActive && c.saysAgain(&entry, normalise) {
			countDuplicate(c.tx, &entry)
			saved.Value, err = c.repeat(ctx, entry)
			return saved, err
		}
	}
	saved.Created = true
	saved.Value, err = c.commit(ctx, c.blank(chat.NewID(generatedKey)), "")
	return saved, err
}

// repeat takes a duplicate. The entry lasts as long as either write asked, and
// gains a pin and tags; if that changes it, it gets a version.
func (c *change) repeat(ctx context.Context, entry chat.Entry) (chat.Entry, error) {
	merged := entry.EntryBody
	if merged.TTL != 0 && (c.body.TTL == 0 || c.body.TTL > merged.TTL) {
		merged.TTL = c.body.TTL
	}
	merged.Pinned = merged.Pinned || c.body.Pinned
	for _, tag := range c.body.Tags {
		if !slices.Contains(merged.Tags, tag) {
			merged.Tags = append(slices.Clip(merged.Tags), tag)
		}
	}
	if sameBody(&merged, &entry.EntryBody) {
		return c.restate(ctx, entry)
	}
	if c.body = merged; entry.Learned && len(c.sources) > 0 {
		c.sources = inOrder(slices.Concat(entry.Sources, c.sources))
	}
	return c.commit(ctx, entry, "")
}

// commit makes the change the entry's next version, if the quotas allow it.
func (c *change) commit(ctx context.Context, entry chat.Entry, op chat.Op) (chat.Entry, error) {
	added, grown, usual := int64(1), c.body.Size(), chat.OpCreate
	if entry.Status == chat.EntryActive {
		added, grown, usual = 0, grown-entry.Size(), chat.OpUpdate
	}
	if err := checkQuota(ctx, c.tx, c.namespace, added, grown); err != nil {
		return entry, err
	}
	if c.vector != nil || c.body.Content != entry.Content {
		entry.Embedding = c.vector
	}
	if entry.Status != chat.EntryActive || c.body.Confidence != entry.EntryBody.Confidence || c.body.Content != entry.Content {
		entry.Trusted, entry.TrustedAt = c.body.Confidence, c.tx.Now()
	}
	entry.EntryBody, entry.Sources, entry.Learned, entry.Quotes, entry.Withheld = c.body, c.sources, len(c.sources) > 0, c.quotes, c.withheld
	entry.Basis = c.basis
	err := addVersion(ctx, c.tx, &entry, cmp.Or(op, usual), c.note)
	return entry, err
}

// restate takes a write that changes nothing: the TTL starts again, and new
// sources are added. A write without sources makes the version the caller's
// own, so that it no longer goes when a message does.
func (c *change) restate(ctx context.Context, entry chat.Entry) (chat.Entry, error) {
	if len(c.sources) == 0 && entry.Learned {
		if err := c.tx.MarkOwn(ctx, citingOf(&entry)); err != nil {
			return entry, err
		}
	}
	if err := c.tx.Cite(ctx, &entry, c.sources); err != nil {
		return entry, err
	}
	if c.vector != nil {
		entry.Embedding = c.vector
	}
	entry.Sources, entry.ExpiresAt = inOrder(append(entry.Sources, c.sources...)), c.tx.Now().Deadline(entry.TTL)
	return entry, c.tx.SaveEntry(ctx, &entry)
}

// addVersion stores entry's body and sources as its next version.
func addVersion(ctx context.Context, tx *repository.Tx, entry *chat.Entry, op chat.Op, note Note) error {
	event := chat.EntryUpdated
	if entry.Status != chat.EntryActive {
		event = chat.EntryCreated
	}
	entry.LastVersion++
	entry.Version, entry.Op, entry.Reason = entry.LastVersion, op, note.Reason
	entry.Actor = cmp.Or(string(note.Actor), tx.Scope().Actor, tx.Scope().User)
	entry.UpdatedAt, entry.Strength, entry.Fingerprint = tx.Now(), 1, fingerprint(&entry.EntryBody)
	entry.Status, entry.ExpiresAt, entry.DeletedAt = chat.EntryActive, tx.Now().Deadline(entry.TTL), 0
	entry.Slot, entry.Confidence = slotOf(&entry.EntryBody), entry.ConfidenceAt(tx.Now())
	switch op {
	case chat.OpDelete:
		event, entry.Status, entry.ExpiresAt, entry.DeletedAt = chat.EntryRemoved, chat.EntryDeleted, 0, tx.Now()
	case chat.OpArchive:
		event, entry.Status, entry.ExpiresAt = chat.EntryRemoved, chat.EntryArchived, 0
	}
	err := tx.AddVersion(ctx, entry)
	emit(tx, event, headOf(entry), entry.Size())
	return err
}

// checkQuota accepts growth that the namespace has room for. It runs under the
// user's lock, so racing writes cannot both take the last place. What has
// expired takes no room, swept or not.
func checkQuota(ctx context.Context, tx *repository.Tx, n chat.Namespace, added, grown int64) error {
	fits := func() bool {
		return (added == 0 || n.Stats.Active+added <= n.MaxEntries) && (grown <= 0 || n.Stats.Bytes+grown <= n.MaxSizeBytes)
	}
	if fits() {
		return nil
	}
	if err := countExpired(ctx, tx, &n); err != nil || fits() {
		return err
	}
	if added > 0 && n.Stats.Active+added > n.MaxEntries {
		return chat.Errorf(chat.CodeQuotaExceeded, "the namespace %q is at its max_entries of %d; delete entries or raise the quota", n.ID, n.MaxEntries)
	}
	return chat.Errorf(chat.CodeQuotaExceeded, "the namespace %q would hold %d bytes, past its max_size_bytes of %d; delete entries or raise the quota",
		n.ID, n.Stats.Bytes+grown, n.MaxSizeBytes)
}
