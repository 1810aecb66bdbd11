package repository

import (
	"cmp"
	"context"
	"database/sql"
	"slices"

	"github.com/hansard-db/hansard/internal/chat"
)

// Citing is a version of an entry that cites a message.
type Citing struct {
	Entry   chat.Ref
	Version int64
	// Hidden says that none of its sources is on an active branch.
	Hidden bool
}

func scanCiting(rows *sql.Rows) (c Citing, err error) {
	var row int64
	err = rows.Scan(&row, &c.Version, &c.Hidden)
	c.Entry = chat.RefOf(chat.KindEntry, row)
	return c, err
}

// Cite adds sources to e's version.
func (tx *Tx) Cite(ctx context.Context, e *chat.Entry, sources []chat.Source) error {
	for _, source := range sources {
		err := tx.exec(ctx, `INSERT INTO entry_sources (entry_id, version, message_id, user_id) VALUES (?, ?, ?, ?) ON CONFLICT DO NOTHING`,
			e.Ref.Row(), e.Version, source.Ref, tx.user)
		if err != nil {
			return err
		}
	}
	return nil
}

const selectCiting = `SELECT DISTINCT s.entry_id, s.version, v.hidden FROM entry_sources s JOIN entry_versions v ON v.entry_id = s.entry_id AND v.version = s.version`

// Quoting returns the versions that quote a message.
func (tx *Tx) Quoting(ctx context.Context, message chat.Ref) ([]Citing, error) {
	return collect(ctx, tx.querier, scanCiting, selectCiting+` WHERE s.message_id = ? AND s.user_id = ? AND v.learned AND v.quotes ORDER BY 1, 2`, message, tx.user)
}

// Withdraw removes some versions' citations of a message. It returns those that are learned and now cite nothing, in order of their entries.
func (tx *Tx) Withdraw(ctx context.Context, message chat.Ref, versions []Citing) (orphans []Citing, err error) {
	for _, c := range versions {
		lone, err := collect(ctx, tx.querier, scanCiting, selectCiting+` WHERE s.entry_id = ? AND s.version = ? AND s.user_id = ? AND v.learned AND NOT EXISTS (
			SELECT 1 FROM entry_sources o WHERE o.entry_id = s.entry_id AND o.version = s.version AND o.message_id <> ?)`, c.Entry.Row(), c.Version, tx.user, message)
		if err == nil {
			err = tx.exec(ctx, `DELETE FROM entry_sources WHERE entry_id = ? AND version = ? AND message_id = ? AND user_id = ?`, c.Entry.Row(), c.Version, message, tx.user)
		}
		if orphans = append(orphans, lone...); err != nil {
			return nil, err
		}
	}
	slices.SortStableFunc(orphans, func(a, b Citing) int { return cmp.Compare(a.Entry, b.Entry) })
	return orphans, nil
}

// Uncite removes the citations of the messages in a span. It returns the
// learned versions that quote one of them, or now cite nothing.
func (tx *Tx) Uncite(ctx context.Context, span chat.Span) ([]Citing, error) {
	orphans, err := collect(ctx, tx.querier, scanCiting, selectCiting+`
		WHERE s.message_id BETWEEN ? AND ? AND s.user_id = ? AND v.learned AND (v.quotes OR NOT EXISTS (
			SELECT 1 FROM entry_sources o WHERE o.entry_id = s.entry_id AND o.version = s.version AND o.message_id NOT BETWEEN ? AND ?))
		ORDER BY 1, 2`, span.First, span.Last, tx.user, span.First, span.Last)
	if err != nil {
		return nil, err
	}
	return orphans, tx.exec(ctx, `DELETE FROM entry_sources WHERE message_id BETWEEN ? AND ? AND user_id = ?`, span.First, span.Last, tx.user)
}

// MarkOwn makes a version stand by itself, whatever it cites later.
func (tx *Tx) MarkOwn(ctx context.Context, c Citing) error {
	return tx.exec(ctx, `UPDATE entry_versions SET learned = FALSE, hidden = FALSE, flips = flips + flips % 2 WHERE entry_id = ? AND version = ? AND user_id = ?`, c.Entry.Row(), c.Version, tx.user)
}

// addSources fills in each entry's sources, less those in conversations that are out of sight.
func (tx *Tx) addSources(ctx context.Context, entries []chat.Entry) error {
	if len(entries) == 0 {
		return nil
	}
	places := make(map[Citing]*chat.Entry, len(entries))
	refs, versions := make([]chat.Ref, len(entries)), make([]int64, len(entries))
	for i := range entries {
		e := &entries[i]
		places[Citing{Entry: e.Ref, Version: e.Version}], refs[i], versions[i] = e, e.Ref, e.Version
	}
	return tx.each(ctx, func(rows *sql.Rows) (bool, error) {
		var row, version int64
		var source chat.Source
		err := rows.Scan(&row, &version, &source.Ref, &source.ConversationID, &source.MessageID)
		if e := places[Citing{Entry: chat.RefOf(chat.KindEntry, row), Version: version}]; e != nil {
			e.Sources = append(e.Sources, source)
		}
		return true, err
	}, `SELECT s.entry_id, s.version, s.message_id, c.name, m.name
		FROM entry_sources s JOIN messages m ON m.id = s.message_id JOIN conversations c ON c.id = m.conversation_id
		WHERE s.entry_id IN (?*) AND +s.version IN (?*) AND s.user_id = ? AND c.`+unexpired+` ORDER BY s.entry_id, s.version, s.message_id`,
		rowsOf(refs), versions, tx.user, tx.now)
}
