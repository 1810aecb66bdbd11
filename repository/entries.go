package repository

import (
	"context"
	"database/sql"
	"math"
	"strings"

	"github.com/go-json-experiment/json"

	"github.com/hansard-db/hansard/internal/chat"
)

// selectEntries needs a condition that picks the version, such as atCurrent.
const selectEntries = `
	SELECT e.id, e.namespace_id, n.name, n.half_life, e.name, e.status, e.version, e.last_version, e.fingerprint, e.slot, e.confidence, e.confidence_at, e.relevance,
		e.access_count, e.duplicate_count, e.reinforcement_count, e.recalled_at, e.created_at,
		v.version, v.stamp, v.basis, v.op, v.actor, v.reason, v.learned, v.quotes, v.hidden, v.withheld, v.expires_at, v.created_at, v.body, v.embedding
	FROM entries e JOIN namespaces n ON n.id = e.namespace_id JOIN entry_versions v ON v.entry_id = e.id`

const (
	atCurrent = `v.version = e.version`
	atTime    = `v.version = (SELECT max(version) FROM entry_versions WHERE entry_id = e.id AND created_at <= ? AND NOT hidden)`
	// unswept is the condition of the indexes of due entries.
	unswept = `e.status = 'active' AND e.expires_at > 0 AND e.expires_at <= ?`
)

// entriesWhere returns entries, with their sources, as they stand at the
// transaction's time; or with asOf, as they stood then.
func (tx *Tx) entriesWhere(ctx context.Context, asOf chat.Time, where *conditions, rest string, args ...any) ([]chat.Entry, error) {
	where.add(`+e.user_id = ? AND n.name IS NOT NULL`, tx.user)
	entries, err := collect(ctx, tx.querier, func(rows *sql.Rows) (chat.Entry, error) { return tx.scanEntry(rows, asOf) },
		selectEntries+where.String()+rest, append(where.args, args...)...)
	if err != nil {
		return nil, err
	}
	return entries, tx.addSources(ctx, entries)
}

func (tx *Tx) scanEntry(rows *sql.Rows, asOf chat.Time) (e chat.Entry, err error) {
	var row, current int64
	var halfLife chat.Duration
	var body []byte
	var hidden bool
	err = rows.Scan(&row, &e.NamespaceRow, &e.Namespace, &halfLife, &e.Key, &e.Status, &current, &e.LastVersion, &e.Fingerprint, &e.Slot, &e.Trusted, &e.TrustedAt, &e.Relevance,
		&e.AccessCount, &e.DuplicateCount, &e.ReinforcementCount, &e.RecalledAt, &e.CreatedAt,
		&e.Version, &e.Stamp, &e.Basis, &e.Op, &e.Actor, &e.Reason, &e.Learned, &e.Quotes, &hidden, &e.Withheld, &e.ExpiresAt, &e.UpdatedAt, &body, &e.Embedding)
	if err != nil {
		return e, err
	}
	at := tx.now
	if asOf != 0 {
		at = asOf
	}
	switch {
	case e.Op == chat.OpDelete:
		e.Status, e.DeletedAt = chat.EntryDeleted, e.UpdatedAt
	case e.Op == chat.OpArchive:
		e.Status = chat.EntryArchived
	case hidden:
		e.Status = chat.EntryHidden
	case asOf == 0 && e.Version != current:
		e.Status = chat.EntrySuperseded
	case e.ExpiresAt.Passed(at):
		e.Status = chat.EntryExpired
	case asOf != 0, e.Status == chat.EntryHidden: // Its head is about to follow it.
		e.Status = chat.EntryActive
	}
	err = json.Unmarshal(body, &e.EntryBody)
	if e.Confidence = e.EntryBody.Confidence; e.Version == current && e.TrustedAt <= at {
		e.Confidence = e.ConfidenceAt(at)
	}
	e.Ref, e.Strength = chat.RefOf(chat.KindEntry, row), e.StrengthAt(at, halfLife)
	return e, err
}

func (tx *Tx) entryWhere(ctx context.Context, ref chat.EntryRef, asOf chat.Time, version string, args ...any) (chat.Entry, error) {
	var where conditions
	where.add(`n.user_id = ? AND n.name = ? AND e.name = ?`, tx.user, ref.Namespace, ref.Key)
	where.add(version, args...)
	found, err := tx.entriesWhere(ctx, asOf, &where, "")
	return first(found, err, func() error { return chat.NotFound("entry", ref.Key) })
}

// Entry returns an entry's current version, even if it has expired or been
// deleted: its Status says so, and expiry does not wait for the sweeper.
func (tx *Tx) Entry(ctx context.Context, ref chat.EntryRef) (chat.Entry, error) {
	return tx.entryWhere(ctx, ref, 0, atCurrent)
}

// EntryVersion returns one version of an entry.
func (tx *Tx) EntryVersion(ctx context.Context, ref chat.EntryRef, version int64) (chat.Entry, error) {
	return tx.entryWhere(ctx, ref, 0, `v.version = ?`, version)
}

// EntryAsOf returns the version that was current at a time, with the status it had then.
func (tx *Tx) EntryAsOf(ctx context.Context, ref chat.EntryRef, at chat.Time) (chat.Entry, error) {
	return tx.entryWhere(ctx, ref, at, atTime, at)
}

// EntryVersions returns up to limit versions below a number, newest first.
func (tx *Tx) EntryVersions(ctx context.Context, entry chat.Ref, below int64, limit int) ([]chat.Entry, error) {
	var where conditions
	where.add(`e.id = ? AND v.version < ?`, entry.Row(), below)
	return tx.entriesWhere(ctx, 0, &where, ` ORDER BY v.version DESC LIMIT ?`, limit)
}

// EntriesAt returns the current versions of those of refs that exist, of any status.
func (tx *Tx) EntriesAt(ctx context.Context, refs []chat.Ref) ([]chat.Entry, error) {
	if len(refs) == 0 {
		return nil, nil
	}
	var where conditions
	where.add(`e.id IN (?*) AND `+atCurrent, rowsOf(refs))
	return tx.entriesWhere(ctx, 0, &where, "")
}

// Entries returns a page of entries, the most recently created first.
func (tx *Tx) Entries(ctx context.Context, filter chat.EntryFilter, paging chat.Paging) (page chat.Page[chat.Entry], err error) {
	const list = "entries"
	before := int64(math.MaxInt64)
	if err := paging.Position(list, &before); err != nil {
		return page, err
	}
	where := tx.entryConditions(filter)
	where.add(`e.id < ?`, before)
	found, err := tx.entriesWhere(ctx, filter.AsOf, where, ` ORDER BY e.id DESC LIMIT ?`, paging.Limit+1)
	return chat.PageOf(list, found, paging.Limit, func(e chat.Entry) any { return e.Ref.Row() }), err
}

func (tx *Tx) entryConditions(f chat.EntryFilter) *conditions {
	where := &conditions{}
	switch {
	case f.Cited.First != 0:
		where.add(`(e.id, e.version) IN (SELECT entry_id, version FROM entry_sources WHERE message_id BETWEEN ? AND ?)`, f.Cited.First, f.Cited.Last)
	case f.Descendants:
		where.add(`n.user_id = ?`, tx.user)
		if f.Namespace != "" {
			where.addSubtree("n.name", f.Namespace)
		}
	default:
		where.add(`e.namespace_id = (SELECT id FROM namespaces WHERE user_id = ? AND name = ?)`, tx.user, f.Namespace)
	}
	at := tx.now
	if f.AsOf != 0 {
		at = f.AsOf
		where.add(atTime, at)
	} else {
		where.add(atCurrent)
	}
	const shown = `v.op NOT IN ('delete', 'archive') AND NOT v.hidden`
	where.addIf(f.Status == chat.EntryActive, shown+` AND v.`+unexpired, at)
	where.addIf(f.Status == chat.EntryHidden, `v.hidden`)
	where.addIf(f.Status == chat.EntryArchived, `v.op = 'archive'`)
	where.addIf(f.Status == chat.EntryExpired, shown+` AND v.expires_at BETWEEN 1 AND ?`, at)
	where.addIf(f.Status == chat.EntryDeleted, `v.op = 'delete'`)
	where.addIf(f.Since != 0, `v.created_at >= ?`, f.Since)
	where.addIf(f.Until != 0, `v.created_at < ?`, f.Until)
	if f.KeyPrefix != "" {
		where.addPrefix("e.name", f.KeyPrefix)
	}
	wanted := chat.EntryBody{Kind: f.Kind, Category: f.Category, Source: f.Source, Subject: f.Subject, Tags: f.Tags, Related: f.Related}
	for _, label := range labelsOf(&wanted) {
		where.add(`instr(v.labels, ?) > 0`, "\n"+label+"\n")
	}
	return where
}

// labelsOf returns what lists can filter by. No label holds a line break.
func labelsOf(b *chat.EntryBody) (labels []string) {
	add := func(field string, values ...string) {
		for _, value := range values {
			if value != "" {
				labels = append(labels, field+value)
			}
		}
	}
	add("k", b.Kind)
	add("c", b.Category)
	add("o", b.Source)
	add("s", b.Subject)
	add("t", b.Tags...)
	add("r", b.Related...)
	return labels
}

func storedLabels(b *chat.EntryBody) string { return "\n" + strings.Join(labelsOf(b), "\n") + "\n" }

// EntryHead is enough of an entry to expire or purge it.
type EntryHead struct {
	Ref chat.Ref
	chat.EntryRef
}

func (tx *Tx) entryHeads(ctx context.Context, index, where string, args ...any) ([]EntryHead, error) {
	return collect(ctx, tx.querier, func(rows *sql.Rows) (h EntryHead, err error) {
		var row int64
		err = rows.Scan(&row, &h.Namespace, &h.Key)
		h.Ref = chat.RefOf(chat.KindEntry, row)
		return h, err
	}, `SELECT e.id, coalesce(n.name, n.former_name), e.name FROM entries e INDEXED BY `+index+` JOIN namespaces n ON n.id = e.namespace_id
		WHERE e.user_id = ? AND `+where+` LIMIT ?`, append([]any{tx.user}, args...)...)
}

// UnsweptEntries returns up to limit entries that have expired but are still stored as active.
func (tx *Tx) UnsweptEntries(ctx context.Context, limit int) ([]EntryHead, error) {
	return tx.entryHeads(ctx, "entries_due", unswept, tx.now, limit)
}

// EntriesOf returns up to limit entries of a namespace, even a hidden one.
func (tx *Tx) EntriesOf(ctx context.Context, namespace int64, limit int) ([]EntryHead, error) {
	return tx.entryHeads(ctx, "entries_by_age", `e.namespace_id = ?`, namespace, limit)
}

// StandingEntries returns up to limit live entries of the wanted namespaces that are pinned or, after those, insights.
func (tx *Tx) StandingEntries(ctx context.Context, wanted func(namespace string) bool, limit int) (refs []chat.Ref, err error) {
	err = tx.each(ctx, func(rows *sql.Rows) (bool, error) {
		var row int64
		var namespace string
		err := rows.Scan(&row, &namespace)
		if err == nil && wanted(namespace) {
			refs = append(refs, chat.RefOf(chat.KindEntry, row))
		}
		return len(refs) < limit, err
	}, `SELECT e.id, n.name FROM entries e INDEXED BY entries_standing JOIN namespaces n ON n.id = e.namespace_id
		WHERE e.user_id = ? AND e.status = 'active' AND e.standing > 0 AND n.name IS NOT NULL AND e.`+unexpired+` ORDER BY e.standing DESC, e.id DESC`, tx.user, tx.now)
	return refs, err
}

// LiveEntriesKeyed returns the live entries that have one of some keys, in any of the user's namespaces.
func (tx *Tx) LiveEntriesKeyed(ctx context.Context, keys []string) (found []chat.EntryRef, err error) {
	err = tx.all(ctx, &found, `
		SELECT n.name AS namespace, e.name AS "key" FROM namespaces n CROSS JOIN entries e
		WHERE n.user_id = ? AND n.name IS NOT NULL AND e.namespace_id = n.id AND e.name IN (?*) AND e.status = 'active' AND e.`+unexpired, tx.user, keys, tx.now)
	return found, err
}

// FadedEntries returns up to limit active entries, not pinned, that were last changed or recalled before a time.
func (tx *Tx) FadedEntries(ctx context.Context, namespace int64, before chat.Time, limit int) ([]EntryHead, error) {
	return tx.entryHeads(ctx, "entries_by_age", `e.namespace_id = ? AND e.status = 'active' AND e.fading_since <> 0 AND e.fading_since < ? AND e.`+unexpired,
		namespace, before, tx.now, limit)
}
