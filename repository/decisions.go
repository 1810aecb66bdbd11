package repository

import (
	"context"
	"database/sql"
	"math"

	"github.com/hansard-db/hansard/internal/chat"
)

const selectDecisions = `
	SELECT d.id, d.name, d.op, coalesce(e.id, 0), coalesce(e.name, ''), d.version, d.previous, d.reason, d.actor, d.reverted_at, d.created_at
	FROM decisions d LEFT JOIN entries e ON e.id = d.entry_id`

func scanDecision(rows *sql.Rows) (d chat.Decision, err error) {
	var entry int64
	err = rows.Scan(&d.Row, &d.ID, &d.Op, &entry, (*string)(&d.Key), &d.Version, &d.Previous, &d.Reason, &d.Actor, &d.RevertedAt, &d.CreatedAt)
	d.Entry = chat.RefOf(chat.KindEntry, entry)
	return d, err
}

// InsertDecision logs a decision. Its key is its entry's, and is gone once that is purged.
func (tx *Tx) InsertDecision(ctx context.Context, namespace int64, d *chat.Decision) error {
	return tx.exec(ctx, `
		INSERT INTO decisions (user_id, namespace_id, name, op, entry_id, version, previous, reason, actor, reverted_at, created_at) VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)`,
		tx.user, namespace, d.ID, d.Op, d.Entry.Row(), d.Version, d.Previous, d.Reason, d.Actor, d.RevertedAt, d.CreatedAt)
}

// Decision returns one of a namespace's decisions.
func (tx *Tx) Decision(ctx context.Context, namespace int64, id string) (chat.Decision, error) {
	found, err := collect(ctx, tx.querier, scanDecision, selectDecisions+` WHERE d.namespace_id = ? AND d.name = ? AND +d.user_id = ?`, namespace, id, tx.user)
	return first(found, err, func() error { return chat.NotFound("decision", id) })
}

// Decisions returns a page of a namespace's decisions, newest first. An op, or an entry's key, narrows it.
func (tx *Tx) Decisions(ctx context.Context, namespace int64, op chat.Verdict, key string, paging chat.Paging) (page chat.Page[chat.Decision], err error) {
	const list = "decisions"
	before := int64(math.MaxInt64)
	if err := paging.Position(list, &before); err != nil {
		return page, err
	}
	var where conditions
	where.add(`+d.user_id = ? AND d.id < ?`, tx.user, before)
	where.addIf(key == "", `d.namespace_id = ?`, namespace)
	where.addIf(key != "", `d.entry_id = (SELECT id FROM entries WHERE namespace_id = ? AND name = ?)`, namespace, key)
	where.addIf(op != "", `d.op = ?`, op)
	found, err := collect(ctx, tx.querier, scanDecision, selectDecisions+where.String()+` ORDER BY d.id DESC LIMIT ?`, append(where.args, paging.Limit+1)...)
	return chat.PageOf(list, found, paging.Limit, func(d chat.Decision) any { return d.Row }), err
}

// MarkReverted records that a decision has been undone.
func (tx *Tx) MarkReverted(ctx context.Context, d *chat.Decision) error {
	d.RevertedAt = tx.now
	return tx.exec(ctx, `UPDATE decisions SET reverted_at = ? WHERE id = ? AND +user_id = ?`, tx.now, d.Row, tx.user)
}

// PruneDecisions drops up to limit decisions from before a time that changed nothing.
func (tx *Tx) PruneDecisions(ctx context.Context, before chat.Time, limit int) (done bool, err error) {
	dropped, err := tx.affect(ctx, `DELETE FROM decisions WHERE id IN (
		SELECT id FROM decisions INDEXED BY decisions_idle WHERE user_id = ? AND created_at < ? AND op IN ('noop', 'reject') LIMIT ?)`, tx.user, before, limit)
	return dropped < int64(limit), err
}

// Forbid records that nothing with one of some marks is to be learned again from the messages that an entry's versions cite.
// The rows go with those messages.
func (tx *Tx) Forbid(ctx context.Context, entry chat.Ref) error {
	for _, mark := range []string{`v.fingerprint`, `e.slot`} {
		err := tx.exec(ctx, `
			INSERT INTO forgotten (message_id, mark, user_id)
			SELECT DISTINCT s.message_id, `+mark+`, s.user_id FROM entry_sources s JOIN entries e ON e.id = s.entry_id
				JOIN entry_versions v ON v.entry_id = s.entry_id AND v.version = s.version
			WHERE s.entry_id = ? AND s.user_id = ? AND (NOT v.quotes OR instr(v.labels, ?) > 0) AND `+mark+` <> 0 ON CONFLICT DO NOTHING`,
			entry.Row(), tx.user, storedLabels(&chat.EntryBody{Source: chat.WorkerExtractor}))
		if err != nil {
			return err
		}
	}
	return nil
}

// Hushed is the mark of a message that only tells of something forgotten. It forbids nothing to be learned.
const Hushed int64 = 1

// Hush gives a message the mark Hushed.
func (tx *Tx) Hush(ctx context.Context, message chat.Ref) error {
	return tx.exec(ctx, `INSERT INTO forgotten (message_id, mark, user_id) VALUES (?, ?, ?) ON CONFLICT DO NOTHING`, message, Hushed, tx.user)
}

// Forgotten returns, for those of some messages that have any, the marks of what must not be learned from them again.
func (tx *Tx) Forgotten(ctx context.Context, messages []chat.Ref) (map[chat.Ref][]int64, error) {
	marks := map[chat.Ref][]int64{}
	if len(messages) == 0 {
		return marks, nil
	}
	return marks, tx.each(ctx, func(rows *sql.Rows) (bool, error) {
		var message chat.Ref
		var mark int64
		err := rows.Scan(&message, &mark)
		marks[message] = append(marks[message], mark)
		return true, err
	}, `SELECT message_id, mark FROM forgotten WHERE message_id IN (?*) AND +user_id = ?`, int64s(messages), tx.user)
}
