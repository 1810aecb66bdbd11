package repository

import (
	"context"
	"database/sql"

	"github.com/hansard-db/hansard/internal/chat"
)

// A Standing is the place that an entry has in prompts and briefings. Its values are stored.
type Standing int

// The standings.
const (
	StandingEpisode Standing = iota - 1
	StandingOrdinary
	StandingInsight
	StandingPinned
)

func standingOf(e *chat.Entry) Standing {
	switch {
	case e.Pinned:
		return StandingPinned
	case e.Kind == chat.KindInsight:
		return StandingInsight
	case e.Kind == chat.KindEpisode:
		return StandingEpisode
	}
	return StandingOrdinary
}

// LatestEntries returns up to limit of a namespace's live entries of one standing, those that changed last.
func (tx *Tx) LatestEntries(ctx context.Context, namespace int64, standing Standing, limit int) ([]chat.Entry, error) {
	refs, err := collect(ctx, tx.querier, scanRef(chat.KindEntry), `SELECT e.id FROM entries e INDEXED BY entries_by_change
		WHERE e.namespace_id = ? AND e.standing = ? AND e.status = 'active' AND e.`+unexpired+` AND +e.user_id = ? ORDER BY e.updated_at DESC, e.id DESC LIMIT ?`,
		namespace, standing, tx.now, tx.user, limit)
	if err != nil {
		return nil, err
	}
	return tx.EntriesAt(ctx, refs)
}

// NamespacesNamed returns those of some namespaces that exist, the deepest of a line first.
func (tx *Tx) NamespacesNamed(ctx context.Context, ids []string) ([]chat.Namespace, error) {
	return collect(ctx, tx.querier, scanNamespace, selectNamespaces+` WHERE user_id = ? AND name IN (?*) ORDER BY name DESC`, tx.user, ids)
}

// selectBriefings leaves out one that quotes a namespace which is being purged.
const selectBriefings = `SELECT b.id, b.name, b.hash, b.tokens, b.created_at, b.text FROM briefings b WHERE NOT EXISTS (
	SELECT 1 FROM briefing_quotes q JOIN namespaces n ON n.id = q.namespace_id WHERE q.briefing_id = b.id AND n.name IS NULL)`

func scanBriefing(rows *sql.Rows) (b chat.Briefing, err error) {
	var row int64
	err = rows.Scan(&row, (*string)(&b.ID), &b.Hash, &b.Tokens, &b.CreatedAt, &b.Text)
	b.Ref = chat.RefOf(chat.KindBriefing, row)
	return b, err
}

// Briefing returns a frozen briefing, without its Quotes.
func (tx *Tx) Briefing(ctx context.Context, namespace, id string) (chat.Briefing, error) {
	found, err := collect(ctx, tx.querier, scanBriefing,
		selectBriefings+` AND b.namespace_id = (SELECT id FROM namespaces WHERE user_id = ? AND name = ?) AND b.name = ?`, tx.user, namespace, id)
	return first(found, err, func() error {
		return chat.Errorf(chat.CodeNotFound, "there is no briefing %q; check the id and the namespace, or make a new one if something in it has been erased", id)
	})
}

// BriefingsAfter returns up to limit of a namespace's frozen briefings after a row.
func (tx *Tx) BriefingsAfter(ctx context.Context, namespace, after int64, limit int) ([]chat.Briefing, error) {
	return collect(ctx, tx.querier, scanBriefing, selectBriefings+` AND b.namespace_id = ? AND b.id > ? AND +b.user_id = ? ORDER BY b.id LIMIT ?`, namespace, after, tx.user, limit)
}

// QuotedName is a task or, with a Version, a version of an entry. Its JSON form is stored in exports.
type QuotedName struct {
	Namespace string `json:"namespace"`
	Key       string `json:"key"`
	Version   int64  `json:"version,omitzero"`
}

// QuotedIn names what a briefing repeats.
func (tx *Tx) QuotedIn(ctx context.Context, briefing chat.Ref) (names []QuotedName, err error) {
	err = tx.all(ctx, &names, `SELECT n.name AS namespace, coalesce(e.name, t.name) AS "key", q.version FROM briefing_quotes q JOIN namespaces n ON n.id = q.namespace_id
		LEFT JOIN entries e ON q.version > 0 AND e.id = (-q.ref) >> 3 LEFT JOIN tasks t ON q.version = 0 AND t.id = (-q.ref) >> 3
		WHERE q.briefing_id = ? AND q.user_id = ? ORDER BY 1, 2, 3`, briefing.Row(), tx.user)
	return names, err
}

// InsertBriefing freezes a briefing, and sets its Ref.
func (tx *Tx) InsertBriefing(ctx context.Context, namespace int64, b *chat.Briefing) error {
	var row int64
	err := tx.get(ctx, &row, `INSERT INTO briefings (user_id, namespace_id, name, hash, tokens, created_at, text) VALUES (?, ?, ?, ?, ?, ?, ?) RETURNING id`,
		tx.user, namespace, string(b.ID), b.Hash, b.Tokens, b.CreatedAt, blob(b.Text))
	if err != nil {
		return err
	}
	b.Ref = chat.RefOf(chat.KindBriefing, row)
	tx.charge(len(b.Text))
	return insertRows(ctx, tx.querier, `INSERT INTO briefing_quotes (briefing_id, ref, version, namespace_id, user_id)`, b.Quotes,
		func(q chat.Quoted) []any { return []any{row, int64(q.Ref), q.Version, q.NamespaceRow, tx.user} })
}

// Stands reports whether all that a briefing repeats is still there.
func (tx *Tx) Stands(ctx context.Context, quotes []chat.Quoted) (stands bool, err error) {
	stands = true
	for i := 0; err == nil && stands && i < len(quotes); i++ {
		q := quotes[i]
		err = tx.get(ctx, &stands, `SELECT EXISTS (SELECT 1 FROM namespaces WHERE id = ? AND name IS NOT NULL AND +user_id = ?) AND (
			EXISTS (SELECT 1 FROM entry_versions WHERE entry_id = ? AND version = ?) OR (? AND EXISTS (SELECT 1 FROM tasks WHERE id = ?)))`,
			q.NamespaceRow, tx.user, q.Ref.Row(), q.Version, q.Version == 0, q.Ref.Row())
	}
	return stands, err
}

// dropBriefings destroys the briefings that quote something: one version of it or, with 0, any.
func (tx *Tx) dropBriefings(ctx context.Context, ref chat.Ref, version int64) error {
	quoting, err := collect(ctx, tx.querier, scanRef(chat.KindBriefing),
		`SELECT briefing_id FROM briefing_quotes WHERE ref = ? AND (version = ? OR ?) AND user_id = ?`, ref, version, version == 0, tx.user)
	if err != nil {
		return err
	}
	return tx.DeleteBriefings(ctx, quoting...)
}

// DeleteBriefings destroys frozen briefings.
func (tx *Tx) DeleteBriefings(ctx context.Context, briefings ...chat.Ref) (err error) {
	for i := 0; err == nil && i < len(briefings); i++ {
		if _, err = tx.discard(ctx, `length(text)`, `briefings WHERE id = ? AND +user_id = ?`, briefings[i].Row(), tx.user); err == nil {
			err = tx.forget(ctx, briefings[i].Only())
		}
	}
	return err
}

// BriefingsOf returns up to limit of a namespace's briefings, even those that are out of sight.
func (tx *Tx) BriefingsOf(ctx context.Context, namespace int64, limit int) ([]chat.Ref, error) {
	return collect(ctx, tx.querier, scanRef(chat.KindBriefing), `SELECT id FROM briefings WHERE namespace_id = ? AND +user_id = ? LIMIT ?`, namespace, tx.user, limit)
}
