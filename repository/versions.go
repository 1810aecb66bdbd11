package repository

import (
	"context"

	"github.com/go-json-experiment/json"

	"github.com/hansard-db/hansard/internal/chat"
)

const versionSize = `length(body) + length(reason) + coalesce(length(embedding), 0)`

// AddVersion stores e as a new version and makes it the current one. Its stamp
// becomes the entry's latest. For an entry that has no Ref yet, it makes the entry and sets the Ref.
func (tx *Tx) AddVersion(ctx context.Context, e *chat.Entry) (err error) {
	var past chat.Grave
	if e.Ref == 0 {
		past, err = tx.Grave(ctx, chat.KindEntry, chat.EntryRef{Namespace: e.Namespace, Key: e.Key})
	} else {
		err = tx.get(ctx, &past.Through, `SELECT last_stamp FROM entries WHERE id = ? AND +user_id = ?`, e.Ref.Row(), tx.user)
	}
	if err != nil {
		return err
	}
	if past.Holds(e.Stamp) {
		e.Stamp = chat.NextStamp(e.UpdatedAt, past.Through)
	}
	return tx.AddStamped(ctx, e)
}

// AddStamped is AddVersion for one that keeps its stamp.
func (tx *Tx) AddStamped(ctx context.Context, e *chat.Entry) error {
	if e.Ref == 0 {
		var row int64
		err := tx.get(ctx, &row, `INSERT INTO entries (user_id, namespace_id, name, status, created_at) VALUES (?, ?, ?, '', ?) RETURNING id`,
			tx.user, e.NamespaceRow, e.Key, e.CreatedAt)
		if err != nil {
			return err
		}
		e.Ref = chat.RefOf(chat.KindEntry, row)
	}
	body, err := json.Marshal(&e.EntryBody, json.OmitZeroStructFields(true))
	if err != nil {
		return err
	}
	err = tx.exec(ctx, `
		INSERT INTO entry_versions (user_id, entry_id, version, stamp, basis, op, actor, learned, quotes, withheld, fingerprint, expires_at, created_at, labels, reason, body, embedding)
		VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)`,
		tx.user, e.Ref.Row(), e.Version, e.Stamp, e.Basis, e.Op, e.Actor, e.Learned, e.Quotes, e.Withheld || tx.scope.Withheld, e.Fingerprint,
		e.ExpiresAt, e.UpdatedAt, storedLabels(&e.EntryBody), blob(e.Reason), body, e.Embedding)
	if err != nil {
		return err
	}
	tx.charge(len(body) + len(e.Reason) + len(e.Embedding))
	if err := tx.Cite(ctx, e, e.Sources); err != nil {
		return err
	}
	if e.Op.Retires() {
		tx.WaiveQuota()
		if err := tx.forget(ctx, e.Ref.Only()); err != nil {
			return err
		}
	}
	return tx.saveHead(ctx, e)
}

// SaveEntry makes e's version the current one, and stores what can change
// without a new version: its expiry, counts and vector.
func (tx *Tx) SaveEntry(ctx context.Context, e *chat.Entry) error {
	if err := tx.refund(ctx, `length(embedding)`, `entry_versions WHERE entry_id = ? AND version = ? AND user_id = ?`, e.Ref.Row(), e.Version, tx.user); err != nil {
		return err
	}
	tx.charge(len(e.Embedding))
	err := tx.exec(ctx, `UPDATE entry_versions SET expires_at = ?, embedding = ? WHERE entry_id = ? AND version = ? AND user_id = ?`,
		e.ExpiresAt, e.Embedding, e.Ref.Row(), e.Version, tx.user)
	if err != nil {
		return err
	}
	return tx.saveHead(ctx, e)
}

func (tx *Tx) saveHead(ctx context.Context, e *chat.Entry) error {
	if err := tx.syncVector(ctx, e); err != nil {
		return err
	}
	fadingSince := max(e.UpdatedAt, e.RecalledAt)
	if e.Pinned {
		fadingSince = 0
	}
	return tx.changeEntry(ctx, e.Ref, `
		UPDATE entries SET status = ?, version = ?, last_version = ?, size = ?, fingerprint = ?, duplicate_count = ?, fading_since = ?,
			standing = ?, expires_at = ?, slot = ?, confidence = ?, confidence_at = ?, reinforcement_count = ?, updated_at = ?, last_stamp = greatest(last_stamp, ?)`,
		e.Status, e.Version, e.LastVersion, e.Size(), e.Fingerprint, e.DuplicateCount, fadingSince, standingOf(e), e.ExpiresAt,
		e.Slot, e.Trusted, e.TrustedAt, e.ReinforcementCount, e.UpdatedAt, e.Stamp)
}

// MarkExpired stores that an entry has expired.
func (tx *Tx) MarkExpired(ctx context.Context, entry chat.Ref) error {
	if err := tx.dropVectors(ctx, entry.Only()); err != nil {
		return err
	}
	return tx.changeEntry(ctx, entry, `UPDATE entries SET status = 'expired'`)
}

// Access is some recalls of one entry.
type Access struct {
	Entry chat.Ref
	Count int64
	// Relevance is the sum of their scores, and At the time of the last.
	Relevance float64
	At        chat.Time
}

// CountAccesses renews the strength of entries. It is no change of theirs: it makes no event, and restarts no TTL.
func (tx *Tx) CountAccesses(ctx context.Context, accesses []Access) error {
	var rows []int64
	for _, a := range accesses {
		err := tx.exec(ctx, `
			UPDATE entries SET access_count = access_count + ?, relevance = relevance + ?, recalled_at = greatest(recalled_at, ?),
				fading_since = CASE WHEN fading_since = 0 THEN 0 ELSE greatest(fading_since, ?) END
			WHERE id = ? AND +user_id = ?`, a.Count, a.Relevance, a.At, a.At, a.Entry.Row(), tx.user)
		if err != nil {
			return err
		}
		rows = append(rows, a.Entry.Row())
	}
	return tx.exec(ctx, `UPDATE namespaces SET consolidate_at = ? WHERE consolidate_at = 0 AND +user_id = ?
		AND id IN (SELECT namespace_id FROM entries WHERE id IN (?*) AND access_count >= 2)`, tx.NextNight(), tx.user, rows)
}

// PurgeEntry destroys an entry with all its versions.
func (tx *Tx) PurgeEntry(ctx context.Context, entry chat.Ref) error {
	if err := tx.refund(ctx, versionSize, `entry_versions WHERE entry_id = ? AND user_id = ?`, entry.Row(), tx.user); err != nil {
		return err
	}
	if err := tx.dropVectors(ctx, entry.Only()); err != nil {
		return err
	}
	if err := tx.changeEntry(ctx, entry, `DELETE FROM entries`); err != nil {
		return err
	}
	if err := tx.dropBriefings(ctx, entry, 0); err != nil {
		return err
	}
	return tx.forget(ctx, entry.Only())
}

// PurgeVersion destroys one version, and returns its stamp unless another has that too.
// If it was the current one, the caller must save another as current, or purge the entry.
func (tx *Tx) PurgeVersion(ctx context.Context, entry chat.Ref, version int64) (stamp chat.Stamp, err error) {
	err = tx.get(ctx, &stamp, `SELECT coalesce(max(stamp), '') FROM entry_versions v WHERE entry_id = ? AND version = ? AND user_id = ?
		AND NOT EXISTS (SELECT 1 FROM entry_versions o WHERE o.entry_id = v.entry_id AND o.stamp = v.stamp AND o.version <> v.version)`, entry.Row(), version, tx.user)
	if err == nil {
		_, err = tx.discard(ctx, versionSize, `entry_versions WHERE entry_id = ? AND version = ? AND user_id = ?`, entry.Row(), version, tx.user)
	}
	if err == nil {
		err = tx.dropBriefings(ctx, entry, version)
	}
	if err != nil {
		return "", err
	}
	return stamp, tx.forget(ctx, entry.Only())
}

// changeEntry is the one way in which an entry's row changes, so that its
// namespace's counters always agree with the rows.
func (tx *Tx) changeEntry(ctx context.Context, entry chat.Ref, statement string, args ...any) error {
	if err := tx.tally(ctx, entry, -1); err != nil {
		return err
	}
	if err := tx.exec(ctx, statement+` WHERE id = ? AND user_id = ?`, append(args, entry.Row(), tx.user)...); err != nil {
		return err
	}
	return tx.tally(ctx, entry, 1)
}
