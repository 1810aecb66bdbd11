package repository

import (
	"context"
	"database/sql"

	"github.com/hansard-db/hansard/internal/chat"
)

// EntriesLike returns a namespace's entries that have a fingerprint, and are live or hidden: the live first, and the oldest.
func (tx *Tx) EntriesLike(ctx context.Context, namespace, fingerprint int64) ([]chat.Entry, error) {
	return tx.entriesMarked(ctx, `e.fingerprint = ?`, namespace, fingerprint)
}

// EntriesInSlot is EntriesLike for those that give the value of one attribute of one subject.
func (tx *Tx) EntriesInSlot(ctx context.Context, namespace, slot int64) ([]chat.Entry, error) {
	return tx.entriesMarked(ctx, `e.slot = ? AND e.slot <> 0`, namespace, slot)
}

func (tx *Tx) entriesMarked(ctx context.Context, marked string, namespace, mark int64) ([]chat.Entry, error) {
	var where conditions
	where.add(`e.namespace_id = ? AND `+marked+` AND `+atCurrent, namespace, mark)
	where.add(`e.status IN ('active', 'hidden') AND e.`+unexpired, tx.now)
	return tx.entriesWhere(ctx, 0, &where, ` ORDER BY e.status, +e.id LIMIT 100`)
}

// VersionsCiting returns the versions that cite a message, whether or not they are current.
func (tx *Tx) VersionsCiting(ctx context.Context, message chat.Ref) ([]chat.Entry, error) {
	var where conditions
	where.add(`v.id IN (SELECT c.id FROM entry_sources s JOIN entry_versions c ON c.entry_id = s.entry_id AND c.version = s.version WHERE s.message_id = ?)`, message)
	return tx.entriesWhere(ctx, 0, &where, ` ORDER BY +v.id`)
}

// NewestVersion returns the newest version that is left of an entry, and one that is not hidden if there is any.
func (tx *Tx) NewestVersion(ctx context.Context, entry chat.Ref) ([]chat.Entry, error) {
	var where conditions
	where.add(`e.id = ?`, entry.Row())
	return tx.entriesWhere(ctx, 0, &where, ` ORDER BY v.hidden, v.version DESC LIMIT 1`)
}

// Neighbours returns up to limit live entries of a namespace that were made before a row or, with later, after it, the nearest first.
func (tx *Tx) Neighbours(ctx context.Context, namespace, row int64, later bool, limit int) ([]chat.Entry, error) {
	side, order := `e.id < ?`, ` ORDER BY e.id DESC LIMIT ?`
	if later {
		side, order = `e.id > ?`, ` ORDER BY e.id LIMIT ?`
	}
	var where conditions
	where.add(`e.namespace_id = ? AND `+side+` AND `+atCurrent, namespace, row)
	where.add(`e.status = 'active' AND e.`+unexpired, tx.now)
	return tx.entriesWhere(ctx, 0, &where, order, limit)
}

// isNote holds for the entries of the daily log, whose keys are "daily/DATE/ID". Bind the time.
const isNote = `e.name > 'daily/0' AND e.name < 'daily/:' AND substr(e.name, 17, 1) = '/' AND e.status IN ('active', 'archived') AND e.` + unexpired

// Day is a date of the daily log.
type Day struct {
	Date  string `json:"date"`
	Notes int64  `json:"count"`
}

// Days returns up to limit dates before one that have notes, newest first.
func (tx *Tx) Days(ctx context.Context, namespace int64, before string, limit int) (days []Day, err error) {
	err = tx.all(ctx, &days, `SELECT substr(e.name, 7, 10) AS date, count(*) AS notes FROM entries e
		WHERE e.namespace_id = ? AND e.name < ? AND `+isNote+` AND +e.user_id = ? GROUP BY 1 ORDER BY 1 DESC LIMIT ?`, namespace, "daily/"+before, tx.now, tx.user, limit)
	return days, err
}

// Notes returns up to limit of a date's notes after a row, oldest first, the archived ones too.
func (tx *Tx) Notes(ctx context.Context, namespace int64, date string, after int64, limit int) ([]chat.Entry, error) {
	var where conditions
	where.add(`e.namespace_id = ? AND +e.id > ? AND `+atCurrent, namespace, after)
	where.addPrefix("e.name", "daily/"+date+"/")
	where.add(isNote, tx.now)
	return tx.entriesWhere(ctx, 0, &where, ` ORDER BY +e.id LIMIT ?`, limit)
}

// SaidAt returns when the newest of a version's sources says that it was written, or 0.
func (tx *Tx) SaidAt(ctx context.Context, c Citing) (at chat.Time, err error) {
	err = tx.each(ctx, func(rows *sql.Rows) (bool, error) { return false, rows.Scan(&at) }, `
		SELECT coalesce(max(m.created_at), 0) FROM entry_sources s JOIN messages m ON m.id = s.message_id WHERE s.entry_id = ? AND s.version = ? AND s.user_id = ?`,
		c.Entry.Row(), c.Version, tx.user)
	return at, err
}

// ShownKeys returns the keys of a namespace's entries that are active or archived.
func (tx *Tx) ShownKeys(ctx context.Context, namespace int64) (keys []string, err error) {
	err = tx.all(ctx, &keys, `SELECT name FROM entries WHERE namespace_id = ? AND status IN ('active', 'archived') AND +user_id = ?`, namespace, tx.user)
	return keys, err
}

// IndexedEntries returns up to limit of a namespace's live entries that are pinned, and up to limit of the newest others, without the daily log's.
func (tx *Tx) IndexedEntries(ctx context.Context, namespace int64, limit int) (refs []chat.Ref, err error) {
	for _, some := range []string{`entries_standing WHERE e.standing > 0 AND e.standing = 2 AND`, `entries_by_age WHERE e.standing < 2 AND`} {
		found, err := collect(ctx, tx.querier, scanRef(chat.KindEntry), `SELECT e.id FROM entries e INDEXED BY `+some+` e.user_id = ? AND e.namespace_id = ?
			AND e.status = 'active' AND e.`+unexpired+` AND NOT (`+isNote+`) ORDER BY e.id DESC LIMIT ?`, tx.user, namespace, tx.now, tx.now, limit)
		if refs = append(refs, found...); err != nil {
			return nil, err
		}
	}
	return refs, nil
}
